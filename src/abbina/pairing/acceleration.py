"""Virtual points: the Baku method (C.04.7), or whatever the event states."""

from fractions import Fraction

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Result, Tournament, VirtualPoints


def virtual_points(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """The event's acceleration, spelt out."""
    if tournament.virtual_points or not tournament.baku:
        return tournament.virtual_points
    format = tournament.format
    if format.teams and tournament.option("primary") != "MP":  # 1.4.4
        raise InputError(Message("pairing.baku_match_points"))
    scoring = tournament.contest.scale if format.by_matches else tournament.scoring
    if scoring.win != 2 * scoring.draw or scoring.loss:  # 1.1
        raise InputError(Message("pairing.baku_scale"))
    accelerated = _half_up(tournament.planned_rounds or len(tournament.rounds))  # 1.4
    in_full = _half_up(accelerated)
    group = _group_a(tournament)
    spells = [(scoring.win, 1, in_full), (scoring.draw, in_full + 1, accelerated)]
    return tuple(VirtualPoints(group, *spell) for spell in spells if spell[1] <= spell[2])


def in_round(acceleration: tuple[VirtualPoints, ...], number: int) -> dict[int, Fraction]:
    """Who has virtual points in one round. Where two records overlap, the later one holds."""
    points: dict[int, Fraction] = {}
    for spell in acceleration:
        if spell.first_round <= number <= spell.last_round:
            points |= dict.fromkeys(spell.players, spell.points)
    return points


def _group_a(tournament: Tournament) -> frozenset[int]:
    """The top half of round 1, made even (1.2), and late entries above its last player (1.3)."""
    order = list(tournament.competitors)
    if tournament.rounds:
        paired = tournament.pairings[0].paired
    else:
        out = tournament.booked.get(1, {})
        paired = {p for p in order if out.get(p, Result.PAIRING_BYE) is Result.PAIRING_BYE}
    starters = [place for place, player in enumerate(order, 1) if player in paired]
    group = starters[: 2 * _half_up(_half_up(len(starters)))]
    return frozenset(order[: group[-1]] if group else ())


def _half_up(number: int) -> int:
    return (number + 1) // 2
