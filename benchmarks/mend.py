"""How often the mender finds the true game, in real games with seeded slips."""

import argparse
import random
import re
import sys
import time
from pathlib import Path

import chess

from abbina.pgn.mend import mend_moves
from abbina.pgn.reader import PgnFiles
from abbina.pgn.replay import read_score

MOVE = re.compile(r"([KQRBN]?)([a-h]?[1-8]?)(x?)([a-h][1-8])(.*)")


def wrong_square(word: str, chance: random.Random) -> str:
    """A mirrored square, a neighbouring one, or now and then any square at all."""
    if not (parts := MOVE.fullmatch(word)):
        return word
    square = chess.parse_square(parts[4])
    near = [each for each in chess.SQUARES if chess.square_distance(each, square) == 1]
    kinds = [[square ^ 7, square ^ 56, square ^ 63], near, chess.SQUARES]
    other = chance.choice(chance.choices(kinds, [4, 5, 1])[0])
    return f"{word[: parts.start(4)]}{chess.square_name(other)}{parts[5]}"


def wrong_piece(word: str, chance: random.Random) -> str:
    if not (parts := MOVE.fullmatch(word)) or "=" in word:
        return word
    letter = chance.choice([each for each in ("", *"KQRBN") if each != parts[1]])
    origin = parts[2] if parts[1] and letter else ""
    return f"{letter}{origin}{parts[3] if letter else ''}{parts[4]}{parts[5]}"


def no_disambiguation(word: str, chance: random.Random) -> str:
    return re.sub(r"^([QRBN])[a-h]?[1-8]?(?=x?[a-h][1-8])", r"\1", word)


def skipped(word: str, chance: random.Random) -> str:
    return ""


def illegible(word: str, chance: random.Random) -> str:
    return "?"


MISWRITTEN = [wrong_square, wrong_piece, no_disambiguation]
CASES = {
    "One wrong square or piece, or a missing disambiguation": [MISWRITTEN],
    "One skipped half-move": [[skipped]],
    "Two of these": [[*MISWRITTEN, skipped]] * 2,
    "One illegible move": [[illegible]],
}


def spoiled(moves: list[str], slips: list[list], chance: random.Random) -> list[str] | None:
    """A sheet with one slip from each list, if they make the game illegal somewhere."""
    words = list(moves)
    for slip in map(chance.choice, slips):
        written = [slip(word, chance) for word in moves]
        places = [at for at, word in enumerate(moves) if words[at] == word != written[at]]
        if not places:
            return None
        at = chance.choice(places)
        words[at] = written[at]
    words, board = [word for word in words if word], chess.Board()
    try:
        for word in words:
            board.push_san(word)
    except ValueError:
        return words
    return None


def trials(file: Path, slips: list[list], seed: int):
    """The true moves and a faulty sheet, of games that the mender's weights weren't fitted to."""
    chance = random.Random(seed)
    games = [game for game in PgnFiles([file], None) if game.number % 2 == 0 and not game["FEN"]]
    for game in chance.sample(games, len(games)):
        score = read_score(game.movetext, 1, {"ECO": "A00"}, respell=True)
        usable = len(score.moves) >= 20 and not (score.illegal or score.broken)
        if usable and (words := spoiled(score.moves, slips, chance)):
            yield score.moves, words, game["Result"]


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a large PGN file of sound games")
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--no-signs", action="store_true", help="leave out every x, + and #")
    options = parser.parse_args(arguments)
    print("| Slips in a game | First | In the first three | Gave up | CPU seconds, 95% of games |")
    print("|---|--:|--:|--:|--:|")
    for name, slips in CASES.items():
        first = three = gave_up = 0
        times = []
        for moves, words, result in trials(options.file, slips, options.seed):
            sheet = [re.sub("[x+#]", "", word) for word in words] if options.no_signs else words
            started = time.process_time()
            mended = mend_moves(sheet, result=result)
            times.append(time.process_time() - started)
            found = [reading.moves for reading in mended.readings]
            first, three = first + (moves == found[0]), three + (moves in found[:3])
            gave_up += mended.gave_up
            if len(times) == options.games:
                break
        shares = " | ".join(f"{count / len(times):.1%}" for count in (first, three, gave_up))
        print(f"| {name} | {shares} | {sorted(times)[len(times) * 95 // 100]:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
