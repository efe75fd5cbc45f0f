"""`-p` and `-c`. Other programs parse this output, so it is the same in every language."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from abbina import limits
from abbina.cli import console
from abbina.cli.engine.request import EngineCall, stem
from abbina.cli.source import open_report
from abbina.errors import AbbinaError, InputError, NoLegalPairing
from abbina.formats.files import about_file, read_bytes, write_bytes
from abbina.formats.trf.boards import by_scores, seeds_of
from abbina.messages import Message, located
from abbina.model import Round, Tournament
from abbina.pairing import pair, system_of
from abbina.pairing.acceleration import in_round, virtual_points
from abbina.pairing.checking import Board, Difference, boards, check_round, ready_to_check


def open_event(request: EngineCall, path: str) -> Tournament:
    """The event under the system of the flag, else the one that it names. Dates play no part."""
    tournament = open_report(path)
    with about_file(path):
        system = system_of(tournament, request.system).name
    if tournament.system not in (None, system):
        message = Message("engine.other_system", named=tournament.system, used=system)
        console.warn([located(message, path)])
        tournament = replace(tournament, options=tournament.options if tournament.teams else {})
    elif request.javafo and any(line.startswith("192 ") for line in tournament.other_records):
        console.warn([located(Message("engine.unknown_type"), path)])
    implied = {} if tournament.baku else request.options  # the file's own acceleration stands
    return replace(tournament, system=system, options={**tournament.options, **implied})


def pair_round(request: EngineCall, path: str) -> None:
    output = request.beside(request.flags["-p"], path) if request.flags["-p"] else None
    checklist = request.checklist_path(path)
    try:
        tournament = open_event(request, path)
        with about_file(path):
            if not request.javafo:
                _require_initial_colour(tournament)
            if "-b" in request.flags:
                tournament = _with_baku_this_round(tournament)
            round_, warnings = pair(tournament)
    except AbbinaError as error:
        # A caller that passes over the exit code must not read the last round's pairs.
        dead_end = isinstance(error, NoLegalPairing)
        if output and (dead_end or _holds_pairs(output)):
            _write_lines(output, ["0"] if request.javafo else [])
        if dead_end:
            _write_checklist(request, checklist, [("", tournament, None)])
        raise
    console.warn(located(warning, path) for warning in warnings)
    _write_checklist(request, checklist, [("", tournament, round_)])
    pairs = boards(tournament.as_paired(round_))
    if virtual_points(tournament) if request.javafo else tournament.baku:
        pairs = _in_their_order(request, tournament, pairs)
    lines = [str(len(pairs)), *(f"{white} {black or 0}" for white, black in pairs)]
    if output:
        _write_lines(output, lines)
    else:
        print("\n".join(lines))


def _write_lines(path: str, lines: Iterable[str]) -> None:
    write_bytes(path, "".join(line + os.linesep for line in lines).encode())


def _holds_pairs(path: str) -> bool:
    """Whether the file is an earlier output, and not one that was named by mistake."""
    try:
        old = read_bytes(path, limits.MEGABYTE) if os.path.isfile(path) else b""  # noqa: PTH113
    except AbbinaError:
        return False
    return re.fullmatch(rb"\d+(\r?\n\d+ \d+)+\s*", old) is not None


def check_rounds(request: EngineCall, path: str) -> None:
    checklist, only = request.checklist_path(path), request.number("-c")
    tournament = ready_to_check(open_event(request, path))
    numbers = range(1, tournament.next_round)
    checked = []
    with about_file(path):
        if only is not None and only not in numbers:
            raise InputError(Message("rounds.no_such_round", round=only, count=len(numbers)))
        for number in [only] if only else numbers:
            print(f"{stem(path)}: Round #{number}")
            before = tournament.before(number)
            difference = check_round(before, tournament.round(number))
            if difference:
                print(*_difference_lines(request, before, difference), "", sep="\n")
            checked.append((f"Round #{number}\n", before, difference.expected))
    print()
    _write_checklist(request, checklist, checked)


def _difference_lines(
    request: EngineCall, before: Tournament, difference: Difference
) -> Iterator[str]:
    def shown(board: Board | None) -> str:
        return f"{board[0]:3} - {board[1] or 0:3}" if board else " " * 9

    if difference.expected is None:
        yield f"No valid pairing exists for round {before.next_round}."
        return
    yield "  Checker pairings        Tournament pairings "
    sides = (
        _in_their_order(request, before, side) for side in (difference.missing, difference.extra)
    )
    for expected, recorded in zip_longest(*sides):
        yield f"    {shown(expected)}{'':16}{shown(recorded)}"


def _in_their_order(request: EngineCall, tournament: Tournament, pairs: list[Board]) -> list[Board]:
    """JaVaFo orders the boards with the virtual points, and bbpPairings without them."""
    number = tournament.next_round
    virtual = in_round(virtual_points(tournament), number) if request.javafo else {}
    games = [(white, black) for white, black in pairs if black is not None]
    ordered = by_scores(seeds_of(tournament), tournament.ledger.before(number, virtual), games)
    return [*ordered, *(board for board in pairs if board[1] is None)]


def _require_initial_colour(tournament: Tournament) -> None:
    """bbpPairings never assumes one, and its callers count on the error."""
    stated = tournament.initial_colour or any(round_.games for round_ in tournament.pairings)
    if not stated and system_of(tournament).swiss:
        raise InputError(Message("engine.no_colour"))


def _with_baku_this_round(tournament: Tournament) -> Tournament:
    """JaVaFo's -b: earlier rounds have only the virtual points that the file gives them."""
    number = tournament.next_round
    now = tuple(
        replace(given, first_round=number, last_round=number)
        for given in virtual_points(replace(tournament, baku=True, virtual_points=()))
        if given.first_round <= number <= given.last_round
    )
    return replace(tournament, virtual_points=virtual_points(tournament) + now)


def _write_checklist(
    request: EngineCall, path: str | None, rounds: Iterable[tuple[str, Tournament, Round | None]]
) -> None:
    if path:
        from abbina.cli.engine.checklist import write_checklist

        write_checklist(path, rounds, javafo=request.javafo)
