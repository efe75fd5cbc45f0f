"""A section as a file for other programs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from abbina.errors import InputError
from abbina.event import groups, report, tables
from abbina.event.saved.scoresheets import Scoresheets
from abbina.event.state import Section
from abbina.formats.trf import trf_text
from abbina.messages import Message
from abbina.reports import team_results
from abbina.reports.crosstable import crosstable
from abbina.reports.match_sheets import with_boards
from abbina.reports.pairings import by_board
from abbina.reports.render import as_csv
from abbina.reports.standings import standings_table
from abbina.reports.table import Table
from abbina.standings import rank

# Each format, with the ending of its files.
FORMATS = {
    "trf": ".trf",
    "trf16": ".trf",
    "csv": ".csv",
    "xlsx": ".xlsx",
    "vega": ".csv",
    "pgn": ".pgn",
}
WHOLE = ("trf", "trf16", "vega")  # these can't be had for one round
TABLES = ("standings", "crosstable", "players", "pairings")
TEAM_TABLES = ("teams", "boards", "individual")
GROUP_TABLES = ("groups",)
_UNRANKED = ("players", "pairings", *TEAM_TABLES)


class Export(NamedTuple):
    data: bytes
    warnings: Sequence[Message] = ()
    title: Message | str = ""  # what a CSV holds, since it has no line to say so
    tags: Sequence[str | None] = ()  # the same for the file's name: "standings", "r3"


def tables_of(section: Section) -> tuple[str, ...]:
    if section.format.teams:
        return TABLES + TEAM_TABLES
    return TABLES + GROUP_TABLES if groups.has_tables(section) else TABLES


def export(
    section: Section,
    format: str,
    language: str = "en",
    *,
    table: str | None = None,
    round_number: int | None = None,
    provisional: bool = False,
    sheets: Scoresheets | None = None,
) -> Export:
    """The file, and what to tell the arbiter about it.

    `table` is one of `tables_of`: without it a CSV has the standings, and a workbook them all.
    `round_number` chooses the round of the pairings or the PGN, or the standings after it.
    The final report and standings wait for adjourned games, unless they are to be `provisional`.
    The PGN has the moves of `sheets`, the games that were typed in the event's file.
    """
    known = tables_of(section)
    if format not in FORMATS or table not in (None, *known):
        raise InputError(Message("action.no_format", formats=list(FORMATS), tables=known))
    if format in WHOLE:
        round_number = None
    if round_number is not None:
        section.round(round_number)
    ranks = format in ("trf", "trf16") or (format in ("csv", "xlsx") and table not in _UNRANKED)
    if ranks and round_number is None and not provisional:
        report.require_no_adjourned(section)
    if format in ("trf", "trf16"):
        return _report(section, 2026 if format == "trf" else 16)
    if format == "vega":
        from abbina.formats.lists import vega_players

        return Export(vega_players(section.players), tags=[format])
    if format == "pgn":
        from abbina.event.game_files import archive

        headers = archive(section, sheets or Scoresheets(), round_number)
        return Export(headers.text.encode(), headers.warnings, tags=[_round_tag(round_number)])
    if format == "xlsx":
        return _workbook(section, table, round_number, language)
    return _csv(section, table or "standings", round_number, language)


def _report(section: Section, edition: int) -> Export:
    tournament = report.for_rating(section)
    warnings = report.gaps(section)
    try:
        ranks = rank(section.tournament).ranks
    except InputError as error:  # an imported tie-break that we don't know mustn't hold it up
        ranks = None
        warnings.append(Message("action.ranked_by_points", reason=error.message))
    tags = ["trf16"] if edition == 16 else []
    return Export(trf_text(tournament, edition=edition, ranks=ranks).encode(), warnings, tags=tags)


def _workbook(section: Section, name: str | None, number: int | None, language: str) -> Export:
    from abbina.reports.xlsx import as_xlsx

    now, sheets = section.tournament, []
    lists = ["teams", "players"] if now.format.teams else ["players"]
    for one in [name] if name else tables_of(section) if section.published else lists:
        if one in TEAM_TABLES:
            sheets += _team_sheets(section, one, number)
            continue
        label = Message(f"handin.of.{one}")
        if one in GROUP_TABLES:
            sheets += groups.tables(section, number)
        elif one == "players":
            sheets.append(replace(tables.players_table(section), label=label))
        elif one == "standings":
            sheets.append(replace(standings_table(rank(now, after=number)), label=label))
        elif one == "crosstable":
            table = crosstable(rank(now, after=number), grid=now.format.round_robin)
            sheets.append(replace(table, label=label))
        else:
            section.round(section.published)
            sheets += [
                replace(by_board(now, n, every_bye=True), label=Message("rounds.round", round=n))
                for n in ([number] if number else range(1, section.published + 1))
            ]
    if now.format.teams and section.published and not name:
        prizes = enumerate(tables.board_prizes(section), 1)
        sheets += [replace(t, label=Message("matches.own.board_title", board=n)) for n, t in prizes]
    return Export(as_xlsx(sheets, language), tags=[name, _round_tag(number)])


def _team_sheets(section: Section, name: str, number: int | None) -> list[Table]:
    """One of `TEAM_TABLES`. The boards have a table for each round."""
    now, label = section.tournament, Message(f"handin.of.{name}")
    if name != "boards":
        table = tables.teams_table(section) if name == "teams" else team_results.players_table(now)
        return [replace(table, label=label)]
    section.round(section.published)
    return [
        replace(with_boards(now, n), label=Message("matches.boards_of", round=n))
        for n in ([number] if number else range(1, section.published + 1))
    ]


def _csv(section: Section, name: str, number: int | None, language: str) -> Export:
    notes, state = [], None
    if name == "players":
        table, number = tables.players_table(section), None
    elif name in GROUP_TABLES:
        table = groups.for_programs(section, number)
    elif name in ("teams", "individual"):
        (table,), number = _team_sheets(section, name, None), None
    elif name in ("pairings", "boards"):
        if not number and section.published > 1:
            notes.append(Message("handin.one_round", round=section.published))
        section.round(number := number or section.published)
        table = (with_boards if name == "boards" else by_board)(section.tournament, number)
    else:
        standings = rank(section.tournament, after=number)
        table = (standings_table if name == "standings" else crosstable)(standings, details=False)
        number, state = standings.after, "provisional" if standings.provisional else None
    text = as_csv(table, language)
    data = text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark
    return Export(data, [*notes, *table.notes], table.title, [name, _round_tag(number), state])


def _round_tag(number: int | None) -> str | None:
    return f"r{number}" if number else None
