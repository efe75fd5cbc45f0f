"""Making sections, and moving players between them."""

from collections.abc import Mapping, Sequence

from abbina.errors import InputError
from abbina.event import defaults, forbidden, roster, saved, settings
from abbina.event.change import Change, Edit
from abbina.event.registry import SETTINGS
from abbina.event.saved import EVENT
from abbina.event.setting_checks import swiss_leftovers
from abbina.event.state import Event, Section, same_name
from abbina.messages import Message
from abbina.model import values
from abbina.model.format import DEFAULT_SYSTEM
from abbina.model.settings import Scope
from abbina.pairing import SYSTEMS, System, system_of

FIRST_NAME = "A"


def add(event: Event, name: str = FIRST_NAME, wanted: Mapping[str, str] | None = None) -> Change:
    """A new, empty section. `wanted` holds settings as typed: see `registry.SETTINGS`."""
    edit = begin(event, name)
    edit.put(saved.SETTING["system"], DEFAULT_SYSTEM)
    set_up(edit, wanted or {})
    return edit.done("section", Message("action.did.section", section=edit.section.name))


def add_like(
    event: Event, model: Event, wanted: Mapping[str, str] | None = None, name: str | None = None
) -> Change:
    """The sections and settings of another event, such as last year's, without dates or players.

    With `name` only that section is made: like its namesake, or like the model's only one.
    """
    from abbina.formats.prizes import for_another_year

    edit = Edit(event, EVENT)

    def copy(named: Mapping[str, object], to: int) -> None:
        for setting, value in named.items():
            if setting != defaults.YEAR and not (setting in SETTINGS and SETTINGS[setting].yearly):
                kept = for_another_year(str(value)) if setting == "prizes" else value
                edit.put(saved.SETTING[setting], kept, to, said=True)

    if not event.sections:
        copy(model.settings, EVENT)
    for section in [model.section(name)] if name and model.sections[1:] else model.sections:
        made = begin(edit.event, name or section.name)
        id = made.section.id
        edit.absorb(made)
        system, today = system_of(section.tournament), system_today(section)
        copy({**section.all(saved.SETTING), "system": today.name}, id)
        if today != system and "system" not in (wanted or {}):
            edit.advise("action.newer_rules", old=system.title, new=today.title)
        edit.include(
            settings.change(edit.event.section(id), wanted or {}, own=bool(event.sections))
        )
    return edit.done("section", Message("action.did.like", event=model.name))


def system_today(section: Section) -> System:
    """The system of a new section like this one: its own, by the rules now in force."""
    system = system_of(section.tournament)
    return SYSTEMS.get(system.successor, system)


def add_beside(section: Section, name: str) -> Change:
    """A new, empty section with this one's rules."""
    edit = begin_like(section, name)
    return edit.done("section", Message("action.did.section", section=edit.section.name))


def rename(section: Section, name: str) -> Change:
    edit = Edit.of(section)
    edit.put(saved.NAME, _free_name(section.event, name, section.id), said=True)
    summary = Message("action.did.rename", old=section.name, new=edit.section.name)
    return edit.done("rename", summary)


def move(section: Section, ids: Sequence[int], target: Section) -> Change:
    """Move players who haven't been paired, with their byes, check-in and bans among them."""
    if not ids:
        raise InputError(Message("action.nobody_named"))
    edit = moved(section, ids, target)
    named = [section.player(id) for id in ids]
    return edit.done("move", Message("action.did.move", players=named, section=target.name))


def split(section: Section, below: int, name: str) -> Change:
    """Those rated below `below`, and the unrated, go to a new section with the same settings."""
    section.require_individuals()
    _require_unstarted(section)
    values.parsed("max-rating", values.number(1, 4000), str(below))
    edit = begin_like(section, name)
    edit.put(saved.SETTING["min-rating"], section.settings.get("min-rating"))
    edit.put(saved.SETTING["max-rating"], below - 1)
    edit.put(saved.SETTING["min-rating"], below, section.id)
    weaker = [player.id for player in section.players if (player.strength or 0) < below]
    summary = Message("action.did.split", count=len(weaker), below=below, section=edit.section.name)
    edit.absorb(moved(edit.event.section(section.id), weaker, edit.section, whole=True))
    return edit.done("split", summary)


def merge(section: Section, target: Section) -> Change:
    """All of `section`'s players join `target`, and it is no more."""
    _require_unstarted(section)
    edit = moved(section, list(section.records), target, whole=True)
    for bound, wider in (("min-rating", min), ("max-rating", max)):
        both = [s.settings[bound] for s in (section, target) if bound in s.settings]
        edit.put(saved.SETTING[bound], wider(both) if len(both) == 2 else None)
    edit.drop_section(section.id)
    return edit.done("merge", Message("action.did.merge", old=section.name, new=target.name))


def begin(event: Event, name: str) -> Edit:
    edit = Edit(event, _free_id(event))
    edit.put(saved.NAME, _free_name(event, name))
    for setting, value in defaults.FROM_THE_OUTSET.items():
        edit.put(saved.DEFAULT[setting], value)
    return edit


def begin_like(model: Section, name: str) -> Edit:
    """A section with another's rules, but not its name, band or prizes."""
    edit = begin(model.event, name)
    own = {one.name for one in SETTINGS.values() if one.scope is Scope.SECTION}
    for setting, value in model.all(saved.SETTING).items():
        if setting not in (*own, "name", defaults.YEAR):
            edit.put(saved.SETTING[setting], value)
    for setting, value in model.all(saved.DEFAULT).items():
        if setting in defaults.FROM_THE_OUTSET:
            edit.put(saved.DEFAULT[setting], value)
    return edit


def set_up(edit: Edit, wanted: Mapping[str, str]) -> None:
    """A later section's own name or venue doesn't change the others'."""
    own = len(edit.event.sections) > 1
    edit.include(settings.change(edit.section, wanted, own=own))


def moved(section: Section, ids: Sequence[int], target: Section, *, whole: bool = False) -> Edit:
    """The players in the target. A `whole` split or merge also takes every club's ban."""
    section.require_individuals()
    target.require_individuals()
    if target.id == section.id:
        raise InputError(Message("action.same_section"))
    records = {id: section.records[section.player(id).id] for id in ids}
    for record in records.values():
        roster.require_free_ids(target, record)
    leaving = Edit.of(section)
    forbidden.link(leaving, records)
    bans = leaving.section.bans
    roster.strike_out(leaving, records, said=True)
    edit = Edit.of(target)
    edit.absorb(leaving)
    new = dict(zip(records, roster.enrol(edit, [*records.values()], said=True), strict=True))
    for old_key, key in saved.personal_keys(section.facts, new):
        if key.kind is not saved.BYE or key.about[0] > target.published:
            edit.put(key, section.get(old_key), said=True)
    forbidden.carry(edit, bans, new, every_club=whole)
    for fault in swiss_leftovers(edit.section):
        raise InputError(fault)
    return edit


def _free_id(event: Event) -> int:
    return max([*event.facts, *(step.section for step in event.steps)]) + 1


def _free_name(event: Event, typed: str, id: int | None = None) -> str:
    name: str | None = values.parsed(Message("action.section"), values.text, typed)
    if not name:
        raise InputError(Message("action.name_needed"))
    if any(same_name(name, other.name) for other in event.sections if other.id != id):
        raise InputError(Message("action.section_exists", section=name))
    return name


def _require_unstarted(section: Section) -> None:
    if section.published:
        raise InputError(Message("action.section_started", section=section.name))
