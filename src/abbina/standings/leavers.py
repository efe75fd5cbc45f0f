"""Round-robin players who leave before half their games: those games count for nobody (C.05)."""

from abbina.model import Player, Result, Team, Tournament
from abbina.standings.sheet import VOLUNTARY

_NO_SIGN_OF_THEM = VOLUNTARY | {Result.PENDING}


def early_leavers(tournament: Tournament, after: int) -> frozenset[int]:
    """Those who had gone by that round. Without a mark, only a whole schedule shows who has."""
    players = len(tournament.competitors)
    if players < 3:
        return frozenset()
    cycle = tournament.cycle_length
    cycles = -(-(tournament.total_rounds or 0) // cycle)

    leavers = set()
    for player in tournament.competitors.values():
        card = tournament.card(player.id)
        seen = (n for n, entry in enumerate(card, 1) if entry.result not in _NO_SIGN_OF_THEM)
        last = max(seen, default=0)
        completed = sum(entry.opponent is not None for entry in card[:last])
        pending = any(entry.result is Result.PENDING for entry in card[last:])
        gone = _marked(tournament, player) or (len(card) == cycles * cycle and not pending)
        by_then = last < after or after == len(card)
        if gone and by_then and 2 * completed < cycles * (players - 1):
            leavers.add(player.id)
    return frozenset(leavers)


def _marked(tournament: Tournament, player: Player | Team) -> bool:
    """A withdrawal may be announced for a later round, with games to play before it."""
    away = [number for number, out in tournament.booked.items() if player.id in out]
    later = min(away, default=0) > tournament.next_round
    return (player.withdrawn or player.expelled) and not later
