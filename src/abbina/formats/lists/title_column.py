"""Tells FIDE's titles from the Italian categories, which share columns and some spellings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from abbina.formats.lists import values, vocabulary
from abbina.formats.lists.entrants import Doubt
from abbina.messages import Message
from abbina.model.names import key
from abbina.model.titles import OTHER_TITLES, read_title

AGE_GROUP = re.compile(r"(u|under|o|over|s)\d\d?\w?|senior\w*|junior\w*|adult\w*|veteran\w*|open")
_EITHER = ("cm", "m")  # each is both a title and a category
_ONLY_OLD = {"g", "f", "c", "wg", "wm", "wf", "wc", "gf", "ff", "cf"}


class Marks(NamedTuple):
    title: str = ""
    category: str = ""
    doubts: tuple[Doubt, ...] = ()


def read_category(text: str) -> Marks:
    """A cell under "Cat.", where M and CM are the categories and MF is Maestro FIDE."""
    letters = key(text)
    if letters in vocabulary.CATEGORIES:
        return Marks(category=vocabulary.CATEGORIES[letters])
    if title := read_title(letters.upper()):
        return Marks(title)
    if values.is_nothing(text) or letters in OTHER_TITLES or AGE_GROUP.fullmatch(letters):
        return Marks()
    if len(parts := re.split("[/,]", text)) == 2:  # "WFM/CM"
        first, second = map(read_category, parts)
        return Marks(first.title or second.title, first.category or second.category)
    raise ValueError(text)


class TitleColumn:
    """A column headed "Title". Its other cells show how to take CM, M and MF."""

    def __init__(self, cells: Sequence[str], *, mixed: bool) -> None:
        spellings = set(map(key, cells))
        self._mixed = mixed or not spellings.isdisjoint(vocabulary.CATEGORIES.keys() - _EITHER)
        self._old = not self._mixed and not spellings.isdisjoint(_ONLY_OLD)

    def read(self, text: str, sex: str, federation: str) -> Marks:
        letters, italian = key(text), federation in ("", "ITA")
        if letters == "mf" and sex != "m" and (self._old or text.islower()):
            doubt = Doubt(Message("lists.mf_title"), {"title": "FM"})
            return Marks("WIM", "", () if self._old else (doubt,))
        if letters not in _EITHER:
            return read_category(text)
        title, category = read_title(letters) or "", letters.upper()
        if letters == "cm":
            is_title, sure = not (self._mixed and italian), not self._mixed
        else:
            is_title = self._old or text == "m" or not italian
            sure = not italian or (self._old if is_title else self._mixed)
        fields = {"text": text, "title": title, "category": category}
        if is_title:
            doubt = Doubt(Message("lists.as_title", **fields), {"title": "", "category": category})
            return Marks(title, "", () if sure else (doubt,))
        doubt = Doubt(Message("lists.as_category", **fields), {"title": title, "category": ""})
        return Marks("", category, () if sure else (doubt,))
