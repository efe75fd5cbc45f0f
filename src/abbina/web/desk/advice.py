"""Help me choose: the advisor, for a section's players or before there is any event."""

import threading
from collections import Counter
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from flask import Response, g, request

from abbina import limits
from abbina.errors import InputError
from abbina.event import Change, Event, sections
from abbina.event.change import Edit
from abbina.event.registry import SETTINGS
from abbina.event.saved import EVENT
from abbina.formats.lists import read_entry_list
from abbina.messages import Message
from abbina.web.advising import AdvisorRun
from abbina.web.desk import settings_form
from abbina.web.desk.events import open_event
from abbina.web.desk.form import number, required, typed
from abbina.web.desk.page import (
    SECTION,
    Outcome,
    Reply,
    attachment,
    desk,
    from_script,
    go,
    language,
    place,
    routes,
    section_url,
    show,
)
from abbina.web.folder import NoSuchPage
from abbina.web.shelf import Upload, uploads

if TYPE_CHECKING:
    from abbina.advice import Advice, Field

EFFORTS = {"quick": 0.3, "thorough": 1.0}
_ANSWERS = "list part expected ratings days hours clock rounds goal rated effort"
_plotting = threading.Lock()  # matplotlib's fonts aren't safe in two threads


@routes.get("/advice")
@routes.get(f"{SECTION}/advice")
def advice_page() -> Reply:
    from abbina.advice import GOALS, RATINGS

    answers, file = request.args.to_dict(), _entry_list()
    found = read_entry_list(file) if file else None
    if "place" in g:
        section = place().section
        clock = settings_form.shown(section, SETTINGS["time-control-code"])
        answers = {"rounds": str(section.settings.get("rounds", "")), "clock": clock} | answers
    return show(
        "advice.html",
        home=_home(),
        answers=answers,
        file=file,
        found=found,
        sizes=Counter(entrant.section for entrant in found.entrants) if found else {},
        goals=GOALS,
        ratings=RATINGS,
        efforts=EFFORTS,
    )


@routes.post("/advice/list")
def upload_field() -> Reply:
    sent = uploads(request.files.getlist("file"))
    read_entry_list(sent[0])  # a file that can't be read is refused where another can be chosen
    return go(f"/advice?list={desk().uploads.put(sent)}")


@routes.post("/advice")
@routes.post(f"{SECTION}/advice")
def start_study() -> Reply:
    from abbina.advice.request import Request
    from abbina.advice.timetable import Clock, Timetable

    answers, file, timetable = typed(_ANSWERS.split()), _entry_list(), None
    hours, clock, days = answers.get("hours", ""), answers.get("clock", ""), number("days")
    if hours.strip() or days is not None:
        timetable = Timetable.read(hours, clock, days)
    elif clock.strip() and "place" not in g:
        Clock.read(clock)  # it will be the new event's
    goal, rated = request.form["goal"], answers.get("rated", "no") != "no"
    asked = Request.of(_field(file), number("rounds"), goal, rated, timetable)
    effort = EFFORTS.get(answers.get("effort", ""), EFFORTS["quick"])
    ticket = desk().studies.put(AdvisorRun(asked, effort, answers, file))
    return go(f"{_home()}/{ticket}{'?live' * from_script()}")


@routes.get("/advice/<ticket>")
@routes.get(f"{SECTION}/advice/<ticket>")
def study_page(ticket: str) -> Reply:
    """The rules of thumb at once, and the simulation's word when it has one."""
    from abbina.advice import METRICS, advice_tables, passages
    from abbina.advice.opening import opening

    study = desk().studies.get(ticket)
    advice, failure = study.advice, study.failure
    page = show(
        "study.html",
        address=f"{_home()}/{ticket}",
        again=f"{_home()}?{urlencode(study.answers)}",
        study=study,
        failure=failure,
        opening=opening(study.request, advice),
        plans=study.request.plans(),
        others=[one.plan for one in advice.systems[1:] if one.suitable] if advice else [],
        passages=passages(advice) if advice else [],
        tables=advice_tables(advice) if advice else [],
        metrics=METRICS,
    )
    # Our script follows the study without reloading, so that a name being typed isn't lost.
    return page, {} if advice or failure or "live" in request.args else {"Refresh": "1"}


@routes.post("/advice/<ticket>/event")
def advised_event(ticket: str) -> Reply:
    """A new event under the plan on the button. An entry list goes on to its preview."""
    from abbina.advice.timetable import Clock

    study, title = desk().studies.get(ticket), request.form.get("name", "").strip()
    asked, part = study.request, study.answers.get("part", "")
    if not title:
        raise InputError(Message("web.error.no_name"))
    if (plan := dict(enumerate(asked.plans())).get(required("plan"))) is None:
        raise NoSuchPage
    shared = {"name": title}
    if control := study.answers.get("clock", "").strip():
        clock = Clock.read(control)
        shared |= {"time-control-code": clock.code, "speed": clock.speed.value}
    wanted = shared | {name: text for name, text in asked.settings(plan).items() if text}
    listed = read_entry_list(study.entries).sections if study.entries and part else ()

    def create(event: Event) -> Change:
        edit = Edit(event, EVENT)
        edit.include(sections.add(event, part or sections.FIRST_NAME, wanted))
        for other in [name for name in listed if name != part][: limits.SECTIONS - 1]:
            edit.include(sections.add(edit.event, other, shared))  # the advice wasn't for these
        return edit.done("section", Message("web.created", name=edit.event.name))

    name, change = desk().folder.create(title, create)
    if study.entries is None:
        return open_event(name, Outcome.of(change))
    preview = f"import/{desk().uploads.put([study.entries])}{'' if part else '?into=section'}"
    first = desk().folder.file(name).read().sections[0]
    return go(section_url(name, first.id, preview), Outcome.of(change))


@routes.get("/advice/<ticket>/<metric>.svg")
@routes.get(f"{SECTION}/advice/<ticket>/<metric>.svg")
def study_plot(ticket: str, metric: str) -> Reply:
    from abbina.advice import METRICS
    from abbina.advice.plots import plot

    if metric not in METRICS:
        raise NoSuchPage
    with _plotting:
        return Response(plot(_advice(ticket), metric, language()), mimetype="image/svg+xml")


@routes.get("/advice/<ticket>/report")
@routes.get(f"{SECTION}/advice/<ticket>/report")
def study_report(ticket: str) -> Reply:
    from abbina.advice.report import report

    name = place().section.tournament.details.name if "place" in g else ""
    with _plotting:
        page = report(_advice(ticket), language(), name)
    return attachment(page.encode(), "advice.html")


def _home() -> str:
    return place().url("advice") if "place" in g else "/advice"


def _entry_list() -> Upload | None:
    ticket = request.values.get("list")
    return desk().uploads.get(ticket)[0] if ticket else None


def _field(file: Upload | None) -> "Field":
    """The players expected, or else those of the list, or else the section's."""
    from abbina.advice import Field

    ratings, part = request.form.get("ratings") or None, request.form.get("part")
    if file:
        entrants = read_entry_list(file).entrants
        return Field.of([e.player for e in entrants if not part or e.section == part], ratings)
    if "place" in g and number("expected") is None:
        return Field.of([p for p in place().section.players if not p.withdrawn], ratings)
    return Field(required("expected"), ratings)


def _advice(ticket: str) -> "Advice":
    if (advice := desk().studies.get(ticket).advice) is None:
        raise NoSuchPage
    return advice
