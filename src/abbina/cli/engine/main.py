"""Runs one request, and turns what went wrong into the exit code that the caller expects."""

import sys
from collections.abc import Sequence
from typing import NoReturn

from abbina import __version__
from abbina.cli import console
from abbina.cli.engine.request import SYSTEM_FLAGS, EngineCall, parse
from abbina.cli.process import exit_with
from abbina.errors import AbbinaError, FileAccessError, LimitError, NoLegalPairing
from abbina.language import system_language
from abbina.messages import Message

_UNEXPECTED, _BAD_REQUEST = 2, 3
_EXIT_CODES = {NoLegalPairing: 1, LimitError: 4, MemoryError: 4, FileAccessError: 5}


def main(arguments: Sequence[str]) -> int:
    """bbpPairings' exit codes if a system is named; otherwise JaVaFo's, 0 or 1."""
    console.set_up(system_language())
    if "--help" in arguments or "-h" in arguments:
        from textwrap import fill

        systems = fill(" ".join(SYSTEM_FLAGS), 64, break_on_hyphens=False)
        print(console.words("engine.help", systems=systems.replace("\n", "\n  ")))
        return 0
    try:
        request = parse(["-r" if word == "--version" else word for word in arguments] or ["-r"])
    except AbbinaError as error:
        console.fail(error.message)
        flagged = any(word.startswith("--") for word in arguments)
        return _BAD_REQUEST if flagged else 1
    try:
        _serve(request)
    except OSError:  # stdout's; a file's comes as a FileAccessError
        raise
    except Exception as error:  # an exit code of 1 would pass for "no legal pairing"
        return _report(error, request)
    return 0


def run() -> NoReturn:
    exit_with(lambda: main(sys.argv[1:]), output_failed=_EXIT_CODES[FileAccessError])


def _serve(request: EngineCall) -> None:
    if "-r" in request.flags:
        print(f"abbina-engine {__version__}")
    if "-g" in request.flags:
        from abbina.cli.engine.generating import generate

        generate(request)
    elif request.source:
        from abbina.cli.engine.rounds import check_rounds, pair_round

        (pair_round if "-p" in request.flags else check_rounds)(request, request.source)


def _report(error: Exception, request: EngineCall) -> int:
    if isinstance(error, AbbinaError):
        message, usual = error.message, _BAD_REQUEST
    else:
        message, usual = Message("engine.failure", error=repr(error)), _UNEXPECTED
    console.fail(message)
    if isinstance(error, NoLegalPairing):  # lichess looks for bbpPairings' words
        print("No valid pairing exists.", file=sys.stderr)
    if request.javafo:
        print(f"Error in processing ({request.source or request.flags.get('-o')})")
        return 1
    return next((code for kind, code in _EXIT_CODES.items() if isinstance(error, kind)), usual)


if __name__ == "__main__":
    run()
