"""A rule is one function that returns the fault that it finds, with the repair.

The function's name is the rule's id: `result_double_forfeit` is `result.double-forfeit`.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from abbina.messages import Message
from abbina.pgn.evidence import Evidence
from abbina.pgn.findings import Repair, Severity
from abbina.pgn.game import PgnGame
from abbina.pgn.memo import memo

ERROR, WARNING, NOTE = Severity.ERROR, Severity.WARNING, Severity.NOTE


class Phase(Enum):
    FIRST = auto()  # runs just once for each game, since other rules go on to tidy what it writes
    EARLY = auto()  # tidies the tags from which events are learnt, so it can't use `facts.event`
    GAME = auto()
    SEQUENCE = auto()  # runs just once for each game, on its final tags, so it may count games


class Fault(NamedTuple):
    """`value` is what the tag should be, and empty to remove it. `action` is any other repair."""

    severity: Severity = ERROR
    why: Message | None = None  # None: the rule's own statement says it
    repair: Repair = Repair.NONE
    value: str | None = None
    action: Callable[[PgnGame], object] | None = None
    line: int = 0  # 0: the tag's
    tag: str = ""  # where a rule looks at all the tags at once

    def mend(self, game: PgnGame, tag: str) -> None:
        if self.value:
            game.set_tag(tag, self.value)
        elif self.value is not None:
            game.tags.pop(tag, None)
        if self.action:
            self.action(game)

    def if_sure(self, sure: object) -> "Fault":
        """The same fault, unless it rests on an assumption: then a warning and at best a guess."""
        if sure:
            return self
        repair = Repair.GUESS if self.repair is Repair.SAFE else self.repair
        return self._replace(severity=WARNING, repair=repair)


def safe(value: str, why: Message | None = None, severity: Severity = ERROR) -> Fault:
    return Fault(severity, why, Repair.SAFE, value)


def guess(value: str, why: Message | None = None, severity: Severity = ERROR) -> Fault:
    return Fault(severity, why, Repair.GUESS, value)


def unless_equal(value: str, right: str) -> Fault | None:
    return None if value == right else safe(right)


Test = Callable[[PgnGame, str, Evidence], Fault | list[Fault] | None]
ValueTest = Callable[[str], Fault | None]


class Rule(NamedTuple):
    id: str
    tags: tuple[str, ...]  # the test is called for each; an empty one stands for no tag
    needs: str  # file, kind, places, players, tournament, or facts that only the organiser has
    repairs: str  # the kinds of repair that it makes
    fsi: bool  # in the FSI's standard, as against PGN's own rules and plain consistency
    phase: Phase
    test: Test

    @property
    def statement(self) -> Message:
        return _statement(self.id)


@memo
def _statement(rule: str) -> Message:
    return Message(f"pgn.rule.{rule}")


def rule(
    *tags: str, repairs: str, needs: str = "file", fsi: bool = True, phase: Phase = Phase.GAME
) -> Callable[[Test], Rule]:
    def make(test: Test) -> Rule:
        return Rule(_id(test.__name__), tags or ("",), needs, repairs, fsi, phase, test)

    return make


def value_rule(*tags: str, repairs: str, phase: Phase = Phase.GAME) -> Callable[[ValueTest], Rule]:
    """A rule that needs only a tag's value, and lets a game without the tag pass."""

    def make(judge: ValueTest) -> Rule:
        remembered = memo(judge)

        def test(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
            value = game.tags.get(tag)
            return None if value is None else remembered(value)

        return Rule(_id(judge.__name__), tags, "file", repairs, True, phase, test)

    return make


def _id(function: str) -> str:
    return function.replace("_", ".", 1).replace("_", "-")
