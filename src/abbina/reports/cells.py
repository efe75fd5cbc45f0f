"""What the standings, their working, the crosstable and the prize lists are built with."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from abbina.messages import Message
from abbina.model import Player, Team, Tournament
from abbina.reports.table import Cell, Column, Table

_MOST_DECIMALS = 5

Filled = tuple[Column, Sequence[Cell]]  # a column, and its cells from top to bottom


def filled_table(
    title: Message | str,
    filled: Sequence[Filled],
    notes: Sequence[Message],
    players: Sequence[Player | Team],
) -> Table:
    rows = tuple(zip(*(cells for _, cells in filled), strict=True))
    ids = tuple(player.id for player in players)
    return Table(title, tuple(head for head, _ in filled), rows, tuple(notes), ids)


def column(key: str, *, numeric: bool = False, for_programs: bool = False) -> Column:
    return Column(key, Message(f"standings.column.{key}"), numeric, for_programs)


def decimal(number: Fraction, places: int, *, signed: bool = False) -> Message:
    """A number with so many decimals, and the language's own decimal sign."""
    top, bottom = number.as_integer_ratio()  # several times faster than a Fraction's arithmetic
    whole, decimals = divmod((2 * abs(top) * 10**places + bottom) // (2 * bottom), 10**places)
    sign = "-" if top < 0 else "+" if signed and top else ""
    return Message("standings.decimal", whole=f"{sign}{whole}", decimals=f"{decimals:0{places}}")


def from_decimal(cell: Cell) -> tuple[float, int] | None:
    """The number and the places of a cell that `decimal` made, for a spreadsheet to add up."""
    if not isinstance(cell, Message) or cell.code != "standings.decimal":
        return None
    whole, decimals = cell.fields["whole"], str(cell.fields["decimals"])
    return float(f"{whole}.{decimals}"), len(decimals)


def aligned(numbers: Iterable[Fraction | None]) -> list[Cell]:
    """One column's numbers in one style: halves as on a wall chart, or else all with decimals."""
    values = list(numbers)
    denominators = {value.denominator for value in values if value is not None}
    if denominators <= {1, 2}:
        return [*values]
    exact = (n for n in range(1, _MOST_DECIMALS) if all(10**n % d == 0 for d in denominators))
    places = next(exact, _MOST_DECIMALS)
    return [None if value is None else decimal(value, places) for value in values]


def titled(tournament: Tournament, title: Message) -> Message:
    name = tournament.details.name
    return Message("standings.titled", event=name, title=title) if name else title
