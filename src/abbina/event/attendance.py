"""Who is there to be paired: check-in, requested byes, withdrawal and return."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from abbina.errors import InputError
from abbina.event import manual, matches, saved
from abbina.event.change import Change, Edit
from abbina.event.players import advise_seating
from abbina.event.progress import begun, overview, require_coming_round
from abbina.event.saved import Presence
from abbina.event.state import Section, Side
from abbina.messages import Message
from abbina.model import Result
from abbina.model.rounds import REQUESTED_BYES

_BOOKED = {
    Result.HALF_BYE: "action.did.bye.half-bye",
    Result.ZERO_BYE: "action.did.bye.zero-bye",
    Result.FULL_BYE: "action.did.bye.full-bye",
    None: "action.did.bye.none",
}


def check_in(section: Section, players: Sequence[int], present: bool = True) -> Change:
    """Mark players as arrived. One who was left out before ever being paired comes back in."""
    edit, named = Edit.of(section), [section.competitor(player) for player in players]
    few = len(named) <= 3
    for player in named:
        edit.put(saved.PRESENT[player.id], Presence.CHECKED_IN if present else None, said=few)
        record = section.entrants[player.id]
        if present and record.withdrawn_from == 1 and not record.expelled:
            edit.put(section.entrant_key(player.id), record._replace(withdrawn_from=None))
            advise_seating(edit, player)
    code = "action.did.check_in" if present else "action.did.check_out"
    who = named if few else Message("action.players", count=len(named))
    return edit.done("check-in", Message(code, players=who))


def leave_out_missing(section: Section) -> Change:
    """Those who haven't checked in aren't paired until they do (C.04.2, 4.1)."""
    if section.published:
        raise InputError(Message("action.check_in_over"))
    if not section.checking_in:
        raise InputError(Message("action.nobody_checked_in"))
    edit, missing = Edit.of(section), overview(section).not_checked_in
    for player in missing:
        edit.put(
            section.entrant_key(player.id), section.entrants[player.id]._replace(withdrawn_from=1)
        )
    _advise_on_places(edit, missing)
    return edit.done("leave-out", Message("action.did.leave_out", count=len(missing)))


def book_bye(section: Section, player: int, round_number: int, bye: Result | None) -> Change:
    """Book `Result.HALF_BYE`, `ZERO_BYE` or `FULL_BYE`, or cancel with `None`.

    In a published round it sets what an absence was worth.
    """
    edit, who, now = Edit.of(section), section.competitor(player), section.tournament
    if bye is not None and bye not in REQUESTED_BYES:
        raise InputError(Message("action.no_such_bye"))
    if bye is not None and not now.format.swiss:
        raise InputError(Message("action.swiss_only"))
    if 1 <= round_number <= section.published:
        if player in section.pairing(round_number).paired:
            raise InputError(Message("action.already_paired", player=who, round=round_number))
        pairing = section.all(saved.ROUND)[round_number]
        byes = {id: kind for id, kind in pairing.byes.items() if id != player}
        byes |= {player: bye} if bye else {}
        edit.put(saved.ROUND[round_number], replace(pairing, byes=byes))
        edit.warn("action.bye_afterwards", round=round_number)
    elif bye or not section.get(saved.BYE[round_number, player]):  # any booking can be cancelled
        require_coming_round(section, round_number)
        if bye and section.entrants[player].is_out(round_number):
            raise InputError(Message("action.is_withdrawn", player=who))
    edit.put(saved.BYE[round_number, player], bye, said=True)
    if bye in (Result.HALF_BYE, Result.FULL_BYE):
        _check_bye_limits(edit, player, round_number, bye)
    return edit.done("bye", Message(_BOOKED[bye], player=who, round=round_number))


def withdraw(
    section: Section,
    player: int,
    from_round: int | None = None,
    *,
    posted: Literal["keep", "forfeit", "repair"] = "keep",
    expel: bool = False,
) -> Change:
    """From the next round unless told. `posted` says what becomes of a game that the player
    still has to play: it stays, is lost by forfeit, or the opponent is paired anew.
    """
    edit, who, last = Edit.of(section), section.competitor(player), section.published
    first = last + 1 if from_round is None else from_round
    if not 1 <= first <= last + 1:
        require_coming_round(section, first)
    if any(player in begun(section, number) for number in range(first, last + 1)):
        raise InputError(Message("action.played_since", player=who, round=first))
    waiting = [board for board in overview(section).missing if player in board.place.sides]
    if posted == "repair":
        edit.include(manual.unseat(section, [player]))
    elif posted == "forfeit":
        if not waiting:
            raise InputError(Message("action.no_open_game", player=who))
        matches.give_up(edit, player, waiting)
    elif waiting and first <= last + 1:
        code = "action.game_stays" if section.format.swiss else "action.scheduled_game_stays"
        edit.advise(code, player=who, round=waiting[0].round)
    if from_round is None:  # saying it twice doesn't make it later
        first = last + 1 if posted == "keep" else last
        first = min(first, section.entrants[player].withdrawn_from or first)
    if posted == "repair":  # they are out of the posted round too
        first = min(first, last)
    record = section.entrants[player]._replace(withdrawn_from=first, expelled=expel or who.expelled)
    edit.put(section.entrant_key(player), record, said=True)
    if first == 1:
        _advise_on_places(edit, [who])
    if expel:
        edit.warn("action.expelled")
    return edit.done("withdraw", Message("action.did.withdraw", player=who, round=first))


def come_back(section: Section, player: int, from_round: int | None = None) -> Change:
    """End a withdrawal, from the next round unless told."""
    edit, who = Edit.of(section), section.competitor(player)
    first = section.published + 1 if from_round is None else from_round
    left = section.entrants[player].withdrawn_from
    if left is None:
        raise InputError(Message("action.not_withdrawn", player=who))
    if from_round is not None:
        require_coming_round(section, first)
    for number in range(max(left, section.published + 1), first):
        key = saved.BYE[number, player]
        edit.put(key, Result.ABSENT, said=not section.get(key))
    record = section.entrants[player]._replace(withdrawn_from=None, expelled=False)
    edit.put(section.entrant_key(player), record, said=True)
    if who.expelled:
        edit.warn("action.was_expelled")
    return edit.done("return", Message("action.did.return", player=who, round=first))


def _advise_on_places(edit: Edit, absent: Sequence[Side]) -> None:
    """A round robin is scheduled for everyone entered, so an absentee would forfeit each game."""
    if absent and not edit.section.published and edit.section.format.round_robin:
        edit.advise("action.keeps_place", count=len(absent), players=absent)


def _check_bye_limits(edit: Edit, player: int, round_number: int, bye: Result) -> None:
    section = edit.section
    now = section.tournament
    if section.entrants[player].no_byes:
        raise InputError(Message("action.no_byes", player=now.competitors[player]))
    if bye is Result.FULL_BYE:
        edit.warn("action.full_bye")
        return
    card = [entry.result for entry in now.card(player)]
    card += [out[player] for out in now.booked.values() if player in out]
    limit = section.in_force["max-byes"]
    if card.count(Result.HALF_BYE) > limit:
        edit.warn("action.too_many_byes", byes=card.count(Result.HALF_BYE), limit=limit)
    if round_number > section.settings.get("last-bye-round", round_number):
        edit.warn("action.bye_too_late", last=section.settings["last-bye-round"])
