"""A youth championship's bands, each with an open and a girls' event, and the merging of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Player, values
from abbina.standings.divisions import PlayerGroup, youth_groups
from abbina.standings.group_rules import GroupRules
from abbina.standings.groups import RankedGroup, players_of, within
from abbina.standings.ranking import Standings


class Mark(StrEnum):
    """What only the arbiter can know about a player."""

    OPEN = "open"  # a girl who chose the open
    EARLIER = "earlier"  # had qualified before this event
    BARRED = "barred"  # may not go to the final
    GUEST = "guest"  # may not take a title


Marks = Mapping[int, Collection[str]]  # by the player's id


def read_marks(typed: str) -> str:
    """Marks as they are stored, from their names with commas between."""
    named = set(map(values.choice(*Mark), typed.replace(",", " ").split()))
    return ",".join(mark for mark in Mark if mark in named)


class AgeGroup(NamedTuple):
    """One band's open event, or its girls'. They sort by age."""

    step: int  # among the bands, from the youngest
    girls: bool
    band: PlayerGroup

    @property
    def key(self) -> str:
        return f"{self.band.key}F" if self.girls else self.band.key

    @property
    def title(self) -> Message:
        return Message("youth.girls" if self.girls else "youth.open", band=self.band.title)

    @property
    def open(self) -> "AgeGroup":
        return self._replace(girls=False)


def age_groups(
    players: Iterable[Player], rules: GroupRules, marks: Marks
) -> dict[int, AgeGroup | None]:
    """By id. None for the too old and those with no year of birth; with no sex, it is the open."""
    bands = youth_groups(rules.bands)

    def own(player: Player) -> AgeGroup | None:
        girls = player.sex == "w" and Mark.OPEN not in marks.get(player.id, ())
        fitting = (n for n, b in enumerate(bands) if not b.who.obstacle(player, None, rules.year))
        return next((AgeGroup(step, girls, bands[step]) for step in fitting), None)

    return {player.id: own(player) for player in players}


def members(
    standings: Standings, rules: GroupRules, marks: Marks, *, girls_in_open: bool
) -> dict[AgeGroup, set[int]]:
    """The players' ids in each group that has any, by age.

    With `girls_in_open`, the girls who play in the same event as their band's open are in both.
    """
    found = defaultdict(set)
    for id, group in age_groups(players_of(standings), rules, marks).items():
        if group:
            found[group].add(id)
    for group, ids in found.items():
        if girls_in_open and group.girls and group.open in found:
            found[group.open] |= ids
    return dict(sorted(found.items()))


def band_standings(standings: Standings, rules: GroupRules, marks: Marks) -> list[RankedGroup]:
    """The lists that give the titles. A girl who wins a mixed event takes the open one too."""
    groups = members(standings, rules, marks, girls_in_open=True).items()
    return [RankedGroup(group.key, group.title, within(standings, ids)) for group, ids in groups]


def merges(sizes: Mapping[AgeGroup, int], least: int) -> list[list[AgeGroup]]:
    """The groups that should play together, so that each event has `least` players if it can."""

    def size(event: Sequence[AgeGroup]) -> int:
        return sum(sizes[group] for group in event)

    def cost(pair: Sequence[list[AgeGroup]]) -> tuple[int, ...]:
        """Close in age, then like with like, then so that the fewest events are disturbed."""
        small, other = pair
        steps = [group.step for group in small + other]
        whole, together = size(other) >= least, size(small + other)
        unlike = all(g.girls for g in small) != all(g.girls for g in other)
        return max(steps) - min(steps), whole and unlike, together < least, whole, together

    events = [[group] for group in sorted(sizes)]
    while pairs := [pair for pair in permutations(events, 2) if size(pair[0]) < least]:
        small, other = min(pairs, key=cost)
        events = [*(e for e in events if e not in (small, other)), sorted(small + other)]
    return sorted(events)
