"""Mends the games of PGN files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from abbina.errors import InputError, LimitError
from abbina.formats.files import FilePath
from abbina.messages import Message, located
from abbina.pgn.cutter import joined
from abbina.pgn.game import PLAYERS, PgnGame, shortened, unknown
from abbina.pgn.mend.readings import GameReading, Mended, mend_moves
from abbina.pgn.movetext import Movetext
from abbina.pgn.notation import ILLEGIBLE, jottings, numbered_moves, remarks, written_moves
from abbina.pgn.reader import PgnData, PgnFiles
from abbina.pgn.replay import read_score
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
        notes, broken = [], self.game.score.broken
        if _unclosed(self.game):
            notes.append(Message("mend.unclosed"))
        elif broken and broken.why.code == "pgn.after_result":
            notes.append(Message("mend.after_result"))
        elif self.faulty and (words := remarks(self.game.movetext)):
            notes.append(Message("mend.remarks", words=shortened(" ".join(words))))
        return notes + self.mended.notes

    @property
    def faulty(self) -> bool:
        return not self.mended.sound or bool(self.game.score.broken or self.game.score.illegal)

    @property
    def only_spelling(self) -> bool:
        """Whether it is legal beyond doubt, and only its notation isn't PGN's."""
        game = self.game  # a sheet's `;` parts two moves, and PGN's begins a comment
        doubts = self.notes or game.broken or game.score.illegal or ";" in game.movetext
        return self.faulty and self.mended.sound and not doubts

    def text(self, reading: GameReading) -> str:
        """The game as PGN, with the moves of one of its readings."""
        tags, old = dict(self.game.tags), self.game.score
        if "PlyCount" in tags:
            tags["PlyCount"] = str(len(reading.moves))
        incomplete = "{...}" if reading.unread else old.incomplete
        score = replace(old, moves=reading.moves, incomplete=incomplete)
        return game_text(replace(self.game, tags=tags, score=score), hints=True)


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
                numbers=[number for _, number in numbered_moves(game.movetext)],
            )
            game.score = read_score(game.movetext, game.moves_line, game.tags, respell=False)
        except (InputError, LimitError) as error:
            yield MendedGame(game, Mended([]), error.message)
        else:
            yield MendedGame(game, mended)
    if sheets and len(unmatched) == len(sheets):
        first = next(iter(sheets.values()))
        raise InputError(located(Message("mend.no_opponent"), first.file))


def accepted_text(games: Sequence[MendedGame], accepted: Mapping[int, int]) -> str:
    """The games as PGN, with the accepted readings. Both are numbered from 1.

    A game that is faulty only in its spelling needs no accepting. Any other is unchanged.
    """
    texts = [
        each.text(each.mended.readings[0]) if each.only_spelling else each.game.text
        for each in games
    ]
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
    only_moves = all(map(jottings, words)) and not remarks(game.movetext)
    if score.broken or ILLEGIBLE in words or only_moves:
        return words
    return score.moves
