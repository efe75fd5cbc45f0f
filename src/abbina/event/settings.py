"""The settings of an event and of its sections, and what changing one mid-event entails."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from abbina import limits, standings
from abbina.errors import AbbinaError, InputError
from abbina.event import defaults, numbering, saved, values
from abbina.event.change import Change, Edit
from abbina.event.saved import EVENT
from abbina.event.saved.values import RESULTS
from abbina.event.setting_checks import foreign_options, require_consistent
from abbina.event.state import Event, Section
from abbina.language import decimal_text
from abbina.messages import Message
from abbina.pairing import SYSTEMS, pair, system_of
from abbina.pairing.options import OPTIONS, checked


class Setting(NamedTuple):
    name: str
    parse: values.Parser
    shared: bool = False  # by all sections, unless one sets its own
    announced: bool = False  # part of the rules, so a change after the start is irregular
    choices: tuple[str, ...] = ()

    @property
    def label(self) -> Message:
        return Message(f"setting.of.{self.name}")

    @property
    def mention(self) -> Message:
        """For use within a sentence."""
        return Message("setting.mention", label=_BareLabel(self))


@dataclass(frozen=True)
class _BareLabel:
    """A setting's label without the hint on how to type it."""

    setting: Setting

    def text(self, language: str) -> str:
        return re.split(r"[,:]| \(", self.setting.label.text(language))[0]


def _one_of(name: str, *choices: str) -> Setting:
    return Setting(name, values.choice(*choices), announced=True, choices=choices)


def _tiebreaks(typed: str) -> list[str]:
    return list(standings.ranking_order(values.text(typed)))


def _prizes(typed: str) -> str:
    from abbina.formats.prizes import parse_prize_rules

    if len(typed) > limits.SETTINGS_BYTES:
        raise values.BadValue(Message("action.expected.short", limit=limits.SETTINGS_BYTES))
    parse_prize_rules(typed)
    return typed + "\n"


_SPEEDS = ("standard", "rapid", "blitz")
_ROUND = values.number(1, limits.ROUNDS)
_CLOCK = r"(\d+/)?\d+(\+\d+)?(:(\d+/)?\d+(\+\d+)?)*"

SETTINGS = {
    setting.name: setting
    for setting in (
        Setting("name", values.text, shared=True),
        Setting("city", values.text, shared=True),
        Setting("federation", values.federation, shared=True),
        Setting("start", values.day, shared=True),
        Setting("end", values.day, shared=True),
        Setting("round-dates", values.several(values.day, ",; "), shared=True),
        Setting("arbiter", values.text, shared=True),
        Setting("deputies", values.several(values.text), shared=True),
        Setting("time-control", values.text, shared=True),
        Setting(
            "time-control-code",
            values.matching(f"{_CLOCK}|W{_CLOCK}-B{_CLOCK}", "5400+30"),
            shared=True,
        ),
        Setting("national-federation", values.federation, shared=True),
        Setting("copies", values.folder, shared=True),
        _one_of("system", *SYSTEMS),
        Setting("rounds", _ROUND, announced=True),
        _one_of("acceleration", "none", "baku"),
        _one_of("first-colour", "white", "black"),
        Setting("points-win", values.points, announced=True),
        Setting("points-draw", values.points, announced=True),
        Setting("points-loss", values.points, announced=True),
        Setting("points-pairing-bye", values.points, announced=True),
        Setting("max-byes", values.number(0, limits.ROUNDS), announced=True),
        Setting("last-bye-round", _ROUND, announced=True),
        _one_of("late-entry", "zero", "half"),
        Setting("tiebreaks", _tiebreaks, announced=True),
        _one_of("seeding", "FIDON", "FIDE", "NRO", "NIDOF", "HBFN", "LBFN", "OTHER"),
        Setting("unrated", values.rating, announced=True),
        Setting("min-rating", values.rating),
        Setting("max-rating", values.rating),
        Setting("speed", values.choice(*_SPEEDS), choices=_SPEEDS),
        Setting("description", values.text),
        Setting("prizes", _prizes),
        Setting("option-tiebreak-edition", values.choice("2024", "2026"), announced=True),
        Setting("option-unrated-rating", values.matching("[0-9]{1,4}", "1400"), announced=True),
        Setting("option-keep-leavers", values.choice("yes", "no"), announced=True),
        Setting("option-play-off", lambda typed: values.text(typed).replace(" ", "")),
        Setting("option-lots", values.text),
        *(
            Setting(f"option-{key}", partial(checked, key), announced=True, choices=option.choices)
            for key, option in OPTIONS.items()
        ),
    )
}
TIE_RESULTS = ("option-play-off", "option-lots")
OF_ONE_SECTION = ("min-rating", "max-rating", "prizes", *TIE_RESULTS)  # no use to another


def applicable(section: Section) -> list[Setting]:
    """Every setting but the options of other systems."""
    options = *system_of(section.tournament).options, *standings.OPTIONS
    own = {f"option-{option}" for option in options}
    return [s for s in SETTINGS.values() if not s.name.startswith("option-") or s.name in own]


def typed(section: Section, name: str) -> str:
    """A setting's value as one would type it; blank if it isn't set."""
    return _as_text(name, section.settings.get(name, ""))


def change(section: Section, wanted: Mapping[str, str], *, own: bool = False) -> Change:
    """Set by name; blank unsets. A shared setting changes for all sections, unless `own`.

    A value equal to the present one is passed over, so a whole form may be handed in.
    """
    edit, changed = Edit.of(section), {}
    for name, text in wanted.items():
        setting = _setting(name)
        if text == typed(section, name):
            continue
        value = values.parsed(setting.mention, setting.parse, text)
        if value != section.settings.get(name):
            for_all = setting.shared and not own and name not in section.all(saved.SETTING)
            edit.put(saved.SETTING[name], value, EVENT if for_all else None, said=True)
            changed[name] = value
    _drop_leftovers(edit, changed)
    require_consistent(section, edit.section)
    defaults.renew(edit, section.event)
    if section.published:
        _mid_event(edit, section, changed)
    elif system_of(section.tournament).by_lot and not system_of(edit.section.tournament).by_lot:
        edit.put(saved.NUMBERING, None)
    if changed.keys() & {"system", "seeding", "unrated"}:
        numbering.follow_ratings(edit, section)
    if changed.keys() & {"rounds", "system"}:
        advise_on_rounds(edit)
    return edit.done("settings", _summary(edit.section, list(changed)))


def change_shared(event: Event, wanted: Mapping[str, str]) -> Change:
    """Set for all sections, without naming one. Once play has begun, their rules need naming."""
    rules = {name: text for name, text in wanted.items() if not _setting(name).shared}
    begun = any(section.published for section in event.sections)
    if rules and (begun or len(event.sections) == 1 or rules.keys() & OF_ONE_SECTION):
        return change(event.section(), wanted)
    edit = Edit(event, EVENT)
    for name in (name for name in wanted if name not in rules):
        value = values.parsed(SETTINGS[name].mention, SETTINGS[name].parse, wanted[name])
        for owner in (EVENT, *(section.id for section in event.sections)):
            edit.put(saved.SETTING[name], value if owner == EVENT else None, owner, said=True)
    defaults.renew(edit, event)
    for section in event.sections if rules else ():
        edit.include(change(edit.event.section(section.id), rules), said=True)
    return edit.done("settings", _summary(edit.event.sections[0], list(wanted)))


def advise_on_rounds(edit: Edit) -> None:
    """Say so if the rounds don't suit the field or the system."""
    now = edit.section.tournament
    stated = edit.section.settings.get("rounds")
    count = sum(not player.withdrawn for player in now.players)
    if not stated:
        return
    if not system_of(now).swiss:
        if stated != now.planned_rounds:
            edit.advise("action.own_schedule", system=system_of(now).title)
    elif count >= 2 and stated > count - 1 + count % 2:
        edit.advise("action.too_many_rounds", rounds=stated, players=count)
    elif count >= 2 and stated > count / 2 + 1:
        edit.advise("action.many_rounds", rounds=stated, players=count)


def changes(old: Section, new: Section, names: list[str]) -> Iterator[Message]:
    for name in names:
        if name in SETTINGS and name != "prizes" and _in_force(old, name) != _in_force(new, name):
            was, now = (_in_force(one, name) or "–" for one in (old, new))
            yield Message("effect.setting", setting=SETTINGS[name].mention, old=was, new=now)


def _in_force(section: Section, name: str) -> str:
    """The same as `typed`, with the default for a setting that isn't set."""
    if name.startswith("points-"):
        result = RESULTS[name.removeprefix("points-")]
        return decimal_text(section.tournament.scoring.points(result))
    return _as_text(name, section.in_force.get(name, ""))


def _as_text(name: str, value: Any) -> str:
    if isinstance(value, list):
        return ("; " if name == "deputies" else ",").join(value)
    return decimal_text(Fraction(value)) if value and name.startswith("points-") else str(value)


def _setting(name: str) -> Setting:
    if name not in SETTINGS:
        known = ", ".join(SETTINGS)
        raise InputError(Message("action.no_setting", name=values.one_line(name), known=known))
    return SETTINGS[name]


def _summary(section: Section, names: list[str]) -> Message:
    def said(name: str) -> Message | _BareLabel:
        label, text = _BareLabel(SETTINGS[name]), typed(section, name)
        if not text:
            return Message("action.did.setting_cleared", label=label)
        if name in ("start", "end", "round-dates"):
            text = ", ".join(map(values.day_first, text.split(",")))
        value = SYSTEMS[text].title if name == "system" else text
        return label if name == "prizes" else Message("action.did.setting", label=label, to=value)

    return Message("action.did.settings", settings=[said(name) for name in names])


def _drop_leftovers(edit: Edit, changed: Mapping[str, object]) -> None:
    """Remove what the new system, or the new number of rounds, has no place for."""
    section = edit.section
    for name in foreign_options(section) if "system" in changed else ():
        if name not in changed:
            edit.put(saved.SETTING[name], None)
    for number, player in section.all(saved.BYE) if "rounds" in changed else ():
        if number > (section.planned or number):
            edit.put(saved.BYE[number, player], None)


def _mid_event(edit: Edit, old: Section, changed: Mapping[str, object]) -> None:
    for name in changed:
        was = _in_force(old, name)
        if SETTINGS[name].announced and was != _in_force(edit.section, name):
            edit.warn("action.rule_changed", setting=SETTINGS[name].mention, old=was or "–")
    before, after = old.tournament.planned_rounds, edit.section.tournament.planned_rounds
    if before != after and old.published in (before, after) and system_of(old.tournament).swiss:
        # The last round has rules of its own, so it may now pair otherwise.
        then = replace(old.before(old.published), planned_rounds=after)
        try:
            fresh = {game.players for game in pair(then).round.games}
        except AbbinaError:
            fresh = set()
        same = fresh == {game.players for game in old.tournament.rounds[-1].games}
        edit.advise("action.last_same" if same else "action.last_differs", round=old.published)
