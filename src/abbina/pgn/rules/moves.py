"""The moves, and what may stand among them."""

from abbina.messages import Message
from abbina.pgn.evidence import Evidence
from abbina.pgn.findings import Repair, Severity
from abbina.pgn.game import PgnGame
from abbina.pgn.rules.result import PLACEHOLDER_PLIES
from abbina.pgn.rules.unit import ERROR, WARNING, Fault, rule
from abbina.pgn.values import BREAKS_OFF, ON_TIME

_FLAGS = {"0-1": "$138", "1-0": "$139"}  # the sign names the loser


def _changing(
    game: PgnGame,
    why: Message | None = None,
    repair: Repair = Repair.SAFE,
    severity: Severity = ERROR,
    line: int = 0,
    **fields: object,
) -> Fault:
    """A fault that is repaired by giving fields of the score new values."""

    def change(game: PgnGame) -> None:
        for name, value in fields.items():
            setattr(game.score, name, value)

    return Fault(severity, why, repair, action=change, line=line or game.moves_line)


@rule(repairs="none", fsi=False)
def moves_legal(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    illegal = game.score.illegal
    return illegal and Fault(why=illegal.why, line=illegal.line)


@rule(repairs="safe")
def moves_english(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    language = game.score.language
    return _changing(game, Message(f"pgn.letters.{language}"), language="") if language else None


@rule(repairs="guess", needs="facts")
def moves_flag(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    score, right = game.score, _FLAGS.get(game["Result"], "")
    if score.flag and score.flag != right:
        why = Message("pgn.wrong_flag", flag=score.flag, result=game["Result"])
        return _changing(game, why, Repair.GUESS, flag="").if_sure(game["Result"] != "*")
    if score.flag or not right or score.mate or not score.moves:
        return None
    if ON_TIME.search(game["Termination"]) or ON_TIME.search(score.last_comment):
        return _changing(
            game, Message("pgn.on_time", flag=right), Repair.GUESS, WARNING, flag=right
        )
    return None


@rule(repairs="safe")
def moves_comment(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    line = game.score.comment_line
    return _changing(game, line=line, comment_line=0) if line else None


@rule(repairs="safe")
def moves_variation(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    line = game.score.variation_line
    return _changing(game, line=line, variation_line=0) if line else None


@rule(repairs="safe, guess", needs="facts")
def moves_incomplete(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    score = game.score
    if score.incomplete:
        return None if score.incomplete == "{...}" else _changing(game, incomplete="{...}")
    if (
        score.last_comment
        and score.moves
        and not score.mate
        and BREAKS_OFF.search(score.last_comment)
    ):
        return _changing(game, Message("pgn.breaks_off"), Repair.GUESS, WARNING, incomplete="{...}")
    return None


@rule(repairs="guess", needs="facts")
def moves_forfeit(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    plies, match = len(game.score.moves), facts.match
    forfeit = game.has_bye or game.by_forfeit or (match and match.sure and match.board.forfeit)
    if not plies or not (forfeit or game["Termination"].lower() == "unplayed"):
        return None
    if not (game.has_bye or game.by_forfeit or game["Termination"].lower() == "unplayed"):
        # Only the tournament says so, and it may be the tournament that is wrong.
        return Fault(why=Message("pgn.forfeit_in_event"), line=game.moves_line)
    if plies > PLACEHOLDER_PLIES or not game.readable:
        return Fault(line=game.moves_line)
    why = Message("pgn.placeholder_moves")
    return _changing(game, why, Repair.GUESS, moves=[], flag="", mate="", opening="")
