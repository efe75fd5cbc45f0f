"""Changing the settings of an event and of its sections, and what that entails mid-event."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from abbina.errors import AbbinaError
from abbina.event import defaults, numbering, saved
from abbina.event.change import Change, Edit
from abbina.event.registry import SETTINGS, setting
from abbina.event.saved import EVENT
from abbina.event.setting_checks import foreign_options, require_consistent, require_same_kind
from abbina.event.state import Event, Section
from abbina.messages import Message
from abbina.model.dates import day_first
from abbina.model.settings import Scope, Setting
from abbina.pairing import pair, system_of
from abbina.pairing.systems import ALL_SYSTEMS
from abbina.standings.group_rules import GROUP_SETTINGS


def change(section: Section, wanted: Mapping[str, str], *, own: bool = False) -> Change:
    """Set by name; blank unsets. A shared setting changes for all sections, unless `own`.

    A value equal to the present one is passed over, so a whole form may be handed in.
    """
    edit, changed = Edit.of(section), []
    for name, text in wanted.items():
        shared = setting(name).scope is Scope.EVENT
        if text == typed(section, name):  # an imported value needn't fit our patterns
            continue
        if (value := SETTINGS[name].read(text)) != section.settings.get(name):
            for_all = shared and not own and name not in section.all(saved.SETTING)
            edit.put(saved.SETTING[name], value, EVENT if for_all else None, said=True)
            changed.append(name)
    require_same_kind(section, edit.section)
    _drop_leftovers(edit, changed)
    require_consistent(section, edit.section)
    defaults.renew(edit, section.event)
    if section.published:
        _mid_event(edit, section, changed)
    elif system_of(section.tournament).by_lot and not system_of(edit.section.tournament).by_lot:
        edit.put(saved.NUMBERING, None)
    if {"system", "seeding", "unrated", "equal-ratings"}.intersection(changed):
        numbering.follow_ratings(edit, section)
    if {"rounds", "system"}.intersection(changed):
        advise_on_rounds(edit)
    return edit.done("settings", _summary(edit.section, changed))


def change_alike(section: Section, wanted: Mapping[str, str], common: Mapping[str, str]) -> Change:
    """Change one section, and give the `common` rules to all others that haven't begun.

    A rule that changes during play is irregular, so it never reaches such a section unnamed.
    """
    own = change(section, wanted)
    if not common:
        return own
    edit, told = Edit.of(section), []
    for one in (section, *others_not_begun(section)):
        part = own if one is section else change(edit.event.section(one.id), common)
        edit.include(part, said=True)
        if part.facts:
            told.append(Message("web.in_section", name=one.name, step=part.summary))
    return edit.done("settings", Message("web.steps", steps=told))


def change_shared(event: Event, wanted: Mapping[str, str]) -> Change:
    """Set for all sections, without naming one. Once play has begun, their rules need naming."""
    scopes = {name: setting(name).scope for name in wanted}
    rules = {name: text for name, text in wanted.items() if scopes[name] is not Scope.EVENT}
    begun = any(section.published for section in event.sections)
    if rules and (begun or len(event.sections) == 1 or Scope.SECTION in scopes.values()):
        return change(event.section(), wanted)
    edit = Edit(event, EVENT)
    for name in (name for name in wanted if name not in rules):
        edit.put(saved.SETTING[name], SETTINGS[name].read(wanted[name]), EVENT, said=True)
        for section in event.sections:
            edit.put(saved.SETTING[name], None, section.id, said=True)
    defaults.renew(edit, event)
    edit.include(change_alike(edit.event.sections[0], rules, rules), said=True)
    return edit.done("settings", _summary(edit.event.sections[0], list(wanted)))


def others_not_begun(section: Section) -> list[Section]:
    return [one for one in section.event.sections if one.id != section.id and not one.published]


def applicable(section: Section) -> list[Setting]:
    """Every setting but the options of other systems, and the details of groups not in use."""
    foreign = foreign_options(section)
    if section.settings.keys().isdisjoint(GROUP_SETTINGS):
        foreign |= GROUP_SETTINGS.keys() - {"groups", "club-best", "youth"}
    return [one for one in SETTINGS.values() if one.name not in foreign]


def typed(section: Section, name: str) -> str:
    """A setting's value as one would type it; blank if it isn't set."""
    return _as_text(name, section.settings.get(name))


def in_words(section: Section, name: str) -> object:
    """A setting's value as people write it; blank if it isn't set."""
    return _in_words(name, typed(section, name))


def stated(section: Section, name: str) -> Message:
    """A setting and its value in force, within a sentence."""
    value = _in_words(name, _in_force(section, name))
    return Message("fide.stated", setting=SETTINGS[name].mention, value=value)


def changes(old: Section, new: Section, name: str) -> Iterator[Message]:
    """What has become of a setting, if the value in force is no longer the same."""
    if name in SETTINGS and _in_force(old, name) != _in_force(new, name):
        was, now = (_in_words(name, _in_force(one, name)) or "–" for one in (old, new))
        if SETTINGS[name].type.control == "lines":  # private, and effects may reach the report file
            yield Message("packet.effect.notes")
            return
        yield Message("effect.setting", setting=SETTINGS[name].mention, old=was, new=now)


def advise_on_rounds(edit: Edit) -> None:
    """Say so if the rounds don't suit the field or the system."""
    now = edit.section.tournament
    stated = edit.section.settings.get("rounds")
    count = sum(not player.withdrawn for player in now.competitors.values())
    if not stated:
        return
    if not now.format.swiss:
        if stated != now.planned_rounds:
            edit.advise("action.own_schedule", system=system_of(now).title)
    elif count >= 2 and stated > count - 1 + count % 2:
        edit.advise("action.too_many_rounds", rounds=stated, players=count)
    elif count >= 2 and stated > count / 2 + 1:
        edit.advise("action.many_rounds", rounds=stated, players=count)


def _in_force(section: Section, name: str) -> str:
    """The same as `typed`, with the default for a setting that isn't set."""
    value = section.in_force.get(name)
    # The default of a bye's points names the game that it pays like.
    return _as_text(name, section.in_force["points-win"] if value == "win" else value)


def _as_text(name: str, value: Any) -> str:
    return "" if value is None else SETTINGS[name].type.show(value)


def _in_words(name: str, text: str) -> object:
    type = SETTINGS[name].type
    if text and type.control == "system":
        return ALL_SYSTEMS[text].title
    if type.control in ("date", "dates"):
        return ", ".join(" ".join(map(day_first, day.split())) for day in text.split(","))
    if text in type.choices and not text.isdigit():
        return Message(f"norms.kind.{text}" if name == "norm-event" else f"setting.choice.{text}")
    return text


def _summary(section: Section, names: list[str]) -> Message:
    def said(name: str) -> Message:
        label, text = SETTINGS[name].label, typed(section, name)
        if not text:
            return Message("action.did.setting_cleared", label=label)
        many_lines = "\n" in text
        to = _in_words(name, text)
        return label if many_lines else Message("action.did.setting", label=label, to=to)

    return Message("action.did.settings", settings=[said(name) for name in names])


def _drop_leftovers(edit: Edit, changed: list[str]) -> None:
    """Remove what the new system, or the new number of rounds, has no place for."""
    section = edit.section
    if "system" in changed:
        for name in sorted(foreign_options(section).difference(changed)):
            edit.put(saved.SETTING[name], None)
    if "rounds" in changed:
        for number, player in section.all(saved.BYE):
            if number > (section.planned or number):
                edit.put(saved.BYE[number, player], None)


def _mid_event(edit: Edit, old: Section, changed: list[str]) -> None:
    for name in changed:
        was = _in_force(old, name)
        if SETTINGS[name].announced and was != _in_force(edit.section, name):
            until_now = _in_words(name, was) or "–"
            edit.warn("action.rule_changed", setting=SETTINGS[name].mention, old=until_now)
    before, after = old.tournament.planned_rounds, edit.section.tournament.planned_rounds
    if before != after and old.published in (before, after) and old.format.swiss:
        # The last round has rules of its own, so it may now pair otherwise.
        then = replace(old.before(old.published), planned_rounds=after)
        try:
            fresh = {game.players for game in then.as_paired(pair(then).round).games}
        except AbbinaError:
            fresh = set()
        same = fresh == {game.players for game in old.tournament.pairings[-1].games}
        edit.advise("action.last_same" if same else "action.last_differs", round=old.published)
