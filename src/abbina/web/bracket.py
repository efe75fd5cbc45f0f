"""A knockout's bracket, as columns of boxes."""

from fractions import Fraction
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Tournament
from abbina.pairing import knockout
from abbina.pairing.knockout.ties import Tie
from abbina.reports.stages import stage_title


class Seat(NamedTuple):
    seed: int | None = None
    name: Message | str = ""
    score: Fraction | None = None
    won: bool = False


class Stage(NamedTuple):
    title: Message
    matches: list[list[Seat]]
    apart: bool = False  # no line leads to the match for third place


def bracket(tournament: Tournament) -> list[Stage]:
    if not tournament.format.knockout or len(tournament.players) < 2:
        return []
    rounds = knockout.bracket(tournament)
    seeds = {player: seed for seed, player in enumerate(knockout.seeds(tournament), 1)}

    def seat(tie: Tie, player: int | None) -> Seat:
        if player is None:
            return Seat(name=Message("rounds.bye.pairing_bye") if tie.ready else "")
        played = [leg.round for leg in tie.match.legs if leg.game.finished] if tie.match else []
        points = sum((tournament.points(player, number) for number in played), Fraction(0))
        name = tournament.by_id[player].name
        return Seat(seeds[player], name, points if played else None, player == tie.winner)

    def boxes(ties: list[Tie], *, third: bool = False) -> list[list[Seat]]:
        return [[seat(t, player) for player in t.players] for t in ties if t.third_place == third]

    stages = [Stage(stage_title(tournament, n), boxes(ties)) for n, ties in enumerate(rounds, 1)]
    if third := boxes(rounds[-1], third=True):
        stages.append(Stage(Message("standings.stage.third"), third, apart=True))
    return stages
