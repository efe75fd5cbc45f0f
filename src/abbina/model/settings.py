"""What is declared about a setting. `model/options.py` and `event/registry.py` list them all."""

from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple

from abbina.messages import Message
from abbina.model import values
from abbina.model.format import Schedule


class ValueType(NamedTuple):
    """How a value is read from what is typed, and written back."""

    parse: values.Parser
    show: Callable[[Any], str] = str
    choices: tuple[str, ...] = ()  # for a menu
    control: str = "text"  # what a form offers where there is no menu


class Scope(Enum):
    EVENT = "event"  # shared by all sections, unless one sets its own
    RULE = "rule"  # each section has its own, though they are mostly alike
    SECTION = "section"  # of no use to another section


class Setting(NamedTuple):
    name: str  # as typed, and as saved
    type: ValueType
    group: str  # the part of the settings' form that has it; blank if another page does
    scope: Scope = Scope.RULE
    default: Any = None
    announced: bool = False  # part of the rules, so a change after the start is irregular
    yearly: bool = False  # not taken over from last year's event
    detail: str = ""  # the field of `Details` that takes it to the report file
    schedules: tuple[Schedule, ...] = tuple(Schedule)  # those under which it means something
    rare: bool = False  # the form has it only once it is set

    @property
    def label(self) -> Message:
        return Message(f"setting.label.{self.name}")

    @property
    def hint(self) -> Message:
        """The label, with how the value is typed."""
        return Message(f"setting.of.{self.name}")

    @property
    def mention(self) -> Message:
        """The label within a sentence."""
        return Message("setting.mention", label=self.label)

    def read(self, typed: str) -> Any:
        """The value as it is saved, or None for a blank. Raises `InputError` for a bad one."""
        return values.parsed(self.mention, self.type.parse, typed)


def menu(*choices: str) -> ValueType:
    return ValueType(values.choice(*choices), choices=choices)


TEXT = ValueType(values.text)
SWITCH = ValueType(lambda typed: "yes" if values.flag(typed) else "no", choices=("yes", "no"))
