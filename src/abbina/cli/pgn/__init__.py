"""`abbina pgn check`, `fix`, `mend` and `export`."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.pgn import report
from abbina.cli.source import add_section, add_source, open_as_rated, require_no_event
from abbina.errors import InputError
from abbina.formats.databases import is_saved_event
from abbina.formats.files import write_bytes
from abbina.messages import Message
from abbina.pgn import Context, Kind, check_pgn, repair_pgn
from abbina.pgn.corrections import amended, listed, read_corrections, remembered
from abbina.pgn.export import export_headers
from abbina.pgn.fix import refuse_overwriting
from abbina.pgn.workers import Progress
from abbina.workers import cores


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="check|fix|mend|export")
    check, fix, mend, export = (
        actions.add_parser(name, help=summary, description=summary)
        for name in ("check", "fix", "mend", "export")
        for summary in [words(f"pgn.action.{name}")]
    )
    _add_context(check)
    console.add_format(check, ("text", "json"))
    check.set_defaults(action=_check)

    _add_context(fix)
    _add_output(fix)
    fix.add_argument("--guess", action="store_true", help=words("pgn.help.guess"))
    fix.add_argument("--diff", action="store_true", help=words("pgn.help.diff"))
    fix.add_argument(
        "--set", action="append", default=[], metavar="TAG=VALUE", help=words("pgn.help.set")
    )
    fix.set_defaults(action=_fix)

    mend.add_argument("file", metavar="FILE", help=words("mend.help.file"))
    mend.add_argument("--opponent", metavar="FILE", help=words("mend.help.opponent"))
    mend.add_argument("--encoding", metavar="NAME", help=words("pgn.help.encoding"))
    console.add_format(mend, ("text", "json"))
    mend.add_argument(
        "--accept", action="append", default=[], metavar="GAME[:N]", help=words("mend.help.accept")
    )
    mend.add_argument("-o", "--output", metavar="OUT", help=words("pgn.help.output"))
    mend.set_defaults(action=_mend)

    add_source(export)
    export.add_argument("--round", type=int, metavar="R", help=words("pgn.help.round"))
    _add_output(export)
    export.set_defaults(action=_export)


def run(arguments: argparse.Namespace) -> int:
    return int(arguments.action(arguments))


def _add_context(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=words("pgn.help.files"))
    parser.add_argument(
        "--kind", choices=[kind.value for kind in Kind], help=words("pgn.help.kind")
    )
    parser.add_argument("--event", metavar="TRF", help=words("pgn.help.event"))
    add_section(parser)
    parser.add_argument(
        "--players", action="append", default=[], metavar="LIST", help=words("pgn.help.players")
    )
    parser.add_argument("--places", metavar="TOML", help=words("pgn.help.places"))
    parser.add_argument("--remembered", action="store_true", help=words("archive.help.remembered"))
    parser.add_argument("--corrections", metavar="TOML", help=words("archive.help.corrections"))
    parser.add_argument("--encoding", metavar="NAME", help=words("pgn.help.encoding"))
    parser.add_argument("--all", action="store_true", help=words("pgn.help.all"))
    parser.add_argument(
        "--workers", type=int, default=cores(), metavar="N", help=words("pgn.help.workers")
    )


def _add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", required=True, metavar="OUT", help=words("pgn.help.output")
    )


def _context(arguments: argparse.Namespace) -> Context:
    given = read_corrections(arguments.corrections) if arguments.corrections else {}
    return Context(
        kind=arguments.kind,
        tournament=open_as_rated(arguments.event, arguments.section) if arguments.event else None,
        players=arguments.players,
        places=arguments.places,
        encoding=arguments.encoding,
        corrections=amended(remembered() if arguments.remembered else {}, listed(given)),
    )


@contextmanager
def _progress() -> Iterator[Progress | None]:
    """A bar, on a terminal, once the work has lasted a moment."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    with tqdm(unit=words("pgn.unit"), leave=False, delay=0.5) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance


def _check(arguments: argparse.Namespace) -> int:
    context = _context(arguments)
    with _progress() as progress:
        checked = check_pgn(arguments.files, context, workers=arguments.workers, progress=progress)
    if arguments.format == "json":
        report.print_json(checked)
    else:
        report.print_checked(checked, arguments.all)
    return 0 if checked.clean else 1


def _fix(arguments: argparse.Namespace) -> int:
    files, output = arguments.files, Path(arguments.output)
    note = output.parent / f"{output.stem}-leggimi.txt"
    for path in (output, note):
        refuse_overwriting(
            path, [*files, arguments.event, arguments.corrections, *arguments.players]
        )
    require_no_event(arguments.output)
    tags = dict(map(_setting, arguments.set))
    context = _context(arguments)
    with _progress() as progress:
        repaired = repair_pgn(
            files,
            output,
            context,
            accept=arguments.guess,
            tags=tags,
            diff=report.print_diff if arguments.diff else None,
            workers=arguments.workers,
            progress=progress,
        )
    report.print_repairs(repaired, arguments.all)
    console.say(
        Message("pgn.written", games=Message("pgn.games", count=repaired.games), file=str(output))
    )
    if repaired.rescheduled:
        write_bytes(note, repaired.archivist_note().encode())
        console.say(Message("pgn.note_written", file=str(note)))
    report.print_remaining(repaired, arguments.all)
    return 0


def _mend(arguments: argparse.Namespace) -> int:
    from abbina.cli.pgn import mend  # `export` does without python-chess

    return mend.run(arguments)


def _export(arguments: argparse.Namespace) -> int:
    refuse_overwriting(arguments.output, [arguments.file])
    require_no_event(arguments.output)
    if is_saved_event(arguments.file):
        from abbina.event import EventFile
        from abbina.event.game_files import archive

        file = EventFile(arguments.file)
        section = file.read().section(arguments.section)
        headers = archive(section, file.scoresheets(), arguments.round)
    else:
        headers = export_headers(open_as_rated(arguments.file), arguments.round)
    write_bytes(arguments.output, headers.text.encode())
    games = Message("pgn.games", count=headers.games)
    console.inform(Message("pgn.written", games=games, file=arguments.output))
    console.warn(headers.warnings)
    return 0


def _setting(text: str) -> tuple[str, str]:
    tag, equals, value = text.partition("=")
    if not equals:
        raise InputError(Message("pgn.bad_setting", setting=text))
    return tag.strip(), value
