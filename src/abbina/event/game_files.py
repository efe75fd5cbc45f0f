"""The typed games and PGN: the archive file that they make, and other files' games among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from abbina.event.report import for_rating
from abbina.event.saved.scoresheets import Scoresheets, TypedSheet
from abbina.event.state import Section
from abbina.event.typed_games import TypedGame, typed_games
from abbina.messages import Message, first_few
from abbina.pgn.boards import Boards
from abbina.pgn.export import Headers, Meeting, export_headers, meetings
from abbina.pgn.findings import GameName
from abbina.pgn.game import PgnGame, Score
from abbina.pgn.reader import PgnData, PgnFiles
from abbina.pgn.values import plain_result, round_number

_FLAGS = {"0-1": "$138", "1-0": "$139"}  # the sign names the loser
_NAMED = 5  # games that a warning lists


class Arrival(NamedTuple):
    """A game of a PGN file, with its board if it has one."""

    number: int  # among the games of all the files
    name: GameName
    board: TypedGame | None
    sheet: TypedSheet
    doubts: Sequence[Message]  # why it isn't taken unasked, or at all


def archive(section: Section, sheets: Scoresheets, only: int | None = None) -> Headers:
    """The archive file of all rounds or `only` of one: each board, with any typed moves."""
    games = _by_meeting(section, sheets) if sheets.games else {}
    wanted = {at: game for at, game in games.items() if only in (None, game.round)}
    scores = {at: _score(game) for at, game in wanted.items() if game.sheet.moves}
    made = export_headers(for_rating(section), only, scores)
    left: dict[str, list[str]] = defaultdict(list)
    if any(game.sheet.written for game in wanted.values()):
        for game in wanted.values():
            left[game.status].append(f"{game.round}.{game.label}")
    warnings = [
        Message(
            f"sheets.left.{status}",
            count=len(boards),
            boards=first_few(boards, _NAMED, "sheets.more_boards"),
        )
        for status, boards in left.items()
        if status != "done"
    ]
    return made._replace(warnings=[*made.warnings, *warnings])


def arrivals(section: Section, sheets: Scoresheets, files: Iterable[PgnData]) -> Iterator[Arrival]:
    """The games of some files that have moves, and aren't in the event already."""
    from abbina.pgn.notation import remarks
    from abbina.pgn.workers import replayed

    boards, games = Boards(for_rating(section)), _by_meeting(section, sheets)
    by_board = {board.key: games.get(meeting) for meeting, board in meetings(boards).items()}
    seen = set[str]()
    read = replayed(PgnFiles(files, None), respell=True)
    for number, game in enumerate(read, 1):
        name, match = game.name, boards.match(game)
        board = by_board.get(match.board.key) if match else None
        if not (game.score.moves or game.score.broken):
            continue
        if not (match and board) or game["FEN"]:
            why = Message("sheets.arrival.set_up" if board else "sheets.arrival.no_board")
            yield Arrival(number, name, None, TypedSheet(), [why])
            continue
        sheet = _sheet(game, board.sheet)
        if (sheet.moves, sheet.unread) != (board.sheet.moves, board.sheet.unread):
            doubts = {
                "names": not match.sure,
                "round": round_number(game["Round"]) not in (match.board.round, None),
                "colours": match.swapped,
                "result": plain_result(game["Result"]) not in (board.result, "*"),
                "replaces": bool(board.sheet.written),
                "remarks": bool(game.score.hints or (not game.readable and remarks(game.movetext))),
                "twice": board.key in seen,
            }
            seen.add(board.key)
            said = [Message(f"sheets.arrival.{doubt}") for doubt, found in doubts.items() if found]
            yield Arrival(number, name, board, sheet, said)


def _by_meeting(section: Section, sheets: Scoresheets) -> dict[Meeting, TypedGame]:
    typed = {(game.round, game.board): game for game in typed_games(section, sheets)}
    met: dict[tuple[int, int], int] = defaultdict(int)
    found = {}
    for number, round_ in enumerate(section.tournament.as_rated.rounds, 1):
        for board, game in enumerate(round_.games, 1):
            met[game.players] += 1
            if (number, board) in typed:
                found[*game.players, met[game.players]] = typed[number, board]
    return found


def _score(game: TypedGame) -> Score:
    """Only what the archive can take. A game that is cut short here is marked as incomplete."""
    sheet = game.sheet
    moves = sheet.moves[:-1] if game.contradicted else sheet.moves
    incomplete = sheet.incomplete or len(moves) < len(sheet.written)
    flag = _FLAGS.get(game.result, "") if sheet.on_time else ""
    return Score(list(moves), incomplete="{...}" if incomplete else "", flag=flag)


def _sheet(game: PgnGame, old: TypedSheet) -> TypedSheet:
    """A game that doesn't replay is kept as it is written, for the mender."""
    from abbina.event.transcribing import marked, spliced, words_of

    score = game.score
    words = words_of(" ".join(score.moves) if game.readable else game.movetext)
    sheet = spliced(TypedSheet(opponent=old.opponent), 0, 0, words, "en")
    return marked(sheet, score)._replace(finished=True)
