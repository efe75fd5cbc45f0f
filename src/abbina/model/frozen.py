"""What the frozen dataclasses share."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any


class Frozen:
    """Compares, hashes and prints a dataclass by its fields, just as `dataclass` would.

    Declare it with `eq=False, repr=False`. Otherwise Python compiles these three methods for
    each class at every start, which is a twentieth of the time that a small round takes.
    """

    __slots__ = ()

    def __eq__(self: Any, other: object) -> bool:
        compared = _compared_fields(self.__class__)
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    def __hash__(self: Any) -> int:
        return hash(_compared_fields(self.__class__)(self))

    def __repr__(self: Any) -> str:
        shown = (f"{field.name}={getattr(self, field.name)!r}" for field in fields(self))
        return f"{type(self).__qualname__}({', '.join(shown)})"


@cache
def _compared_fields(kind: Any) -> Callable[[object], object]:
    return attrgetter(*(field.name for field in fields(kind) if field.compare))
