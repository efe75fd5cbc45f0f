"""All that follows when players come into a section or leave it, by whichever action."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.event import forbidden, numbering, saved
from abbina.event.change import Edit
from abbina.event.progress import require_coming_round
from abbina.event.saved import Record
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Result


def enrol(
    edit: Edit, records: Sequence[Record], from_round: int | None = None, *, said: bool = False
) -> list[int]:
    """Add players to a change, with their numbers and their missed rounds. Returns their ids."""
    section = edit.section
    if not records:
        return []
    if len(section.records) + len(records) > limits.PLAYERS:
        raise LimitError(Message("action.too_many_players", limit=limits.PLAYERS))
    numbering.require_open_field(section)
    if from_round is not None:
        require_coming_round(section, from_round)
    new = dict(enumerate(records, section.highest_id + 1))
    for id, record in new.items():
        edit.put(saved.PLAYER[id], record, said=said)
    half = section.in_force["late-entry"] == "half"  # C.04.2, 2.4
    for number in range(1, from_round or section.published + 1):
        if number > section.published:
            for id in new:
                edit.put(saved.BYE[number, id], Result.HALF_BYE if half else Result.ABSENT)
        elif half:
            pairing = section.all(saved.ROUND)[number]
            byes = {**pairing.byes, **dict.fromkeys(new, Result.HALF_BYE)}
            edit.put(saved.ROUND[number], replace(pairing, byes=byes))
    numbering.fit_in(edit, list(new))
    forbidden.follow_members(edit)
    return list(new)


def strike_out(edit: Edit, players: Iterable[int], *, said: bool = False) -> None:
    """Take players, and every mention of them, out of a change's section."""
    section, gone = edit.section, set(players)
    for player in gone:
        if has_played(section, section.player(player).id):
            raise InputError(Message("action.has_played", player=section.player(player)))
    numbering.require_open_field(section)
    numbering.give(edit, [player for player in section.numbers if player not in gone])
    forbidden.release(edit, gone)
    for key, _ in saved.personal_keys(section.facts, {player: player for player in gone}):
        edit.put(key, None, said=said)
    for number, pairing in section.all(saved.ROUND).items():
        if gone & pairing.byes.keys():
            byes = {player: bye for player, bye in pairing.byes.items() if player not in gone}
            edit.put(saved.ROUND[number], replace(pairing, byes=byes))
    virtual = (replace(v, players=v.players - gone) for v in section.get(saved.VIRTUAL) or ())
    edit.put(saved.VIRTUAL, [given for given in virtual if given.players])
    points = section.get(saved.ADJUSTMENTS) or ()
    left = (replace(given, players=given.players and given.players - gone) for given in points)
    edit.put(saved.ADJUSTMENTS, [given for given in left if given.players != frozenset()])
    edit.put(saved.DRAFT, None)


def after_corrections(edit: Edit, old: Section) -> None:
    """Add to a change what follows from its corrected ratings, names or clubs."""
    forbidden.follow_members(edit)
    numbering.follow_ratings(edit, old)


def has_played(section: Section, player: int) -> bool:
    return any(player in round_.paired for round_ in section.tournament.rounds)


def fits(section: Section, rating: int | None) -> bool:
    """Whether a rating is inside the section's band."""
    band = section.settings
    return bool(band.get("min-rating", 0) <= (rating or 0) <= band.get("max-rating", 9999))


def require_free_ids(section: Section, record: Record, former: Record | None = None) -> None:
    """Nobody is entered twice in one section. Ids that the `former` record had aren't checked."""
    wanted = record.ids - former.ids if former else record.ids
    for id, other in section.records.items() if wanted else ():
        for _, number in wanted & other.ids:
            raise InputError(Message("action.id_taken", id=number, player=section.player(id)))
