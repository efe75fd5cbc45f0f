"""The games against the tournament's boards. Names and ratings are with their own rules."""

from abbina.messages import Message
from abbina.pgn.boards import Boards, TaggedBoard
from abbina.pgn.evidence import Evidence
from abbina.pgn.findings import Repair
from abbina.pgn.game import PgnGame, unknown
from abbina.pgn.rules.unit import WARNING, Fault, Phase, guess, rule, safe
from abbina.pgn.values import (
    DOUBLE_FORFEIT,
    agree,
    is_date,
    is_day,
    known_part,
    plain_result,
    round_number,
)

_NEEDS = "tournament"


@rule(
    "Event", "Site", "EventDate", repairs="safe, guess", needs=_NEEDS, fsi=False, phase=Phase.EARLY
)
def board_event(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    broadcast = tag == "Site" and "://" in game[tag]
    if not (facts.match and facts.boards and (broadcast or unknown(game[tag]))):
        return None
    value = facts.boards.event_tags().get(tag, "")
    if unknown(value) or "://" in value:
        return None
    return safe(value, severity=WARNING).if_sure(not broadcast)


@rule("Round", repairs="safe, guess", needs=_NEEDS, fsi=False, phase=Phase.EARLY)
def board_round(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    match, written = facts.match, round_number(game[tag])
    if not match or written == match.board.round:
        return None
    return (guess if written else safe)(str(match.board.round)).if_sure(match.sure)


@rule("Date", repairs="safe", needs=_NEEDS, fsi=False, phase=Phase.EARLY)
def board_date(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    """A full date that differs is left to `date.rescheduled`."""
    date = game[tag]
    if not (facts.match and facts.boards) or is_day(date):
        return None
    official = facts.boards.date(facts.match.board.round)
    open_to_it = unknown(date) or (is_date(date) and "?" in date and agree(date, official))
    adds = len(known_part(official)) > len(known_part(date))
    return safe(official, severity=WARNING) if open_to_it and adds else None


@rule("Result", repairs="safe, guess", needs=_NEEDS, fsi=False)
def board_result(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    match = facts.match
    if not match or match.swapped or match.board.result == "*":
        return None
    official = match.board.result
    if match.board.black is None:
        official = "1-0" if match.players["White"] else "0-1"
    stated = {plain_result(game[tag]), plain_result(game.score.closing), game.score.mate or "*"}
    if plain_result(game[tag]) == official:
        return None
    if stated - {official, "*", None} or (official == DOUBLE_FORFEIT and game.score.moves):
        return Fault(why=Message("pgn.official_result", result=official)).if_sure(match.sure)
    fault = safe(official)._replace(action=lambda game: setattr(game.score, "closing", official))
    return fault.if_sure(match.sure)


@rule(repairs="none", needs=_NEEDS, fsi=False)
def board_colours(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if facts.match and facts.match.swapped:
        return Fault(why=_about("pgn.swapped", facts.match.board)).if_sure(facts.match.sure)
    return None


@rule(repairs="none", needs=_NEEDS, fsi=False)
def board_unknown(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if facts.match:
        return None
    return Fault(why=Message("pgn.no_board", white=game["White"], black=game["Black"]))


@rule(repairs="none", needs=_NEEDS, fsi=False, phase=Phase.SEQUENCE)
def board_duplicate(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    first = facts.match and facts.seen_before(facts.match.board.key, game)
    return Fault(why=Message("pgn.duplicate", file=first[0], game=first[1])) if first else None


@rule(repairs="none", needs=_NEEDS, fsi=False, phase=Phase.SEQUENCE)
def board_missing(game: PgnGame, tag: str, facts: Evidence) -> list[Fault]:
    absent = _absent_boards("missing", game, facts)
    faults = [Fault(why=_about("pgn.missing", board)) for board in absent if not board.forfeit]
    # A round without any game may just be in another file.
    if facts.boards and not facts.seen_before("rounds", game):
        present = {number for number, _ in facts.boards_found}
        if rounds := tuple(number for number in facts.boards.by_round if number not in present):
            why = Message("pgn.missing_rounds", rounds=rounds, count=len(rounds))
            faults.append(Fault(WARNING, why))
    return faults


@rule(repairs="safe", needs=_NEEDS, fsi=False, phase=Phase.SEQUENCE)
def board_forfeit(game: PgnGame, tag: str, facts: Evidence) -> list[Fault]:
    absent = _absent_boards("forfeits", game, facts)
    return [_addition(board, facts.boards) for board in absent if board.forfeit and facts.boards]


def _addition(board: TaggedBoard, boards: Boards) -> Fault:
    tags, why = boards.tags(board), _about("pgn.missing_forfeit", board)
    if not boards.match(PgnGame(tags=tags)):
        return Fault(WARNING, why)  # among namesakes, it would be added again on every run

    def add(beside: PgnGame) -> None:
        shared = ["Event", "Site", "EventDate"] + ([] if is_day(tags["Date"]) else ["Date"])
        beside.forfeits.append(tags | {tag: beside[tag] for tag in shared if tag in beside.tags})

    return Fault(why=why, repair=Repair.SAFE, action=add)


def _absent_boards(purpose: str, game: PgnGame, facts: Evidence) -> list[TaggedBoard]:
    """At the first game of each round: the boards of that round that no file has."""
    if not (facts.match and facts.boards):
        return []
    number = facts.match.board.round
    if facts.seen_before((purpose, number), game):
        return []
    boards = facts.boards.by_round[number]
    return [board for board in boards if board.archived and board.key not in facts.boards_found]


def _about(code: str, board: TaggedBoard) -> Message:
    white, black = board.names
    return Message(code, round=board.round, board=board.number, white=white, black=black)
