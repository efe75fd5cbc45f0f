"""The order of the boards, which a report file doesn't record."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from abbina.formats.trf.restrictions import acceleration_of
from abbina.model import Game, Round, Tournament
from abbina.model.boards import board_key
from abbina.model.ledger import Ledger
from abbina.pairing.acceleration import in_round

_Board = TypeVar("_Board", Game, tuple[int, int])


def in_board_order(tournament: Tournament, ledger: Ledger) -> Tournament:
    # Only Baku says that virtual points order the boards (C.04.7, 1.5).
    acceleration = acceleration_of(tournament) if tournament.baku else ()
    rounds, seeds = [], seeds_of(tournament)
    for number, round_ in enumerate(tournament.rounds, 1):
        scores = ledger.before(number, in_round(acceleration, number))
        if round_.matches:
            pairs = by_scores(seeds, scores, (match.teams for match in round_.matches))
            rounds.append(in_table_order(round_, pairs))
        else:
            rounds.append(replace(round_, games=by_scores(seeds, scores, round_.games)))
    return replace(tournament, rounds=tuple(rounds))


def in_table_order(round_: Round, pairs: Iterable[tuple[int, int]]) -> Round:
    """A team round with its matches in this order, and their games with them."""
    match_of = {match.teams: match for match in round_.matches}
    matches = tuple(map(match_of.__getitem__, pairs))
    game_of = {player: game for game in round_.games for player in game.players}
    games = (game_of[p] for match in matches for p in match.white_line_up if p in game_of)
    return replace(round_, games=tuple(games), matches=matches)


def seeds_of(tournament: Tournament) -> dict[int, int]:
    return {player: seed for seed, player in enumerate(tournament.competitors)}


def by_scores(
    seeds: Mapping[int, int], scores: Mapping[int, int], games: Iterable[_Board]
) -> tuple[_Board, ...]:
    def key(game: _Board) -> tuple[int, int, int]:
        white, black = (game.white, game.black) if isinstance(game, Game) else game
        return board_key(scores[white], seeds[white], scores[black], seeds[black])

    return tuple(sorted(games, key=key))
