"""The form that begins an event, from its kind or from an earlier one."""

import re

from flask import request

from abbina import limits
from abbina.circuit.ready_made import READY_MADE
from abbina.errors import InputError
from abbina.event import Change, Event, kinds, presets, sections
from abbina.event.change import Edit
from abbina.event.kinds import KINDS, KindOfEvent
from abbina.event.registry import SETTINGS
from abbina.event.saved import EVENT
from abbina.messages import Message
from abbina.model.format import format_of
from abbina.pairing.systems import ALL_SYSTEMS
from abbina.web.desk import circuits, settings_form
from abbina.web.desk.events import filed_events, open_event
from abbina.web.desk.form import typed
from abbina.web.desk.page import Outcome, Reply, agreed, desk, routes, show
from abbina.web.folder import NoSuchPage

_ABOUT = ("name", "city", "start", "end")


def _kind() -> KindOfEvent | None:
    name = request.values.get("kind")
    if name and name not in KINDS:
        raise NoSuchPage
    return KINDS[name] if name else None


@routes.get("/new")
def new_event_page() -> Reply:
    kind = _kind() or kinds.OPEN
    if kind is kinds.CIRCUIT:
        return show("circuit/new.html", kinds=KINDS.values(), kind=kind, ready_made=READY_MADE)
    trial = Event().with_facts(sections.add(Event(), wanted=kind.under({})).facts).section()
    return show(
        "new.html",
        kinds=KINDS.values(),
        kind=kind,
        asked=[settings_form.control(trial, SETTINGS[name]) for name in kind.asked],
        earlier=[(name, _as_model(name, event)) for name, event, _ in filed_events() if event],
        systems=_systems(teams=kind.format.teams),
    )


def _systems(*, teams: bool) -> list[tuple[str, Message, bool]]:
    """Each system or preset on offer: its name and title, and whether it is a Swiss."""
    named = [(one.name, one.title, one.format) for one in ALL_SYSTEMS.values()]
    for name, settings in presets.PRESETS.items():
        named.append((name, presets.title(name), format_of(settings["system"])))
    return [(name, title, format.swiss) for name, title, format in named if format.teams == teams]


def _as_model(name: str, event: Event) -> Message:
    systems = dict.fromkeys(sections.system_today(section).title for section in event.sections)
    return Message("start.new.as", name=event.name or name, systems=list(systems))


@routes.post("/new")
def new_event() -> Reply:
    about = {name: text for name, text in typed(_ABOUT).items() if text.strip()}
    if "name" not in about:
        raise InputError(Message("web.error.no_name"))
    if (kind := _kind()) is kinds.CIRCUIT:
        return circuits.create(about["name"], request.form.get("ready_made", ""))
    names = [name.strip() for name in re.split("[,;]", request.form.get("sections", ""))]
    model = request.form.get("like")

    def create(event: Event) -> Change:
        if model:
            return sections.add_like(event, desk().folder.file(model).read(), about)
        edit = Edit(event, EVENT)
        wanted, notices = (kind or kinds.OPEN).dated(about | _rules(kind))
        edit.notices += notices
        for name in [*filter(None, names)][: limits.SECTIONS] or [sections.FIRST_NAME]:
            edit.include(sections.add(edit.event, name, wanted))
        return edit.done("section", Message("web.created", name=edit.event.name))

    name, change = desk().folder.create(about["name"], create, agreed())
    return open_event(name, Outcome.of(change))


def _rules(kind: KindOfEvent | None) -> dict[str, str]:
    """What was typed, over a preset's settings, over the kind's. A field left blank is unset."""
    form = typed(("system", "rounds", *(kind.asked if kind else ())))
    wanted = {name: settings_form.as_typed(SETTINGS[name], text) for name, text in form.items()}
    if wanted.get("system") in presets.PRESETS:
        preset = wanted.pop("system")
        wanted = presets.with_preset(
            preset, {n: text for n, text in wanted.items() if text.strip()}
        )
    wanted = kind.under(wanted) if kind else wanted
    if not wanted.get("system") or not format_of(wanted["system"]).swiss:
        wanted.pop("rounds", None)  # the advisor will ask, or the schedule says
    return {name: text for name, text in wanted.items() if text.strip()}
