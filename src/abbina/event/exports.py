"""A section as a file for other programs."""

from collections.abc import Sequence
from typing import NamedTuple

from abbina.errors import InputError
from abbina.event import report, tables
from abbina.event.state import Section
from abbina.formats.trf import trf_text
from abbina.messages import Message
from abbina.reports.crosstable import crosstable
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
TABLES = ("standings", "crosstable", "players", "pairings")


class Export(NamedTuple):
    data: bytes
    warnings: Sequence[Message] = ()


def export(
    section: Section,
    format: str,
    language: str = "en",
    *,
    table: str | None = None,
    round_number: int | None = None,
    provisional: bool = False,
) -> Export:
    """`table` is one of `TABLES`: without it a CSV has the standings, and a workbook them all.

    `round_number` chooses the round of the pairings or the PGN, or the standings after it.
    The final report and standings wait for adjourned games, unless they are to be `provisional`.
    """
    if format not in FORMATS or table not in (None, *TABLES):
        raise InputError(Message("action.no_format", formats=list(FORMATS), tables=TABLES))
    if round_number is not None:
        section.round(round_number)
    ranks = format not in ("vega", "pgn") and table not in ("players", "pairings")
    if ranks and round_number is None and not provisional:
        report.require_no_adjourned(section)
    if format in ("trf", "trf16"):
        return _report(section, 2026 if format == "trf" else 16)
    if format == "vega":
        from abbina.formats.lists import vega_players

        return Export(vega_players(section.players))
    if format == "pgn":
        from abbina.pgn.export import export_headers

        headers = export_headers(report.for_rating(section), round_number)
        return Export(headers.text.encode(), headers.warnings)
    if format == "xlsx":
        from abbina.reports.xlsx import as_xlsx

        names = [table] if table else TABLES if section.published else ["players"]
        sheets = [sheet for name in names for sheet in _tables(section, name, round_number)]
        return Export(as_xlsx(sheets, language))
    sheet = _tables(section, table or "standings", round_number)[-1]
    # Excel reads UTF-8 only behind a byte order mark.
    text = as_csv(sheet, language)
    return Export(text.encode("utf-8" if text.isascii() else "utf-8-sig"), sheet.notes)


def _report(section: Section, edition: int) -> Export:
    tournament = report.for_rating(section)
    warnings = report.gaps(section)
    try:
        ranks = rank(section.tournament).ranks
    except InputError as error:  # an imported tie-break that we don't know mustn't hold it up
        ranks = None
        warnings.append(Message("action.ranked_by_points", reason=error.message))
    return Export(trf_text(tournament, edition=edition, ranks=ranks).encode(), warnings)


def _tables(section: Section, name: str, round_number: int | None) -> list[Table]:
    if name == "players":
        return [tables.players_table(section)]
    if name == "pairings":
        section.round(section.published)
        numbers = [round_number] if round_number else range(1, section.published + 1)
        return [by_board(section.tournament, number) for number in numbers]
    standings = rank(section.tournament, after=round_number)
    return [(standings_table if name == "standings" else crosstable)(standings, details=False)]
