"""What the list readers return."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from abbina.messages import Message, located
from abbina.model import Player

SPEEDS = ("standard", "rapid", "blitz")


@dataclass(frozen=True)
class Doubt:
    """Something for the arbiter to look at. `fix` holds new values for fields of the player."""

    message: Message
    fix: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Entrant:
    """One row of an entry list. The player's id and number are its place in that list."""

    player: Player
    line: int
    section: str = ""
    notes: str = ""
    email: str = ""
    fee: str = ""  # as typed: "40,00", "gratis", "yes"
    membership: int | None = None  # the last year of FSI membership, where it is known
    doubts: tuple[Doubt, ...] = ()

    def fixed(self, *doubts: Doubt) -> "Entrant":
        """With the fixes of these doubts accepted, or with all its fixes if none is named."""
        accepted = [doubt for doubt in doubts or self.doubts if doubt.fix]
        changes = {name: value for doubt in accepted for name, value in doubt.fix.items()}
        rest = tuple(doubt for doubt in self.doubts if doubt not in accepted)
        return replace(self, player=replace(self.player, **changes), doubts=rest)

    def doubting(self, *doubts: Doubt) -> "Entrant":
        return replace(self, doubts=(*self.doubts, *doubts))


class Duplicate(NamedTuple):
    entrant: Entrant
    first_line: int  # where the same person stands already


class Skipped(NamedTuple):
    line: int
    text: str


class ColumnGuess(NamedTuple):
    position: int  # from 1
    heading: str
    field: str  # one of `FIELDS`, or empty for a column that isn't read


@dataclass(frozen=True)
class EntryList:
    file: str
    format: str  # sheet, vega, swiss-manager, national, fsi or fide
    entrants: tuple[Entrant, ...]
    columns: tuple[ColumnGuess, ...] = ()
    duplicates: tuple[Duplicate, ...] = ()
    skipped: tuple[Skipped, ...] = ()  # titles, totals and placeholders; not empty rows
    warnings: tuple[Message, ...] = ()  # about the file as a whole, each naming it
    sheets: tuple[str, ...] = ()  # all that a workbook shows, whether read or not

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(entrant.player for entrant in self.entrants)

    @property
    def sections(self) -> tuple[str, ...]:
        return tuple(sorted({entrant.section for entrant in self.entrants} - {""}))

    def all_warnings(self) -> list[Message]:
        """The warnings, the doubts and the duplicates, each with its file and line."""
        rows = [
            (entrant.line, Message("lists.about", name=entrant.player.name, doubt=doubt.message))
            for entrant in self.entrants
            for doubt in entrant.doubts
        ]
        rows += [
            (again.line, Message("lists.duplicate", name=again.player.name, first=first))
            for again, first in self.duplicates
        ]
        rows.sort(key=lambda row: row[0])
        return [*self.warnings, *(located(message, self.file, line) for line, message in rows)]


class Listed(NamedTuple):
    """A person in a rating list. The fields that `Player` has too mean the same."""

    fide_id: str = ""
    name: str = ""
    federation: str = ""
    sex: str = ""
    title: str = ""
    birth: str = ""
    standard: int | None = None
    rapid: int | None = None
    blitz: int | None = None
    standard_k: int | None = None
    rapid_k: int | None = None
    blitz_k: int | None = None
    inactive: bool = False
    from_fide: bool = False  # the ratings and the title are FIDE's own word
    national_id: str = ""
    national_rating: int | None = None
    category: str = ""
    region: str = ""
    club: str = ""
    membership: int | None = None
    name_guessed: bool = False  # the list doesn't show where the surname ends

    def player(self, speed: str = "standard", number: int = 0) -> Player:
        """As an entrant. Without a rapid or blitz rating, the standard one stands in."""
        speed = speed if getattr(self, speed) else "standard"
        return Player(
            id=number,
            number=number,
            rating=getattr(self, speed),
            k_factor=getattr(self, f"{speed}_k"),
            **{name: getattr(self, name) for name in PERSONAL},
        )


# What a list says of a person in the same way as `Player` does.
PERSONAL = tuple(name for name in Player.__slots__ if name in Listed._fields)
