"""Pairing a past round afresh, to compare it with the record."""

from dataclasses import replace
from typing import NamedTuple

from abbina.errors import NoLegalPairing
from abbina.messages import Message
from abbina.model import Game, Result, Round, Tournament
from abbina.pairing.colours import initial_colour
from abbina.pairing.systems import pair

Board = tuple[int, int | None]  # White and Black; or the player with the pairing bye, and None


class Difference(NamedTuple):
    """The boards that only the rules' round has, and those that only the record has."""

    expected: Round | None  # None if no legal round exists; `problem` then says why
    missing: list[Board]
    extra: list[Board]
    problem: Message | None = None

    def __bool__(self) -> bool:
        return bool(self.missing or self.extra or self.problem)


def ready_to_check(tournament: Tournament) -> Tournament:
    """The event with what its record implies: the initial colour, and that it ends where it does.

    A game still without a result was paired over as a draw (C.04.2, 3.1).
    """

    def as_paired_over(game: Game) -> Game:
        if game.white_result is not Result.PENDING:
            return game
        return game.with_results(Result.ADJOURNED, Result.ADJOURNED)

    if tournament.format.knockout:
        from abbina.pairing.knockout import with_stages

        tournament = with_stages(tournament)
    earlier = [
        round_
        if round_.finished
        else replace(round_, games=tuple(map(as_paired_over, round_.games)))
        for round_ in tournament.rounds[:-1]
    ]
    return replace(
        tournament,
        rounds=(*earlier, *tournament.rounds[-1:]),
        initial_colour=initial_colour(tournament),
        planned_rounds=max(tournament.planned_rounds or 0, len(tournament.rounds)) or None,
    )


def check_round(before: Tournament, recorded: Round, system: str | None = None) -> Difference:
    """The difference from the rules' round. For a whole event, use `ready_to_check(...).before`."""
    by_hand = before.format.round_robin and before.switched_on("by-hand")  # no round is the rules'
    if by_hand or not before.as_paired(recorded).paired:
        return Difference(recorded, [], [])
    try:
        expected = pair(before, system).round
    except NoLegalPairing as error:
        return Difference(None, [], boards(recorded), error.message)
    return compare(before.as_paired(expected), before.as_paired(recorded))._replace(
        expected=expected
    )


def compare(expected: Round, recorded: Round) -> Difference:
    """The difference in pairs, colours and the bye. A forfeit without colours has the rules'."""
    recorded = recorded.coloured_like(expected)
    # Other programs write the free round of a round robin as a pairing bye.
    resting = {(p, None) for p, result in expected.byes.items() if result is Result.REST}
    ours, theirs = boards(expected), [board for board in boards(recorded) if board not in resting]
    shared = set(ours) & set(theirs)
    missing, extra = ([board for board in side if board not in shared] for side in (ours, theirs))
    return Difference(expected, missing, extra)


def boards(round_: Round) -> list[Board]:
    byes = [(p, None) for p, result in round_.byes.items() if result is Result.PAIRING_BYE]
    return [*(game.players for game in round_.games), *byes]
