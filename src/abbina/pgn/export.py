"""A tournament's boards as PGN headers, ready for live boards or for typing the moves in."""

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Tournament
from abbina.pgn.boards import Boards, TaggedBoard
from abbina.pgn.evidence import Evidence
from abbina.pgn.findings import Repair
from abbina.pgn.game import PgnGame
from abbina.pgn.places import built_in_places
from abbina.pgn.rules import RULES
from abbina.pgn.rules.file import sort_key
from abbina.pgn.rules.unit import ERROR, Fault, Rule
from abbina.pgn.writer import game_text

_STYLED = ("event", "site", "name")  # the tags that hold what somebody typed


def export_pgn(tournament: Tournament, round_number: int | None = None) -> str:
    """One round's games or all of them, without moves, in the archive's style and order."""
    boards = Boards(tournament)
    if not boards.by_round:
        raise InputError(Message("pgn.no_rounds"))
    if round_number is not None and round_number not in boards.by_round:
        raise InputError(Message("pgn.no_round", round=round_number, last=len(boards.by_round)))
    facts = Evidence(built_in_places())
    rules = [rule for rule in RULES if rule.id.partition(".")[0] in _STYLED]
    games = [
        _game(boards, board, rules, facts)
        for number in ([round_number] if round_number else boards.by_round)
        for board in boards.by_round[number]
        if board.archived
    ]
    return "".join(f"{game_text(game)}\n\n" for game in sorted(games, key=sort_key))


def _game(boards: Boards, board: TaggedBoard, rules: list[Rule], facts: Evidence) -> PgnGame:
    game = PgnGame(tags=boards.tags(board))
    for rule in rules:
        for tag in rule.tags:
            fault = rule.test(game, tag, facts)
            # A guess that mends a certain error beats leaving it: nothing is lost in a new file.
            if isinstance(fault, Fault) and (
                fault.repair is Repair.SAFE or (fault.value and fault.severity is ERROR)
            ):
                fault.mend(game, tag)
    return game
