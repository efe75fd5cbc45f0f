"""Entering, correcting and removing players. Players are passed by id."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.event import numbering, values
from abbina.event.change import Change, Edit
from abbina.event.facts import filled
from abbina.event.history import Facts
from abbina.event.state import Event, Section
from abbina.messages import Message
from abbina.model import Player, Result, Tournament, names
from abbina.model.player import TITLES
from abbina.pairing import system_of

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
}
_PERSONAL = ("player/", "listed/", "present/", "bye/")  # keys that end in a player's id


def label(field: str) -> Message:
    return Message(f"setting.player.{field}")


def find(section: Section | Tournament, typed: str) -> Player:
    """By pairing number, or by a name or any words of it that fit one player only."""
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


def add(section: Section, fields: Mapping[str, str], from_round: int | None = None) -> Change:
    """Enter one player, from the next round unless told. `fields` are as typed: see `FIELDS`."""
    from abbina.event.report import player_gaps

    edit, record = Edit.of(section), _record(section, {}, fields)
    (id,) = enrol(edit, [record], from_round)
    player = edit.section.player(id)
    if any(names.same_name(other.name, player.name) for other in section.players):
        edit.advise("action.namesake", player=player)
    if gaps := player_gaps(edit.section, player):
        edit.advise("action.report_will_need", player=player, fields=gaps)
    if not fits(section, player.strength):
        edit.advise("action.outside_band", player=player, section=section.name)
    if from_round is None:
        advise_seating(edit, player)
    return edit.done("add", Message("action.did.add", player=player, number=player.number))


def edit(section: Section, player: int, fields: Mapping[str, str]) -> Change:
    """Correct some fields, at any time; blank clears one."""
    old, work = section.player(player), Edit.of(section)
    record = _record(section, section.records[player], fields, player)
    work.set(f"player/{player}", record)
    changed = [label(f) for f in FIELDS if record.get(f) != section.records[player].get(f)]
    after_corrections(work, section)
    return work.done("edit", Message("action.did.edit", player=old, fields=changed))


def replace_identity(section: Section, player: int, fields: Mapping[str, str]) -> Change:
    """The wrong namesake was entered: forget all that described them, and keep the games."""
    old, work = section.player(player), Edit.of(section)
    kept = {name: value for name, value in section.records[player].items() if name not in IDENTITY}
    work.set(f"player/{player}", _record(section, kept, fields, player))
    new = work.section.player(player)
    if _has_played(section, player):
        work.warn("action.games_kept", old=old.fide_id or "–", new=new.fide_id or "–")
    after_corrections(work, section)
    return work.done("replace", Message("action.did.replace", old=old, new=new))


def remove(section: Section, player: int) -> Change:
    """Strike out an entry. Someone who has been paired can only be withdrawn."""
    work = Edit.of(section)
    strike_out(work, [player])
    return work.done("remove", Message("action.did.remove", player=section.player(player)))


def fits(section: Section, rating: int | None) -> bool:
    """Whether a rating is inside the section's band."""
    band = section.settings
    return bool(band.get("min-rating", 0) <= (rating or 0) <= band.get("max-rating", 9999))


def require_coming_round(section: Section, number: int) -> None:
    first, last = section.published + 1, section.planned or limits.ROUNDS
    if first > last:
        raise InputError(Message("action.no_rounds_left"))
    if not first <= number <= last:
        raise InputError(Message("action.not_coming", round=number, first=first, last=last))


def require_free_ids(section: Section, record: Facts, id: int = 0) -> None:
    """Nobody is entered twice in one section."""
    for field in filter(record.get, ("fide_id", "national_id")):
        for other, theirs in section.records.items():
            if other != id and theirs.get(field) == record[field]:
                holder = section.player(other)
                raise InputError(Message("action.id_taken", id=record[field], player=holder))


def enrol(work: Edit, records: Sequence[Facts], from_round: int | None = None) -> list[int]:
    """Add players to a change, with their numbers and their missed rounds. Returns their ids."""
    section = work.section
    if not records:
        return []
    if len(section.records) + len(records) > limits.PLAYERS:
        raise LimitError(Message("action.too_many_players", limit=limits.PLAYERS))
    numbering.require_open_field(section)
    if from_round is not None:
        require_coming_round(section, from_round)
    first = _highest_id(section) + 1
    ids = list(range(first, first + len(records)))
    work.update({f"player/{id}": record for id, record in zip(ids, records, strict=True)})
    half = section.rules["late-entry"] == "half"  # C.04.2, 2.4
    for number in range(1, from_round or section.published + 1):
        if number > section.published:
            work.update({f"bye/{number}/{id}": "half-bye" if half else "absent" for id in ids})
        elif half:
            fact = section.facts[f"round/{number}"]
            byes = fact["byes"] | dict.fromkeys(map(str, ids), "half-bye")
            work.set(f"round/{number}", {**fact, "byes": byes})
    numbering.fit_in(work, ids)
    _extend_forbidden(work)
    return ids


def strike_out(work: Edit, players: Iterable[int]) -> None:
    """Take players, and every mention of them, out of a change's section."""
    section, gone = work.section, set(players)
    for player in gone:
        if _has_played(section, section.player(player).id):
            raise InputError(Message("action.has_played", player=section.player(player)))
    numbering.require_open_field(section)
    numbering.give(work, [player for player in section.numbers if player not in gone])
    facts: dict[str, Any] = {"draft": None}
    for key, fact in section.facts.items():
        if key.startswith(_PERSONAL) and int(key.split("/")[-1]) in gone:
            facts[key] = None
        elif key.startswith("round/"):
            byes = {player: bye for player, bye in fact["byes"].items() if int(player) not in gone}
            facts[key] = {**fact, "byes": byes}
        elif key in ("forbidden", "virtual", "adjustments"):
            facts[key] = _without(fact, gone)
    if section.draft:
        work.advise("action.draft_dropped")
    work.update(facts)


def advise_seating(work: Edit, latecomer: Player) -> None:
    """Say so if the round that they have missed is still being played."""
    now = work.section.tournament
    if not now.rounds or latecomer.id in now.rounds[-1].paired or not system_of(now).swiss:
        return
    if any(game.white_result is Result.PENDING for game in now.rounds[-1].games):
        work.advise("action.may_seat", player=latecomer, round=len(now.rounds))


def after_corrections(work: Edit, old: Section) -> None:
    """What follows from changed ratings, names or clubs."""
    _extend_forbidden(work)
    numbering.follow_ratings(work, old)


def _record(section: Section, old: Facts, typed: Mapping[str, str], id: int = 0) -> Facts:
    record = dict(old)
    for field, text in typed.items():
        if field not in FIELDS:
            raise InputError(Message("action.no_field", name=field, known=", ".join(FIELDS)))
        if text != str(old.get(field, "")):  # an imported value needn't fit our patterns
            record[field] = values.parsed(label(field), FIELDS[field], "" if text == "0" else text)
    if not record.get("name"):
        raise InputError(Message("action.name_needed"))
    require_free_ids(section, {k: v for k, v in record.items() if v != old.get(k)}, id)
    return filled(record)


def _has_played(section: Section, player: int) -> bool:
    return any(player in round_.paired for round_ in section.tournament.rounds)


def _highest_id(section: Section) -> int:
    """Of all who were ever entered: an id is never given twice."""
    facts = [step.facts.get(section.id, ()) for step in section.event.steps]
    keys = [key for some in (*facts, section.facts) for key in some if key.startswith("player/")]
    return max((int(key.removeprefix("player/")) for key in keys), default=0)


def _extend_forbidden(work: Edit) -> None:
    """A ban on a club or a federation takes in those who join it."""
    section = work.section
    rules = [dict(rule) for rule in section.facts.get("forbidden", ())]
    for rule in rules:
        if "field" in rule:
            rule["players"] = sharing(section, rule["field"], rule["value"])
    if rules:
        work.set("forbidden", rules)


def sharing(section: Section, field: str, value: str) -> list[int]:
    """The players of one club or federation."""
    wanted = names.key(value)
    return [
        id for id, record in section.records.items() if names.key(record.get(field, "")) == wanted
    ]


def _without(rules: list[Facts], gone: set[int]) -> list[Facts]:
    kept = []
    for rule in rules:
        left = [player for player in rule["players"] or () if player not in gone]
        if rule["players"] is None or left or "field" in rule:
            kept.append(rule if rule["players"] is None else {**rule, "players": left})
    return kept
