"""The rating lists: loading, downloading, looking up and refreshing."""

import os
import re

from flask import jsonify, request

from abbina.event import entries, refresh
from abbina.formats.lists import Listed, LoadedList
from abbina.messages import Message
from abbina.model.dates import day_first
from abbina.reports.lists import list_name, loaded_table, search_table
from abbina.web.desk.acting import act
from abbina.web.desk.form import numbers
from abbina.web.desk.page import (
    SECTION,
    Outcome,
    Reply,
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
    files = uploads(request.files.getlist("file"))
    for file, seconds in zip(files, request.form.getlist("modified"), strict=False):
        if re.fullmatch("[0-9]{9,10}", seconds):  # a list may have no date but its file's
            os.utime(file, (int(seconds), int(seconds)))
    return _after_loading([desk().ratings.load(file) for file in files])


@routes.post(f"{SECTION}/ratings/download")
def start_download() -> Reply:
    desk().fetching.start(desk().ratings)
    return go(place().url("ratings/download"))


@routes.get(f"{SECTION}/ratings/download")
def download_page() -> Reply:
    """It only watches. Nothing but the button starts a download."""
    fetching = desk().fetching
    if fetching.running:
        return show("fetching.html", failure=None, share=fetching.share), {"Refresh": "1"}
    if fetching.failure:
        return show("fetching.html", failure=fetching.failure)
    return _after_loading([fetching.loaded]) if fetching.loaded else go(place().url("ratings"))


def _after_loading(lists: list[LoadedList]) -> Reply:
    """New lists are checked against the players at once, but change nothing."""
    said: list[Message] = []
    for loaded in lists:
        name, day = list_name(loaded), day_first(loaded.date.isoformat())
        said += Message("lists.loaded", list=name, date=day, count=loaded.players), *loaded.warnings
    if count := len(refresh.news(place().section, desk().ratings)):
        said.append(Message("rating.differ", count=count))
    return go(place().url("ratings"), Outcome(said[0], said[1:]))


@routes.get(f"{SECTION}/refresh")
def preview_refresh() -> Reply:
    section, index = place().section, desk().ratings
    news, other_month = refresh.news(section, index), refresh.other_month(section, index)
    return show("refresh.html", news=news, other_month=other_month)


@routes.post(f"{SECTION}/refresh")
def refresh_ratings() -> Reply:
    """To tick a player whose rating was typed is to ask for the list's."""
    ticked, index = "chosen" in request.form, desk().ratings
    only = numbers("player") if ticked else None
    return act(lambda section: refresh.refresh(section, index, only, overwrite=ticked), "players")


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
