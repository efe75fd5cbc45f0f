"""What an arbiter types into a field, as the value that is stored. Each raises `BadValue`."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from abbina import limits
from abbina.errors import InputError
from abbina.messages import Message

Parser = Callable[[str], Any]


class BadValue(ValueError):
    """Holds the message that says what was expected."""


def parsed(name: Message | str, parser: Parser, typed: str) -> Any:
    """The value of a field with this name. A blank means "not set", and gives `None`."""
    if not typed.strip():
        return None
    try:
        return parser(typed.strip())
    except BadValue as error:
        shown = one_line(typed[:40])
        message = Message("action.bad_value", name=name, value=shown, expected=error.args[0])
        raise InputError(message) from None


def one_line(typed: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in typed).split())


def text(typed: str) -> str:
    if len(typed) > limits.TEXT_CHARACTERS:
        raise BadValue(Message("action.expected.short", limit=limits.TEXT_CHARACTERS))
    return one_line(typed)


def folder(typed: str) -> str:
    if len(typed) > limits.TEXT_CHARACTERS or not typed.isprintable():
        raise BadValue(Message("action.expected.short", limit=limits.TEXT_CHARACTERS))
    return typed


def number(low: int, high: int) -> Parser:
    def parse(typed: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", typed) or not low <= int(typed) <= high:
            raise BadValue(Message("action.expected.number", low=low, high=high))
        return int(typed)

    return parse


rating = number(0, 4000)


def choice(*choices: str, **synonyms: str) -> Parser:
    spellings = {word.lower(): word for word in choices} | synonyms

    def parse(typed: str) -> str:
        if typed.lower() not in spellings:
            raise BadValue(Message("action.expected.choice", choices=", ".join(choices)))
        return spellings[typed.lower()]

    return parse


def flag(typed: str) -> bool:
    yes = dict.fromkeys(("y", "si", "sì", "s", "true", "on", "1"), "yes")
    no = dict.fromkeys(("n", "false", "off", "0"), "no")
    return bool(choice("yes", "no", **yes, **no)(typed) == "yes")


def matching(pattern: str, example: str) -> Parser:
    def parse(typed: str) -> str:
        if not re.fullmatch(pattern, typed.upper()):
            raise BadValue(Message("action.expected.like", example=example))
        return typed.upper()

    return parse


federation = matching("[A-Z]{3}", "ITA")


def points(typed: str) -> str:
    """An exact fraction as text, from 0.5, 0,5, 1/2 or ½."""
    plain = re.sub("^(-?[0-9]*)½$", r"\g<1>.5", typed.replace(",", "."))
    if not re.fullmatch(r"[0-9]{1,2}|[0-9]{0,2}\.[0-9]0?|1/2", plain):  # the TRF has one decimal
        raise BadValue(Message("action.expected.points"))
    return str(Fraction(plain))


def day(typed: str) -> str:
    """A day as it is stored, from the year's or the day's coming first. The year must be whole."""
    from abbina.model.dates import Order, readings, stored

    found = readings(typed) if re.search("[0-9]{4}", typed) and ":" not in typed else {}
    if meant := found.get(Order.DAY_FIRST) or found.get(Order.YEAR_FIRST):
        return stored(meant)
    raise BadValue(Message("action.expected.date"))


def is_time(text: str) -> bool:
    return re.fullmatch("([01]?[0-9]|2[0-3])[:.][0-5][0-9]", text) is not None


def days_and_times(typed: str) -> list[str]:
    """Each round's day, perhaps with a time: "2026/10/03 15:00". Two commas leave one blank."""
    rounds: list[str] = []
    for part in re.split("[,;]", re.sub("(?<=[0-9])T", " ", typed).rstrip(",; ")):
        for index, word in enumerate(part.split() or [""]):
            if index and is_time(word) and " " not in rounds[-1]:
                rounds[-1] += " " + word.replace(".", ":").zfill(5)
            else:
                rounds.append(word and day(word))
    return rounds


def birth(typed: str) -> str:
    return typed if re.fullmatch("(19|20)[0-9]{2}", typed) else day(typed)


def several(parser: Parser) -> Parser:
    def parse(typed: str) -> list[Any]:
        return [parser(part.strip()) for part in typed.split(";") if part.strip()]

    return parse
