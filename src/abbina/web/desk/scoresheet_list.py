"""The boards whose games are still to be typed, and PGN files that bring some of them."""

from pathlib import Path

from flask import request

from abbina.event.game_files import Arrival, archive, arrivals
from abbina.event.saved.scoresheets import Scoresheets, SheetEdit
from abbina.event.typed_games import typed_games
from abbina.messages import Message
from abbina.pgn import PgnData
from abbina.web.desk.form import number, numbers, required
from abbina.web.desk.page import SECTION, Outcome, Reply, desk, go, place, routes, show
from abbina.web.desk.scoresheets import game_path
from abbina.web.shelf import uploads


@routes.get(f"{SECTION}/scoresheets")
def scoresheets_page() -> Reply:
    section, sheets = place().section, place().file.scoresheets()
    games = typed_games(section, sheets)
    gaps = archive(section, sheets).warnings if games else ()
    return show("scoresheets.html", games=games, only=number("round"), path=game_path, gaps=gaps)


@routes.post(f"{SECTION}/scoresheets")
def upload_scoresheets() -> Reply:
    ticket = desk().uploads.put(uploads(request.files.getlist("file")))
    return go(place().url(f"scoresheets/{ticket}"))


@routes.get(f"{SECTION}/scoresheets/<ticket>")
def arrivals_page(ticket: str) -> Reply:
    sheets = place().file.scoresheets()
    version = sheets.last.id if sheets.last else 0
    return show("arrivals.html", arrivals=_arrivals(ticket, sheets), ticket=ticket, version=version)


@routes.post(f"{SECTION}/scoresheets/<ticket>")
def take_arrivals(ticket: str) -> Reply:
    """The ticked games. If one of their boards has been typed in since the page was made, none."""
    at, ticked, seen = place(), set(numbers("take")), required("version")
    sheets = at.file.scoresheets()
    edits = {
        key: SheetEdit(key, sheets[key].at(seen).version, one.sheet)
        for one in _arrivals(ticket, sheets)
        if one.board and one.number in ticked
        for key in [one.board.key]
    }
    at.file.save_sheets(list(edits.values()))
    return go(at.url("scoresheets"), Outcome(Message("sheets.arrival.taken", count=len(edits))))


def _arrivals(ticket: str, sheets: Scoresheets) -> list[Arrival]:
    files = [PgnData(file.name, Path(file).read_bytes()) for file in desk().uploads.get(ticket)]
    return list(arrivals(place().section, sheets, files))
