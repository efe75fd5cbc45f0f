"""Rounds of two games. A TRF has one result a round, so match k fills rounds 2k-1 and 2k."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.formats.trf.players import PlayerLine
from abbina.formats.trf.records import Records
from abbina.formats.trf.restrictions import acceleration_of
from abbina.messages import Message
from abbina.model import Game, Result, Round, Tournament
from abbina.model.double_rounds import players_rounds


def game_rounds(event: Tournament) -> Tournament:
    """The event as a report file has it, with a round for each game."""
    if 2 * max([event.total_rounds or 0, len(event.rounds), *event.booked]) > limits.ROUNDS:
        raise LimitError(Message("trf.too_many_double_rounds", limit=limits.ROUNDS // 2))
    booked = {
        2 * number - 1 + leg: round_.byes
        for number, out in event.booked.items()
        for leg, round_ in enumerate(players_rounds(Round((), out), event.format))
    }
    spelt_out = replace(event, virtual_points=acceleration_of(event), baku=False)
    return replace(
        _renumbered(spelt_out, lambda number: 2 * number - 1, lambda number: 2 * number),
        system=None,
        rounds=event.game_by_game.rounds,
        booked=booked,
    )


def match_rounds(records: Records, rows: Mapping[int, PlayerLine], read: Tournament) -> Tournament:
    """The reverse, for the event that was read. A second game that isn't there yet is added."""

    def mismatch(player: int, number: int) -> InputError:
        fields = {"player": rows[player].player, "first": 2 * number - 1, "second": 2 * number}
        return records.error(rows[player].line, Message("trf.not_a_match", **fields))

    def byes(number: int, *legs: Mapping[int, Result]) -> dict[int, Result]:
        out = {}
        for player in {**legs[0], **legs[1]}:
            kinds = {leg[player] for leg in legs if player in leg}
            if len(kinds) > 1 and Result.PAIRING_BYE not in kinds:
                raise mismatch(player, number)
            out[player] = Result.PAIRING_BYE if len(kinds) > 1 else kinds.pop()
        return out

    rounds = []
    for number, first in enumerate(read.rounds[::2], 1):
        if 2 * number <= len(read.rounds):
            second = read.round(2 * number)
        else:
            return_games = (g.turned().with_results(*[Result.PENDING] * 2) for g in first.games)
            second = Round(tuple(return_games), read.booked.get(2 * number, {}))
        for player in rows:
            if first.entry(player).opponent != second.entry(player).opponent:
                raise mismatch(player, number)
        again = {player: game for game in second.games for player in game.players}
        games: list[Game] = []
        colourless = set()
        for game in first.games:
            other = again[game.white]
            if other.white == game.white:  # a forfeit may have come without colours
                if game.white in second.colourless:
                    other = other.turned()
                elif game.white in first.colourless:
                    game = game.turned()
                else:
                    raise mismatch(game.white, number)
            if game.white in first.colourless & second.colourless:
                colourless.add(game.white)
            games += game, other
        out = byes(number, first.byes, second.byes)
        rounds.append(Round(tuple(games), out, colourless=frozenset(colourless)))
    booked = {
        number: byes(number, *(read.booked.get(2 * number - leg, {}) for leg in (1, 0)))
        for number in sorted(set(map(_match_of, read.booked)))
        if number > len(rounds)
    }
    return replace(_renumbered(read, _match_of, _match_of), rounds=tuple(rounds), booked=booked)


def _match_of(game_round: int) -> int:
    return (game_round + 1) // 2


def _renumbered(
    event: Tournament, first: Callable[[int], int], last: Callable[[int], int]
) -> Tournament:
    """The settings with other round numbers for the start of a span, and for its end."""
    return replace(
        event,
        planned_rounds=event.planned_rounds and last(event.planned_rounds),
        forbidden=tuple(
            replace(
                f, first_round=first(f.first_round), last_round=f.last_round and last(f.last_round)
            )
            for f in event.forbidden
        ),
        virtual_points=tuple(
            replace(v, first_round=first(v.first_round), last_round=last(v.last_round))
            for v in event.virtual_points
        ),
        adjustments=tuple(replace(a, round=a.round and first(a.round)) for a in event.adjustments),
    )
