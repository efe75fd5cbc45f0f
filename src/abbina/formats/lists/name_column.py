"""Reads a row's name, by the order that its whole column is written in."""

import re
from collections.abc import Iterator, Mapping, Sequence

from abbina.formats.lists import names
from abbina.formats.lists.entrants import Doubt
from abbina.messages import Message
from abbina.model.names import key

Cells = Mapping[str, str]

_TITLE_IN_NAME = re.compile(r"(W?[GIFC]M) (?=.*[a-z].* )")
_SURNAME, _GIVEN = "(cognome|surname|last|nachname|apellido)", "(nome|name|first|nombre)"


class NameColumn:
    """`known` is the order where it is certain, and `likely` where the layout suggests it.

    Each says whether the given name comes first.
    """

    def __init__(
        self, heading: str, rows: Sequence[Cells], known: bool | None, likely: bool | None
    ) -> None:
        self._rows = rows
        self._known = known is not None
        # chess-results.com prints "Surname, Given" without the comma, which leaves two spaces.
        self._gap_is_comma = False in (known, likely)
        votes = names.order_votes(row["name"] for row in rows if "name" in row)
        stated = _order_in(key(heading))
        shown = sum(votes) > 0 if sum(votes) else None
        self.given_first = next(o for o in (known, likely, shown, stated, False) if o is not None)
        agreeing = sum(votes) if self.given_first else -sum(votes)
        backed = self.given_first in (likely, stated) and agreeing >= 0
        # Bruno and Ali are surnames too, so a few names prove nothing unless all agree.
        proven = agreeing == len(votes) or agreeing >= max(3, len(votes) / 2)
        self._order_is_sure = self._known or backed or proven

    def warnings(self) -> Iterator[Message]:
        """The doubts about the column as a whole."""
        found = [name for row in self._rows if (name := self.read(row, halves=False)[0])]
        if found and 5 * sum(" " in name for name in found) < len(found):
            yield Message("lists.one_word_names", name=found[0])
        elif not self._order_is_sure:
            typed = next(r for r in self._rows if names.order_votes([r.get("name", "")]))
            example = {"typed": typed["name"], "name": self.read(typed, halves=False)[0]}
            if self.given_first:
                yield Message("lists.given_first_guessed", **example)
            else:
                yield Message("lists.surname_first_guessed", **example)

    def read(self, cells: Cells, *, halves: bool) -> tuple[str, bool]:
        """The name, and whether its comma is a guess. With `halves`, each half has a column."""
        if "surname" in cells and "given" in cells:
            return names.joined(cells["surname"], cells["given"]), False
        whole = cells.get("name") or cells.get("surname") or cells.get("given", "")
        if "name" not in cells and halves:
            return names.tidy(whole), False
        whole = whole.removeprefix(title_before(whole)).strip()
        surname = cells.get("short_name", "").partition(".")[2].strip()  # "A. De Rossi"
        if not surname and self._gap_is_comma and "," not in whole:
            surname = cells.get("before_gap", "")
        if surname and whole.startswith(surname + " "):
            return names.joined(surname, whole.removeprefix(surname)), False
        return names.split(whole, given_first=self.given_first)

    def swapped(self, cells: Cells, name: str) -> Iterator[Doubt]:
        """The name the other way round, if a common given name stands in the wrong place."""
        surname, _, given = name.partition(", ")
        if "name" in cells:
            other, _ = names.split(cells["name"], given_first=not self.given_first)
        else:
            other = f"{given}, {surname}"
        likelier = names.has_common_given(other) > names.has_common_given(name)
        if given and likelier and not self._known:
            yield Doubt(Message("lists.maybe_swapped", name=other), {"name": other})


def title_before(name: str) -> str:
    """The title in "GM Anna De Rossi", or nothing."""
    match = _TITLE_IN_NAME.match(name)
    return match[1] if match else ""


def _order_in(heading: str) -> bool | None:
    """Whether a heading such as "Nome e cognome" has the given name first, if it says."""
    if re.search(f"{_SURNAME}.*{_GIVEN}", heading) and not re.match("first.*last", heading):
        return False
    return True if re.search(f"{_GIVEN}.*{_SURNAME}", heading) else None
