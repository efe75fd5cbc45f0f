"""Finds the players of some games in rating lists, which are far too long to keep."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from abbina.formats.files import FilePath
from abbina.model.names import spellings, words

if TYPE_CHECKING:
    from abbina.formats.lists import Listed

_COMPARISONS = 4_000_000  # at a time, one byte each
_SIMILAR = 88  # out of 100: about two slips in a name


def abbreviates(name: str, full: str) -> bool:
    """`Djuric,S` stands for `Djuric, Stefan`, and `Pace, Pietro` for `Pace, Pietro Dario`."""
    short, long = words(name), words(full)
    surname = len(words(full.partition(",")[0])) if "," in full else 1
    if short[:surname] != long[:surname] or not 0 < len(short) <= len(long):
        return False
    # Maria is no short form of Mariangela, but databases do cut names to three letters.
    return all(
        a == b or (len(a) < 4 and b.startswith(a)) for a, b in zip(short, long, strict=False)
    )


def only_initials(name: str) -> bool:
    """Whether the given name is no more than `S.` or `S. P.`."""
    given = words(name.partition(",")[2])
    return bool(given) and all(len(word) == 1 and word.isalpha() for word in given)


class People:
    """The people of the lists who have one of these ids, or a name close to one of these."""

    def __init__(self, lists: Iterable[FilePath], names: set[str], ids: set[str]) -> None:
        from abbina.formats.lists import open_rating_list

        self._by_id: dict[str, list[Listed]] = defaultdict(list)
        self._by_word: dict[str, list[Listed]] = defaultdict(list)  # by the first of the surname
        self._similar: dict[str, list[Listed]] = defaultdict(list)
        wanted = sorted({" ".join(words(name)) for name in names} - {""})
        for path in lists:
            with open_rating_list(path) as people:
                self._sift(iter(people), wanted, ids - {""})

    def with_id(self, fide_id: str) -> "list[Listed]":
        return self._by_id.get(fide_id, [])

    def named(self, name: str) -> "list[Listed]":
        """Those with this very name, whichever part of it comes first."""
        forms = spellings(name)
        return [person for person in self._near(name) if "".join(words(person.name)) in forms]

    def abbreviated(self, name: str) -> "list[Listed]":
        return [person for person in self._near(name) if abbreviates(name, person.name)]

    def suggestions(self, name: str) -> list[str]:
        """Up to three names that are spelt alike or have the same surname."""
        from rapidfuzz import fuzz

        plain, surname = " ".join(words(name)), words(name.partition(",")[0])
        namesakes = [p for p in self._near(name) if words(p.name.partition(",")[0]) == surname]
        names = {person.name for person in (*self._similar.get(plain, ()), *namesakes)}
        return sorted(names, key=lambda n: (-fuzz.ratio(plain, " ".join(words(n))), n))[:3]

    def _near(self, name: str) -> "list[Listed]":
        return [
            p for word in dict.fromkeys(_starts(words(name))) for p in self._by_word.get(word, ())
        ]

    def _sift(self, people: "Iterator[Listed]", wanted: list[str], ids: set[str]) -> None:
        from rapidfuzz import fuzz, process

        starts = {start for name in wanted for start in _starts(name.split())}
        size = min(20_000, _COMPARISONS // (len(wanted) + 1) + 1)
        while batch := list(islice(people, size)):
            names = [words(person.name) for person in batch]
            for person, name in zip(batch, names, strict=True):
                if person.fide_id in ids:
                    self._by_id[person.fide_id].append(person)
                if name and name[0] in starts:
                    self._by_word[name[0]].append(person)
            listed = [" ".join(name) for name in names]
            scores = process.cdist(
                wanted, listed, scorer=fuzz.ratio, score_cutoff=_SIMILAR, dtype="uint8"
            )
            for row, column in zip(*scores.nonzero(), strict=True):
                self._similar[wanted[row]].append(batch[column])


def _starts(name: list[str]) -> list[str]:
    """The words with which a list may begin this name: `De` for `Desantis`, and the reverse."""
    return [*name, "".join(name[:2]), *(word[:cut] for word in name[:1] for cut in (2, 3))]
