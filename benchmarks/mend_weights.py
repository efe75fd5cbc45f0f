"""Fits the weights by which the mender judges a move, and prints them as `weights.json`."""

import argparse
import json
import random
import sys
from pathlib import Path

import chess
import numpy as np

from abbina.pgn.mend.sense import TRAITS, traits
from abbina.pgn.notation import jottings, written_moves
from abbina.pgn.position import order_for, play, position_of
from abbina.pgn.reader import PgnFiles

ROUNDS = 80


def choices(file: Path, games: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The traits of every possible move, the position that it belongs to, and if it was played."""
    # The mender's benchmark takes the even games, so it never meets these.
    odd = [game for game in PgnFiles([file], None) if game.number % 2 and not game["FEN"]]
    rows, counts, played = [], [], []
    for game in random.Random(0).sample(odd, games):
        position, last = position_of(chess.Board()), 0
        before = position.copy()
        orders = (order_for(jottings(word, "en")) for word in written_moves(game.movetext))
        for move, _ in play(position, orders):
            routes, values = zip(*traits(before, last), strict=True)
            rows.append(np.array(values, np.int16))
            counts.append(len(routes))
            played += [route is move for route in routes]
            before, last = position.copy(), move.target
    return np.concatenate(rows), np.repeat(np.arange(len(counts)), counts), np.array(played)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a large PGN file of sound games")
    parser.add_argument("--games", type=int, default=500)
    options = parser.parse_args(arguments)
    rows, positions, played = choices(options.file, options.games)
    columns = [rows[:, index].astype(np.intp) for index in range(len(TRAITS))]
    weights, scores = [np.zeros(size) for size in TRAITS.values()], np.zeros(len(rows))
    for turn in range(ROUNDS):  # each scales one trait's odds towards the counts observed
        column, weight = columns[turn % len(TRAITS)], weights[turn % len(TRAITS)]
        odds = np.exp(scores)
        chances = odds / np.bincount(positions, odds)[positions]
        seen, expected = (np.bincount(column, each, len(weight)) for each in (played, chances))
        step = np.log((seen + 2) / (expected + 2 * np.exp(weight / 2)))
        weight += step
        scores += step[column]
    print(f"Mean surprise: {-np.log(chances[played]).mean():.2f}", file=sys.stderr)
    lines = (
        f'"{trait}": {json.dumps([round(10 * each) for each in weight])}'
        for trait, weight in zip(TRAITS, weights, strict=True)
    )
    print("{\n" + ",\n".join(lines) + "\n}")


if __name__ == "__main__":
    main(sys.argv[1:])
