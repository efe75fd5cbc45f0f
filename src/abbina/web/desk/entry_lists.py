"""Importing an entry list: the upload, and the preview with its questions and choices."""

from dataclasses import replace
from urllib.parse import urlencode

from flask import request
from werkzeug.datastructures import MultiDict

from abbina.errors import InputError
from abbina.event import Change, Event, entries
from abbina.event.entry_matches import Matches, correction_key
from abbina.event.entry_sections import existing_homes
from abbina.event.rating_sources import noted
from abbina.formats.lists import FIELDS, EntryList
from abbina.reports.lists import preview_table
from abbina.web.desk.page import SECTION, Reply, desk, go, place, routes, save_event, saved, show
from abbina.web.shelf import uploads

Options = MultiDict[str, str]

_GUESS = "auto"  # the choice that leaves a column to the reader
_OPTIONS = ("column", "sheet", "into", "home:", "fix", "yes")


@routes.get(f"{SECTION}/import")
def import_page() -> Reply:
    return show("import.html")


@routes.post(f"{SECTION}/import")
def upload_entries() -> Reply:
    ticket = desk().uploads.put(uploads(request.files.getlist("file")))
    _read(ticket, MultiDict())  # a file that can't be read is refused where another can be chosen
    return go(place().url(f"import/{ticket}"))


@routes.get(f"{SECTION}/import/<ticket>")
def preview_entries(ticket: str) -> Reply:
    """The preview. After a choice that can't work, it stays, so that another can be made."""
    event, options = place().event, request.args
    found = change = problem = None
    try:
        found = read = _read(ticket, options)
        change = place().file.preview(lambda event: _merge(event, read, options))
    except InputError as error:
        problem = error.message
    found = found or _read(ticket, MultiDict())
    matches = Matches(event, found, _accepted(found, options))
    known = [one and one.player for one in matches.known]
    table = preview_table(matches.as_imported(), known, matches.left_out)
    return show(
        "preview.html",
        name=desk().uploads.get(ticket)[0].name,
        found=matches.unsettled(),
        questions=matches.questions,
        homes=existing_homes(event, found, matches.known),
        preview=replace(table, notes=()),
        reading=table.notes,
        change=change,
        problem=problem,
        fields=FIELDS,
        sheets=[(name, name) for name in found.sheets if name],
        guess=_GUESS,
        correction_key=correction_key,
    )


@routes.post(f"{SECTION}/import/<ticket>")
def import_entries(ticket: str) -> Reply:
    """The preview's form comes with every changed choice, and imports only by its button."""
    options = _posted_options()
    if "look" in request.form and "import" not in request.form:
        query = urlencode(list(options.items(multi=True)))
        answered = set(options.getlist("yes")) ^ set(request.args.getlist("yes"))
        anchor = f"#{min(answered)}" if answered else ""
        return go(place().url(f"import/{ticket}?look=yes&{query}{anchor}"))
    found = _read(ticket, options)
    change = save_event(lambda event: noted(event, _merge(event, found, options), desk().ratings))
    return saved(change, "players")


def _posted_options() -> Options:
    """The form's choices. A form without any goes by its address."""
    sent = request.form if "look" in request.form else request.values
    # The choices for one sheet's columns mean nothing for another's.
    other_sheet = sent.get("sheet", "") != request.args.get("sheet", "")
    kept = [
        (name, value)
        for name in sent
        for value in sent.getlist(name)
        if name.startswith(_OPTIONS) and value != _GUESS
        if not (other_sheet and name.startswith("column"))
    ]
    return MultiDict(kept)


def _read(ticket: str, options: Options) -> EntryList:
    """The list, read as the options say: `column3=rating`, `sheet=...`."""
    at = place()
    columns: dict[str | int, str] = {
        int(position): field
        for key, field in options.items()
        if (position := key.removeprefix("column")).isdecimal() and len(position) < 5
    }
    file, sheet = desk().uploads.get(ticket)[0], options.get("sheet") or None
    return entries.read(at.event, file, desk().ratings, at.section, columns=columns, sheet=sheet)


def _accepted(found: EntryList, options: Options) -> set[str]:
    """The keys of what is ticked. A correction may also be given as "row.place", both from 0."""
    ticked = {*options.getlist("fix"), *options.getlist("yes")}
    return ticked | {
        correction_key(entrant, doubt)
        for row, entrant in enumerate(found.entrants)
        for at, doubt in enumerate(entrant.doubts)
        if f"{row}.{at}" in ticked
    }


def _merge(event: Event, found: EntryList, options: Options) -> Change:
    here, accepted = event.section(place().section.id), _accepted(found, options)
    if options.get("into") == "section":
        return entries.merge(event, found, here, by_section=False, accepted=accepted)
    chosen = {name: options.get(f"home:{name}", type=int) for name in found.sections}
    homes = {name: event.section(id) for name, id in chosen.items() if id is not None}
    return entries.merge(event, found, accepted=accepted, homes=homes, here=here)
