"""Entry lists with their preview, and the rating lists: loading, looking up and refreshing."""

import os
import re
from dataclasses import replace

from flask import jsonify, request

from abbina.event import Change, Event, entries
from abbina.formats.lists import FIELDS, EntryList, Listed
from abbina.messages import Message
from abbina.model.dates import day_first
from abbina.reports.lists import list_name, loaded_table, preview_table, search_table
from abbina.web.desk.page import (
    SECTION,
    Outcome,
    Reply,
    act,
    desk,
    go,
    place,
    routes,
    save_event,
    saved,
    show,
)
from abbina.web.shelf import uploads

_SUGGESTIONS = 8
_HITS = 50


@routes.get(f"{SECTION}/import")
def import_page() -> Reply:
    return show("import.html")


@routes.post(f"{SECTION}/import")
def upload_entries() -> Reply:
    ticket = desk().uploads.put(uploads(request.files.getlist("file")))
    _read(ticket)  # a file that can't be read is refused where another can be chosen
    return go(place().url(f"import/{ticket}"))


@routes.get(f"{SECTION}/import/<ticket>")
def preview_entries(ticket: str) -> Reply:
    event, found = place().event, _read(ticket)
    known = [one and one.player for one in entries.already_entered(event, found.entrants)]
    return show(
        "preview.html",
        name=desk().uploads.get(ticket)[0].name,
        found=found,
        preview=replace(preview_table(found, known), notes=()),
        change=place().file.preview(lambda event: _merge(event, found)),
        fields=FIELDS,
    )


@routes.post(f"{SECTION}/import/<ticket>")
def import_entries(ticket: str) -> Reply:
    found, ticked = _read(ticket), set(request.form.getlist("fix"))
    entrants = []
    for row, entrant in enumerate(found.entrants):
        fixes = [doubt for at, doubt in enumerate(entrant.doubts) if f"{row}.{at}" in ticked]
        entrants.append(entrant.fixed(*fixes) if fixes else entrant)
    found = replace(found, entrants=tuple(entrants))
    return saved(save_event(lambda event: _merge(event, found)), "players")


def _read(ticket: str) -> EntryList:
    """As the address's query says: `column3=rating`, `sheet=...`."""
    at, asked = place(), request.args
    columns: dict[str | int, str] = {
        int(position): field
        for key, field in asked.items()
        if (position := key.removeprefix("column")).isdecimal() and len(position) < 5
    }
    file, sheet = desk().uploads.get(ticket)[0], asked.get("sheet") or None
    return entries.read(at.event, file, desk().ratings, at.section, columns=columns, sheet=sheet)


def _merge(event: Event, found: EntryList) -> Change:
    if request.args.get("into") == "section":
        return entries.merge(event, found, event.section(place().section.id), by_section=False)
    return entries.merge(event, found)


@routes.get(f"{SECTION}/ratings")
def ratings_page() -> Reply:
    index, text = desk().ratings, request.args.get("q", "")
    hits = search_table(index.search(text, _HITS))
    return show("ratings.html", loaded=loaded_table(index.lists()), text=text, hits=hits)


@routes.post(f"{SECTION}/ratings")
def load_ratings() -> Reply:
    said: list[Message] = []
    files = uploads(request.files.getlist("file"))
    for file, seconds in zip(files, request.form.getlist("modified"), strict=False):
        if re.fullmatch("[0-9]{9,10}", seconds):  # a list may have no date but its file's
            os.utime(file, (int(seconds), int(seconds)))
    for file in files:
        loaded = desk().ratings.load(file)
        name, day = list_name(loaded), day_first(loaded.date.isoformat())
        said += Message("lists.loaded", list=name, date=day, count=loaded.players), *loaded.warnings
    return go(place().url("ratings"), Outcome(said[0], said[1:]))


@routes.get(f"{SECTION}/refresh")
def preview_refresh() -> Reply:
    id = place().section.id
    change = place().file.preview(lambda event: entries.refresh(event.section(id), desk().ratings))
    return show("refresh.html", change=change)


@routes.post(f"{SECTION}/refresh")
def refresh_ratings() -> Reply:
    return act(lambda section: entries.refresh(section, desk().ratings), "players")


@routes.get(f"{SECTION}/lookup")
def look_up() -> Reply:
    people = desk().ratings.search(request.args.get("q", ""), _SUGGESTIONS)
    return jsonify(people=[_suggestion(person) for person in people])


def _suggestion(person: Listed) -> dict[str, object]:
    fields = entries.looked_up(place().section, person)
    fields["birth"] = day_first(fields.get("birth", ""))
    rating = fields.get("rating") or fields.get("national_rating")
    ids = person.fide_id or person.national_id
    about = person.title, rating, person.birth[:4], person.region, person.federation, ids
    return {"name": person.name, "about": " · ".join(filter(None, about)), "fields": fields}
