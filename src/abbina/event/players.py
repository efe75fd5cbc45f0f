"""Entering, correcting and removing players. Players are passed by id."""

from collections.abc import Mapping
from datetime import date

from abbina import limits
from abbina.errors import InputError
from abbina.event import roster, saved
from abbina.event.change import Change, Edit
from abbina.event.saved import Presence, Record
from abbina.event.state import Event, Section, Side
from abbina.messages import Message
from abbina.model import Player, Result, Tournament, names, values
from abbina.model.dates import day_first, stored
from abbina.model.player import TITLES
from abbina.standings.youth import read_marks

IDENTITY: Mapping[str, values.Parser] = {
    "name": values.text,
    "rating": values.rating,
    "title": values.choice(*TITLES, mi="IM", mf="FM"),
    "sex": values.choice("m", "w", f="w"),
    "federation": values.federation,
    "fide_id": values.matching("[0-9]{1,11}", "800123"),
    "birth": values.birth,
    "k_factor": values.number(0, 99),
    "national_id": values.matching("[0-9A-Z]{1,11}", "123456"),
    "national_rating": values.rating,
    "category": values.text,
    "region": values.text,
    "club": values.text,
    "estimate": values.rating,  # the arbiter's own, for seeding (C.04.2, 2.1)
}
FIELDS: Mapping[str, values.Parser] = {
    **IDENTITY,
    "email": values.text,
    "note": values.text,
    "paid": values.flag,
    "member": values.flag,
    "no_byes": values.flag,  # may not have a half-point bye
    "table": values.number(1, limits.PLAYERS),
    "youth": read_marks,
}
_PRIVATE = ("email", "note")  # the history may end up in the report file
_FOR_THE_REPORT = ("fide_id", "birth", "federation", "sex")


def label(field: str) -> Message:
    return Message(f"setting.player.{field}")


def find(section: Section | Tournament, typed: str) -> Player:
    """The player with this pairing number, or the only one whom these words of a name fit."""
    everyone = section.players
    if typed.isascii() and typed.isdigit():
        found = [player for player in everyone if str(player.number) == typed.lstrip("0")]
    else:
        found = names.best_fits(typed, everyone, str)
    if len(found) == 1:
        return found[0]
    if not found:
        raise InputError(Message("action.no_player", name=typed, last=len(everyone)))
    listed = [f"{player.number} {player}" for player in found[:6]]
    raise InputError(Message("action.which_player", name=typed, players="; ".join(listed)))


def section_of(event: Event, name: str) -> Section:
    """The section of the only player of this name."""
    found = names.best_fits(name, (p for section in event.sections for p in section.players), str)
    homes = [(s, p) for s in event.sections for p in s.players if any(p is f for f in found)]
    if not homes:
        raise InputError(Message("action.nobody_called", name=name))
    if homes[1:]:  # even within one section, a number alone wouldn't do
        listed = "; ".join(f"{s.name} {p.number} {p}" for s, p in homes[:6])
        raise InputError(Message("action.which_section", name=name, players=listed))
    return homes[0][0]


def add(
    section: Section,
    fields: Mapping[str, str],
    from_round: int | None = None,
    *,
    team: int | None = None,
) -> Change:
    """Enter one player, from the next round unless told, or at the end of a team's roster.

    `fields` are as typed: see `FIELDS`.
    """
    edit, record = Edit.of(section), typed_record(section, Record(), fields)
    if team is None:
        (id,) = roster.enrol(edit, [record], from_round, said=True)
    else:
        (id,) = roster.join(edit, section.team(team).id, [record], said=True)
        roster.after_corrections(edit, section)
    player = edit.section.player(id)
    if _walks_in(section) and from_round in (None, 1) and team is None:
        edit.put(saved.PRESENT[id], Presence.WALKED_IN)
    if any(names.same_name(other.name, player.name) for other in section.players):
        edit.advise("action.namesake", player=player)
    if lacking := gaps(edit.section, player):
        edit.advise("action.report_will_need", player=player, fields=lacking)
    if team is not None:
        return edit.done("add", Message("matches.did.join", player=player, team=section.team(team)))
    if from_round is None:
        advise_seating(edit, player)
    return edit.done("add", Message("action.did.add", player=player, number=player.number))


def edit(section: Section, player: int, fields: Mapping[str, str]) -> Change:
    """Correct some fields, at any time; blank clears one."""
    who, work, old = section.player(player), Edit.of(section), section.records[player]
    new = typed_record(section, old, fields)
    work.put(saved.PLAYER[player], new, said=True)
    roster.after_corrections(work, section)
    return work.done("edit", Message("action.did.edit", player=who, fields=differences(old, new)))


def replace_identity(section: Section, player: int, fields: Mapping[str, str]) -> Change:
    """The wrong namesake was entered: forget all that described them, and keep the games."""
    old, work, record = section.player(player), Edit.of(section), section.records[player]
    work.put(
        saved.PLAYER[player],
        typed_record(section, record, dict.fromkeys(IDENTITY, "") | {**fields}),
    )
    new = work.section.player(player)
    if roster.has_played(section, player):
        work.warn("action.games_kept", old=old.fide_id or "–", new=new.fide_id or "–")
    roster.after_corrections(work, section)
    return work.done("replace", Message("action.did.replace", old=old, new=new))


def remove(section: Section, player: int) -> Change:
    """Strike out an entry. Someone who has been paired can only be withdrawn."""
    work = Edit.of(section)
    roster.strike_out(work, [section.player(player).id], said=True)
    work.put(saved.STRUCK_OUT, [*(section.get(saved.STRUCK_OUT) or ()), section.records[player]])
    return work.done("remove", Message("action.did.remove", player=section.player(player)))


def differences(old: Record, new: Record) -> list[Message]:
    """Each field that differs, with both its values unless they are private."""

    def shown(field: str, value: object) -> object:
        if field == "sex" and value:
            return "F" if value == "w" else "M"
        return "✓" if value is True else day_first(str(value or "–"))

    was, now = old.fields(), new.fields()
    return [
        label(f)
        if f in _PRIVATE
        else Message(
            "action.field_change",
            field=label(f),
            old=shown(f, was.get(f)),
            new=shown(f, now.get(f)),
        )
        for f in FIELDS
        if was.get(f) != now.get(f)
    ]


def gaps(section: Section, player: Player) -> list[Message]:
    """The labels of the `missing_fields`."""
    return [*map(label, missing_fields(section, player))]


def missing_fields(section: Section, player: Player, *, assumed: str = "") -> list[str]:
    """The missing fields that FIDE's report needs and, in Italy, those for a newcomer's papers.

    `assumed` is the federation of an event that doesn't state one.
    """
    given, needed = section.records[player.id].fields(), list(_FOR_THE_REPORT)
    if (section.settings.get("federation") or assumed) == "ITA":
        needed += ["email"] if not player.fide_id else []
        needed += ["region"] if not player.national_id and player.federation in ("", "ITA") else []
    return [field for field in needed if field not in given]


def advise_seating(work: Edit, latecomer: Side) -> None:
    """Say so if the round that they have missed is still being played."""
    now = work.section.tournament
    if not now.rounds or latecomer.id in now.pairings[-1].paired or not now.format.swiss:
        return
    if any(game.white_result is Result.PENDING for game in now.pairings[-1].games):
        work.advise("action.may_seat", player=latecomer, round=len(now.rounds))


def _walks_in(section: Section) -> bool:
    """Whether someone entered by hand now is standing at the desk, rather than booking ahead."""
    on_the_day = section.details.first_day == stored(date.today())
    return not section.published and bool(
        on_the_day or section.present or section.all(saved.LISTED)
    )


def typed_record(section: Section, old: Record, typed: Mapping[str, str]) -> Record:
    """The record with these fields changed, as they are typed."""
    fields = old.fields()
    for field, text in typed.items():
        if field not in FIELDS:
            raise InputError(Message("action.no_field", name=field, known=", ".join(FIELDS)))
        if text != str(fields.get(field, "")):  # an imported value needn't fit our patterns
            fields[field] = values.parsed(label(field), FIELDS[field], "" if text == "0" else text)
    record = Record.from_fields(fields)
    if not record.name:
        raise InputError(Message("action.name_needed"))
    roster.require_free_ids(section, record, old)
    return record
