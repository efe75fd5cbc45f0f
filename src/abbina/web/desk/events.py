"""The first page: the folder's events, and the ways to begin one."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from flask import jsonify, redirect, request

from abbina import limits
from abbina.errors import InputError
from abbina.event import Change, Event, EventFile, imported, presets, sections, settings
from abbina.event.change import Edit
from abbina.event.registry import SETTINGS
from abbina.event.saved import EVENT
from abbina.formats.databases import is_saved_event
from abbina.language import LANGUAGES
from abbina.messages import Message
from abbina.model.format import format_of
from abbina.model.settings import Scope
from abbina.pairing.systems import ALL_SYSTEMS
from abbina.web import sample
from abbina.web.application import synchronised
from abbina.web.desk.form import typed
from abbina.web.desk.page import (
    SECTION,
    Outcome,
    Reply,
    agreed,
    desk,
    go,
    language,
    place,
    routes,
    section_url,
    show,
)
from abbina.web.folder import NoSuchPage
from abbina.web.guard import own_page
from abbina.web.progress import next_step
from abbina.web.shelf import Upload, uploads

_A_YEAR = 365 * 24 * 3600


class Filed(NamedTuple):
    name: str
    event: Event | None
    problem: Message | None = None


@routes.get("/")
def first_page() -> Reply:
    folder = desk().folder.path
    return show(
        "events.html",
        events=_listed(),
        elsewhere=desk().folder.elsewhere(),
        doubts=synchronised(folder) if desk().application else [],
        folder=folder,
        next_step=next_step,
        url=_resume,
    )


@routes.get("/token")
def new_token() -> Reply:
    """For a page that has outlived a restart. Like any page, only the arbiter can read it."""
    return jsonify(token=desk().guard.token)


@routes.get("/language/<code>")
def choose_language(code: str) -> Reply:
    if code not in LANGUAGES:
        raise NoSuchPage
    response = redirect(own_page(request.args.get("back", "")))
    response.set_cookie("language", code, max_age=_A_YEAR, samesite="Lax")
    return response


@routes.get("/new")
def new_event_page() -> Reply:
    earlier = [(name, _as_model(name, event)) for name, event, _ in _listed() if event]
    return show("new.html", earlier=earlier, systems=ALL_SYSTEMS, presets=_presets())


def _presets() -> list[tuple[str, Message, bool]]:
    """Each one's name and title, and whether it is a Swiss."""
    named = presets.PRESETS.items()
    return [(name, presets.title(name), format_of(one["system"]).swiss) for name, one in named]


def _as_model(name: str, event: Event) -> Message:
    systems = dict.fromkeys(sections.system_today(section).title for section in event.sections)
    return Message("start.new.as", name=event.name or name, systems=list(systems))


@routes.post("/new")
def new_event() -> Reply:
    form = typed(("name", "city", "start", "end", "system", "rounds"))
    wanted = {name: text for name, text in form.items() if text.strip()}
    if "name" not in wanted:
        raise InputError(Message("web.error.no_name"))
    if wanted.get("system") in presets.PRESETS:
        wanted = presets.with_preset(wanted.pop("system"), wanted)
    if "system" not in wanted or not format_of(wanted["system"]).swiss:
        wanted.pop("rounds", None)  # the advisor will ask, or the schedule says
    names = [name.strip() for name in re.split("[,;]", request.form.get("sections", ""))]
    model = request.form.get("like")

    def create(event: Event) -> Change:
        if model:
            own = {
                name: text for name, text in wanted.items() if SETTINGS[name].scope is Scope.EVENT
            }
            return sections.add_like(event, desk().folder.file(model).read(), own)
        edit = Edit(event, EVENT)
        for name in [*filter(None, names)][: limits.SECTIONS] or [sections.FIRST_NAME]:
            edit.include(sections.add(edit.event, name, wanted))
        return edit.done("section", Message("web.created", name=edit.event.name))

    name, change = desk().folder.create(wanted["name"], create, agreed())
    return open_event(name, Outcome.of(change))


@routes.post("/sample")
def sample_event() -> Reply:
    name = sample.create(desk().folder, language())
    return open_event(name, Outcome(Message("start.sample.made")))


@routes.post("/open")
def bring_event() -> Reply:
    """Go on from another laptop's file, or from any program's report file."""
    sent = uploads(request.files.getlist("file"))[0]
    return _adopt(sent) if is_saved_event(sent) else _import(sent)


@routes.get(f"{SECTION}/")
def resume() -> Reply:
    return redirect(_resume(place().name, place().event, place().section.id))


def open_event(name: str, outcome: Outcome) -> Reply:
    event = desk().folder.file(name).read()
    return go(_resume(name, event, event.sections[0].id), outcome)


def _resume(name: str, event: Event, section: int) -> str:
    step = next_step(event.section(section))
    shown_first = {"start": "players", "report": "standings"}
    return section_url(name, section, shown_first.get(step.kind, step.path))


def _adopt(sent: Upload) -> Reply:
    source = EventFile(sent)
    try:  # the other computer's second folder is no place of ours
        source.apply(lambda event: settings.change_shared(event, {"copies": ""}))
    except InputError as error:
        raise InputError(Message("web.error.bad_event", file=sent.name)) from error
    name = desk().folder.adopt(Path(sent.name).stem, source)
    return open_event(name, Outcome(Message("web.opened", file=sent.name)))


def _import(sent: Upload) -> Reply:
    tournament, warnings = imported.read(sent)
    title = tournament.details.name or Path(sent.name).stem
    name, change = desk().folder.create(
        title,
        lambda event: imported.add(event, sections.FIRST_NAME, tournament, {"name": title}),
        agreed(),
    )
    return open_event(name, Outcome.of(replace(change, doubts=(*warnings, *change.doubts))))


def _listed() -> list[Filed]:
    folder, listed = desk().folder, []
    for name in folder.names():
        try:
            listed.append(Filed(name, folder.file(name).read()))
        except InputError as error:
            listed.append(Filed(name, None, error.message))
    return listed
