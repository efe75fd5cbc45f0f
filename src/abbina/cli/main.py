"""`abbina`: finds the command, runs it, and turns errors into exit codes."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from abbina import __version__
from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.parser import Parser, translated_usage
from abbina.cli.process import exit_with
from abbina.errors import AbbinaError, NoLegalPairing
from abbina.language import LANGUAGES, system_language

# Each command's module under `abbina.cli`. Only the one that is asked for gets imported.
COMMANDS = {
    "serve": "serve",
    "advise": "advise",
    "simulate": "simulate",
    "learn": "learn",
    "new": "event.new",
    "set": "event.settings",
    "players": "event.players",
    "teams": "event.teams",
    "bands": "event.bands",
    "ratings": "ratings",
    "bye": "event.bye",
    "forbid": "event.forbid",
    "pair": "pair",
    "adjust": "event.adjust",
    "result": "event.result",
    "calendar": "event.calendar",
    "undo": "event.undo",
    "redo": "event.undo",
    "history": "event.history",
    "export": "event.export",
    "packet": "event.packet",
    "periods": "event.periods",
    "show": "show",
    "explain": "explain",
    "compare": "compare",
    "check": "check",
    "standings": "standings",
    "crosstable": "crosstable",
    "youth": "youth",
    "prizes": "prizes",
    "circuit": "circuit",
    "norms": "norms",
    "pgn": "pgn",
    "site": "site",
    "generate": "generate",
}


def build_parser(command: str | None) -> Parser:
    """The parser, with the options of one command filled in, or with all commands listed."""
    parser = Parser(
        prog="abbina",
        description=words("cli.description"),
        epilog=words("cli.epilog"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--version", action="version", version=f"abbina {__version__}", help=words("cli.version")
    )
    commands = parser.add_subparsers(dest="command", metavar=words("cli.command_name"))
    for name in [command] if command else COMMANDS:
        summary = words(f"cli.command.{name}")
        options = commands.add_parser(name, help=summary, description=summary)
        if command:
            module = import_module(f"abbina.cli.{COMMANDS[name]}")
            module.configure(options)
            options.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str]) -> int:
    """0 for success, 1 for "no legal pairing" or "differences found", 2 for bad input."""
    language, arguments = _take_language(arguments)
    console.set_up(language)
    try:
        with translated_usage(language):
            parser = build_parser(arguments[0] if arguments and arguments[0] in COMMANDS else None)
            options = parser.parse_args(arguments)
            if options.command is None:
                parser.print_help()
                return 0
        return int(options.run(options))
    except SystemExit as stop:  # argparse has printed the help, the version or a usage error
        return int(stop.code or 0)
    except AbbinaError as error:
        console.fail(error.message)
        return 1 if isinstance(error, NoLegalPairing) else 2


def run() -> NoReturn:
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        arguments = with_wildcards([without_stray_quote(argument) for argument in arguments])
    exit_with(lambda: main(arguments), output_failed=2)


def without_stray_quote(argument: str) -> str:
    """Windows takes the end of `"My events\\"`, as PowerShell completes it, for a plain quote."""
    folder = argument.removesuffix('"')
    return folder if folder != argument and os.path.isdir(folder) else argument  # noqa: PTH112


def with_wildcards(arguments: Sequence[str]) -> list[str]:
    """Windows leaves `*.trf` for the program to expand. What fits no file stays as it is."""

    def files(pattern: str) -> list[str]:
        from glob import glob

        return sorted(glob(pattern.replace("[", "[[]")))  # noqa: PTH207 (brackets are plain there)

    return [
        name
        for argument in arguments
        for name in (files(argument) if {"*", "?"} & set(argument) else []) or [argument]
    ]


def _take_language(arguments: Sequence[str]) -> tuple[str, list[str]]:
    """`--lang` may stand anywhere, and is needed before the help texts are built."""
    language, rest = None, list[str]()
    for argument in arguments:
        if argument.startswith("--lang=") and argument.removeprefix("--lang=") in LANGUAGES:
            language = argument.removeprefix("--lang=")
        elif rest[-1:] == ["--lang"] and argument in LANGUAGES:
            language = argument
            rest.pop()
        else:
            rest.append(argument)
    return language or system_language(), rest
