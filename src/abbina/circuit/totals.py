"""Adds up a circuit: the points of each stage, those that count, and the order of the totals."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from abbina.circuit.people import Appearance, Person
from abbina.circuit.rules import CircuitRules
from abbina.circuit.stages import CircuitStage, StageSection
from abbina.messages import Message


class Earned(NamedTuple):
    """What one stage gave one person."""

    seen: Appearance
    place: int
    shared: range  # the places whose points were averaged; otherwise only their own
    for_place: Fraction
    points: Fraction  # with the game points and the stage's weight


@dataclass(frozen=True)
class CircuitTotal:
    person: Person
    earned: Mapping[int, Earned]  # by the stage's number
    dropped: frozenset[int]
    played: int
    presence: Fraction
    bonus: Fraction
    total: Fraction
    ties: tuple[Fraction | int, ...]  # one for each of the rules' tie-breaks
    barred: Message | None  # why they can no longer be ranked
    rank: int | None = None


def best_count(rules: CircuitRules, stages: Sequence[CircuitStage]) -> int:
    return rules.counted(sum(not stage.rules.always for stage in stages))


def add_up(
    rules: CircuitRules, stages: Sequence[CircuitStage], people: Sequence[Person], *, among: bool
) -> list[CircuitTotal]:
    """These people's totals, the best first. `among` counts places among them alone."""
    earned: defaultdict[Person, dict[int, Earned]] = defaultdict(dict)
    for person, one in _earnings(rules, people, among=among):
        before = earned[person].setdefault(one.seen.stage.number, one)
        if one.points > before.points:  # two sections of one stage give only the better result
            earned[person][one.seen.stage.number] = one
    season = _Season(rules, stages)
    totals = [season.total(person, dict(sorted(earned[person].items()))) for person in people]

    def merit(total: CircuitTotal) -> tuple[object, ...]:
        signs = (1 if tie in _LOWER_IS_BETTER else -1 for tie in rules.ties)
        ties = (sign * value for sign, value in zip(signs, total.ties, strict=True))
        return bool(total.barred), -total.total, *ties

    totals.sort(key=lambda total: (merit(total), total.person.player.name.casefold()))
    ranked: list[CircuitTotal] = []
    for _, level in groupby(totals, merit):
        rank = len(ranked) + 1
        ranked += [total if total.barred else replace(total, rank=rank) for total in level]
    return ranked


def _earnings(
    rules: CircuitRules, people: Sequence[Person], *, among: bool
) -> Iterator[tuple[Person, Earned]]:
    sections: defaultdict[StageSection, dict[int, tuple[Person, Appearance]]] = defaultdict(dict)
    for person in people:
        for seen in person.appearances:
            sections[seen.section][seen.finish.player.id] = person, seen
    for section, wanted in sections.items():
        field = [one for one in section.finishes if one.player.id in wanted or not among]
        places: dict[int, int] = {}
        for at, finish in enumerate(field, 1):
            places.setdefault(finish.rank, at if among else finish.rank)
        averaged = rules.level == "average"
        by_score = averaged and section.by_score
        for _, together in groupby(field, lambda one: one.score if by_score else one.rank):  # noqa: B023
            level = list(together)
            first = places[level[0].rank]
            shared = range(first, first + (len(level) if averaged else 1))
            for_place = sum(map(rules.for_place, shared), Fraction(0)) / len(shared)
            for finish in (one for one in level if one.player.id in wanted):
                person, seen = wanted[finish.player.id]
                points = (for_place + rules.game_points * finish.score) * seen.stage.rules.weight
                yield person, Earned(seen, places[finish.rank], shared, for_place, points)


_LOWER_IS_BETTER = ("places",)


class _Season:
    def __init__(self, rules: CircuitRules, stages: Sequence[CircuitStage]) -> None:
        self.rules, self.best = rules, best_count(rules, stages)
        self.held = [stage for stage in stages if stage.sections]
        self.to_come = sum(not stage.sections and stage.rules.presence for stage in stages)
        # With fewer stages known than the minimum, the season has some way to go.
        self.minimum = rules.minimum if len(stages) >= rules.minimum else 0
        always = sum(stage.rules.always for stage in self.held)
        self.most_results = always + min(self.best, len(self.held) - always)
        fields = (one.finishes for stage in self.held for one in stage.sections)
        self.after_last = 1 + max((field[-1].rank for field in fields if field), default=0)

    def total(self, person: Person, earned: Mapping[int, Earned]) -> CircuitTotal:
        rules = self.rules
        droppable = [number for number, one in earned.items() if not one.seen.stage.rules.always]
        droppable.sort(key=lambda number: (-earned[number].points, earned[number].place))
        dropped = frozenset(droppable[self.best :])
        counted = [one for number, one in earned.items() if number not in dropped]
        played = sum(one.seen.stage.rules.presence for one in earned.values())
        presence = rules.presence * played
        bonus = sum((points for n, points in rules.bonus.items() if played >= n), Fraction(0))
        total = sum(one.points for one in counted) + presence + bonus
        missing, last = self.most_results - len(counted), earned.get(self.held[-1].number)
        measures: Mapping[str, Callable[[], Fraction | int]] = {
            # Staying away mustn't lower the sum, so it counts as the place after the last.
            "places": lambda: sum(one.place for one in counted) + missing * self.after_last,
            "wins": lambda: sum(one.place == 1 for one in earned.values()),
            "played": lambda: played,
            "score": lambda: sum(one.seen.finish.score for one in counted),
            "last": lambda: last.points if last else 0,
        }
        ties = tuple(measures[tie]() for tie in rules.ties)
        barred = self._barred(earned, played)
        return CircuitTotal(person, earned, dropped, played, presence, bonus, total, ties, barred)

    def _barred(self, earned: Mapping[int, Earned], played: int) -> Message | None:
        for stage in self.held:
            if stage.rules.required and stage.number not in earned:
                return Message("circuit.barred.required", stage=stage.name)
        if played + self.to_come < self.minimum:
            return Message("circuit.barred.minimum", count=self.minimum)
        return None
