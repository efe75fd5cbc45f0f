"""Completes and cross-checks entrants against the loaded rating lists."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from abbina.formats.lists import names
from abbina.formats.lists.entrants import PERSONAL, Doubt, Entrant, EntryList, Listed
from abbina.formats.lists.identity import births_agree, filled
from abbina.formats.lists.index import OpenLists, RatingIndex
from abbina.formats.lists.rows import misplaced_id
from abbina.messages import Message
from abbina.model import Player
from abbina.model.names import alike, key, same_name, swapped

_LABELS = {"k_factor", "national_rating", "rating", "title", "federation", "category"}
_ABOUT_TITLE = ("lists.as_title", "lists.as_category", "lists.mf_title")
_CUT_NAME = 25  # Vega cuts a name at 25 or 30 characters
_NEAR_RATING = 100  # with the name, a rating this close identifies a player


class Update(NamedTuple):
    field: str  # of `Player`
    old: Any
    new: Any

    @property
    def message(self) -> Message:
        label = Message(f"lists.field.{self.field}")
        return Message("lists.change", field=label, old=self.old or "–", new=self.new or "–")


def complete(
    entries: EntryList, index: RatingIndex, *, speed: str = "standard", year: int | None = None
) -> EntryList:
    """The list with blanks filled in, and a doubt wherever a rating list says otherwise.

    What was typed is never overwritten: the list's value comes as a doubt's fix. Membership is
    checked for `year`, by default this one.
    """
    copied = entries.format in ("fsi", "national")  # its ratings are a stale copy of FIDE's
    with index.open() as lists:
        entrants = [_complete(one, lists, speed, year, copied=copied) for one in entries.entrants]
    return replace(entries, entrants=tuple(entrants))


def refresh(player: Player, index: RatingIndex, *, speed: str = "standard") -> list[Update]:
    """What the loaded lists change for a player whom an id identifies."""
    with index.open() as lists:
        found = by_id(player, lists)
        rates = _rates(lists, found, speed)
    if found is None:
        return []
    listed = found.player(speed)
    changes = {field: new for field in sorted(_LABELS) if (new := getattr(listed, field))}
    if rates:
        changes |= {"rating": listed.rating, "k_factor": listed.k_factor}
    if found.from_fide:
        changes["title"] = listed.title
    if found.standard:
        changes["national_rating"] = None
    fresh = replace(filled(player, listed), **changes)
    fields = ("rating", "k_factor", *PERSONAL)
    pairs = (Update(f, getattr(player, f), getattr(fresh, f)) for f in fields)
    return [change for change in pairs if change.old != change.new]


def last_membership(player: Player, index: RatingIndex) -> int | None:
    """The last year in which the lists have this player, whom an id identifies, as a member."""
    with index.open() as lists:
        found = by_id(player, lists)
    return found.membership if found else None


def by_id(player: Player, lists: OpenLists) -> Listed | None:
    found = lists.with_fide_id(player.fide_id) or lists.with_national_id(player.national_id)
    return found if found and alike(player.name, found.name) else None


def _rates(lists: OpenLists, found: Listed | None, speed: str) -> bool:
    """Whether a missing rating means "unrated", and not just that its list isn't loaded."""
    return bool(found and found.from_fide) and (lists.has("fide") or lists.has(f"fide-{speed}"))


def _complete(
    entrant: Entrant, lists: OpenLists, speed: str, year: int | None, *, copied: bool
) -> Entrant:
    entrant = _with_id_placed(entrant, lists)
    found, doubts = _identify(entrant.player, lists, speed)
    if found:
        if copied and found.from_fide:
            entrant = replace(entrant, player=replace(entrant.player, rating=None, k_factor=None))
        entrant = _settled(entrant, found)
        doubts += _differences(entrant.player, found, speed, rates=_rates(lists, found, speed))
        membership = max(entrant.membership or 0, found.membership or 0) or None
        player = filled(entrant.player, found.player(speed))
        entrant = replace(entrant, player=player, membership=membership)
    if entrant.membership and entrant.membership < (year or date.today().year):
        doubts.append(Doubt(Message("lists.membership_ended", year=entrant.membership)))
    codes = {doubt.message.code for doubt in doubts}
    kept = [doubt for doubt in entrant.doubts if doubt.message.code not in codes]
    return replace(entrant, doubts=(*kept, *doubts))


def _with_id_placed(entrant: Entrant, lists: OpenLists) -> Entrant:
    """The entrant without the doubt about which kind their id is, if a list has it for them."""
    doubt = next((d for d in entrant.doubts if d.message.code == "lists.either_id"), None)
    if doubt is None:
        return entrant
    name, number = entrant.player.name, entrant.player.national_id
    if (owner := lists.with_fide_id(number)) and alike(name, owner.name):
        return entrant.fixed(doubt)
    if (owner := lists.with_national_id(number)) and alike(name, owner.name):
        return replace(entrant, doubts=tuple(d for d in entrant.doubts if d is not doubt))
    return entrant


def _identify(player: Player, lists: OpenLists, speed: str) -> tuple[Listed | None, list[Doubt]]:
    """By either id, if the name agrees; else by name and date of birth."""
    of_id = {
        "fide_id": lists.with_fide_id(player.fide_id),
        "national_id": lists.with_national_id(player.national_id),
    }
    crossed = (lists.with_fide_id(player.national_id), lists.with_national_id(player.fide_id))
    doubts: list[Doubt] = []
    owners = [p for p in (*of_id.values(), *crossed) if p and alike(player.name, p.name)]
    owners.sort(key=lambda person: not births_agree(player.birth, person.birth))
    found = owners[0] if owners else _by_name(player, lists, speed, doubts)
    for field, owner in of_id.items():
        typed, right = getattr(player, field), getattr(found, field, "")
        if not typed or typed == right:
            continue
        label, fix = Message(f"lists.field.{field}"), {field: right} if right else {}
        if found and field == "national_id" and typed == found.fide_id:
            doubts.append(misplaced_id(typed, right))
        elif found and field == "fide_id" and typed == found.national_id:
            doubts.append(Doubt(Message("lists.misplaced_fsi_id", id=typed), {field: right}))
        elif owner and owner not in owners[:1]:
            name = _described(owner)
            doubts.append(Doubt(Message("lists.others_id", field=label, id=typed, name=name), fix))
        elif right:
            doubts.append(_differs(field, typed, right))
        elif not owner and lists.has("fide" if field == "fide_id" else "fsi"):
            doubts.append(Doubt(Message("lists.unknown_id", field=label, id=typed)))
    return found, doubts


def _by_name(player: Player, lists: OpenLists, speed: str, doubts: list[Doubt]) -> Listed | None:
    """A name alone is no proof among a million people, so it is only offered."""
    people = [
        person
        for person in lists.named(player.name)
        if births_agree(player.birth, person.birth)
        and (player.federation in ("", person.federation) or person.national_id)
    ]

    def evidence(person: Listed) -> int:
        rating = person.player(speed).rating
        near = player.rating and rating and abs(player.rating - rating) <= _NEAR_RATING
        return min(len(player.birth), len(person.birth)) + bool(near)

    best = max(map(evidence, people), default=0)
    people = [person for person in people if evidence(person) == best]
    if len(people) > 1:
        some = [_described(person) for person in people[:5]]
        doubts.append(Doubt(Message("lists.several", count=len(people), people=some)))
    elif people and best:
        return people[0]
    elif people:
        whole = filled(player, people[0].player(speed))
        fix = {name: getattr(whole, name) for name in Player.__slots__}
        fix = {name: value for name, value in fix.items() if value != getattr(player, name)}
        doubts.append(Doubt(Message("lists.perhaps", name=_described(people[0])), fix))
    return None


def _described(person: Listed) -> str:
    place = person.region or person.federation
    details = filter(None, (person.birth[:4], place, person.fide_id or person.national_id))
    return f"{person.name} ({', '.join(details)})"


def _settled(entrant: Entrant, found: Listed) -> Entrant:
    """Without the guesses of the reader that a list can settle."""
    player, doubts = entrant.player, []
    if len(player.name) >= _CUT_NAME and key(found.name).startswith(key(player.name)):
        player = replace(player, name=names.split_like(player.name, found.name) or found.name)
    for doubt in entrant.doubts:
        code = doubt.message.code
        if code in _ABOUT_TITLE and found.from_fide:
            fixed = replace(player, **doubt.fix)
            is_title = found.title == (player.title or fixed.title)
            category = "" if is_title else player.category or fixed.category
            player = replace(player, title=found.title, category=category)
        elif code == "lists.split_guessed" and not found.name_guessed:
            player = replace(player, name=names.split_like(player.name, found.name) or found.name)
        elif code != "lists.maybe_swapped":
            doubts.append(doubt)
    return replace(entrant, player=player, doubts=tuple(doubts))


def _differences(player: Player, found: Listed, speed: str, *, rates: bool) -> Iterator[Doubt]:
    listed = found.player(speed)
    if swapped(player.name, found.name):
        yield Doubt(Message("lists.swapped", name=found.name), {"name": found.name})
    elif not same_name(player.name, found.name):
        yield _differs("name", player.name, found.name)
    if player.rating and rates and not listed.rating:
        fix = {"rating": None, "national_rating": listed.national_rating or player.rating}
        yield Doubt(Message("lists.unrated", rating=player.rating), fix)
    if not births_agree(player.birth, found.birth):
        yield _differs("birth", player.birth, found.birth)
    for field in ("rating", "title", "federation", "sex"):
        typed, right = getattr(player, field), getattr(listed, field)
        if typed and typed != right and (right or (field == "title" and found.from_fide)):
            yield _differs(field, typed, right)


def _differs(field: str, typed: object, right: object) -> Doubt:
    label = Message(f"lists.field.{field}")
    message = Message("lists.differs", field=label, typed=typed, listed=right or "–")
    return Doubt(message, {field: right})
