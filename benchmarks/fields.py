"""Events to time the engines on: an ordinary open, and fields chosen to be hard."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from abbina.generator import Rates, play, players_rated, random_players
from abbina.model import Colour, Forbidden, Result, Scoring, Tournament, VirtualPoints
from abbina.pairing import pair


def _start(size: int, rounds: int = 9, **settings) -> Tournament:
    players = random_players(size, Random(size))
    return Tournament(players, (), rounds, "dutch", initial_colour=Colour.WHITE, **settings)


def _before_last(event: Tournament, rates: Rates, number: int | None = None) -> Tournament:
    played = play(event, rates, Random(1)).tournament
    return played.before(number or len(played.rounds))


def ordinary(size: int, number: int = 9) -> Tournament:
    rates = Rates(forfeits=0.02, half_byes=0.01, withdrawals=0.03)
    return _before_last(_start(size), rates, number)


def clubs(
    size: int, sizes: tuple[float, ...], in_blocks: bool = False, rounds: int = 3, **settings
) -> Tournament:
    """The last round, with clubs of these shares of the field whose members may not meet."""
    ids = list(range(1, size + 1))
    if not in_blocks:
        Random(2).shuffle(ids)
    groups = []
    for share in sizes:
        count = int(size * share)
        groups.append(Forbidden(frozenset(ids[:count])))
        ids = ids[count:]
    return _before_last(_start(size, rounds, forbidden=tuple(groups), **settings), Rates())


def _scripted(size: int, rounds: int, result: Callable[[int], str]) -> Tournament:
    event = _start(size, rounds + 2)
    for number in range(1, rounds + 1):
        round_ = pair(event).round
        white, black = map(Result, result(number))
        games = tuple(g._replace(white_result=white, black_result=black) for g in round_.games)
        event = event.with_round(replace(round_, games=games))
    return event


def mass_withdrawal(size: int) -> Tournament:
    return _before_last(_start(size), Rates(withdrawals=0.7, forfeits=0.15, half_byes=0.1))


class Recipe(NamedTuple):
    """An event of any size, by the traits that `benchmarks.slow` varies."""

    number: int  # of the round to be paired
    clubs: tuple[int, ...] = ()  # percentages of the field, from the top of the list
    mixed: int = 0  # the percentage of players who then change places in the list
    rated: bool = True
    draws: int = 30  # a percentage, as is the next
    absences: int = 0
    win: int = 2  # in draws
    accelerated: bool = False
    last: bool = False
    system: str = "dutch"  # of the earlier rounds
    seed: int = 0
    lead: int = 0  # by so many rating points the first club is stronger than it is listed

    def __call__(self, size: int) -> Tournament:
        lots, ids = Random(self.seed), list(range(1, size + 1))
        listed = random_players(size, lots) if self.rated else players_rated([0] * size)
        ahead = VirtualPoints(frozenset(ids[: size // 2]), Fraction(1), 1, self.number)
        places = lots.sample(range(size), size * self.mixed // 100)
        for place, player in zip(sorted(places), [ids[p] for p in places], strict=True):
            ids[place] = player
        ends = [size * share // 100 for share in accumulate(self.clubs, initial=0)]
        lead = dict.fromkeys(ids[: ends[1]] if self.clubs else (), self.lead)
        event = Tournament(
            tuple(replace(p, rating=(p.rating or 1600) + lead.get(p.id, 0)) for p in listed),
            (),
            self.number - 1,
            self.system,
            initial_colour=Colour.WHITE,
            scoring=Scoring(Fraction(self.win, 2), Fraction(1, 2)),
            forbidden=tuple(Forbidden(frozenset(ids[a:b])) for a, b in pairwise(ends) if b > a + 1),
            virtual_points=(ahead,) * self.accelerated,
        )
        away = self.absences / 100
        if self.number > 1:
            rates = Rates(self.draws / 100, forfeits=away, half_byes=away / 2, withdrawals=away)
            event = play(event, rates, lots).tournament
        rounds = self.number + 2 * (not self.last)
        return replace(event, players=listed, planned_rounds=rounds, system="dutch")


# A youth event: nobody is rated, one school has 45% of the players, and schoolmates may not meet.
_SCHOOLS = Recipe(3, (45, 1, 1, 1, 5, 2, 10, 9, 4, 3, 8, 3, 8), rated=False, draws=10, absences=2)

HARD: dict[str, Callable[[int], Tournament]] = {
    "round 1": lambda size: _start(size),
    "round 2": lambda size: ordinary(size, 2),
    "schools listed one by one, round 3": _SCHOOLS._replace(lead=-200),
    "schools mixed, round 4": _SCHOOLS._replace(number=4, mixed=100, lead=100),
    "three big clubs": lambda size: clubs(size, (0.4, 0.3, 0.25)),
    "two clubs, each half the field": lambda size: clubs(size, (0.5, 0.5)),
    "clubs of equal ratings": lambda size: clubs(size, (0.3, 0.3, 0.3), in_blocks=True),
    "a strong and a weak club, 3-1-0, round 21": lambda size: clubs(
        size, (0.5, 0.5), in_blocks=True, rounds=21, scoring=Scoring(Fraction(3), Fraction(1))
    ),
    "round 21 of a blitz": lambda size: _before_last(_start(size, 21), Rates(draws=0.1)),
    "everyone draws": lambda size: _scripted(size, 7, lambda number: "=="),
    "each group due one colour": lambda size: _scripted(size, 1, lambda number: "10"),
    "White always wins": lambda size: _scripted(size, 4, lambda number: "10"),
    "mass withdrawals": mass_withdrawal,
}
