"""`abbina export`: the report file, tables, Vega's player file, PGN or a copy of the event."""

import argparse
import sys
from pathlib import Path

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.cli.source import require_no_event
from abbina.errors import InputError
from abbina.event import exports
from abbina.formats.files import write_bytes
from abbina.messages import Message

_BY_ENDING = {".csv": "csv", ".xlsx": "xlsx", ".pgn": "pgn", ".abbina": "abbina", ".trf16": "trf16"}
_NOT_WRITTEN = (".pdf", ".html", ".htm", ".xls", ".ods", ".doc", ".docx", ".json", ".xml")


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help=words("command.export.output"))
    add("--format", choices=[*exports.FORMATS, "abbina"], help=words("command.export.format"))
    known = *exports.TABLES, *exports.TEAM_TABLES, *exports.GROUP_TABLES
    add("--table", choices=known, help=words("command.export.table"))
    add("--round", type=int, metavar="R", help=words("command.export.round"))
    add("--provisional", action="store_true", help=words("command.export.provisional"))


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at, output = desk.Opened(arguments), arguments.output
    ending = Path(output or "").suffix.lower()
    if not arguments.format and ending in _NOT_WRITTEN:
        raise InputError(Message("command.export.ending", ending=ending))
    format = arguments.format or _BY_ENDING.get(ending, "csv" if arguments.table else "trf")
    if arguments.round is not None and format in (*exports.WHOLE, "abbina"):
        raise InputError(Message("command.export.whole", format=format))
    if output:
        require_no_event(output)
    elif format in ("xlsx", "abbina"):
        raise InputError(Message("command.export.needs_file"))
    verb = "replaced" if output and Path(output).is_file() else "written"
    done = Message(f"command.export.{verb}", file=output)
    if format == "abbina":
        at.file.copy_to(output)
    else:
        made = exports.export(
            at.section,
            format,
            console.language,
            table=arguments.table,
            round_number=arguments.round,
            provisional=arguments.provisional,
            sheets=at.file.scoresheets() if format == "pgn" else None,
        )
        console.warn(map(hints.hinted, made.warnings))
        if not output:
            sys.stdout.buffer.write(made.data)
            return 0
        write_bytes(output, made.data)
        if made.title:
            done = Message("handin.holds", done=done, title=made.title)
    console.inform(done)
    return 0
