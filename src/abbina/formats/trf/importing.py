"""A report file read so that an event can go on from it, with every adjustment told.

A result that nobody can read doesn't stop it: the arbiter is there to enter the right one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from abbina import limits
from abbina.formats.files import FilePath, read_bytes
from abbina.formats.text import decode
from abbina.formats.trf.cells import BYE_ENDINGS, SYMBOLS
from abbina.formats.trf.players import FIRST_CELL, PlayerLine, read_rows
from abbina.formats.trf.reader import TrfFile, read_records
from abbina.formats.trf.records import Line, Records
from abbina.messages import Message

_LISTED = 8


def read_for_import(path: FilePath, *, by_date: bool = True) -> TrfFile:
    text = decode(read_bytes(path, limits.TRF_BYTES))
    records, rows = Records(text, path), read_rows(Records(text, path))
    _mark_unknown_results(records, rows)
    tournament = read_records(records, by_date=by_date).tournament
    for message in _respellings(rows, teams=tournament.format.teams):
        records.warn(None, message)
    return TrfFile(tournament, tuple(records.warnings))


def _cells(row: PlayerLine) -> list[str]:
    return [row.cells[at : at + 10].upper().ljust(10) for at in range(0, len(row.cells), 10)]


def _mark_unknown_results(records: Records, rows: Mapping[int, PlayerLine]) -> None:
    """Put `?` on both sides of a game that has a strange symbol on either."""
    cells = {number: _cells(row) for number, row in rows.items()}
    strange, mended = [], set()
    for number, own in cells.items():
        for index, cell in enumerate(own):
            named = cell[:4].strip()
            other = int(named) if named.isdecimal() else 0
            if cell[7] not in SYMBOLS and cell[4] + cell[6] + cell[8:] == "    " and other in cells:
                strange.append((number, other, index, cell[7]))
    for number, other, index, symbol in strange:
        if index < len(cells[other]) and cells[number][index][7] != "?":
            for side in (number, other):
                cell = cells[side][index]
                cells[side][index] = f"{cell[:7]}?{cell[8:]}"
                mended.add(rows[side].line.number)
            players = [rows[number].player, rows[other].player]
            said = Message("fide.unknown_result", symbol=symbol, round=index + 1, players=players)
            records.warn(rows[number].line, said)
    by_line = {row.line.number: row for row in rows.values()}

    def new_text(line: Line) -> str:
        row = by_line[line.number]
        if line.number not in mended or not line.text.endswith(row.cells):
            return line.text
        return line.text.removesuffix(row.cells) + "".join(cells[row.player.number]).rstrip()

    records.rewrite("001", new_text)


def _respellings(rows: Mapping[int, PlayerLine], *, teams: bool) -> Iterator[Message]:
    """What is read without a doubt, though TRF 2026 spells it otherwise."""
    found: Counter[tuple[str, object]] = Counter()
    current = "UFHZ +-" if teams else "UFHZ "  # a forfeit against an empty board has no opponent
    for row in rows.values():
        text, player = row.line.text, row.player
        if player.title and (title := text[10:13].strip()) != player.title:
            found[title, player.title] += 1
        for cell in _cells(row):
            if not cell[:4].strip(" 0") and cell[7] not in current and cell[4:] in BYE_ENDINGS:
                bye = Message(f"rounds.bye.{BYE_ENDINGS[cell[4:]].name.lower()}")
                found[f"0000 - {cell[7]}", Message("setting.mention", label=bye)] += 1
            elif cell[7] in "½X":
                found[cell[7], "=" if cell[7] == "½" else "?"] += 1
    if found:
        items = [Message("fide.read_as", old=a, new=b, count=n) for (a, b), n in found.items()]
        yield Message("fide.respelt", items=items)
    shifted = [n for n, row in rows.items() if row.line.text[FIRST_CELL:] != row.cells]
    if shifted:
        yield Message("fide.realigned", count=len(shifted), numbers=shifted[:_LISTED])
