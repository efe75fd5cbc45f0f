"""Reads a list of teams: a row for each player beside their team's name, or a row for each team."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from abbina import limits
from abbina.formats.files import FilePath
from abbina.formats.lists.entrants import Entrant, EntryList
from abbina.formats.lists.entry_list import entrants_in
from abbina.formats.lists.headings import NAME_FIELDS, by_heading
from abbina.formats.lists.sheets import SheetRow, read_sheets
from abbina.formats.lists.source import Source, open_source
from abbina.messages import Message, located
from abbina.model.names import key, words

_CALLED = "(nome|name|denominazione)?(della|dell|del|di|of|ofthe)?({})(name|nome)?"
_TEAM = re.compile(_CALLED.format("squadra|squadre|teams?|equipe|equipo|mannschaft"))
_CLUB = re.compile(_CALLED.format("scuola|istituto(scolastico)?|school|circolo|club|societa"))
_BOARD = re.compile("(n|nr|no)?(scacchiera|sc|scacch|board|bo|bd|ordine|order|posizione|pos)")
_PLAYER = re.compile("giocatore|giocatrice|atleta|alunn[oa]|player|titolare|scacchiera|board|n")
_RESERVE = re.compile("riserva|reserve|ris|substitute")
_FOOT = re.compile("(tot|totale?|totali)?")  # a row below the teams that isn't one
_HEADER_WITHIN = 40  # rows
_NAME = "Nominativo"  # the heading of a whole name

Slot = tuple[bool, int]  # whether a player is a reserve, and their number


class ListedTeam(NamedTuple):
    name: str
    club: str
    lines: tuple[int, ...]  # of its players, in board order


class TeamList(NamedTuple):
    teams: tuple[ListedTeam, ...]
    entries: EntryList  # everyone's rows

    def members(self) -> list[list[Entrant]]:
        """Each team's players, in board order."""
        by_line = defaultdict(list)
        for entrant in self.entries.entrants:
            by_line[entrant.line].append(entrant)
        return [[one for line in team.lines for one in by_line[line]] for team in self.teams]


def read_team_list(
    path: FilePath, *, sheet: str | None = None, speed: str = "standard"
) -> TeamList:
    """The teams in a CSV, XLSX, XLS or ODS file, each with its players if the file has them."""
    with open_source(path, limits.ENTRY_LIST_BYTES) as source:
        sheets = {} if source.container.startswith("fide") else read_sheets(source, sheet)
        headed = {name: found for name, rows in sheets.items() if (found := _from_header(rows))}
        if not headed:
            source.refuse(Message("matches.list.no_team_column"))
        if len(headed) > 1:
            source.refuse(Message("matches.list.which_sheet", sheets=list(headed)))
        (rows,) = headed.values()
        return _read(source, rows[0], rows[1:], speed)


def _from_header(rows: list[SheetRow]) -> list[SheetRow]:
    """The rows from the header down. A lone "Team" above a fuller header is only a title."""
    starts = [at for at, row in enumerate(rows[:_HEADER_WITHIN]) if _team_column(row) is not None]
    return rows[max(starts, key=lambda at: len(rows[at].cells) > 1) :] if starts else []


def _column(header: SheetRow, heading: re.Pattern[str]) -> int | None:
    return next((at for at, cell in enumerate(header.cells) if heading.fullmatch(key(cell))), None)


def _team_column(header: SheetRow) -> int | None:
    team = _column(header, _TEAM)
    return _column(header, _CLUB) if team is None else team


def _cell(row: SheetRow, at: int | None) -> str:
    return row.cells[at] if at is not None and at < len(row.cells) else ""


def _read(source: Source, header: SheetRow, body: Sequence[SheetRow], speed: str) -> TeamList:
    rows = [row for row in body if row.cells != header.cells]
    of_team = _team_column(header), _column(header, _CLUB), _column(header, _BOARD)
    headings, people = _players_rows(header, rows, left_out=of_team)
    entries = EntryList(str(source.path), "sheet", ())
    if people:
        entries = entrants_in(source, [SheetRow(header.line, headings), *people], speed)
    teams = _teams(source, rows, *of_team)
    filled = {entrant.line for entrant in entries.entrants}
    bare = [team for team in teams if filled.isdisjoint(team.lines)]
    teams = tuple(team for team in teams if team not in bare or not _FOOT.fullmatch(key(team.name)))
    if not teams:
        source.refuse(Message("matches.list.no_teams"))
    doubts = (
        located(Message("matches.list.no_players", team=team.name), source.path, team.lines[0])
        for team in bare
        if filled and team in teams
    )
    entries = replace(entries, warnings=(*source.warnings, *entries.warnings, *doubts))
    return TeamList(teams, entries)


def _teams(
    source: Source, rows: Sequence[SheetRow], team: int | None, club: int | None, board: int | None
) -> tuple[ListedTeam, ...]:
    """The rows by team. A blank cell, as under a merged one, continues the team above it."""
    groups: dict[tuple[str, str], tuple[str, str, list[SheetRow]]] = {}
    name = school = ""
    for row in rows:
        named, of = _cell(row, team), _cell(row, club)
        if named and key(named) != key(name):
            name, school = named, of or (school if len(named) < 3 else "")
        if len(name) < 3 or key(name).startswith(("squadra", "team")):  # "A" needs its school
            school = of or school
        if not name:
            source.refuse(Message("matches.list.no_team_in_row"), row.line)
        distinct = key(school) if len(name) < 3 or key(name).startswith(("squadra", "team")) else ""
        groups.setdefault((distinct, key(name) or name), (name, school, []))[2].append(row)
    return tuple(
        ListedTeam(
            f"{school} {name}" if distinct and team != club else name,
            school,
            tuple(row.line for row in _in_board_order(own, board)),
        )
        for (distinct, _), (name, school, own) in groups.items()
    )


def _in_board_order(rows: list[SheetRow], board: int | None) -> list[SheetRow]:
    """Numbered boards first, and then whatever else the column says, such as "R1", as listed."""

    def place(row: SheetRow) -> int:
        number = re.fullmatch(r"([0-9]{1,3})\D{0,2}", _cell(row, board))
        return int(number[1]) if number else 1000

    return sorted(rows, key=place)


def _players_rows(
    header: SheetRow, rows: Sequence[SheetRow], left_out: Sequence[int | None]
) -> tuple[list[str], list[SheetRow]]:
    """The headings and rows of a plain entry list, with one player to a row."""
    slots = _slots(header)
    if not slots:
        kept = {cell: at for at, cell in enumerate(header.cells) if at not in left_out}
        if not any(by_heading(cell)[0] in NAME_FIELDS for cell in kept):
            return [], []
        club = left_out[1]
        slots = {(False, 1): kept | ({} if club is None else {"Club": club})}
    headings = list(dict.fromkeys(heading for slot in slots.values() for heading in slot))
    return headings, list(_one_to_a_row(rows, headings, slots))


def _one_to_a_row(
    rows: Sequence[SheetRow], headings: Sequence[str], slots: Mapping[Slot, Mapping[str, int]]
) -> Iterator[SheetRow]:
    for row in rows:
        for _, columns in sorted(slots.items()):
            cells = [_cell(row, columns.get(heading)) for heading in headings]
            if any(
                cell for cell, heading in zip(cells, headings, strict=True) if heading != "Club"
            ):
                yield SheetRow(row.line, cells, cells)


def _slots(header: SheetRow) -> dict[Slot, dict[str, int]]:
    """Each player's columns, from headings such as "Giocatore 1" and "Elo riserva 2"."""
    slots: dict[Slot, dict[str, int]] = defaultdict(dict)
    for at, cell in enumerate(header.cells):
        parts = words(re.sub(r"([0-9]+)[°ºª^]?(?:a\b)?", r" \1 ", cell))
        numbers = [int(part) for part in parts if part.isdecimal() and len(part) < 3]
        reserve = any(map(_RESERVE.fullmatch, parts))
        rest = [
            p for p in parts if not (p.isdecimal() or _PLAYER.fullmatch(p) or _RESERVE.fullmatch(p))
        ]
        if numbers or reserve:
            slots[reserve, numbers[0] if numbers else 1][" ".join(rest) or _NAME] = at
    named = {
        slot: columns
        for slot, columns in slots.items()
        if any(by_heading(heading)[0] in NAME_FIELDS for heading in columns)
    }
    return named if len(named) > 1 else {}
