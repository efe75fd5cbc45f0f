"""What leaves the desk: the report file, tables, a copy of the event, and the hall's pages."""

import zipfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import request

from abbina.event import exports, players, report
from abbina.web.desk.form import number
from abbina.web.desk.page import (
    SECTION,
    Reply,
    attachment,
    download,
    language,
    place,
    routes,
    show,
)
from abbina.web.folder import ENDING, file_stem
from abbina.web.public import PublicSite


@routes.get(f"{SECTION}/export")
def export_page() -> Reply:
    section = place().section
    lacking = [player for player in section.players if players.gaps(section, player)]
    last = section.published
    return show(
        "export.html",
        gaps=report.gaps(section),
        lacking=lacking,
        tables=exports.TABLES,
        pgn_gaps=exports.export(section, "pgn", round_number=last).warnings if last else (),
    )


@routes.get(f"{SECTION}/export/<format>")
def export(format: str) -> Reply:
    table, round_number = request.args.get("table"), number("round")
    data, _ = exports.export(
        place().section,
        format,
        language(),
        table=table,
        round_number=round_number,
        provisional="provisional" in request.args,
    )
    kind = format if format in ("trf16", "vega") else table
    return download(data, exports.FORMATS[format], kind, round_number and f"r{round_number}")


@routes.get(f"{SECTION}/export/copy")
def export_copy() -> Reply:
    with TemporaryDirectory(prefix="abbina-") as folder:
        place().file.copy_to(copy := Path(folder, "copy"))
        return attachment(copy.read_bytes(), file_stem(place().name) + ENDING)


@routes.get(f"{SECTION}/export/site")
def export_site() -> Reply:
    site = PublicSite(place().event, live=False, explained="explained" in request.args)
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for name, data in site.files(language()):
            files.writestr(name, data)
    return attachment(archive.getvalue(), f"{file_stem(place().name)}-site.zip")
