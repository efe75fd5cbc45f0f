"""A game as PGN text."""

from collections.abc import Iterator

from abbina.pgn.game import SEVEN_TAGS, PgnGame
from abbina.pgn.values import DOUBLE_FORFEIT, plain_result

LINE_LENGTH = 79


def tag_order(game: PgnGame) -> list[str]:
    """PGN's seven first, then the others as they came."""
    return [tag for tag in dict.fromkeys([*SEVEN_TAGS, *game.tags]) if tag in game.tags]


def game_text(game: PgnGame, *, hints: bool = False) -> str:
    """With `hints`, it keeps the closing remarks from which a repair can still learn something."""
    lines = [f'[{tag} "{_quoted(game[tag])}"]' for tag in tag_order(game)]
    lines += ["", ""]
    for word in _movetext(game, hints):
        if len(lines[-1]) + len(word) >= LINE_LENGTH:
            lines.append(word)
        else:
            lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join(lines)


def _quoted(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')


def _movetext(game: PgnGame, hints: bool) -> Iterator[str]:
    score, first = game.score, _first_ply(game["FEN"]) if game.score.moves else 0
    for ply, move in enumerate(score.moves, first):
        if ply % 2 == 0:
            yield f"{ply // 2 + 1}. {move}"
        else:
            yield f"{ply // 2 + 1}... {move}" if ply == first else move
    yield from filter(None, (score.flag, score.incomplete))
    if hints:
        yield from (f"{{{remark}}}" for remark in score.hints)
    # A result that contradicts the tag, or that PGN lacks (½-0), is kept for a person to see.
    closing = plain_result(score.closing or game["Result"]) or score.closing
    if closing == DOUBLE_FORFEIT and score.moves:  # which would be read as castling
        closing = "*" if plain_result(game["Result"]) == DOUBLE_FORFEIT else "0F-0F"
    yield closing or "*"


def _first_ply(fen: str) -> int:
    """How many half-moves came before a set-up position."""
    fields = fen.split()
    move = int(fields[5]) if len(fields) > 5 and fields[5].isdecimal() else 1
    return 2 * (move - 1 if 0 < move < 1000 else 0) + (fields[1:2] == ["b"])
