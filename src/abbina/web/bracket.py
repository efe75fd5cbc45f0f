"""A knockout's bracket, as columns of boxes."""

from fractions import Fraction
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Tournament
from abbina.pairing import knockout
from abbina.pairing.knockout.ties import Tie
from abbina.reports.stages import stage_title

_COLUMNS_ON_A_SHEET = 5


class Slot(NamedTuple):
    """One player's line in the box of a match."""

    seed: int | None = None
    name: Message | str = ""
    score: Fraction | None = None
    won: bool = False


class Tier(NamedTuple):
    """One column of the bracket."""

    title: Message
    matches: list[list[Slot]]
    apart: bool = False  # no line leads to the match for third place


def bracket(tournament: Tournament) -> list[Tier]:
    if not tournament.format.knockout or len(tournament.players) < 2:
        return []
    rounds = knockout.bracket(tournament)
    seeds = {player: seed for seed, player in enumerate(knockout.seeds(tournament), 1)}

    def slot(tie: Tie, player: int | None) -> Slot:
        if player is None:
            return Slot(name=Message("rounds.bye.pairing_bye") if tie.ready else "")
        played = [leg.round for leg in tie.match.legs if leg.game.finished] if tie.match else []
        points = sum((tournament.points(player, number) for number in played), Fraction(0))
        name = tournament.by_id[player].name
        return Slot(seeds[player], name, points if played else None, player == tie.winner)

    def boxes(ties: list[Tie], *, third: bool = False) -> list[list[Slot]]:
        return [[slot(t, player) for player in t.players] for t in ties if t.third_place == third]

    tiers = [Tier(stage_title(tournament, n), boxes(ties)) for n, ties in enumerate(rounds, 1)]
    if third := boxes(rounds[-1], third=True):
        tiers.append(Tier(Message("standings.stage.third"), third, apart=True))
    return tiers


def in_parts(tiers: list[Tier]) -> list[list[Tier]]:
    """The bracket cut into trees of five columns at most, each of which fits on one sheet."""
    parts = []
    for first in range(0, len(tiers), _COLUMNS_ON_A_SHEET):
        columns = tiers[first : first + _COLUMNS_ON_A_SHEET]
        count = len(columns[-1].matches)
        parts += [[_share(tier, part, count) for tier in columns] for part in range(count)]
    return parts


def _share(tier: Tier, part: int, count: int) -> Tier:
    size = len(tier.matches) // count
    return tier._replace(matches=tier.matches[part * size : (part + 1) * size])
