"""Round robin: everyone meets everyone by the Berger tables, once in each cycle."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.matching.maximum import Edges
from abbina.messages import Message
from abbina.model import Game, Result, Round, Tournament
from abbina.pairing.deadlock import some_round
from abbina.pairing.field import PairingField
from abbina.pairing.italo_swiss import COLOUR_RULES
from abbina.pairing.places import NOBODY
from abbina.pairing.round_robin.berger import cycle_order, table_round
from abbina.pairing.round_robin.remaining import leaving_a_schedule, longest_schedule
from abbina.pairing.round_robin.seating import Board, Seats, by_number, opponents, seating
from abbina.pairing.schedules import game_between, require_scheduled
from abbina.pairing.systems import ForcedPair, Pairing


class Turn(NamedTuple):
    """Where a round comes from."""

    cycle: int  # from 1; an even one has the colours reversed
    table_round: int
    seats: Seats

    @property
    def boards(self) -> list[Board]:
        table = table_round(len(self.seats), self.table_round)
        boards = [(self.seats[white - 1], self.seats[black - 1]) for white, black in table]
        return boards if self.cycle % 2 else [(black, white) for white, black in boards]


def next_turn(tournament: Tournament) -> Turn | None:
    """The cycle's first round not yet played. None if the games follow no Berger table."""
    seats = None if tournament.switched_on("by-hand") else seating(tournament)
    if seats is None:
        return None
    cycle = len(tournament.rounds) // tournament.cycle_length + 1
    order = cycle_order(len(seats), cycle, tournament.cycles, swap=tournament.switched_on("swap"))
    this_cycle = _this_cycle(tournament)
    met, turns = _met(this_cycle), (Turn(cycle, number, seats) for number in order)
    unplayed = (turn for turn in turns if met.isdisjoint(map(frozenset, turn.boards)))
    empty = sum(not round_.games for round_ in this_cycle)  # used up all the same
    return next(islice(unplayed, empty, None), None)


def pair(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> Pairing:
    if tournament.next_round > tournament.schedule_length:
        raise InputError(Message("systems.round_robin_finished", count=tournament.schedule_length))
    if tournament.next_round > limits.ROUNDS:
        raise LimitError(Message("systems.too_many_rounds", most=limits.ROUNDS))
    if turn := next_turn(tournament):
        boards, inferred = turn.boards, turn.seats != by_number(tournament)
        warnings = [Message("systems.seats_inferred")] if inferred else []
        require_scheduled(tournament, forced, boards)
    else:
        boards, warnings = _without_a_table(tournament, forced)
    if warnings or not turn:  # the event was begun in another way
        warnings += _games_missed(tournament)
    if tournament.forbidden:
        warnings.append(Message("systems.bans_ignored"))

    out = tournament.booked.get(tournament.next_round, {})
    games: list[Game] = []
    byes: dict[int, Result] = {}
    for white, black in _as_return_games(tournament, boards):
        if white is None or black is None:
            byes |= {player: Result.REST for player in (white, black) if player is not None}
        elif white not in out or black not in out:
            games.append(game_between(white, black, out))
    return Pairing(Round(tuple(games), byes), tuple(warnings))


def _this_cycle(tournament: Tournament) -> Sequence[Round]:
    begun = len(tournament.rounds) % tournament.cycle_length
    return tournament.pairings[len(tournament.rounds) - begun :]


def _met(rounds: Sequence[Round]) -> set[frozenset[int]]:
    """A forfeited game counts: it isn't scheduled again."""
    return {frozenset(game.players) for round_ in rounds for game in round_.games}


def _without_a_table(
    tournament: Tournament, forced: Sequence[ForcedPair]
) -> tuple[list[Board], list[Message]]:
    """For an event begun in another way: games that the cycle lacks, leaving the rest playable."""
    field, edges = _games_lacking(tournament, forced)
    by_hand, done = tournament.switched_on("by-hand"), len(tournament.rounds)
    pairs, warnings = (
        some_round(field, edges).pairs(),
        [Message("systems.no_table")] * (not by_hand),
    )
    left = tournament.cycle_length - len(_this_cycle(tournament))
    if not forced:
        pairs, rounds = longest_schedule(edges, left)
        if rounds < left:
            warnings.append(Message("systems.dead_end", last=done + rounds, end=done + left))
    elif by_hand:
        pairs = leaving_a_schedule(edges, _games_lacking(tournament, ())[1], left) or pairs
    round_ = field.finish(
        (pair for pair in pairs if field.bye not in pair), COLOUR_RULES
    ).pairing.round
    rests = [(player, None) for player in round_.byes]
    return [*((game.white, game.black) for game in round_.games), *rests], warnings


def _games_lacking(
    tournament: Tournament, forced: Sequence[ForcedPair]
) -> tuple[PairingField, Edges]:
    field = PairingField(
        replace(tournament, booked={}, forbidden=()), forced, order=lambda card: card.tpn
    )
    this_cycle, seats = _this_cycle(tournament), by_number(tournament)
    so_far = [opponents(round_, seats) for round_ in this_cycle]
    for card in field.cards:  # only this cycle counts, and a forfeit is a meeting
        faced = (round_.entry(card.id).opponent for round_ in this_cycle)
        card.opponents = [opponent for opponent in faced if opponent is not None]
        card.may_have_bye = all(others.get(card.id, card.id) is not None for others in so_far)
    return field, field.compatible(colours_bind=NOBODY)


def can_be_completed(tournament: Tournament) -> bool:
    """Whether the rounds left in this cycle can hold all the games that it lacks."""
    left = tournament.cycle_length - len(_this_cycle(tournament))
    edges = _games_lacking(tournament, ())[1]
    return left == tournament.cycle_length or longest_schedule(edges, left)[1] == left


def _games_missed(tournament: Tournament) -> list[Message]:
    """Every round of a cycle is full, so a board that was left empty is never made up."""
    this_cycle = _this_cycle(tournament)
    missed = len(this_cycle) * (len(tournament.competitors) // 2) - len(_met(this_cycle))
    return [Message("systems.games_missed", count=missed)] if missed else []


def _as_return_games(tournament: Tournament, boards: list[Board]) -> list[Board]:
    """Each game reverses the colours that the two really had in the cycle before."""
    length = tournament.cycle_length
    start = (len(tournament.rounds) // length - 1) * length
    before = tournament.pairings[start : start + length] if start >= 0 else ()
    had = {game.players for round_ in before for game in round_.games if game.played}
    return [(black, white) if (white, black) in had else (white, black) for white, black in boards]
