"""Berger numbers that make the teams of one club meet as early as the table allows."""

from collections.abc import Sequence
from itertools import combinations

from abbina.model import Team, names


def with_clubmates_first(teams: Sequence[Team]) -> list[int]:
    """The teams' ids by Berger number. The largest club is seated first.

    A club's first team keeps its own number where that does as well, and the teams that have no
    clubmate fill the other seats in their order.
    """
    clubs: dict[str, list[int]] = {}
    for index, team in enumerate(teams):
        if team.club:
            clubs.setdefault(names.key(team.club) or team.club, []).append(index)
    free = list(range(len(teams)))
    seated: dict[int, int] = {}
    for club in sorted(clubs.values(), key=len, reverse=True):
        if len(club) > 1:
            seats = _earliest(club, free, len(teams) - 1 | 1)
            seated.update(zip(seats, club, strict=True))
            free = [seat for seat in free if seat not in seats]
    others = sorted(set(range(len(teams))) - set(seated.values()))
    seated.update(zip(free, others, strict=True))
    return [teams[seated[seat]].id for seat in range(len(teams))]


def _earliest(club: list[int], free: list[int], ring: int) -> list[int]:
    def meeting(a: int, b: int) -> int:
        """The table's round, from 0. The seat outside the ring meets another as if its twin."""
        return (2 * min(a, b) if ring in (a, b) else a + b) % ring

    def last_meeting(seats: list[int]) -> int:
        return max(meeting(a, b) for a, b in combinations(seats, 2))

    def from_seat(first: int) -> list[int]:
        seats, latest = [first], {seat: 0 for seat in free if seat != first}
        for _ in club[1:]:
            latest = {s: max(was, meeting(s, seats[-1])) for s, was in latest.items()}
            seats.append(min(latest, key=latest.__getitem__))
            del latest[seats[-1]]
        return seats

    return min(map(from_seat, sorted(free, key=lambda s: abs(s - club[0]))), key=last_meeting)
