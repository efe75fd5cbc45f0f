"""The values of a rules file in TOML, each checked as it is read."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction

from abbina import limits

Readers = Mapping[str, Callable[[object], object]]  # by key


class Unfit(Exception):
    """A reader's complaint about a value: a message's code, and its fields but `key`."""

    def __init__(self, code: str, **fields: object) -> None:
        self.code, self.fields = code, fields


class Expected(Unfit):
    """A value is not of the kind that one of the messages `prizes.expected` describes."""

    def __init__(self, kind: str) -> None:
        super().__init__(f"prizes.expected.{kind}", most=limits.PRIZE_PLACES)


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


def as_amount(value: object, most: int, otherwise: Unfit) -> Fraction:
    """A number with two decimals at most, since 1.000 is how an Italian writes a thousand."""
    exponent = value.as_tuple().exponent if isinstance(value, Decimal) else 0
    short = isinstance(exponent, int) and exponent >= -2 and not isinstance(value, bool)
    if isinstance(value, int | Decimal) and short and 0 <= value <= most:
        return Fraction(value)
    raise otherwise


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
