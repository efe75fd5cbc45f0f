"""A report file as numbered lines, grouped by the code in their first three columns."""

import re
from collections.abc import Callable, Container
from fractions import Fraction
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.messages import Message, located

EDITIONS = (2026, 16)  # those that are written
OUR_COMMENT = "### abbina "
NO_END = 999  # the largest round that three columns can name

_RULER = r"1234567890\d*|1 {8,9}2[ \d]*|DDD SSSS.*"
# A code that steers the pairing but lacks its blank, or a player's points under another code.
# Comments and the summaries 801 and 802 may hold anything.
_MISTYPED = r"(001|1[456]2|2[456]0|299|BB[WDLZFU])\S|(?![#8]).{70,84}\d\.\d( |$)"


class Line(NamedTuple):
    number: int
    text: str

    @property
    def code(self) -> str:
        return record_code(self.text)

    @property
    def value(self) -> str:
        return self.text[3:].strip()

    def columns(self, first: int, last: int | None = None) -> str:
        """A field by FIDE's column numbers, which count from 1 and include both ends."""
        return self.text[first - 1 : last].strip()


def record_code(text: str) -> str:
    """The kind of a line. Free text, such as a title above the records, has none."""
    if text.startswith(OUR_COMMENT):
        return OUR_COMMENT
    code = text[:3].upper()
    return code if text[3:4] in " \t" or code.startswith("XX") else ""


class Records:
    """The lines that no part of the reader has taken yet, and the warnings so far."""

    def __init__(self, text: str, name: object) -> None:
        self.name = name
        self.warnings: list[Message] = []
        self.unknown_number = "trf.no_player"  # past its rosters, a team event's numbers are teams
        self._lines: dict[str, list[Line]] = {}
        # Not `splitlines`, which also breaks at characters that a name may hold.
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
        if text.count("\n") > limits.TRF_LINES:
            raise LimitError(located(Message("trf.too_many_lines", limit=limits.TRF_LINES), name))
        for number, line in enumerate(text.split("\n"), 1):
            if len(line) > limits.TRF_LINE_CHARACTERS and not line.startswith(OUR_COMMENT):
                raise LimitError(located(Message("trf.too_long"), name, number))
            if line := line.strip(" \t\f\0\x1a\ufeff"):
                self._lines.setdefault(record_code(line), []).append(Line(number, line))

    def peek(self, *codes: str) -> list[Line]:
        """The lines with these codes, in the order of the file."""
        return sorted(line for code in codes for line in self._lines.get(code, ()))

    def take(self, *codes: str) -> list[Line]:
        lines = self.peek(*codes)
        for code in codes:
            self._lines.pop(code, None)
        return lines

    def text(self, code: str) -> str:
        """The value of a record that should stand once."""
        return next((line.value for line in reversed(self.take(code)) if line.value), "")

    def rewrite(self, code: str, new_text: Callable[[Line], str]) -> None:
        self._lines[code] = [Line(line.number, new_text(line)) for line in self.peek(code)]

    def keep(self, line: Line) -> None:
        """Hand back a line that says something unknown, so that a rewrite passes it on."""
        self._lines.setdefault("", []).append(line)

    def rest(self) -> tuple[str, ...]:
        """What nobody took, without the column rulers, which mean nothing out of their place."""
        lines = self.peek(*self._lines)
        for line in lines:
            if re.match(_MISTYPED, line.text):
                self.warn(line, Message("trf.mistyped"))
        return tuple(line.text for line in lines if not re.fullmatch(_RULER, line.text))

    def error(self, line: Line | None, message: Message) -> InputError:
        return InputError(located(message, self.name, line.number if line else None))

    def too_large(self, line: Line, message: Message) -> LimitError:
        return LimitError(located(message, self.name, line.number))

    def warn(self, line: Line | None, message: Message) -> None:
        self.warnings.append(located(message, self.name, line.number if line else None))

    def bad_field(self, line: Line, text: str, expected: str) -> InputError:
        """`expected` names an entry `trf.expected.*` of the catalogue."""
        what = Message(f"trf.expected.{expected}")
        return self.error(
            line, Message("trf.bad_field", record=line.code, text=text[:40], expected=what)
        )

    def whole(self, line: Line, text: str, expected: str) -> int:
        """A whole number; a blank is 0."""
        if text and not (text.isascii() and text.isdigit() and len(text) < 10):
            raise self.bad_field(line, text, expected)
        return int(text or 0)

    def round_number(self, line: Line, text: str) -> int:
        number = self.whole(line, text, "round")
        if number > limits.ROUNDS:
            raise self.too_large(line, Message("trf.too_many_rounds", limit=limits.ROUNDS))
        return number

    def points(self, line: Line, text: str) -> Fraction:
        if not re.fullmatch(r"[-+]?([0-9]{1,4}[.,]?|[0-9]{0,4}[.,][0-9]{1,4})", text):
            raise self.bad_field(line, text, "points")
        return Fraction(text.replace(",", "."))

    def players(self, line: Line, text: str, known: Container[int]) -> list[int]:
        """A list of pairing numbers. Zeros only fill unused places."""
        numbers = [self.whole(line, word, "player") for word in text.replace(",", " ").split()]
        for number in numbers:
            if number and number not in known:
                raise self.error(
                    line, Message(self.unknown_number, record=line.code, number=number)
                )
        return [number for number in numbers if number]


def one_line(text: str) -> str:
    """Users' text with nothing in it that could end a line or shift a column."""
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text.strip()


def points_field(points: Fraction) -> str:
    """Four columns, with one decimal unless the value needs another count."""
    value = float(points)
    for decimals in (1, 2):
        text = f"{value:4.{decimals}f}"
        if len(text) == 4 and float(text) == value:
            return text
    return text if len(text := f"{value:4.1f}") == 4 else f"{max(-999, min(9999, value)):4.0f}"


def number_list(numbers: list[int]) -> str:
    return "".join(f" {number:4}" for number in numbers)
