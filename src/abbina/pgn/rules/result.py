"""The Result tag, and the result that closes the moves."""

from abbina.messages import Message
from abbina.pgn.evidence import Evidence
from abbina.pgn.findings import Repair
from abbina.pgn.game import BYE, PgnGame
from abbina.pgn.rules.unit import WARNING, Fault, Phase, guess, rule, safe, unless_equal
from abbina.pgn.values import DOUBLE_FORFEIT, DRAW, RESULTS, WINS, marks_forfeit, plain_result

PLACEHOLDER_PLIES = 6  # some programs need a move or two to save a forfeit; more is a real game


@rule("Result", repairs="safe", fsi=False, phase=Phase.EARLY)
def result_tag(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if "Results" not in game.tags:
        return None
    if tag in game.tags:
        return Fault(WARNING)
    return safe(game["Results"] or "*")._replace(action=lambda game: game.tags.pop("Results"))


@rule("Result", repairs="safe, guess")
def result_double_forfeit(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if plain_result(game[tag]) != DOUBLE_FORFEIT:
        return None
    if not game.readable:
        return Fault()
    if (match := facts.match) and match.sure and match.board.result not in (DOUBLE_FORFEIT, "*"):
        return None  # the tournament has a result for it, as `board.result` says
    played = len(game.score.moves) > PLACEHOLDER_PLIES
    players = {"round": game["Round"], "white": game["White"], "black": game["Black"]}
    why = Message("pgn.double_forfeit_played" if played else "pgn.double_forfeit", **players)
    repair = Repair.GUESS if played else Repair.SAFE
    return Fault(why=why, repair=repair, action=lambda game: setattr(game, "dropped", True))


@rule("Result", repairs="safe, guess")
def result_forfeit(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    result, closing = plain_result(game[tag]), game.score.closing
    if result in WINS and (marks_forfeit(game[tag]) or marks_forfeit(closing)):
        agrees = plain_result(closing) in (result, "*")

        def write_plainly(game: PgnGame) -> None:
            game.by_forfeit, game.score.closing = True, result if agrees else closing

        if game[tag] != result:
            return safe(result)._replace(action=write_plainly)
        return Fault(repair=Repair.SAFE, action=write_plainly) if agrees else None
    if not game.has_bye or facts.match:
        return None
    win = "0-1" if game["White"] == BYE else "1-0"
    if result == "*" == plain_result(closing):
        return _closing(guess(win, Message("pgn.bye_or_rest"), WARNING), win)
    return Fault(WARNING, Message("pgn.bye_scores")) if result in {*WINS, DRAW} - {win} else None


@rule("Result", repairs="safe")
def result_value(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    value, closing = game[tag], game.score.closing
    result = plain_result(value)
    if result is None:
        return Fault()
    if marks_forfeit(value):
        return None
    if closing and closing != result and plain_result(closing) == result:
        in_moves = Fault(why=Message("pgn.closing"), repair=Repair.SAFE)
        return _closing(unless_equal(value, result) or in_moves, result)
    return unless_equal(value, result)


@rule("Result", repairs="safe, guess", fsi=False)
def result_mismatch(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    score, result = game.score, game[tag]
    if result not in RESULTS or not game.readable:
        return None
    closing = plain_result(score.closing)
    if not score.closing:
        return _closing(Fault(why=Message("pgn.closing"), repair=Repair.SAFE), result)
    if closing != result:
        why = Message("pgn.moves_say", result=score.closing)
        if closing == "*":
            return _closing(Fault(why=why, repair=Repair.GUESS), result)
        return guess(closing, why) if result == "*" and closing in RESULTS else Fault(why=why)
    if score.mate and score.mate != result:
        why = Message("pgn.mate_says", result=score.mate)
        return _closing(guess(score.mate, why), score.mate) if result == "*" else Fault(why=why)
    return None


@rule("Result", repairs="none")
def result_star(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    """Where the moves or a `bye` suggest a result, the rules above have said so."""
    undecided = game[tag] == game.score.closing == "*" and not game.score.mate
    return Fault(WARNING) if undecided and not game.has_bye else None


def _closing(fault: Fault, result: str) -> Fault:
    """A repair that also puts this result after the moves."""
    return fault._replace(action=lambda game: setattr(game.score, "closing", result))
