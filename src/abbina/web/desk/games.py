"""PGN files: the FSI's findings, the guesses to accept or decline, and the archive file."""

from io import BytesIO
from pathlib import Path

from flask import request

from abbina.event.report import for_rating
from abbina.pgn import Context, Kind, PgnData, repair_pgn
from abbina.pgn.delivery import offered_guesses
from abbina.web.desk.page import SECTION, Reply, desk, download, go, place, routes, show
from abbina.web.shelf import uploads

_TAGS = ("Event", "Site")  # the ones that an arbiter most often has to supply


@routes.get(f"{SECTION}/games")
def games_page() -> Reply:
    return show("games.html")


@routes.post(f"{SECTION}/games")
def upload_games() -> Reply:
    ticket = desk().uploads.put(uploads(request.files.getlist("file")))
    return go(place().url(f"games/{ticket}{'?compare=yes' if 'compare' in request.form else ''}"))


@routes.get(f"{SECTION}/games/<ticket>")
def findings_page(ticket: str) -> Reply:
    """The query holds the arbiter's choices. Every guess is declined until it is ticked."""
    archive, wanted = BytesIO(), request.args.get("download")
    accepted = set(request.args.getlist("accept"))
    files, context, tags = _asked(ticket)
    repaired = repair_pgn(files, archive, context, accept=accepted, tags=tags)
    if wanted == "note":
        return download(repaired.archivist_note().encode(), ".txt", "nota")
    if wanted:
        return download(archive.getvalue(), ".pgn", "fsi")
    return show(
        "findings.html",
        files=[file.name for file in files],
        repaired=repaired,
        guesses=offered_guesses(repaired, files, context, tags),
        accepted=accepted,
        tags=_TAGS,
        kinds=list(Kind),
    )


def _asked(ticket: str) -> tuple[list[PgnData], Context, dict[str, str]]:
    asked = request.args
    files = [PgnData(file.name, Path(file).read_bytes()) for file in desk().uploads.get(ticket)]
    context = Context(
        kind=next((kind for kind in Kind if kind == asked.get("kind")), None),
        tournament=for_rating(place().section) if "compare" in asked else None,
    )
    tags = {tag: asked[tag] for tag in _TAGS if asked.get(tag, "").strip()}
    return files, context, tags
