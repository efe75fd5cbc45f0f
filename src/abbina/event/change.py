"""What an action would do, as data, and the helper with which the actions build it."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from abbina.errors import InputError
from abbina.event import saved
from abbina.event.saved import EVENT, Facts, Key
from abbina.event.state import Event, Section
from abbina.messages import Message
from abbina.model import Round

T = TypeVar("T")
SectionKey = tuple[int, str]  # a section's id, and the key of one of its facts


class WarningLevel(IntEnum):
    """FIDE's five levels, by what the arbiter must do before a change is saved."""

    INFORM = 1  # nothing
    ACKNOWLEDGE = 2
    CONFIRM = 3
    CONFIRM_TWICE = 4  # the second time, having been told the consequences
    LEAVE_MODE = 5  # the same, and the section leaves FIDE mode


class Caution(NamedTuple):
    """What FIDE mode says about a change, beyond the action's own warnings."""

    level: WarningLevel
    message: Message


@dataclass(frozen=True)
class Change:
    """What an action would do. Without `facts` there is nothing to save.

    `warnings` say what is irregular: they need confirming, and go into the history and the report
    file. `doubts` say what looks like a slip, and `notices` are only advice. `effects` name all
    that changes beyond the `summary`. `EventFile` completes the doubts and the effects from the
    facts themselves, so that no action can leave one out.
    """

    kind: str
    summary: Message
    section: int = EVENT
    facts: Mapping[int, Facts] = field(default_factory=dict)
    warnings: tuple[Message, ...] = ()
    notices: tuple[Message, ...] = ()
    relies_on: tuple[Key[Any], ...] = ()  # the section's facts that it means nothing without
    keep_copy: bool = False
    effects: tuple[Message, ...] = ()
    doubts: tuple[Message, ...] = ()
    erases: bool = False  # an effect undoes the arbiter's own work, so it needs confirming too
    in_summary: frozenset[SectionKey] = frozenset()  # the facts that the summary names
    in_effects: frozenset[SectionKey] = frozenset()  # and those that `effects` name already
    cautions: tuple[Caution, ...] = ()
    warned: WarningLevel = WarningLevel.CONFIRM  # the level of the `warnings`, if there are any

    @property
    def needs_confirming(self) -> bool:
        return bool(self.warnings) or self.erases

    @property
    def level(self) -> WarningLevel:
        levels = [caution.level for caution in self.cautions]
        levels += [self.warned] * bool(self.warnings) + [WarningLevel.CONFIRM] * self.erases
        return max(levels, default=WarningLevel.INFORM)

    @property
    def objections(self) -> tuple[Message, ...]:
        """The cautions and the warnings."""
        return *(caution.message for caution in self.cautions), *self.warnings

    @property
    def consequences(self) -> Message | None:
        """What the second question says, at the levels that have one."""
        if self.level is WarningLevel.LEAVE_MODE:
            return Message("fide.consequences.leave")
        return Message("fide.consequences.twice") if self.level > WarningLevel.CONFIRM else None

    @property
    def asked(self) -> tuple[Message, ...]:
        """All that the arbiter should read beside the summary before confirming."""
        return *self.objections, *self.effects

    @property
    def told(self) -> tuple[Message, ...]:
        """All that there is to say beside the summary once the change has been saved."""
        return *self.doubts, *self.effects, *self.notices


class NeedsConfirmation(InputError):
    """Nothing was saved. Show `change.asked`, then apply again with `confirmed=True`."""

    def __init__(self, change: Change, revision: int) -> None:
        super().__init__(Message("saved.unconfirmed", warnings=change.asked))
        self.change = change
        self.revision = revision


class StaleError(InputError):
    """Nothing was saved, since another window or program has changed the same thing."""


class Edit:
    """A change in the making. `section` is always the section with the facts set so far."""

    def __init__(self, event: Event, section: int) -> None:
        self._start = event
        self._id = section
        self._current: Event | None = event
        self._facts: dict[int, dict[str, Any]] = {}
        self._in_summary: set[SectionKey] = set()
        self._in_effects: set[SectionKey] = set()
        self._effects: list[Message] = []
        self.warnings: list[Message] = []
        self.notices: list[Message] = []
        self.relies_on: list[Key[Any]] = []
        self.keep_copy = False

    @classmethod
    def of(cls, section: Section) -> "Edit":
        return cls(section.event, section.id)

    @property
    def event(self) -> Event:
        self._current = self._current or self._start.with_facts(self._facts)
        return self._current

    @property
    def facts(self) -> Mapping[int, Facts]:
        """The facts set so far, by section."""
        return self._facts

    @property
    def section(self) -> Section:
        return self.event.section(self._id)

    def put(
        self, key: Key[T], value: T | None, section: int | None = None, *, said: bool = False
    ) -> None:
        """Set a fact of this section, or of another; `None` deletes it.

        `said` means that the action's summary tells of it, so that it needs no line of its own.
        """
        id = self._id if section is None else section
        self._update(id, {key.text: None if value is None else key.kind.write(value)})
        if said:
            self._in_summary.add((id, key.text))

    def put_round(self, number: int, round_: Round | None, *, said: bool = False) -> None:
        """Set a whole round with its results, or delete it. It is like `Section.pairing`."""
        if (format := self.section.format).by_matches:
            self.put(saved.ROUND[number], round_, said=said)
            for game in round_.games if round_ and format.teams else ():
                self.put(saved.RESULT[number, game.white, game.black], game.results)
            self.drop_loose_facts(number)
            return
        old = self.section.get(saved.ROUND[number]) or Round()
        kept = {game.players for game in round_.games} if round_ else set()
        for game in old.games:
            if game.players not in kept:
                self.put(saved.RESULT[number, game.white, game.black], None)
                self.put(saved.RATING_ONLY[number, game.white, game.black], None)
        self.put(saved.ROUND[number], round_, said=said)
        for game in round_.games if round_ else ():
            self.put(saved.RESULT[number, game.white, game.black], game.results)

    def drop_loose_facts(self, number: int) -> None:
        """Delete what a round of matches holds about the games and teams that it no longer has."""
        section = self.section
        pairs = section.pairing(number).games if number <= section.published else ()
        games = {g.players for g in (*pairs, *section.round(number).games)} if pairs else set()
        kept: dict[str, Container[object]] = {
            saved.LINE_UP.name: {(team,) for pair in pairs for team in pair.players},
            saved.TURNED.name: {(black, white) for white, black in games},
        }
        for key in filter(None, map(saved.key_of, section.facts)):
            of_round = key.kind in saved.OF_A_MATCH and key.about[0] == number
            if of_round and key.about[1:] not in kept.get(key.kind.name, games):
                self.put(key, None)

    def drop_section(self, id: int) -> None:
        self._update(id, dict.fromkeys(self.event.facts[id]))

    def tell(self, effect: Message, *keys: Key[Any]) -> None:
        """Name what becomes of these facts in the action's own words."""
        self._effects.append(effect)
        self._in_effects |= {(self._id, key.text) for key in keys}

    def warn(self, code: str, /, **fields: object) -> None:
        self.warnings.append(Message(code, **fields))

    def advise(self, code: str, /, **fields: object) -> None:
        self.notices.append(Message(code, **fields))

    def include(self, change: Change, *, said: bool = False) -> None:
        """Make another action part of this one. With `said`, this summary covers that one's."""
        for section, facts in change.facts.items():
            self._update(section, facts)
        self._in_summary |= change.in_summary if said else set()
        self._in_effects |= change.in_effects
        self._effects += change.effects
        self.warnings += change.warnings
        self.notices += change.notices
        self.relies_on += change.relies_on
        self.keep_copy |= change.keep_copy

    def absorb(self, other: "Edit") -> None:
        """The same for an edit of another section, begun from this one's `event`."""
        for section, facts in other._facts.items():
            self._update(section, facts)
        self._in_summary |= other._in_summary
        self._in_effects |= other._in_effects
        self._effects += other._effects
        self.warnings += other.warnings
        self.notices += other.notices

    def done(self, kind: str, summary: Message) -> Change:
        self._outdate_drafts()
        old = self._start.facts
        facts = {
            section: new
            for section, wanted in self._facts.items()
            if (new := {k: v for k, v in wanted.items() if v != old.get(section, {}).get(k)})
        }
        return Change(
            kind,
            summary,
            self._id,
            facts,
            _once(self.warnings) if facts else (),
            _once(self.notices),
            tuple(self.relies_on),
            self.keep_copy,
            _once(self._effects),
            in_summary=frozenset(self._in_summary),
            in_effects=frozenset(self._in_effects),
        )

    def _update(self, section: int, facts: Facts) -> None:
        self._facts.setdefault(section, {}).update(facts)
        self._current = None

    def _outdate_drafts(self) -> None:
        for old in self._start.sections:
            facts = self._facts.get(old.id, {})
            if not facts or saved.DRAFT.text in facts or not old.draft:
                continue
            new = self.event.find_section(old.id)
            if new and _paired_from(old) != _paired_from(new):
                self.put(saved.DRAFT, old.draft._replace(outdated=True), old.id)


def _paired_from(section: Section) -> object:
    """All that the next round's pairing depends on."""
    now = section.tournament
    return (
        [(id, p.strength, section.entrants[id].table) for id, p in now.competitors.items()],
        (now.rounds, now.booked.get(now.next_round), now.forbidden, now.adjustments),
        (now.system, now.options, now.planned_rounds, now.scoring, now.initial_colour),
        (now.baku, now.virtual_points, now.match_adjustments, [t.club for t in now.teams]),
    )


def _once(messages: Iterable[Message]) -> tuple[Message, ...]:
    return tuple(dict.fromkeys(messages))
