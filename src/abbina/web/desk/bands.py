"""Dividing a youth championship's entries into sections by age band."""

from collections import defaultdict

from flask import request

from abbina.event import bands
from abbina.model import plain_letters
from abbina.web.desk.acting import act
from abbina.web.desk.form import numbers
from abbina.web.desk.page import (
    SECTION,
    Reply,
    go,
    place,
    routes,
    save,
    saved,
    section_url,
    show,
)


@routes.get(f"{SECTION}/bands")
def bands_page() -> Reply:
    section = place().section
    if section.published or "youth" not in section.settings:
        return go(place().url("players"))
    entries = bands.Entries(section)
    made, proposal = entries.as_it_stands(), entries.proposal()
    plan = entries.plan(_together()) if _together() else made or proposal
    girls = [entry for entry in entries.players if entry.group and entry.player.sex == "w"]
    return show(
        "bands.html",
        table=entries.table(plan),
        state="made" if plan == made else "proposed" if plan == proposal else "own",
        least=entries.youth.group_size,
        sizes=entries.sizes,
        doubts=[*entries.doubts(plan)],
        lacking=[e for e in entries.players if not e.group or not e.player.sex],
        at_section={group: n for n, event in enumerate(plan, 1) for group in event},
        girls=sorted(girls, key=lambda entry: plain_letters(entry.player.name)),
    )


def _together() -> list[list[str]]:
    """The form gives each group the number of its section, as `at-U12=3`."""
    sections = defaultdict(list)
    for name, number in request.values.items():
        if name.startswith("at-"):
            sections[number].append(name.removeprefix("at-"))
    return [*sections.values()]


@routes.post(f"{SECTION}/bands")
def divide() -> Reply:
    change = save(lambda section: bands.divide(section, _together() or None))
    return saved(change, section_url(place().name, change.section, "bands"))


@routes.post(f"{SECTION}/bands/open")
def choose_open() -> Reply:
    sections = place().event.sections
    girls = {(one.id, id) for one in sections for id in numbers(f"open-{one.id}")}
    return act(lambda section: bands.choose_open(section, girls), "bands")
