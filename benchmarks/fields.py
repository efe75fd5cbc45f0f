"""Events to time the engines on: an ordinary open, and fields chosen to be hard."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from abbina.generator import Rates, play, players_rated, random_players
from abbina.model import Colour, Forbidden, Game, Result, Scoring, Tournament, VirtualPoints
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
    """An event of any size, by the traits that `benchmarks.slow` varies. Shares are percentages."""

    number: int  # of the round to be paired
    clubs: tuple[int, ...] = ()  # shares of the list, from its top, whose members may not meet
    mixed: int = 0  # the share of players who then change places in the list
    rated: bool = True
    draws: int = 30
    absences: int = 0  # forfeits, and as many requested byes
    win: int = 2  # in draws
    accelerated: bool = False
    last: bool = False
    system: str = "dutch"  # of the earlier rounds
    seed: int = 0
    lead: int = 0  # by so many rating points the first club is stronger than it is listed
    white: int = 0  # what having White is worth, likewise
    nations: tuple[int, ...] = ()  # more such shares, drawn by lot across the clubs

    def __call__(self, size: int) -> Tournament:
        """Raises `NoLegalPairing` if an earlier round can't be paired."""
        lots, ids = Random(self.seed), range(1, size + 1)
        players = random_players(size, lots) if self.rated else players_rated([0] * size)
        listed, places = list(ids), lots.sample(range(size), size * self.mixed // 100)
        for place, other in zip(sorted(places), places, strict=True):
            listed[place] = ids[other]
        apart = _shares(listed, self.clubs) + _shares(lots.sample(ids, size), self.nations)
        strength = {player.id: player.rating or 0 for player in players}
        for member in apart[0].players if apart else ():
            strength[member] += self.lead
        ahead = VirtualPoints(frozenset(ids[: size // 2]), Fraction(1), 1, self.number)
        event = replace(
            _start(size, self.number + 2 * (not self.last), forbidden=apart),
            players=players,
            scoring=Scoring(Fraction(self.win, 2), Fraction(1, 2)),
            virtual_points=(ahead,) * self.accelerated,
        )
        for number in range(1, self.number):
            away = dict.fromkeys(lots.sample(ids, size * self.absences // 100), Result.HALF_BYE)
            round_ = pair(replace(event, booked={number: away}), self.system).round
            games = tuple(self._played(game, strength, lots) for game in round_.games)
            event = event.with_round(replace(round_, games=games))
        return event

    def _played(self, game: Game, strength: dict[int, int], lots: Random) -> Game:
        edge = strength[game.white] - strength[game.black] + self.white
        expected = 1 / (1 + 10 ** (-edge / 400))
        draws = min(self.draws / 100, 2 * expected, 2 - 2 * expected)
        chances = [expected - draws / 2, draws, 1 - expected - draws / 2, self.absences / 100]
        (results,) = lots.choices(["10", "==", "01", lots.choice(["+-", "-+"])], chances)
        return game.with_results(*map(Result, results))


def _shares(ids: list[int], shares: tuple[int, ...]) -> tuple[Forbidden, ...]:
    ends = [len(ids) * share // 100 for share in accumulate(shares, initial=0)]
    return tuple(Forbidden(frozenset(ids[a:b])) for a, b in pairwise(ends) if len(ids[a:b]) > 1)


# A youth event: nobody is rated, one school has 45% of the players, and schoolmates may not meet.
_SCHOOLS = Recipe(3, (45, 1, 1, 1, 5, 2, 10, 9, 4, 3, 8, 3, 8), rated=False, draws=10, absences=2)
_DRAWING = Recipe(
    11, (38, 49), 100, draws=90, absences=5, win=3, system="italo-swiss", seed=55, lead=200,
    white=800,
)  # fmt: skip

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
    # The slowest that `benchmarks.slow` has found.
    "found: two clubs far apart": Recipe(
        11, (49, 49, 2), rated=False, draws=90, absences=5, win=5, accelerated=True,
        system="harkness", seed=92, lead=-800, white=800,
    ),
    "found: two clubs, many absent": Recipe(
        7, (46, 46, 8), 10, rated=False, absences=20, win=5, accelerated=True,
        system="burstein", seed=49, lead=200, white=800,
    ),
    "found: clubs across two nations": Recipe(
        9, (45,), 100, draws=0, absences=1, last=True, seed=60, lead=-200, nations=(49, 49, 2),
    ),
    "found: clubs across six nations": Recipe(
        11, (40, 50), 10, rated=False, win=5, system="burstein-1998", seed=1, lead=-200,
        white=200, nations=(16,) * 6,
    ),
    "found: two clubs that mostly draw": _DRAWING,
    "found: the same in round 6": lambda size: _DRAWING(size).before(6),  # it has huge odd sets
}  # fmt: skip
