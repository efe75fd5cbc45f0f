"""A cache for what is asked at every move or tag, where `lru_cache` would take twice as long."""

from collections.abc import Callable
from typing import TypeVar

_MOST = 20_000  # answers
_LONGEST = 100  # characters; a longer text seldom comes again
_Answer = TypeVar("_Answer")


class _Answers(dict[str, _Answer]):
    def __init__(self, function: Callable[[str], _Answer]) -> None:
        self._function = function

    def __missing__(self, text: str) -> _Answer:
        answer = self._function(text)
        if len(self) >= _MOST:
            self.clear()
        if len(text) <= _LONGEST:
            self[text] = answer
        return answer


def memo(function: Callable[[str], _Answer]) -> Callable[[str], _Answer]:
    """The same function, remembering its answers. When it has too many, it forgets them all."""
    return _Answers(function).__getitem__
