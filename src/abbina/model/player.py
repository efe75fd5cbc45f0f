"""A player, a team, and the initial order of a field."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from abbina.model.frozen import Frozen

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")  # C.04.2, 2.2.2


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Player(Frozen):
    """One entrant. Games refer to `id`, which never changes; `number` does with late entries."""

    id: int
    number: int
    name: str  # "Surname, Given"
    rating: int | None = None  # FIDE's, never a national one
    title: str = ""
    sex: str = ""  # "m", "w" or unknown
    federation: str = ""
    fide_id: str = ""
    birth: str = ""  # "YYYY/MM/DD" or "YYYY"; text that is no date is kept as it came
    k_factor: int | None = None
    national_id: str = ""
    national_rating: int | None = None
    category: str = ""  # national: NC, 3N, 2N, 1N, CM, M
    region: str = ""
    club: str = ""
    seeding_rating: int | None = None  # set where the event seeds by something other than `rating`
    withdrawn: bool = False  # a mark for the standings; `Tournament.booked` keeps them unpaired
    expelled: bool = False  # left out of the standings

    def __str__(self) -> str:
        return self.name or f"#{self.number}"

    @property
    def strength(self) -> int | None:
        """The rating that seeds and pairs this player (C.04.2, 2.1)."""
        return self.rating if self.seeding_rating is None else self.seeding_rating or None

    @property
    def birth_year(self) -> int | None:
        year = self.birth[:4]
        return int(year) or None if len(year) == 4 and year.isascii() and year.isdigit() else None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Team(Frozen):
    """One team. Matches refer to `id`, which is apart from the players' ids and never changes."""

    id: int
    number: int
    name: str
    roster: tuple[int, ...] = ()  # player ids in board order, reserves last
    short_name: str = ""
    rating: int | None = None  # the strength that the event states for it
    club: str = ""
    federation: str = ""
    withdrawn: bool = False  # a mark for the standings, as for a player
    expelled: bool = False

    def __str__(self) -> str:
        return self.name or f"#{self.number}"

    @property
    def strength(self) -> int | None:
        return self.rating


def seeding_rating(method: str, fide: int | None, national: int | None) -> int | None:
    """The rating that seeds a player under a method of TRF record 172. FIDON is the default."""
    if method in ("FIDE", "OTHER"):
        return fide
    if method == "NRO":
        return national
    if fide and national:
        both = {"NIDOF": national, "HBFN": max(fide, national), "LBFN": min(fide, national)}
        return both.get(method, fide)
    return fide or national


def plain_letters(text: str) -> str:
    """Text without case or accents, for sorting and searching names."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def initial_order(
    players: Iterable[Player], strength: Callable[[Player], int | None] = lambda p: p.strength
) -> list[Player]:
    """By strength, title and name (C.04.2, 2.2); complete ties keep the order of entry."""

    def key(player: Player) -> tuple[int, int, str]:
        title = TITLES.index(player.title) if player.title in TITLES else len(TITLES)
        return -(strength(player) or 0), title, plain_letters(player.name)

    return sorted(players, key=key)
