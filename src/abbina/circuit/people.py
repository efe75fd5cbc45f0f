"""Who is who across the stages: by id, then by name and year of birth. A doubt is a question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, reduce
from typing import Any, NamedTuple

from abbina.circuit.answers import KeptAnswers, WhoIsWho, plain, short_code
from abbina.circuit.stages import CircuitStage, StageFinish, StageSection
from abbina.formats.lists.identity import (
    Likeness,
    Neighbours,
    births_agree,
    filled,
    likeness,
    surely_same,
)
from abbina.model import Player, names

_ASKED_AT_ONCE = 3  # about one person; the answers mostly settle the rest


class Appearance(NamedTuple):
    stage: CircuitStage
    section: StageSection
    finish: StageFinish


@dataclass(frozen=True, eq=False)
class Description:
    """The appearances that give the same name, birth and ids. Its `text` is what answers name."""

    text: str
    appearances: tuple[Appearance, ...]
    parted: tuple[Appearance, ...] = ()  # all that it was among, if they aren't one person

    @property
    def player(self) -> Player:
        return self.appearances[0].finish.player

    @cached_property
    def key(self) -> str:
        return plain(self.text)


@dataclass(frozen=True, eq=False)
class Person:
    player: Player  # as the circuit knows them
    known_as: tuple[Description, ...]
    appearances: tuple[Appearance, ...]  # in the order of the stages
    corrected: Mapping[str, Any]

    @property
    def code(self) -> str:
        return short_code([self.known_as[0].key])


class SameOrNot(NamedTuple):
    """A doubt. Until it is answered, the two are added up if `joined`, and else kept apart."""

    first: Description
    second: Description  # the same, where a bare name comes back in several stages
    reason: str
    joined: bool

    @property
    def code(self) -> str:
        return short_code((self.first.key, self.second.key))

    def answered(self, *, same: bool) -> WhoIsWho:
        return WhoIsWho(self.first.text, self.second.text, same)


class Matched(NamedTuple):
    people: list[Person]
    questions: list[SameOrNot]
    refused: list[WhoIsWho]  # answers "the same" that the files contradict


def match_people(stages: Sequence[CircuitStage], answers: KeptAnswers, *, latest: bool) -> Matched:
    """`latest` takes each person's rating and category from their last stage, not their first."""
    descriptions = _descriptions(stages, answers)
    by_key = {one.key: one for one in descriptions}
    register = _Register(descriptions, answers)
    links: defaultdict[_Grade, list[SameOrNot]] = defaultdict(list)
    for grade, link in _links(descriptions, register):
        links[grade].append(link)

    doubts = register.join_all(links[_Grade.ID], by_name=False)[1]
    refused, vouched_for = [], set[str]()
    for reply in answers.replies:
        if reply.same and reply.pair <= by_key.keys():
            vouched_for |= reply.pair
            if not register.join(by_key[plain(reply.first)], by_key[plain(reply.second)]):
                refused.append(reply)
    doubts += register.join_all(links[_Grade.BIRTH], by_name=True)[1]
    questions = []
    for grade in (_Grade.ID_ALONE, _Grade.LIKELY):
        assumed, unclear = register.join_all(links[grade], by_name=grade is _Grade.LIKELY)
        questions += [link._replace(joined=True) for link in assumed]
        doubts += unclear
    vouched_for |= {one.key for asked in questions for one in (asked.first, asked.second)}
    for one in descriptions:
        known = one.player.fide_id or one.player.national_id or one.player.birth_year
        if len(one.appearances) > 1 and not known and one.key not in vouched_for:
            questions.append(SameOrNot(one, one, "name", joined=True))
    questions += register.still_open([*doubts, *links[_Grade.POSSIBLE]])

    said = {plain(who): details for who, details in answers.corrections.items()}
    people = [_person(known_as, said, latest=latest) for known_as in register.people()]
    return Matched(people, questions, refused)


def _descriptions(stages: Sequence[CircuitStage], answers: KeptAnswers) -> list[Description]:
    """One that fits two people says nothing, so each of its appearances then stands alone."""
    alike: defaultdict[str, list[Appearance]] = defaultdict(list)
    for stage in stages:
        for section in stage.sections:
            for finish in section.finishes:
                alike[plain(_text(finish.player))].append(Appearance(stage, section, finish))
    apart = {reply.pair for reply in answers.replies if not reply.same}
    found = []
    for key, seen in alike.items():
        text = _text(seen[0].finish.player)
        parted = tuple(seen) if frozenset([key]) in apart else ()
        if key and len({one.section for one in seen}) == len(seen) and not parted:
            found.append(Description(text, tuple(seen)))
            continue
        for one in seen:
            where = f"{one.stage.number} {one.section.source} #{one.finish.player.number}"
            found.append(Description(f"{text} | {where}", (one,), parted))
    return found


def _text(player: Player) -> str:
    ids = (("FIDE", player.fide_id), ("ID", player.national_id))
    parts = (player.name, player.birth, *(f"{kind} {id}" for kind, id in ids if id))
    return " | ".join(filter(None, parts))


class _Grade(Enum):
    ID = "sure, by an id"
    BIRTH = "sure, by name and year of birth"
    ID_ALONE = "asked, and added up meanwhile: the id agrees, and little else"
    LIKELY = "asked, and added up meanwhile"
    POSSIBLE = "asked, and kept apart meanwhile"


def _links(
    descriptions: Sequence[Description], register: "_Register"
) -> Iterator[tuple[_Grade, SameOrNot]]:
    neighbours = Neighbours(by_word=True)
    spellings = [names.spellings(one.player.name) for one in descriptions]
    years = [one.player.birth_year for one in descriptions]
    for at, second in enumerate(descriptions):
        for place in neighbours.near(second.player):
            first, same_name = descriptions[place], not spellings[at].isdisjoint(spellings[place])
            other_year = years[at] and years[place] and years[at] != years[place]
            worth_it = same_name or not other_year or _same_id(first.player, second.player)
            if not (worth_it and register.may_join(first, second)):
                continue
            if first.parted and first.parted is second.parted:
                if len(first.parted) > 2:  # the answer didn't say which of them differ
                    yield _Grade.POSSIBLE, SameOrNot(first, second, "several", joined=False)
            else:
                for grade, reason in _judged(first.player, second.player, same_name=same_name):
                    yield grade, SameOrNot(first, second, reason, joined=False)
        neighbours.add(at, second.player)


def _same_id(first: Player, second: Player) -> bool:
    return "" != first.fide_id == second.fide_id or "" != first.national_id == second.national_id


def _judged(first: Player, second: Player, *, same_name: bool) -> Iterator[tuple[_Grade, str]]:
    found, agree = likeness(first, second), births_agree(first.birth, second.birth)
    if found is Likeness.ID or _same_id(first, second):
        if found and agree:
            yield _Grade.ID, "several"
        else:
            yield _Grade.ID_ALONE if same_name or agree else _Grade.POSSIBLE, "id"
    elif same_name and first.birth_year and first.birth_year == second.birth_year:
        other_sex = first.sex and second.sex and first.sex != second.sex
        yield (_Grade.BIRTH, "several") if agree and not other_sex else (_Grade.LIKELY, "birth")
    elif found is Likeness.NAME:
        yield _Grade.LIKELY if surely_same(first, second) else _Grade.POSSIBLE, "name"
    elif found:
        yield _Grade.POSSIBLE, "slip"


class _Candidate(NamedTuple):
    """The descriptions that are taken for one person so far."""

    keys: frozenset[str]
    unlike: frozenset[str]  # those that the arbiter has said are somebody else
    sections: frozenset[StageSection]
    fide_ids: frozenset[str]
    national_ids: frozenset[str]
    years: frozenset[int]

    def fits(self, other: "_Candidate", *, by_name: bool = False) -> bool:
        if not (self.sections.isdisjoint(other.sections) and self.unlike.isdisjoint(other.keys)):
            return False
        if self.fide_ids and other.fide_ids:  # for life, whereas a national card may change
            return self.fide_ids == other.fide_ids
        if _differ(self.national_ids, other.national_ids):
            return False
        return not (by_name and _differ(self.years, other.years))

    def plus(self, other: "_Candidate") -> "_Candidate":
        both: Iterable[tuple[Any, Any]] = zip(self, other, strict=True)
        return _Candidate(*(own | more for own, more in both))


def _differ(first: frozenset[object], second: frozenset[object]) -> bool:
    return bool(first and second) and first.isdisjoint(second)


class _Register:
    def __init__(self, descriptions: Sequence[Description], answers: KeptAnswers) -> None:
        unlike: defaultdict[str, set[str]] = defaultdict(set)
        for reply in (reply for reply in answers.replies if not reply.same):
            for key in reply.pair:
                unlike[key] |= reply.pair - {key}
        self._descriptions, self._of = descriptions, dict[str, _Candidate]()
        for one in descriptions:
            self._of[one.key] = _Candidate(
                frozenset([one.key]),
                frozenset(unlike[one.key]),
                frozenset(seen.section for seen in one.appearances),
                frozenset(filter(None, [one.player.fide_id])),
                frozenset(filter(None, [one.player.national_id])),
                frozenset(filter(None, [one.player.birth_year])),
            )

    def may_join(self, first: Description, second: Description) -> bool:
        return self._of[first.key].fits(self._of[second.key])  # nobody fits themselves

    def join(self, first: Description, second: Description) -> bool:
        """Whether they are one person afterwards."""
        if self.may_join(first, second):
            both = self._of[first.key].plus(self._of[second.key])
            self._of.update(dict.fromkeys(both.keys, both))
        return self._of[first.key] is self._of[second.key]

    def join_all(
        self, links: Sequence[SameOrNot], *, by_name: bool
    ) -> tuple[list[SameOrNot], list[SameOrNot]]:
        """The links that joined two people, and those that lead to more than one person."""
        used, unclear = [], []
        for chain in self._chains([one for one in links if self.may_join(one.first, one.second)]):
            ends = (self._of[end.key] for link in chain for end in (link.first, link.second))
            whole, *others = dict.fromkeys(ends)
            for other in others:
                if not whole.fits(other, by_name=by_name):
                    unclear += [link._replace(reason="several") for link in chain]
                    break
                whole = whole.plus(other)
            else:
                for link in chain:
                    if self.may_join(link.first, link.second):
                        self.join(link.first, link.second)
                        used.append(link)
        return used, unclear

    def _chains(self, links: Sequence[SameOrNot]) -> Iterator[list[SameOrNot]]:
        """The links, in sets that have no person in common with each other."""
        touching: defaultdict[_Candidate, list[int]] = defaultdict(list)
        ends = [(self._of[link.first.key], self._of[link.second.key]) for link in links]
        for at, both in enumerate(ends):
            for end in both:
                touching[end].append(at)
        for start, _ in ends:
            chain, waiting = set[int](), [start]
            while waiting:
                for at in touching.pop(waiting.pop(), ()):
                    chain.add(at)
                    waiting += ends[at]
            if chain:
                yield [links[at] for at in sorted(chain)]

    def still_open(self, links: Iterable[SameOrNot]) -> Iterator[SameOrNot]:
        """One question for any two people who could still be one."""
        asked: defaultdict[_Candidate, set[_Candidate]] = defaultdict(set)
        for link in (link for link in links if self.may_join(link.first, link.second)):
            first, second = self._of[link.first.key], self._of[link.second.key]
            if first not in asked[second] and len(asked[second]) < _ASKED_AT_ONCE:
                asked[first].add(second)
                asked[second].add(first)
                yield link

    def people(self) -> list[list[Description]]:
        people: defaultdict[_Candidate, list[Description]] = defaultdict(list)
        for one in self._descriptions:
            people[self._of[one.key]].append(one)
        return list(people.values())


def _person(
    known_as: Sequence[Description], said: Mapping[str, Mapping[str, Any]], *, latest: bool
) -> Person:
    seen = sorted((one for d in known_as for one in d.appearances), key=lambda a: a.stage.number)
    basis, *others = (one.finish.player for one in (seen[::-1] if latest else seen))
    spelt = [one.finish.player.name for one in seen]
    player = replace(
        reduce(filled, others, basis),
        name=max(spelt, key=lambda name: (spelt.count(name), "," in name, not name.isupper())),
        rating=basis.rating,  # somebody who began unrated stays among the unrated
        national_rating=basis.national_rating,
        seeding_rating=basis.seeding_rating,
    )
    corrected = {key: value for one in known_as for key, value in said.get(one.key, {}).items()}
    player = replace(player, **corrected)
    if "rating" in corrected:
        rating = player.rating or None
        player = replace(player, rating=rating, national_rating=None, seeding_rating=None)
    return Person(player, tuple(known_as), tuple(seen), corrected)
