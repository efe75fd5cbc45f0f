"""Searches for the readings of a scoresheet that make a legal game.

A trial is the sheet with some rewrites, played until it stops making sense. Its children have one
more rewrite, anywhere up to that point, and are kept if they get further. The trial that looks
best is taken first, and its likely rewrites are tried before its unlikely ones.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from abbina.pgn.mend.sense import surprises
from abbina.pgn.mend.sheet import Cell, WrittenGame
from abbina.pgn.position import IN_CHECK, PASS, PASSING, Route, is_ambiguous, play

MARGIN = 5.0  # a reading that costs this much more than the best isn't looked for
_TIERS = -math.inf, 5.0, 9.0, 11.5, math.inf  # the costs between which rewrites are tried together
_LEAST = 0.0, 6.5, 9.5, 12.0  # what a rewrite of each tier usually costs at least
_UNREAD = 0.2  # for each written move that a trial doesn't reach
_UNKNOWN = 1.0  # for each move that it has still to fill in
_MORE_DOUBT = 13.0  # a rewrite that contradicts this many more signs is given up
_USUAL_SURPRISE = 2.3
_TASTE = 0.7
# The work done is counted in half-moves played, so that it is the same on every computer.
_START_WORK, _LOOK_WORK, _JUDGING_WORK = 3, 10, 250


@dataclass(slots=True)
class Trial:
    cells: list[Cell]
    paid: float  # for its slips
    taste: float  # how much odder its rewritten moves are than usual
    doubt: float  # for the signs that it contradicts
    played: int
    unread: int

    @property
    def cost(self) -> float:
        return self.paid + self.taste + self.doubt

    @property
    def unknown(self) -> int:
        return sum(cell.order is PASSING for cell in self.cells[: self.played])


class Mender:
    """After `run`, `whole` has the trials that read all the sheet, and `partial` the others."""

    def __init__(self, sheet: WrittenGame, bound: int) -> None:
        self.whole: list[Trial] = []
        self.partial: list[Trial] = []
        self.gave_up = False
        self._sheet, self._work_left, self._best = sheet, bound, math.inf
        self._queue: list[tuple[float, int, int, Trial]] = []
        self._seen: set[tuple[Cell, ...]] = set()
        self._judged: set[bytes] = set()
        self._turns = count()

    def run(self) -> None:
        cells = self._sheet.cells
        positions, routes, doubts = self._replay(cells)
        self._add(Trial(cells, 0, 0, doubts[-1], len(routes), len(cells) - len(routes)))
        if self.whole and self._takes_nothing(positions):
            self._best += MARGIN  # it is legal as written, but even a rare slip is worth showing
        elif self.whole and not self._sheet.disputes:
            return
        while self._queue:
            _, _, tier, trial = heappop(self._queue)
            least = trial.cost - trial.doubt / 2 + _LEAST[tier]  # a rewrite may explain the signs
            if self._work_left <= 0:
                self.gave_up |= least < self._best
            elif least <= self._best + MARGIN:
                for child in self._children(trial, tier):
                    self._add(child)
                if tier + 1 < len(_LEAST) and (trial.unread or trial.doubt > 3):
                    self._plan(trial, tier + 1)

    def _takes_nothing(self, positions: list[bytes]) -> bool:
        """Whether a move written as a capture leaves as many empty squares as there were."""
        empty = [position[:64].count(0) for position in positions]
        return any(
            ways and ways[0].captures and before == after
            for ways, before, after in zip(self._sheet.ways, empty, empty[1:], strict=False)
        )

    def _add(self, trial: Trial) -> None:
        if trial.unread or trial.unknown:
            self.partial.append(trial)
        else:
            self.whole.append(trial)
            self._best = min(self._best, trial.cost)
        self._plan(trial, 0)

    def _plan(self, trial: Trial, tier: int) -> None:
        ahead = _LEAST[tier or bool(trial.unread)] - (0 if tier else 2)
        promise = trial.cost + ahead + _UNREAD * trial.unread + _UNKNOWN * trial.unknown
        heappush(self._queue, (promise, next(self._turns), tier, trial))

    def _replay(self, cells: list[Cell]) -> tuple[list[bytes], list[Route], list[float]]:
        """The position before each move that can be played, the move, and the doubt so far."""
        position = self._sheet.start.copy()
        positions, routes, doubts = [bytes(position)], [], [0.0]
        moves = play(position, (cell.order for cell in cells))
        for (route, victim), cell in zip(moves, cells, strict=False):
            positions.append(bytes(position))
            routes.append(route)
            doubts.append(doubts[-1] + cell.signs[(victim > 0) + 2 * position[IN_CHECK]])
        self._work_left -= 2 * len(routes)
        return positions, routes, doubts

    def _places(self, trial: Trial, tier: int) -> list[int]:
        """The cells to rewrite, the latest first. Few can be rewritten cheaply."""
        cells, stop = trial.cells, trial.played
        if tier:
            return list(range(stop, -1, -1))
        if not trial.unread and trial.unknown:  # one at a time, or each order would be tried
            return [next(at for at, cell in enumerate(cells) if cell.order is PASSING)]
        disputes = self._sheet.disputes
        earlier = (at for at in range(stop) if cells[at].slip or cells[at].index in disputes)
        return [stop, *reversed(list(earlier))]

    def _children(self, trial: Trial, tier: int) -> Iterator[Trial]:
        cells, stop, sheet = trial.cells, trial.played, self._sheet
        positions, routes, doubts = self._replay(cells)
        orders, signs = [cell.order for cell in cells], [cell.signs for cell in cells]
        cheapest, dearest, most_doubt = *_TIERS[tier : tier + 2], trial.doubt + _MORE_DOUBT
        impossible = trial.unread and not is_ambiguous(bytearray(positions[stop]), orders[stop])
        for at in self._places(trial, tier):
            if self._work_left <= 0:
                self.gave_up |= trial.cost + _LEAST[tier] < self._best
                return
            self._work_left -= _LOOK_WORK
            before, old = positions[at], routes[at] if at < stop else None
            for cost, replaced, new in sheet.rewrites(cells, at, stop, before, dearest):
                if not cheapest <= cost < dearest or (replaced == 1 and _same(new, old)):
                    continue
                position, played, doubt = bytearray(before), 0, doubts[at]
                marks = [cell.signs for cell in new] + signs[at + replaced :]
                moves = [cell.order for cell in new] + orders[at + replaced :]
                for _, victim in play(position, moves):
                    doubt += marks[played][(victim > 0) + 2 * position[IN_CHECK]]
                    # Once past the old stop it goes on, or a legal move would pass for a slip.
                    if doubt > most_doubt and len(moves) - played >= trial.unread:
                        break
                    played += 1
                self._work_left -= played + _START_WORK
                unread = len(moves) - played
                if unread > trial.unread or played < len(new):
                    continue
                # It is also a step forward if a move that no piece could make is now open to two.
                gains = unread < trial.unread or (
                    impossible and at + replaced <= stop and is_ambiguous(position, orders[stop])
                )
                if gains or doubt < trial.doubt - 1 or not (unread or tier):
                    rewritten = [*cells[:at], *new, *cells[at + replaced :]]
                    if (key := tuple(rewritten)) not in self._seen:
                        self._seen.add(key)
                        last = routes[at - 1].target if at else 0
                        taste = self._taste(before, last, new, old if replaced else None)
                        paid, taste = trial.paid + cost, trial.taste + taste
                        yield Trial(rewritten, paid, taste, doubt, at + played, unread)

    def _taste(self, position: bytes, last: int, new: tuple[Cell, ...], old: Route | None) -> float:
        """How much odder a move is than the one that it replaces."""
        if not new or not new[0].route:
            return 0
        if position not in self._judged:
            self._judged.add(position)
            self._work_left -= _JUDGING_WORK
        odds = surprises(position, last)
        usual = odds[old] if old and old is not PASS else _USUAL_SURPRISE
        return _TASTE * (odds[new[0].route] - usual)


def _same(cells: tuple[Cell, ...], route: Route | None) -> bool:
    return bool(cells and route) and cells[0].route is route
