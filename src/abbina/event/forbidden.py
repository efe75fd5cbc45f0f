"""Players who must not meet. A ban follows its people, or its club, from section to section."""

from collections.abc import Container, Mapping, Sequence
from typing import Literal

from abbina.errors import InputError
from abbina.event import saved
from abbina.event.change import Change, Edit
from abbina.event.progress import require_coming_round
from abbina.event.saved import Ban
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import names, values


def forbid(
    section: Section, players: Sequence[int], first: int | None = None, last: int | None = None
) -> Change:
    """No two of these may meet, from the next round to the end unless told."""
    ids = frozenset(section.competitor(player).id for player in players)
    if len(ids) < 2:
        raise InputError(Message("action.two_needed"))
    return _add(section, Ban(ids, section.published + 1 if first is None else first, last))


def forbid_group(
    section: Section,
    field: Literal["club", "federation"],
    value: str,
    first: int | None = None,
    last: int | None = None,
) -> Change:
    """The same for a whole club or federation, its later entrants included."""
    value = values.one_line(value)
    ids = _members(section, field, value) if value else frozenset()
    if not ids:
        raise InputError(Message("action.no_group", name=value))
    first = section.published + 1 if first is None else first
    return _add(section, Ban(ids, first, last, field, value))


def lift(section: Section, number: int) -> Change:
    """End the ban with this number, counted from 1. It stays on record for published rounds."""
    if not 1 <= number <= len(section.bans):
        raise InputError(Message("action.no_ban", number=number))
    edit, lifted = Edit.of(section), section.bans[number - 1]
    for home, ban in _parts(section, lifted):
        bans, place = list(home.bans), home.bans.index(ban)
        if ban.first <= home.published:
            bans[place] = ban._replace(last=min(home.published, ban.last or home.published))
            edit.warn("action.ban_after_start")
        else:
            del bans[place]
        edit.put(saved.BANS, bans, home.id, said=True)
    return edit.done("allow", Message("action.did.allow", players=who(section, lifted)))


def who(section: Section, ban: Ban) -> Message:
    """A ban's club or federation, or its people, in whichever section they now are."""
    people = [
        str(home.competitor(id)) for home, part in _parts(section, ban) for id in part.players
    ]
    return Message("saved.words", words=ban.value or sorted(people))


def in_words(section: Section, ban: Ban) -> Message:
    code = "effect.ban_until" if ban.last else "effect.ban_from"
    return Message(code, players=who(section, ban), first=ban.first, last=ban.last)


def follow_members(edit: Edit) -> None:
    """A ban on a club or a federation takes in those who join it."""
    section = edit.section
    if any(ban.field for ban in section.bans):
        bans = [
            ban._replace(players=_members(section, ban.field, ban.value)) if ban.field else ban
            for ban in section.bans
        ]
        edit.put(saved.BANS, bans)


def release(edit: Edit, gone: Container[int]) -> None:
    """Take players who leave the section out of its bans."""
    left = [_without(ban, gone) for ban in edit.section.bans]
    edit.put(
        saved.BANS, [ban for ban in left if ban.field or len(ban.players) > (ban.link is None)]
    )


def link(edit: Edit, leaving: Container[int]) -> None:
    """Mark the bans that a move is about to divide, so that their parts can be joined again."""
    taken = [ban.link or 0 for section in edit.event.sections for ban in section.bans]
    bans = [
        ban._replace(link=number)
        if not (ban.field or ban.link)
        and 0 < len(_without(ban, leaving).players) < len(ban.players)
        else ban
        for number, ban in enumerate(edit.section.bans, max(taken, default=0) + 1)
    ]
    edit.put(saved.BANS, bans)


def carry(edit: Edit, former: Sequence[Ban], ids: Mapping[int, int], *, every_club: bool) -> None:
    """Bring into a section the bans of those who have come, whose old and new `ids` are given."""
    section = edit.section
    bans = list(section.bans)
    for ban in former:
        come = frozenset(ids[player] for player in ban.players if player in ids)
        first = max(ban.first, section.published + 1)
        if not (come or (ban.field and every_club)) or first > (ban.last or first):
            continue
        part = next((other for other in bans if _same_ban(other, ban)), None)
        if part:
            bans[bans.index(part)] = part._replace(players=part.players | come)
        else:
            bans.append(ban._replace(players=come, first=first))
    edit.put(saved.BANS, bans)
    follow_members(edit)


def _same_ban(one: Ban, other: Ban) -> bool:
    if one.field:
        same_rounds = one.first <= other.first and one.last == other.last
        return (one.field, one.value) == (other.field, other.value) and same_rounds
    return one.link is not None and one.link == other.link


def _parts(section: Section, ban: Ban) -> list[tuple[Section, Ban]]:
    if ban.link is None:
        return [(section, ban)]
    homes = section.event.sections
    return [(home, part) for home in homes for part in home.bans if part.link == ban.link]


def _without(ban: Ban, gone: Container[int]) -> Ban:
    return ban._replace(players=frozenset(player for player in ban.players if player not in gone))


def _members(section: Section, field: str, value: str) -> frozenset[int]:
    wanted, records = names.key(value), section.entrants.items()
    return frozenset(id for id, one in records if names.key(one.fields().get(field, "")) == wanted)


def _add(section: Section, ban: Ban) -> Change:
    if not section.format.swiss:
        raise InputError(Message("action.swiss_only"))
    require_coming_round(section, ban.first)
    if ban.last is not None:
        require_coming_round(section, ban.last)
        if ban.last < ban.first:
            raise InputError(Message("action.rounds_backwards"))
    edit = Edit.of(section)
    if ban not in section.bans:
        edit.put(saved.BANS, [*section.bans, ban], said=True)
    if section.published:
        edit.warn("action.ban_after_start")
    code = "action.did.forbid_until" if ban.last else "action.did.forbid"
    summary = Message(code, players=who(section, ban), first=ban.first, last=ban.last)
    return edit.done("forbid", summary)
