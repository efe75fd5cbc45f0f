"""Fuzzes the PGN check and repair.

Any input must be refused with an `InputError`, or be repaired into a file that has the same games
and moves and that a second repair leaves alone. The input also picks the options: the kind, the
guesses, a tournament.
"""

import io
import random
from collections import Counter

import chess.pgn

from abbina.errors import InputError
from abbina.formats.trf import read_trf
from abbina.pgn import Context, Kind, PgnData, check_pgn, repair_pgn
from abbina.pgn.reader import PgnFiles
from abbina.pgn.values import RESULTS
from abbina.pgn.workers import replayed
from fuzz.driver import SAMPLES

TOURNAMENT = read_trf(SAMPLES / "open.trf").tournament


def samples():
    return [(SAMPLES / "partite.pgn").read_bytes()]


def games_in(data, respell=True):
    return list(replayed(PgnFiles([PgnData("fuzz.pgn", data)], None), respell=respell))


def content(game):
    """What a repair must keep."""
    return tuple(game.score.moves) if game.readable else game.text


def repaired(data, context, accept):
    output = io.BytesIO()
    report = repair_pgn([PgnData("fuzz.pgn", data)], output, context, accept=accept)
    for finding in report.remaining:
        finding.message.text("en")
    return report, output.getvalue()


def assert_nothing_lost(data, report, output):
    """A double forfeit may go, and a forfeit may come or lose its placeholder moves."""
    guessed = [f for g in report.guesses if g.accepted for f in g.findings]
    made = [*report.repairs, *guessed, *report.consequences]
    dropped, emptied, added = (
        [finding.game for finding in made if finding.rule == rule]
        for rule in ("result.double-forfeit", "moves.forfeit", "board.forfeit")
    )
    kept = [game for game in games_in(data) if game.number not in dropped]
    expected = [() if game.number in emptied else content(game) for game in kept]
    written = games_in(output) if output else []
    assert Counter(map(content, written)) == Counter(expected + [()] * len(added))
    for game in written:
        usual = game.readable and not game["Variant"] and game.score.closing in RESULTS
        if usual and game.score.moves:  # a second opinion on what was written
            theirs = chess.pgn.read_game(io.StringIO(game.text))
            assert [node.san() for node in theirs.mainline()] == game.score.moves


def assert_both_replays_agree(data):
    """The check takes a shortcut through ordinary moves, and the repair doesn't."""
    for games in zip(games_in(data, respell=False), games_in(data), strict=True):
        quick, slow = (game.score for game in games)
        assert len(quick.moves) == len(slow.moves)
        assert (quick.illegal, quick.mate) == (slow.illegal, slow.mate)


def read(data):
    rng = random.Random(data)
    tournament = TOURNAMENT if b"Primavera" in data else None
    context = Context(kind=rng.choice([None, None, *Kind]), tournament=tournament)
    try:
        checked = check_pgn([PgnData("fuzz.pgn", data)], context)
    except InputError:
        return
    for finding in checked.findings:
        finding.message.text("it")
    assert_both_replays_agree(data)
    accept = rng.random() < 0.5
    report, once = repaired(data, context, accept)
    assert_nothing_lost(data, report, once)
    assert not once or repaired(once, context, accept)[1] == once
