"""Mends the games of PGN files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from abbina.errors import InputError, LimitError
from abbina.formats.files import FilePath
from abbina.messages import Message, located
from abbina.pgn.cutter import joined
from abbina.pgn.game import PLAYERS, PgnGame, Score, unknown
from abbina.pgn.mend.readings import GameReading, Mended, mend_moves
from abbina.pgn.movetext import Movetext
from abbina.pgn.notation import ILLEGIBLE, jottings, written_moves
from abbina.pgn.reader import PgnData, PgnFiles
from abbina.pgn.values import DOUBLE_FORFEIT, plain_result
from abbina.pgn.writer import game_text

_UNCLOSED = ("pgn.open_comment", "pgn.open_variation")


@dataclass(frozen=True)
class MendedGame:
    game: PgnGame
    mended: Mended
    refusal: Message | None = None  # why the game can't be mended at all; it has no readings then

    @property
    def notes(self) -> list[Message]:
        if self.refusal:
            return [Message("mend.refused", why=self.refusal)]
        return [Message("mend.unclosed")] * _unclosed(self.game) + self.mended.notes

    @property
    def faulty(self) -> bool:
        return not self.mended.sound or _unclosed(self.game)

    def text(self, reading: GameReading) -> str:
        """The game as PGN, with the moves of one of its readings."""
        tags, old = dict(self.game.tags), self.game.score
        if "PlyCount" in tags:
            tags["PlyCount"] = str(len(reading.moves))
        incomplete = "{...}" if reading.unread else old.incomplete
        score = Score(reading.moves, old.closing, incomplete, "" if reading.unread else old.flag)
        return game_text(replace(self.game, tags=tags, score=score))


def mend_pgn(
    files: Iterable[FilePath | PgnData],
    *,
    opponent: FilePath | PgnData | None = None,
    encoding: str | None = None,
) -> Iterator[MendedGame]:
    """Each game of some files, with its readings. Nothing is changed.

    `opponent` is a file of the other players' sheets. They are matched by round and players, or by
    their place in the file where they name no players.
    """
    sheets = {_key(game): game for game in PgnFiles([opponent], encoding)} if opponent else {}
    unmatched = dict(sheets)
    for game in PgnFiles(files, encoding):
        other = sheets.get(_key(game)) or sheets.get(game.number)
        try:
            if other:
                unmatched.pop(_key(other), None)
            mended = mend_moves(
                _words(game),
                opponent=_words(other) if other else (),
                fen=game["FEN"],
                result=plain_result(game["Result"]) or "",
                variant=game["Variant"],
            )
        except (InputError, LimitError) as error:
            yield MendedGame(game, Mended([]), error.message)
        else:
            yield MendedGame(game, mended)
    if sheets and len(unmatched) == len(sheets):
        first = next(iter(sheets.values()))
        raise InputError(located(Message("mend.no_opponent"), first.file))


def accepted_text(games: Sequence[MendedGame], accepted: Mapping[int, int]) -> str:
    """The games as PGN, unchanged but for the accepted readings. Both are numbered from 1."""
    texts = [each.game.text for each in games]
    for game, reading in accepted.items():
        if not 0 < game <= len(games):
            raise InputError(Message("mend.no_such_game", game=game, last=len(games)))
        readings = games[game - 1].mended.readings
        if not 0 < reading <= len(readings):
            raise InputError(Message("mend.no_such_reading", game=game, reading=reading))
        if broken := games[game - 1].game.broken:  # writing its tags again would lose one
            raise InputError(located(broken.why, games[game - 1].game.file, broken.line))
        texts[game - 1] = games[game - 1].text(readings[reading - 1])
    return joined(texts)


def _key(game: PgnGame) -> object:
    if all(unknown(game[side]) for side in PLAYERS):
        return game.number
    return tuple(" ".join(game[tag].casefold().split()) for tag in ("Round", *PLAYERS))


def _unclosed(game: PgnGame) -> bool:
    """Whether a comment or a variation never ends, so that nothing shows where the moves go on."""
    return game.score.broken is not None and game.score.broken.why.code in _UNCLOSED


def _words(game: PgnGame) -> list[str]:
    """The moves as written. Where the text isn't moves alone, PGN's own rules say what they are."""
    forfeit = plain_result(game["Result"]) == DOUBLE_FORFEIT
    score = game.score = Movetext(game.movetext, game.moves_line, double_forfeit=forfeit).score
    if score.broken and _unclosed(game) and '"]' in game.movetext:  # it has swallowed a game
        raise InputError(score.broken.why)
    words = written_moves(game.movetext)
    if words[-1:] == [score.closing]:
        words.pop()
    if score.broken or ILLEGIBLE in words or all(map(jottings, words)):
        return words
    return score.moves
