"""The first page: the folder's events, and the ways to begin one."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from flask import jsonify, redirect, request

from abbina.errors import InputError
from abbina.event import Change, Event, EventFile, imported, sections, settings
from abbina.formats.databases import is_saved_event
from abbina.language import LANGUAGES
from abbina.messages import Message
from abbina.web import sample
from abbina.web.application import synchronised
from abbina.web.desk import circuits
from abbina.web.desk.acting import create_at_leisure
from abbina.web.desk.page import (
    SECTION,
    Outcome,
    Reply,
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
        events=filed_events(),
        circuits=list(circuits.listed()),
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

    def add(event: Event) -> Change:
        return imported.add(event, sections.FIRST_NAME, tournament, {"name": title})

    def opened(name: str, change: Change) -> Reply:
        return open_event(name, Outcome.of(replace(change, doubts=(*warnings, *change.doubts))))

    what = Message("slow.what.import", file=sent.name, rounds=len(tournament.rounds))
    return create_at_leisure(title, add, opened, (title, tournament), what)


def filed_events() -> list[Filed]:
    folder, listed = desk().folder, []
    for name in folder.names():
        try:
            listed.append(Filed(name, folder.file(name).read()))
        except InputError as error:
            listed.append(Filed(name, None, error.message))
    return listed
