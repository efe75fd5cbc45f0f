"""The values of a rules file in TOML, each checked as it is read."""

from collections.abc import Callable, Mapping

from abbina import limits

Readers = Mapping[str, Callable[[object], object]]  # by key


class Expected(Exception):
    """A value is not of the kind that the argument names: see the messages `prizes.expected`."""


def as_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):  # a club may be a number
        raise Expected("text")
    return str(as_whole(value, 0, 10**9) if isinstance(value, int) else value).strip()


def as_several(value: object) -> list[object]:
    values = value if isinstance(value, list) else [value]
    if len(values) > limits.PRIZE_PLACES:
        raise Expected("fewer")
    return values


def as_texts(value: object) -> tuple[str, ...]:
    return tuple(map(as_text, as_several(value)))


def as_whole(value: object, least: int = 1, most: int = 9999) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise Expected("whole")
    return value


def as_count(value: object) -> int:
    return as_whole(value, least=0)


def as_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise Expected("flag")
    return value


def as_choice(kind: str, choices: Mapping[str, object]) -> Callable[[object], object]:
    def read(value: object) -> object:
        word = str(value).strip().lower() if isinstance(value, str | bool) else ""
        if word not in choices:
            raise Expected(kind)
        return choices[word]

    return read
