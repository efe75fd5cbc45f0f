"""Mends one game: what its scoresheet may have meant, in a form to show to a person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import chess

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.messages import Message
from abbina.pgn.game import shortened
from abbina.pgn.mend.ranking import Ranked, ranked, routes_of
from abbina.pgn.mend.search import Mender, Trial
from abbina.pgn.mend.sheet import WrittenGame
from abbina.pgn.notation import meanings, numbered_moves, spelled, written_moves
from abbina.pgn.position import Route, position_of
from abbina.pgn.replay import move_number, starting_position

MOST_READINGS = 5
_TOO_CLOSE = 1.1  # a reading must be three times as likely as the next to stand out


@dataclass(frozen=True)
class Amendment:
    """One difference between the sheet and a reading of it."""

    ply: int  # in the reading's moves, from 0
    index: int  # in the written moves, from 0
    slip: str
    written: str  # empty for a move that was skipped
    move: str  # in English; empty for a written move that wasn't played
    message: Message


@dataclass(frozen=True)
class GameReading:
    moves: list[str]  # in standard English notation, and always legal
    changes: list[Amendment]
    unread: int = 0  # written moves at the end that it makes no sense of

    @property
    def told(self) -> list[Message]:
        """The sentences that say how this differs from the sheet."""
        told = [change.message for change in self.changes]
        if self.unread:
            told.append(Message("mend.unread", count=self.unread, plies=len(self.moves)))
        return told or [Message("mend.as_written")]


@dataclass(frozen=True)
class Mended:
    readings: list[GameReading]  # the likeliest first; none only where a game is refused
    tied: int = 0  # how many of the first readings can't be told apart
    gave_up: bool = False  # the search reached its bound, and may have missed a better reading

    @property
    def sound(self) -> bool:
        faults = (reading.changes or reading.unread for reading in self.readings)
        return bool(self.readings) and not any(faults)

    @property
    def notes(self) -> list[Message]:
        """What a person should know before choosing a reading."""
        notes = [Message("mend.tied", count=self.tied)] if self.tied else []
        if self.gave_up:
            notes.append(Message("mend.gave_up", limit=limits.MENDING_WORK))
        if any(reading.unread for reading in self.readings):
            notes.append(Message("mend.no_reading"))
        return notes


def mend_moves(
    moves: str | Sequence[str],
    *,
    opponent: str | Sequence[str] = (),
    language: str | None = None,
    fen: str = "",
    result: str = "",
    variant: str = "",
    numbers: Sequence[int] = (),
) -> Mended:
    """The likeliest readings of a scoresheet, given as text or as its moves as they are written.

    `opponent` is the other player's sheet. `language` is that of the piece letters, if it is known.
    `fen`, `result` and `variant` are as in PGN's tags. `numbers` has the number that each move
    stands under on the sheet, where the moves aren't given as text.
    """
    try:
        board = starting_position({"FEN": fen, "Variant": variant})
    except ValueError as error:
        raise InputError(Message("pgn.bad_position")) from error
    sheet = WrittenGame(_words(moves), _words(opponent), language, position_of(board))
    mender = Mender(sheet, limits.MENDING_WORK)
    mender.run()
    if not mender.whole:
        return Mended([_reading(sheet, board, _furthest(sheet, mender.partial))], 0, mender.gave_up)
    if isinstance(moves, str):
        numbers = [number for _, number in numbered_moves(moves)]
    best = ranked(sheet, mender.whole, result, numbers, board.ply())[:MOST_READINGS]
    close = sum(each.cost < best[0].cost + _TOO_CLOSE for each in best)
    readings = [_reading(sheet, board, each) for each in best]
    return Mended(readings, close if close > 1 else 0, mender.gave_up)


def _words(moves: str | Sequence[str]) -> list[str]:
    words = written_moves(moves) if isinstance(moves, str) else list(moves)
    if len(words) > limits.MENDING_PLIES:
        raise LimitError(Message("mend.too_long", limit=limits.MENDING_PLIES))
    return words


def _furthest(sheet: WrittenGame, trials: list[Trial]) -> Ranked:
    """The best start of a game, where each move that is read makes up for a part of a slip."""
    known = (trial for trial in trials if not trial.unknown or trial.cells is sheet.cells)
    trial = min(known, key=lambda trial: trial.cost - len(routes_of(sheet, trial.cells)))
    return Ranked(trial.cost, trial.cells, routes_of(sheet, trial.cells))


def _reading(sheet: WrittenGame, start: chess.Board, game: Ranked) -> GameReading:
    board = start.copy()
    moves = [board.san_and_push(route.move) for route in game.routes]
    rest = [cell.index for cell in game.cells[len(moves) :]]
    end = min(rest, default=len(sheet.words))
    changes = []
    for ply, index, slip in sorted(_slips(game, end)):
        written = "" if slip == "skipped" else sheet.words[index]
        move = "" if slip == "extra" else moves[ply]
        if slip == "piece":
            slip = _piece_slip(start, game.routes[: ply + 1], written, sheet.language)
        message = Message(
            f"mend.slip.{slip}",
            number=move_number(start.ply() + ply),
            written=shortened(written),
            move=spelled(move, sheet.language or "en"),
        )
        changes.append(Amendment(ply, index, slip, written, move, message))
    return GameReading(moves, changes, len(sheet.words) - end)


def _piece_slip(start: chess.Board, routes: list[Route], word: str, language: str | None) -> str:
    """The piece isn't wrong if `ch2` fits two knights, or `Bb5` is on an Italian sheet."""
    board = start.copy()
    for route in routes[:-1]:
        board.push(route.move)
    meant = meanings(board, word, language)
    if routes[-1].move in meant:
        return "ambiguous" if len(meant) > 1 else "piece"
    return "language" if routes[-1].move in meanings(board, word) else "piece"


def _slips(game: Ranked, end: int) -> Iterator[tuple[int, int, str]]:
    """The ply, the written move and the name of each slip before written move `end`."""
    cells = game.cells[: len(game.routes)]
    yield from ((ply, cell.index, cell.slip) for ply, cell in enumerate(cells) if cell.slip)
    used = {cell.index for cell in game.cells if cell.slip != "skipped"}
    for index in set(range(end)) - used:
        yield sum(cell.index < index for cell in cells), index, "extra"
