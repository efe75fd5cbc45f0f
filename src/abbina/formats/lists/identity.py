"""Decides whether two rows are one person."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from enum import IntEnum

from abbina.formats.lists.entrants import Doubt, Duplicate, Entrant
from abbina.messages import Message
from abbina.model import Player, names

_CANDIDATES = 50  # for one name or id; more than that is no real list, and would take minutes
_NEAR_RATING = 100


class Likeness(IntEnum):
    NONE = 0
    CORRECTED = 1  # the same person only if a name, a date or an id was put right
    NAME = 2  # the same name, and nothing against
    BIRTH = 3
    ID = 4


def likeness(first: Player, second: Player) -> Likeness:
    ids = [
        one == other
        for one, other in ((first.fide_id, second.fide_id), (first.national_id, second.national_id))
        if one and other
    ]
    same_name = names.same_name(first.name, second.name)
    siblings = first.sex and second.sex and first.sex != second.sex  # Mario and Maria
    if not same_name and (siblings or not names.alike(first.name, second.name)):
        return Likeness.NONE
    same_day = len(first.birth) > 4 and first.birth == second.birth
    agree = births_agree(first.birth, second.birth)
    if _shared_id(first, second):
        return Likeness.ID if same_day or (agree and all(ids)) else Likeness.CORRECTED
    if same_name and same_day:
        return Likeness.BIRTH
    if same_name and agree and not ids:
        return Likeness.NAME
    if same_name:
        slip = first.birth[:4] == second.birth[:4] or first.birth[4:] == second.birth[4:] != ""
        return Likeness.CORRECTED if slip and (first.birth or len(ids) < 2) else Likeness.NONE
    return Likeness.CORRECTED if agree and not ids else Likeness.NONE


def births_agree(first: str, second: str) -> bool:
    """A year alone agrees with any day of it, and an unknown date with every date."""
    return first.startswith(second) or second.startswith(first)


def _shared_id(first: Player, second: Player) -> str:
    """Whichever column it stands in, since ids get typed in the wrong one."""
    shared = {first.fide_id, first.national_id} & {second.fide_id, second.national_id}
    return max(shared, default="")


class Neighbours:
    """Finds the few players worth comparing with one, so that long lists stay quick."""

    def __init__(self, players: Iterable[Player] = (), *, by_word: bool = False) -> None:
        self._by_word = by_word  # a slip of the hand leaves the name's other word whole
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for place, player in enumerate(players):
            self.add(place, player)

    def add(self, place: int, player: Player) -> None:
        for key in self._keys(player):
            self._places[key].append(place)

    def near(self, player: Player) -> list[int]:
        keys = self._keys(player)
        return sorted({place for key in keys for place in self._places[key][-_CANDIDATES:]})

    def _keys(self, player: Player) -> set[str]:
        parts = names.words(player.name)[:12] if self._by_word else []
        return {player.fide_id, player.national_id, *names.spellings(player.name), *parts} - {""}


def without_duplicates(entrants: Iterable[Entrant]) -> tuple[list[Entrant], list[Duplicate]]:
    """Each person once, at their first row, which later rows complete."""
    kept: list[Entrant] = []
    duplicates = []
    register = Neighbours()
    for entrant in entrants:
        near = register.near(entrant.player)
        same = [place for place in near if _entered_twice(kept[place].player, entrant.player)]
        if same:
            duplicates.append(Duplicate(entrant, kept[same[0]].line))
            kept[same[0]] = _merged(kept[same[0]], entrant)
        else:
            register.add(len(kept), entrant.player)
            kept.append(entrant.doubting(*_clashes(entrant, [kept[place] for place in near[:3]])))
    return kept, duplicates


def _entered_twice(first: Player, second: Player) -> bool:
    found = likeness(first, second)
    if found != Likeness.NAME:
        return found > Likeness.NAME
    details = zip(_details(first), _details(second), strict=True)
    return all(one == other for one, other in details if one and other)


def _details(player: Player) -> tuple[object, ...]:
    """What tells namesakes apart where there is no id and no date of birth."""
    return player.rating, player.national_rating, names.key(player.club), player.federation


def _clashes(entrant: Entrant, others: list[Entrant]) -> Iterator[Doubt]:
    for other in others:
        if shared := _shared_id(entrant.player, other.player):
            yield Doubt(Message("lists.shared_id", id=shared, line=other.line))
        elif likeness(entrant.player, other.player):
            yield Doubt(Message("lists.namesake", line=other.line))


def _merged(first: Entrant, again: Entrant) -> Entrant:
    notes = "; ".join(dict.fromkeys(filter(None, (first.notes, again.notes))))
    if first.section and again.section not in ("", first.section):
        message = Message("lists.two_sections", section=again.section, line=again.line)
        first = first.doubting(Doubt(message))
    return replace(
        first,
        player=filled(first.player, again.player),
        section=first.section or again.section,
        notes=notes,
        email=first.email or again.email,
        fee=first.fee or again.fee,
    )


def filled(player: Player, other: Player) -> Player:
    """A player with the empty fields taken from another record of the same person."""
    blanks = [field.name for field in fields(Player) if getattr(player, field.name) in ("", None)]
    changes = {name: getattr(other, name) for name in blanks}
    if other.birth.startswith(player.birth):
        changes["birth"] = other.birth
    return replace(player, **changes)


def find_entered(players: Sequence[Player], entered: Sequence[Player]) -> list[Player | None]:
    """For each imported player, the one already entered who is surely the same person, or None.

    Nobody is found twice, so namesakes stay two people.
    """
    return _paired_off(players, entered, Neighbours(entered), surely_same)


def find_similar(players: Sequence[Player], entered: Sequence[Player]) -> list[Player | None]:
    """For each imported player, one who is the same person if a name, date or id has a slip."""
    return _paired_off(players, entered, Neighbours(entered, by_word=True), likeness)


def surely_same(first: Player, second: Player) -> Likeness:
    """The likeness, unless it could be a namesake's or a sibling's."""
    found = likeness(first, second)
    if found == Likeness.CORRECTED:
        sure = _shared_id(first, second) and names.same_name(first.name, second.name)
        return found if sure else Likeness.NONE
    if found == Likeness.NAME:
        gap = abs(first.rating - second.rating) if first.rating and second.rating else 0
        other_club = first.club and second.club and names.key(first.club) != names.key(second.club)
        other_sex = first.sex and second.sex and first.sex != second.sex
        if other_sex or gap > (_NEAR_RATING if other_club else 3 * _NEAR_RATING):
            return Likeness.NONE
    return found


def _paired_off(
    players: Sequence[Player],
    entered: Sequence[Player],
    neighbours: Neighbours,
    judge: Callable[[Player, Player], Likeness],
) -> list[Player | None]:
    """For each player, the likest of those entered whom no liker player has taken."""
    ranked = []
    for row, player in enumerate(players if entered else ()):
        for place in neighbours.near(player):
            if degree := judge(player, entered[place]):
                details = zip(_details(player), _details(entered[place]), strict=True)
                ranked.append((-degree, sum(one != other for one, other in details), row, place))
    found: list[Player | None] = [None] * len(players)
    taken = set()
    for _, _, row, place in sorted(ranked):
        if found[row] is None and place not in taken:
            found[row] = entered[place]
            taken.add(place)
    return found
