"""The working of one player's tie-breaks, as tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from abbina.messages import Message
from abbina.reports.cells import Filled, aligned, column, filled_table
from abbina.reports.standings import heading, standings_table, status_notes, title_in
from abbina.reports.table import Cell, Column, Table
from abbina.standings import Standing, Standings
from abbina.standings.codes import KNOCKOUT, TEAM_SCORES
from abbina.standings.working import Term, position, tied_before, working

_NAMED = 5
_KEYS = (
    "tiebreak",
    "round",
    "id",
    "opponent",
    "result",
    "points",
    "opponent_score",
    "amount",
    "cut",
    "reason",
)


def working_tables(standings: Standings, player: int, *, narrow: bool = False) -> list[Table]:
    """The player's place among the neighbours, then the working of each item of the order."""
    items = range(len(standings.order))
    return [
        _neighbours_table(standings, player),
        *(_working_table(standings, player, i, narrow=narrow) for i in items),
    ]


def _neighbours_table(standings: Standings, player: int) -> Table:
    """The player's row between the rows above and below, and what separated them."""
    at = position(standings, player)
    near = slice(max(at - 1, 0), at + 2)
    whole = standings_table(standings)
    row = standings.rows[at]
    title = Message(
        "standings.title.player",
        heading=heading(standings, "standings"),
        player=row.player,
        rank=row.rank,
    )
    notes = (*_separations(standings, at), *whole.notes)
    return replace(
        whole, title=title, rows=whole.rows[near], players=whole.players[near], notes=notes
    )


def _separations(standings: Standings, at: int) -> Iterator[Message]:
    rows = standings.rows
    level = tied_before(standings, at, len(standings.order))
    first = rows[at].rank - 1
    if first > 0:
        yield _separation(standings, "behind", rows[at], rows[first - 1], rows[first].decided_by)
    if others := [row.player for row in level if row is not rows[at]]:
        more = [Message("standings.work.more", count=len(others) - _NAMED)] * (len(others) > _NAMED)
        yield Message("standings.shares_rank", players=[*others[:_NAMED], *more])
    if first + len(level) < len(rows):
        below = rows[first + len(level)]
        yield _separation(standings, "ahead", rows[at], below, below.decided_by)


def _separation(
    standings: Standings, side: str, own: Standing, other: Standing, index: int | None
) -> Message:
    assert index is not None  # the rows have different ranks
    tiebreak = standings.order[index]
    by = Message("standings.code", code=tiebreak.code, title=title_in(standings, tiebreak))
    if not tiebreak.is_placing and tiebreak.name != KNOCKOUT:
        nothing = Message("standings.no_value")
        mine, theirs = (
            nothing if v is None else v for v in aligned([own.values[index], other.values[index]])
        )
        by = Message("standings.against", by=by, own=mine, other=theirs)
    if index:
        by = Message(
            "standings.after_level", by=by, codes=[t.code for t in standings.order[:index]]
        )
    return Message(f"standings.side.{side}", player=other.player, by=by)


def _working_table(standings: Standings, player: int, index: int, *, narrow: bool) -> Table:
    """One value, round by round. It has no rows where the value doesn't come from the rounds.

    A terminal can't wrap a cell, so `narrow` moves the reasons from a column to the notes.
    """
    tiebreak, value, terms, remarks = working(standings, player, index)
    by_id = standings.tournament.competitors
    opponents = [None if t.entry.opponent is None else by_id[t.entry.opponent] for t in terms]
    scores = [term.opponent_score for term in terms]
    reasons = [_joined(term.reasons) for term in terms]
    amounts: list[Cell] = [
        Message("standings.work.cut", amount=amount) if term.cut else amount
        for term, amount in zip(terms, aligned(term.amount for term in terms), strict=True)
    ]
    filled: list[Filled] = [
        (column("round", numeric=True), [term.round for term in terms]),
        (column("id", numeric=True), [p.number if p else None for p in opponents]),
        (column("opponent"), [p.name if p else None for p in opponents]),
        (column("result"), [_result(term) for term in terms]),
        (column("points", numeric=True), [term.points for term in terms]),
    ]
    if any(score is not None for score in scores):
        filled.append((column("opponent_score", numeric=True), scores))
    if tiebreak.name not in ("PTS", *TEAM_SCORES):
        filled.append((Column("amount", _amount_heading(tiebreak.name), numeric=True), amounts))
    if narrow:
        explained = [(term, why) for term, why in zip(terms, reasons, strict=True) if why]
        notes = (Message("standings.in_round", round=t.round, reason=why) for t, why in explained)
        remarks = (*remarks[:1], *notes, *remarks[1:])
    elif any(reasons):
        filled.append((column("reason"), reasons))
    name = Message("standings.code", code=tiebreak.code, title=title_in(standings, tiebreak))
    shown = value is not None and tiebreak.name != KNOCKOUT
    title = (
        Message("standings.title.working", name=name, value=aligned([value])[0]) if shown else name
    )
    return filled_table(title, filled, remarks, ())


def working_for_programs(standings: Standings, player: int) -> Table:
    """All the working in one table. Each value follows its rounds, in a row with no round."""
    by_id, at = standings.tournament.competitors, position(standings, player)
    rows: list[tuple[Cell, ...]] = []
    for index in range(len(standings.order)):
        tiebreak, value, terms, remarks = working(standings, player, index)
        for term in terms:
            opponent = None if term.entry.opponent is None else by_id[term.entry.opponent]
            who = (opponent.number, opponent.name) if opponent else (None, None)
            numbers: tuple[Fraction | None, ...] = term.points, term.opponent_score, term.amount
            rest = int(term.cut), _joined(term.reasons)
            rows.append((tiebreak.code, term.round, *who, term.entry.result.value, *numbers, *rest))
        rows.append((tiebreak.code, *[None] * 6, value, None, _joined(remarks, "standings.then")))
    columns = tuple(Column(key, key) for key in _KEYS)
    notes = (*_separations(standings, at), *status_notes(standings))
    return Table("", columns, tuple(rows), notes)


def _amount_heading(name: str) -> Message:
    kind = {
        "ARO": "rating",
        "TPR": "rating",
        "PTP": "rating",
        "BH": "score",
        "FB": "score",
        "SSSC": "score",
    }
    return Message(f"standings.amount.{kind.get(name, 'counts')}")


def _result(term: Term) -> Message:
    result = Message(f"standings.result.{term.entry.result.name.lower().removeprefix('unrated_')}")
    if term.entry.played:
        return Message(f"standings.with_colour.{term.entry.colour}", result=result)
    return result


def _joined(messages: Sequence[Message], code: str = "standings.also") -> Message | None:
    return reduce(lambda a, b: Message(code, first=a, second=b), messages) if messages else None
