"""The order of the boards, which a report file doesn't record."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from abbina.formats.trf.restrictions import acceleration_of
from abbina.model import Game, Tournament
from abbina.model.boards import board_key
from abbina.model.ledger import Ledger
from abbina.pairing.acceleration import in_round

_Board = TypeVar("_Board", Game, tuple[int, int])


def in_board_order(tournament: Tournament, ledger: Ledger) -> Tournament:
    # Only Baku says that virtual points order the boards (C.04.7, 1.5).
    acceleration = acceleration_of(tournament) if tournament.baku else ()
    rounds = []
    for number, round_ in enumerate(tournament.rounds, 1):
        scores = ledger.before(number, in_round(acceleration, number))
        rounds.append(replace(round_, games=by_scores(tournament, scores, round_.games)))
    return replace(tournament, rounds=tuple(rounds))


def by_scores(
    tournament: Tournament, scores: Mapping[int, int], games: Iterable[_Board]
) -> tuple[_Board, ...]:
    seeds = {player: seed for seed, player in enumerate(tournament.by_id)}

    def key(game: _Board) -> tuple[int, int, int]:
        white, black = game.players if isinstance(game, Game) else game
        return board_key(scores[white], seeds[white], scores[black], seeds[black])

    return tuple(sorted(games, key=key))
