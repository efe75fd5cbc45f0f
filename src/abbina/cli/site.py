"""`abbina site`: the hall's pages as a static web site."""

import argparse
from pathlib import Path

from abbina.cli import console
from abbina.cli.console import words
from abbina.event import Event, EventFile, imported, sections
from abbina.event.saved.scoresheets import Scoresheets
from abbina.formats.databases import is_saved_event
from abbina.formats.files import access_error
from abbina.formats.trf import read_trf
from abbina.messages import Message


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help=words("cli.file"))
    add("-o", "--output", required=True, metavar="FOLDER", help=words("hall.site.help.output"))
    add("--no-explanations", action="store_true", help=words("hall.site.help.no_explanations"))


def run(arguments: argparse.Namespace) -> int:
    from abbina.web.public import PublicSite

    path, explained = arguments.file, not arguments.no_explanations
    sheets = EventFile(path).scoresheets if is_saved_event(path) else Scoresheets
    site = PublicSite(_event(path), live=False, explained=explained, sheets=sheets)
    files = dict(site.files(console.language))
    for name, data in files.items():
        path = Path(arguments.output, name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except OSError as error:
            raise access_error(path, error, writing=True) from error
    first = str(Path(arguments.output, "index.html"))
    console.inform(Message("hall.site.written", count=len(files), file=first))
    return 0


def _event(path: str) -> Event:
    if is_saved_event(path):
        return EventFile(path).read()
    tournament, warnings = read_trf(path)
    console.warn(warnings)
    return Event().with_facts(
        imported.add(Event(), sections.FIRST_NAME, tournament, check=False).facts
    )
