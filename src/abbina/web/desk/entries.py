"""The rating lists: loading, looking up and refreshing."""

import os
import re

from flask import jsonify, request

from abbina.event import entries
from abbina.formats.lists import Listed
from abbina.messages import Message
from abbina.model.dates import day_first
from abbina.reports.lists import list_name, loaded_table, search_table
from abbina.web.desk.page import (
    SECTION,
    Outcome,
    Reply,
    act,
    desk,
    go,
    place,
    routes,
    show,
)
from abbina.web.shelf import uploads

_SUGGESTIONS = 8
_HITS = 50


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
