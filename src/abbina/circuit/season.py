"""A whole circuit, from its rules file to its lists."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from abbina import limits
from abbina.circuit.answers import KeptAnswers, WhoIsWho, read_answers
from abbina.circuit.people import Matched, Person, SameOrNot, match_people
from abbina.circuit.rules import CircuitRules
from abbina.circuit.rules_file import parse_circuit_rules
from abbina.circuit.stages import CircuitStage, read_stages
from abbina.circuit.totals import CircuitTotal, add_up
from abbina.errors import InputError, LimitError
from abbina.formats.files import FilePath
from abbina.formats.text import read_settings
from abbina.messages import Message
from abbina.model import names
from abbina.reports.groups import division_title
from abbina.standings.divisions import PlayerGroup, divide
from abbina.standings.membership import Membership

OVERALL = PlayerGroup("overall", Message("circuit.overall"), Membership())
_NAMED = 10  # people in one warning


class CircuitList(NamedTuple):
    group: PlayerGroup
    totals: list[CircuitTotal]


@dataclass(frozen=True)
class Circuit:
    rules: CircuitRules
    stages: list[CircuitStage]  # with those yet to be played
    answers: KeptAnswers
    people: list[Person]
    questions: list[SameOrNot]
    lists: list[CircuitList]  # those that somebody is in
    warnings: list[Message]

    @property
    def held(self) -> list[CircuitStage]:
        return [stage for stage in self.stages if stage.sections]

    @cached_property
    def totals_of(self) -> Mapping[Person, list[tuple[CircuitList, CircuitTotal]]]:
        """Each person's total in every list that has them."""
        found: dict[Person, list[tuple[CircuitList, CircuitTotal]]] = {}
        for one in self.lists:
            for total in one.totals:
                found.setdefault(total.person, []).append((one, total))
        return found

    def list_of(self, typed: str) -> CircuitList:
        for one in self.lists:
            if one.group.key == typed:
                return one
        alike = [one for one in self.lists if names.key(one.group.key) == names.key(typed)]
        if len(alike) != 1:
            known = [one.group.key for one in self.lists]
            raise InputError(Message("circuit.no_group", group=typed[:40], known=known))
        return alike[0]

    def answer(self, code: str, *, same: bool) -> WhoIsWho:
        """An answer to the question with that code, whether it is open or was answered before."""
        known = (*(one.answered(same=same) for one in self.questions), *self.answers.replies)
        for reply in known:
            if reply.code == code.strip().lower():
                return reply._replace(same=same)
        raise InputError(Message("circuit.no_question", code=code[:40]))

    def find(self, typed: str) -> list[Person]:
        """Those with that id, or whose name fits best."""
        people = self.people
        by_id = [p for p in people if typed and typed in (p.player.fide_id, p.player.national_id)]
        if found := by_id or names.best_fits(typed, people, lambda person: person.player.name):
            return found
        raise InputError(Message("circuit.nobody", name=typed[:40]))


def open_circuit(path: FilePath, files: Sequence[FilePath] = ()) -> Circuit:
    """The circuit with these rules. Its stages are `files`, or else those that the rules name."""
    rules, answers = parse_circuit_rules(read_settings(path), path), read_answers(path)
    stages, warnings = read_stages(rules, Path(path).parent, files)
    matched = match_people(stages, answers, latest=rules.rating == "last")
    warnings += _about_people(matched)
    lists = list(_lists(rules, stages, matched.people, warnings))
    people, questions, _ = matched
    return Circuit(rules, stages, answers, people, questions, lists, warnings)


def _lists(
    rules: CircuitRules, stages: list[CircuitStage], people: list[Person], warnings: list[Message]
) -> Iterator[CircuitList]:
    players = [person.player for person in people]
    ready = []
    for ways in rules.by:
        ready += (divided := divide(ways, players, rules.bands))
        if people and not divided:
            warnings.append(Message("circuit.no_division", division=division_title(ways)))
    if len(ready) > limits.CIRCUIT_GROUPS:
        raise LimitError(Message("circuit.too_many_groups", most=limits.CIRCUIT_GROUPS))
    groups = _told_apart([*([OVERALL] if rules.overall else []), *ready, *rules.groups])
    last_day = rules.last_day or max((stage.day for stage in stages), default="")
    year = rules.year or int(last_day[:4] or date.today().year)
    if people and not rules.year and any(group.who.by_age for group in groups):
        warnings.append(Message("circuit.assumed_year", year=year))
    gaps: dict[Message, dict[Person, None]] = {}
    listed: set[Person] = set()
    for group in groups:
        members = []
        for person in people:
            obstacle = group.who.obstacle(person.player, person.player.strength, year)
            if obstacle is None:
                members.append(person)
            elif obstacle.missing_data:
                gaps.setdefault(obstacle.reason, {})[person] = None
        if members:
            listed.update(members)
            among = rules.places == "group" and group != OVERALL
            yield CircuitList(group, add_up(rules, stages, members, among=among))
    for reason, lacking in gaps.items():
        listed.update(lacking)
        warnings.append(Message("circuit.lacking", reason=reason, **_some(list(lacking))))
    if unlisted := [person for person in people if person not in listed]:
        warnings.append(Message("circuit.unlisted", **_some(unlisted)))


def _told_apart(groups: Sequence[PlayerGroup]) -> list[PlayerGroup]:
    """A club may be called as a province is, and a list is asked for by its key."""
    by_key: dict[str, PlayerGroup] = {}
    for group in groups:
        keys = (f"{group.key} #{n}" if n > 1 else group.key for n in count(1))
        key = next(key for key in keys if key not in by_key)
        by_key[key] = group._replace(key=key)
    return list(by_key.values())


def _some(people: Sequence[Person]) -> dict[str, object]:
    named = "; ".join(str(person.player) for person in people[:_NAMED])
    return {"count": len(people), "players": named + "…" * (len(people) > _NAMED)}


def _about_people(matched: Matched) -> Iterator[Message]:
    for reply in matched.refused:
        yield Message("circuit.answer_refused", first=reply.first, second=reply.second)
    twice = [
        p for p in matched.people if len({a.stage for a in p.appearances}) < len(p.appearances)
    ]
    if twice:
        yield Message("circuit.two_sections", **_some(twice))
