"""Streams FIDE's rating list, as fixed-width text or as XML."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING

from abbina import limits
from abbina.formats.lists.entrants import SPEEDS, Listed
from abbina.formats.lists.source import Source
from abbina.messages import Message, located
from abbina.model.dates import read_day
from abbina.model.titles import read_title

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# The same fields, in the order of `FideList._person`.
_HEADINGS = "id name fed sex tit wtit b-day flag srtng rrtng brtng sk rk bk"
_ELEMENTS = (
    "fideid name country sex title w_title birthday flag"
    " rating rapid_rating blitz_rating k rapid_k blitz_k"
)
_HEADING = re.compile(r"[\w-]+")
_MONTH = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(\d\d)(?!\d)")
_SEXES = {"M": "m", "F": "w", "m": "m", "f": "w"}


class FideList:
    """The full list has all three ratings. The others have one, which only their name tells."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._bad_line = 0
        self._named_speed = next((s for s in SPEEDS if s in source.name.lower()), "standard")
        self.speeds: tuple[str, ...] = SPEEDS
        self.date = _month_in(source.name) or source.saved
        self.skipped = 0

    def people(self) -> Iterator[tuple[int, Listed]]:
        """Each person with their line. `speeds` and `date` are settled by the first of them."""
        records = self._xml() if self._source.container == "fide-xml" else self._text()
        for line, record in records:
            try:
                yield line, self._person(record)
            except ValueError:
                self._skip(line)

    def warnings(self) -> list[Message]:
        if self._source.container == "fide-xml":
            message = Message("lists.players_unreadable", count=self.skipped, place=self._bad_line)
            line = None
        else:
            message, line = Message("lists.rows_unreadable", count=self.skipped), self._bad_line
        return [located(message, self._source.path, line)] if self.skipped else []

    def _skip(self, line: int) -> None:
        self.skipped += 1
        self._bad_line = self._bad_line or line

    def _person(self, record: Sequence[str]) -> Listed:
        number, name, federation, sex, title, womens, born, flag, *figures = record
        standard, rapid, blitz, k, rapid_k, blitz_k = map(_figure, figures)
        if self.speeds == ("rapid",):
            standard, k, rapid, rapid_k = None, None, standard, k
        elif self.speeds == ("blitz",):
            standard, k, blitz, blitz_k = None, None, standard, k
        if not 0 < (fide_id := int(number)) < 10**11:
            raise ValueError(number)
        return Listed(
            str(fide_id),
            " ".join(unicodedata.normalize("NFC", name).split()),
            federation.strip().upper(),
            _SEXES.get(sex.strip(), "w" if "w" in flag else ""),
            _title(title) or _title(womens),
            _year(born),
            standard,
            rapid,
            blitz,
            k,
            rapid_k,
            blitz_k,
            "i" in flag,
            True,
        )

    def _text(self) -> Iterator[tuple[int, Sequence[str]]]:
        lines = enumerate(self._source.lines(), 1)
        header = next((text for _, text in lines if "id number" in text.lower()), "").lower()
        starts = {m[0]: m.start() for m in _HEADING.finditer(header.replace("number", " " * 6))}
        ends = [*list(starts.values())[1:], None]
        spans = {word: slice(starts[word], end) for word, end in zip(starts, ends, strict=True)}
        if "srtng" not in spans:  # the rating's heading is the month, as in OCT26
            month = next(filter(_MONTH.fullmatch, spans), None)
            if month is None:
                self._source.refuse(Message("lists.no_rating_column"))
            self.speeds, self.date = (self._named_speed,), _month_in(month) or self.date
            spans |= {"srtng": spans[month], "sk": spans.get("k", slice(0))}
        cut = itemgetter(*(spans.get(word, slice(0)) for word in _HEADINGS.split()))
        federation = starts.get("fed", 1)
        for line, text in lines:
            if self._source.ends_mid_line and 1 < len(text.strip()) < starts.get("b-day", 0):
                self._source.refuse(Message("lists.cut_short"), line)
            if not text.isascii() and text[federation - 1 : federation] != " ":  # padded by bytes
                yield line, [part.decode(errors="replace") for part in cut(text.encode())]
            elif len(text) > federation:
                yield line, cut(text)
            elif text.strip():
                self._skip(line)
            else:
                self._source.count_empty_row()

    def _xml(self) -> Iterator[tuple[int, Sequence[str]]]:
        """Each player with their place in the list, since the parser gives no lines."""
        tags = _ELEMENTS.split()
        for place, player in enumerate(_XmlPlayers(self._source), 1):
            if place == 1 and player.find("rapid_rating") is None:
                self.speeds = (self._named_speed,)
            yield place, [player.findtext(tag, "") for tag in tags]


class _XmlPlayers:
    """The `player` elements of an XML list, of which only a few are ever in memory."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._chunks = source.chunks()
        self._since_player = 0  # characters
        self._ended = False

    def read(self, size: int = -1) -> str:
        """The next text for the parser."""
        if self._since_player > limits.LIST_ELEMENT_BYTES:
            self._source.past_limit("lists.long_row", limits.LIST_ELEMENT_BYTES // limits.MEGABYTE)
        text = next(self._chunks, "")
        text = text if self._since_player else text.lstrip()  # XML allows no blank first line
        self._since_player += len(text)
        self._ended = not text
        return text

    def __iter__(self) -> Iterator["Element"]:
        from defusedxml import DefusedXmlException
        from defusedxml.ElementTree import ParseError, iterparse

        root = player = None
        try:
            for _, element in iterparse(self, events=("start",)):
                root = element if root is None else root
                if element.tag == "player":  # so the one before it is whole
                    if player is not None:
                        yield player
                    player, self._since_player = element, 1
                    root.clear()
        except ParseError as error:
            code = "lists.cut_short" if self._ended else "lists.bad_xml"
            self._source.refuse(Message(code), error.position[0])
        except DefusedXmlException:
            self._source.refuse(Message("lists.bad_xml"))
        if player is not None:
            yield player


@lru_cache(maxsize=8192)
def _figure(text: str) -> int | None:
    number = int(text.strip() or 0)
    if not 0 <= number <= 3500:
        raise ValueError(text)
    return number or None


@lru_cache(maxsize=1024)
def _year(text: str) -> str:
    match = re.search("(19|20)[0-9][0-9]", text)
    return match[0] if match else ""


@lru_cache(maxsize=64)
def _title(text: str) -> str:
    return read_title(text) or ""


def _month_in(text: str) -> date | None:
    match = _MONTH.search(text.lower())
    return read_day(f"1 {match[1]} 20{match[2]}") if match else None
