"""Comparing people's names, and finding a person from what somebody types."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TypeVar

from abbina.model.player import plain_letters

T = TypeVar("T")

# The letters whose stroke or ligature isn't an accent to Unicode.
PLAIN_FORMS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ß": "ss"}
APOSTROPHES = "[’‘`´ʼ′]"

_UNACCENTED = str.maketrans(PLAIN_FORMS)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    """The words of a text, without case, accents or apostrophes."""
    if not text.isascii():
        text = plain_letters(re.sub(APOSTROPHES, "", text)).translate(_UNACCENTED)
    return _WORD.findall(text.lower().replace("'", ""))


def key(text: str) -> str:
    """Letters and digits alone, so that `1^N`, `1 n.` and `1N` can be looked up."""
    return "".join(words(text))


def spellings(name: str) -> set[str]:
    """The name's letters, starting from each word: the same whichever part was written first."""
    parts = words(name)[:12]
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def has_lost_letters(name: str) -> bool:
    """Whether a name shows what becomes of accents in "CSV (MS-DOS)" and "CSV (Macintosh)"."""
    return re.search("[?\ufffd\x80-\x9f…‚•—ˆ˜]|[a-z][ŠŽ“]", name) is not None


def same_name(first: str, second: str) -> bool:
    return not spellings(first).isdisjoint(spellings(second))


def alike(first: str, second: str) -> bool:
    """Whether two names may be one person's: a slip of the hand, a cut or a second name apart."""
    if same_name(first, second):
        return True
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False
    short, long = sorted((words(first), words(second)), key=lambda parts: len("".join(parts)))
    if short and all(any(word.startswith(part) for word in long) for part in short):
        return True
    from rapidfuzz.distance import OSA

    letters = "".join(short)
    slips = 1 if len(letters) < 14 else 2
    return any(OSA.distance(letters, other) <= slips for other in spellings(" ".join(long)))


def swapped(first: str, second: str) -> bool:
    """Whether one name's surname is the other's given name."""
    return same_name(first, second) and key(first) != key(second)


class Fit(IntEnum):
    """How well a search fits a name, the best first."""

    WHOLE = 0
    SURNAME = 1
    WORDS = 2  # each typed word is a word of the name
    STARTS = 3  # or begins one
    PARTS = 4  # or stands somewhere in it


def search_forms(name: str) -> list[str]:
    """The ways in which a name may be typed, each as "surname words,given names".

    Müller is found both as "muller" and as "mueller".
    """
    halves = (form.partition(",")[::2] for form in (name, name.lower().translate(_SPELT_OUT)))
    return list(dict.fromkeys(",".join(" ".join(words(half)) for half in two) for two in halves))


def fit(typed: str, name: str) -> Fit | None:
    """How well the typed text fits the name. The pages' `names.js` mirrors this."""
    parts = words(typed)
    letters, found = "".join(parts), []
    for form in search_forms(name) if parts else ():
        turns = spellings(form)
        tests = (
            letters in turns,
            letters == key(form.partition(",")[0]),
            set(parts) <= set(words(form)),
            all(any(turn.startswith(part) for turn in turns) for part in parts),
            all(part in key(form) for part in parts),
        )
        found += [grade for grade in Fit if tests[grade]]
    return min(found, default=None)


def best_fits(typed: str, people: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """Those whose names fit the typed text best. More than one means that it is in doubt."""
    graded = [(grade, one) for one in people if (grade := fit(typed, name(one))) is not None]
    best = min((grade for grade, _ in graded), default=None)
    return [one for grade, one in graded if grade is best]
