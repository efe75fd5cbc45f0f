"""The settings of the event and of a section, and the making and merging of sections."""

from dataclasses import replace

from flask import request

from abbina.errors import InputError
from abbina.event import Change, Section, imported, sections, settings
from abbina.event.change import Edit
from abbina.event.values import day_first
from abbina.messages import Message
from abbina.pairing import SYSTEMS, system_of
from abbina.pairing.options import OPTIONS
from abbina.standings import CODES, default_order, parse_tiebreak
from abbina.standings.codes import LOTS, PLAY_OFF
from abbina.web.desk.form import required, typed
from abbina.web.desk.page import (
    SECTION,
    Reply,
    act,
    place,
    routes,
    save,
    save_event,
    saved,
    section_url,
    show,
)
from abbina.web.folder import removable_drives
from abbina.web.progress import others_not_begun
from abbina.web.shelf import uploads

_EVENT = (
    "name city federation start end round-dates arbiter deputies time-control time-control-code "
    "national-federation copies"
)
# Each section has its own, but an event's notice mostly gives the same ones to all.
_RULES = {
    "ties": "tiebreaks option-tiebreak-edition option-unrated-rating",
    "points": "points-win points-draw points-loss points-pairing-bye max-byes last-bye-round "
    "late-entry",
    "ratings": "seeding speed unrated",
}
_CHOICES = {
    **{name: setting.choices for name, setting in settings.SETTINGS.items() if setting.choices},
    "option-keep-leavers": ("yes", "no"),
    "option-tiebreak-edition": ("2024", "2026"),
}
_TIEBREAKS = ("BH/C1", "BH/M1", *(code for code in CODES if code not in ("PTS", LOTS, PLAY_OFF)))


@routes.get(f"{SECTION}/settings")
def settings_page() -> Reply:
    section = place().section
    groups = {"system": _format(section), "event": _EVENT} | _RULES
    order = section.tournament.tiebreaks or default_order(section.tournament)
    return show(
        "settings.html",
        groups={group: names.split() for group, names in groups.items()},
        rules=_RULES,
        others=[other.name for other in others_not_begun(section)],
        values={name: _shown(section, name) for name in settings.SETTINGS},
        choices=_CHOICES,
        usual={f"option-{key}": option.default for key, option in OPTIONS.items()},
        systems=SYSTEMS,
        drives=_drives(section),
        order=order,
        tiebreaks=[parse_tiebreak(code) for code in _TIEBREAKS],
    )


def _format(section: Section) -> str:
    """The fields that mean something under the section's system."""
    system = system_of(section.tournament)
    own = {"knockout": "first-colour", "round-robin": "option-keep-leavers"}
    names = own.get(system.name, "rounds acceleration first-colour")
    options = " ".join(f"option-{option}" for option in system.options)
    return f"system {names} {options} min-rating max-rating description"


def _shown(section: Section, name: str) -> str:
    text = settings.typed(section, name)
    if name == "round-dates":
        return ", ".join(map(day_first, text.split(",")))
    return text.replace("/", "-") if name in ("start", "end") else text  # as a date field has it


@routes.post(f"{SECTION}/settings")
def change_settings() -> Reply:
    return act(_changed, request.form.get("then", "settings").lstrip("/\\"))


def _changed(section: Section) -> Change:
    form = typed(settings.SETTINGS)
    if form.get("copies", "") not in ("", *_drives(section)):
        raise InputError(Message("web.error.no_drive"))
    touched = {name: text for name, text in form.items() if text != _shown(section, name)}
    own = settings.change(section, touched)
    common = typed(" ".join(_RULES.get(group, "") for group in request.form.getlist("all")).split())
    if not common:
        return own
    edit, told = Edit.of(section), []
    # A rule that changes during play is irregular, and is recorded in that section alone.
    for one in (section, *others_not_begun(section)):
        change = own if one is section else settings.change(edit.event.section(one.id), common)
        edit.include(change, said=True)
        if change.facts:
            told.append(Message("web.in_section", name=one.name, step=change.summary))
    return edit.done(own.kind, Message("web.steps", steps=told))


def _drives(section: Section) -> list[str]:
    return list(dict.fromkeys(filter(None, [section.settings.get("copies"), *removable_drives()])))


@routes.get(f"{SECTION}/sections")
def sections_page() -> Reply:
    return show("sections.html")


@routes.post(f"{SECTION}/sections/add")
def add_section() -> Reply:
    name = request.form["name"]
    return _to_section(save(lambda section: _like(section, name)))


def _like(section: Section, name: str) -> Change:
    edit = sections.begin_like(section, name)
    return edit.done("section", Message("action.did.section", section=edit.section.name))


@routes.post(f"{SECTION}/sections/import")
def import_section() -> Reply:
    tournament, warnings = imported.read(uploads(request.files.getlist("file"))[0])
    change = save_event(lambda event: imported.add(event, request.form["name"], tournament))
    return _to_section(replace(change, doubts=(*warnings, *change.doubts)))


@routes.post(f"{SECTION}/sections/rename")
def rename_section() -> Reply:
    return act(lambda section: sections.rename(section, request.form["name"]), "sections")


@routes.post(f"{SECTION}/sections/split")
def split_section() -> Reply:
    return act(lambda s: sections.split(s, required("below"), request.form["name"]), "sections")


@routes.post(f"{SECTION}/sections/merge")
def merge_sections() -> Reply:
    return _to_section(save(lambda s: sections.merge(s, s.event.section(required("target")))))


def _to_section(change: Change) -> Reply:
    return saved(change, section_url(place().name, change.section, "sections"))
