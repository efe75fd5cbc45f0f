"""Shares out the games that a round robin still lacks among the rounds that it has left."""

from collections.abc import Iterator
from itertools import count
from random import Random

from abbina import limits
from abbina.matching.bits import members, span
from abbina.matching.maximum import Edges, Matching, Pair

# No quick method is known for every case, so both the lots and the full search are bounded.
_TRIES, _SEATS_FILLED = 30, 60_000  # a small schedule is quickly drawn, and gets more tries
_SEARCHED_GAMES, _SEARCHED_STEPS = 300, 20_000


def longest_schedule(edges: Edges, rounds: int) -> tuple[list[Pair], int]:
    """The first round of the longest schedule found, and how many of the `rounds` it fills."""
    longest: list[list[Pair]] = []
    for seed in range(max(_TRIES, _SEATS_FILLED // (len(edges) * rounds + 30))):
        longest = max(longest, _by_lot(edges, rounds, Random(seed)), key=len)
        if len(longest) == min(rounds, limits.ROUNDS):
            return longest[0], rounds
    if first := _by_search(edges, rounds):
        return first, rounds
    return longest[0] if longest else [], len(longest)


def leaving_a_schedule(first: Edges, edges: Edges, rounds: int) -> list[Pair] | None:
    """A round among the `first` edges after which the other `rounds` can still be paired."""
    drawn = (pairs for seed in range(_TRIES) for pairs in _by_lot(first, 1, Random(seed)))
    for pairs in map(list, dict.fromkeys(tuple(sorted(pairs)) for pairs in drawn)):
        mates = dict(pairs) | {b: a for a, b in pairs}
        left = {place: others & ~(1 << mates[place]) for place, others in edges.items()}
        if rounds == 1 or longest_schedule(left, rounds - 1)[1] == rounds - 1:
            return pairs
    return None


def _by_lot(edges: Edges, rounds: int, random: Random) -> list[list[Pair]]:
    """This seldom stops short while many rounds are left, since there are then many schedules."""
    left, places, made = dict(edges), list(edges), []
    for _ in range(min(rounds, limits.ROUNDS)):
        random.shuffle(places)
        start = zip(places[::2], places[1::2], strict=True)
        matching = Matching(left, span(0, len(places)), start)
        if not matching.perfect:
            break
        made.append(matching.pairs())
        left = {place: left[place] ^ 1 << other for place, other in matching.mate.items()}
    return made


def _by_search(edges: Edges, rounds: int) -> list[Pair] | None:
    """Give each game a round, the one with the fewest possibilities first, and backtrack.

    Players who have missed rounds have games to spare, and a game between two may be left out.
    """
    waiting = [(a, b) for a in edges for b in members(edges[a]) if a < b]
    if len(waiting) > _SEARCHED_GAMES:
        return None
    free = dict.fromkeys(edges, span(0, rounds))  # the rounds in which each has no game yet
    spare = {place: opponents.bit_count() - rounds for place, opponents in edges.items()}
    steps = count()

    def possibilities(game: Pair) -> int:
        a, b = game
        return (free[a] & free[b]).bit_count() + (spare[a] > 0 < spare[b])

    def schedules(waiting: list[Pair], begun: int) -> Iterator[list[Pair]]:
        if not waiting:
            yield []
        elif next(steps) < _SEARCHED_STEPS:
            a, b = min(waiting, key=possibilities)
            others = [game for game in waiting if game != (a, b)]
            # The rounds that are still empty are all alike, so one of them is tried.
            for number in members(free[a] & free[b] & span(0, begun + 1)):
                free[a], free[b] = free[a] ^ 1 << number, free[b] ^ 1 << number
                for first in schedules(others, max(begun, number + 1)):
                    yield first if number else [*first, (a, b)]
                free[a], free[b] = free[a] ^ 1 << number, free[b] ^ 1 << number
            if spare[a] > 0 < spare[b]:
                spare[a], spare[b] = spare[a] - 1, spare[b] - 1
                yield from schedules(others, begun)
                spare[a], spare[b] = spare[a] + 1, spare[b] + 1

    return next(schedules(waiting, 0), None)
