"""Puts the readings that the search found in order, by weighing the whole of each game."""

from collections.abc import Sequence
from typing import NamedTuple

from chess import BB_ALL, PAWN

from abbina.pgn.mend import slips
from abbina.pgn.mend.search import MARGIN, Trial
from abbina.pgn.mend.sense import surprises
from abbina.pgn.mend.sheet import Cell, WrittenGame
from abbina.pgn.position import PASS, TURN, Route, is_legal, is_mate, play

_WEIGHED = 24  # trials; weighing one takes as long as trying hundreds
_AFTERMATH = 30  # half-moves after the last slip, in which the play still says something about it
_SENSE = 0.8  # the trust in `surprises`, which errs the same way move after move


class Ranked(NamedTuple):
    cost: float
    cells: list[Cell]
    routes: list[Route]


def ranked(
    sheet: WrittenGame, trials: list[Trial], result: str, numbers: Sequence[int], first_ply: int
) -> list[Ranked]:
    """The different games among some trials that read the whole sheet, the likeliest first."""
    games: dict[tuple[Route, ...], Trial] = {}
    trials = sorted(trials, key=lambda trial: trial.cost)
    for trial in trials:
        if len(games) == _WEIGHED or (len(games) > 5 and trial.cost > trials[0].cost + 2 * MARGIN):
            break
        games.setdefault(tuple(routes_of(sheet, trial.cells)), trial)
    if len(games) == 1:
        return [Ranked(0, trial.cells, list(routes)) for routes, trial in games.items()]
    first = next(
        (ply for ply, moves in enumerate(zip(*games, strict=False)) if len(set(moves)) > 1),
        min(map(len, games)),
    )
    rewritten = (cell.index for trial in games.values() for cell in trial.cells if cell.slip)
    last = max(rewritten, default=first) + _AFTERMATH
    # Numbers that run on evenly were counted from the moves, slips and all, and show nothing.
    if len(numbers) != len(sheet.cells) or not _misnumbered(sheet.cells, numbers, first_ply):
        numbers = ()
    weighed = (
        Ranked(
            trial.paid
            + trial.doubt
            + _oddness(sheet, trial.cells, first, last, result)
            + _misnumbered(trial.cells, numbers, first_ply),
            trial.cells,
            list(routes),
        )
        for routes, trial in games.items()
    )
    return sorted(weighed, key=lambda each: each.cost)


def routes_of(sheet: WrittenGame, cells: list[Cell]) -> list[Route]:
    """The moves of a reading, up to the first that is illegal or unknown."""
    routes = [route for route, _ in play(sheet.start.copy(), (cell.order for cell in cells))]
    return routes[: routes.index(PASS)] if PASS in routes else routes


def _misnumbered(cells: list[Cell], numbers: Sequence[int], first_ply: int) -> float:
    """The cost of moves that don't stand under their own numbers. One miscount explains many."""
    plies = enumerate(cells if numbers else (), first_ply)
    written = ((ply, numbers[cell.index]) for ply, cell in plies if cell.slip != "skipped")
    return slips.MISNUMBERED * any(number not in (0, ply // 2 + 1) for ply, number in written)


def _oddness(sheet: WrittenGame, cells: list[Cell], first: int, last: int, result: str) -> float:
    """The cost of the play from ply `first` to written move `last`, and of the ending."""
    position, cost, target = sheet.start.copy(), 0.0, 0
    before = bytes(position)
    for ply, (route, _) in enumerate(play(position, (cell.order for cell in cells))):
        if ply >= first and cells[ply].index <= last:
            odds = surprises(before, target)
            cost += _SENSE * odds[route] + _origin_cost(sheet, cells[ply], route, before, odds)
        before, target = bytes(position), route.target
    if is_mate(position):
        loser = "1-0" if position[TURN] == 0 else "0-1"
        return cost + slips.FALSE_RESULT * (result in (loser, "1/2-1/2"))
    return cost + slips.FALSE_SIGN * any(way.mates for way in sheet.ways[-1])


def _origin_cost(
    sheet: WrittenGame, cell: Cell, route: Route, position: bytes, routes: dict[Route, float]
) -> float:
    """A player says which knight moves when two could, so doing so is a hint, and so is not."""
    if route.piece == PAWN or cell.slip not in ("", "square", "piece"):
        return 0
    way = sheet.ways[cell.index][0]
    rivals = [
        other
        for other in routes
        if other.target == route.target and other.piece == route.piece and other is not route
    ]
    if way.origins == BB_ALL or way.piece == PAWN:
        return slips.AMBIGUOUS * any(is_legal(bytearray(position), other) for other in rivals)
    return slips.NEEDLESS_ORIGIN * (not rivals and way.origins.bit_count() > 1)
