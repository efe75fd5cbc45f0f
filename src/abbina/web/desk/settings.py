"""The settings of the event and of a section, and the making and merging of sections."""

from dataclasses import replace

from flask import request

from abbina.errors import InputError
from abbina.event import Change, Section, imported, sections, settings
from abbina.event.fide import mode
from abbina.event.registry import SETTINGS
from abbina.messages import Message
from abbina.standings import CODES, default_order, parse_tiebreak
from abbina.standings.cautions import BUCHHOLZ
from abbina.standings.codes import LOTS, TEAM_CODES
from abbina.web.desk import settings_form
from abbina.web.desk.acting import act, act_at_leisure
from abbina.web.desk.form import required, typed
from abbina.web.desk.page import (
    SECTION,
    Reply,
    place,
    routes,
    save,
    saved,
    section_url,
    show,
)
from abbina.web.shelf import uploads

_TIEBREAKS = ("BH/C1", "BH/M1", *(code for code in CODES if code not in ("PTS", LOTS)))


@routes.get(f"{SECTION}/settings")
def settings_page() -> Reply:
    section = place().section
    barred = BUCHHOLZ if section.format.round_robin and mode.is_on(section) else ()
    codes = (*TEAM_CODES, *_TIEBREAKS) if section.format.teams else _TIEBREAKS
    folded = (one for one in SETTINGS.values() if not settings_form.in_sight(section, one.name))
    return show(
        "settings.html",
        groups={group: settings_form.controls(section, group) for group in settings_form.GROUPS},
        common=settings_form.COMMON,
        folded={one.name: one.label for one in folded},
        others=[other.name for other in settings.others_not_begun(section)],
        order=section.tournament.tiebreaks or default_order(section.tournament),
        tiebreaks=[one for one in map(parse_tiebreak, codes) if one.name not in barred],
    )


@routes.post(f"{SECTION}/settings")
def change_settings() -> Reply:
    return act(_changed, request.form.get("then", "settings").lstrip("/\\"))


@routes.post(f"{SECTION}/leave-fide-mode")
def leave_fide_mode() -> Reply:
    return act(mode.leave, "settings")


def _changed(section: Section) -> Change:
    form = {SETTINGS[name]: text for name, text in typed(SETTINGS).items()}
    if request.form.get("copies", "") not in ("", *settings_form.drives(section)):
        raise InputError(Message("web.error.no_drive"))
    touched = {
        one.name: settings_form.as_typed(one, text)
        for one, text in form.items()
        if text != settings_form.shown(section, one)
    }
    groups = set(request.form.getlist("all")).intersection(settings_form.COMMON)
    common = {one.name: text for one, text in form.items() if one.group in groups}
    return settings.change_alike(section, touched, common)


@routes.get(f"{SECTION}/sections")
def sections_page() -> Reply:
    return show("sections.html")


@routes.post(f"{SECTION}/sections/add")
def add_section() -> Reply:
    name = request.form["name"]
    return _to_section(save(lambda section: sections.add_beside(section, name)))


@routes.post(f"{SECTION}/sections/import")
def import_section() -> Reply:
    sent = uploads(request.files.getlist("file"))[0]
    tournament, warnings = imported.read(sent)
    return act_at_leisure(
        lambda section: imported.add(section.event, request.form["name"], tournament),
        "sections",
        lambda change: _to_section(replace(change, doubts=(*warnings, *change.doubts))),
        tournament,
        Message("slow.what.import", file=sent.name, rounds=len(tournament.rounds)),
    )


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
