"""What round robin and knockout share: their games are fixed, whoever turns up."""

from collections.abc import Container, Iterable, Sequence

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Game, Result, Tournament
from abbina.pairing.systems import ForcedPair


def game_between(white: int, black: int, out: Container[int]) -> Game:
    """A game to be played or, if either player is `out`, forfeited already."""
    if white not in out and black not in out:
        return Game(white, black)
    results = [Result.FORFEIT_LOSS if p in out else Result.FORFEIT_WIN for p in (white, black)]
    return Game(white, black, results[0], results[1])


def require_scheduled(
    tournament: Tournament, forced: Sequence[ForcedPair], boards: Iterable[Sequence[int | None]]
) -> None:
    """A schedule can't be completed around a pair that isn't in it."""
    scheduled = set(map(frozenset, boards))
    for both in forced:
        if frozenset(both) not in scheduled:
            players = [tournament.competitors.get(p, p) for p in both if p is not None]
            raise InputError(
                Message("systems.not_scheduled", players=players, round=tournament.next_round)
            )
