"""What leaves the desk: the report file, tables, a copy of the event, and the hall's pages."""

import zipfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import request

from abbina.event import Section, exports, players, report
from abbina.formats.files import file_stem
from abbina.messages import Message
from abbina.web.desk.form import number
from abbina.web.desk.long_rounds import worked_out
from abbina.web.desk.page import (
    SECTION,
    Reply,
    attachment,
    download,
    language,
    place,
    routes,
    show,
    stamp,
)
from abbina.web.folder import ENDING
from abbina.web.public import PublicSite
from abbina.web.public_games import sections_with_games


@routes.get(f"{SECTION}/export")
def export_page() -> Reply:
    section = place().section
    lacking = [player for player in section.players if players.gaps(section, player)]
    typed = has_typed_games(section)
    return show(
        "export.html",
        gaps=report.gaps(section),
        lacking=lacking,
        adjourned=report.holding_up(section),
        tables=exports.tables_of(section),
        pgn_gaps=pgn_gaps(section, typed),
        typed=typed,
    )


def has_typed_games(section: Section) -> bool:
    return section.id in sections_with_games(place().file.scoresheets)


def pgn_gaps(section: Section, typed: bool) -> Sequence[Message]:
    """What the PGN lacks. Without typed games, one round's headers tell it."""
    last, sheets = section.published, place().file.scoresheets
    if typed:
        return exports.export(section, "pgn", sheets=sheets()).warnings if last else ()
    return exports.export(section, "pgn", round_number=last).warnings if last else ()


@routes.get(f"{SECTION}/export/<format>")
def export(format: str) -> Reply:
    made = exports.export(
        place().section,
        format,
        language(),
        table=request.args.get("table"),
        round_number=number("round"),
        provisional="provisional" in request.args,
        sheets=place().file.scoresheets() if format == "pgn" else None,
    )
    return download(made.data, exports.FORMATS[format], *made.tags)


@routes.get(f"{SECTION}/export/copy")
def export_copy() -> Reply:
    with TemporaryDirectory(prefix="abbina-") as folder:
        place().file.copy_to(copy := Path(folder, "copy"))
        return attachment(copy.read_bytes(), file_stem(place().name) + ENDING)


@routes.get(f"{SECTION}/export/site")
def export_site() -> Reply:
    at, explained, first = place(), "explained" in request.args, language()

    def zipped() -> bytes:
        site = PublicSite(at.event, live=False, explained=explained, sheets=at.file.scoresheets)
        archive = BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
            for name, data in site.files(first):
                files.writestr(name, data)
        return archive.getvalue()

    given = stamp(at.event), explained, first
    data = worked_out("site", given, zipped, at.url("export"), to_download=True)
    return attachment(data, f"{file_stem(at.name)}-site.zip")
