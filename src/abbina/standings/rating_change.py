"""Each player's performance, and the change that FIDE's rating regulations give (B.02, 8.3)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from abbina.model import Player, Tournament
from abbina.model.rounds import RATED
from abbina.standings import elo
from abbina.standings.rating_based import half_points
from abbina.standings.settings import event_year
from abbina.standings.sheet import COMPLETED

_WIDEST_GAP = 400  # 8.3.1
_MOST_K_TIMES_GAMES = 700  # 8.3.3


class RatingReport(NamedTuple):
    """Games against unrated players are left out. An unrated player has only a performance."""

    performance: int | None
    change: Fraction | None = None
    k_factor: int | None = None
    k_guessed: bool = False


def rating_report(tournament: Tournament, player: Player, this_year: int) -> RatingReport:
    """`this_year` decides who is a junior in an event that has no date."""
    games = [
        (entry, rating)
        for entry in tournament.as_rated.card(player.id)
        if entry.opponent is not None and entry.result in COMPLETED
        if (rating := tournament.by_id[entry.opponent].rating)
    ]
    performance = elo.performance([r for _, r in games], half_points(e for e, _ in games))
    if not player.rating:
        return RatingReport(performance)

    rated = [(entry, rating) for entry, rating in games if entry.result in RATED]
    leads = _counted_leads(player.rating, [r for _, r in rated], tournament.details.first_day)
    surplus = 50 * half_points(e for e, _ in rated) - sum(map(elo.expected_percent, leads))
    k_factor = player.k_factor or _guessed_k_factor(
        player, player.rating, event_year(tournament) or this_year
    )
    k_factor = min(k_factor, _MOST_K_TIMES_GAMES // max(len(rated), 1))
    change = Fraction(k_factor * surplus, 100) if rated else None
    return RatingReport(performance, change, k_factor, not player.k_factor)


def _counted_leads(own: int, opponents: Sequence[int], first_day: str | None) -> list[int]:
    """The 400-point rule as it stood on that day; without a date, as it stands now."""
    leads = sorted(own - rating for rating in opponents)
    if own >= 2650 and (not first_day or first_day >= "2025/10/01"):
        return leads
    capped = [max(-_WIDEST_GAP, min(_WIDEST_GAP, lead)) for lead in leads]
    if first_day and "2022/01/01" <= first_day < "2024/03/01":
        # A favourite had the benefit only once, in the game with the greatest gap.
        return [*(max(-_WIDEST_GAP, lead) for lead in leads[:-1]), *capped[-1:]]
    return capped


def _guessed_k_factor(player: Player, rating: int, year: int) -> int:
    """A file doesn't say who is new to the list. Only a title hints at a past rating of 2400."""
    if rating >= 2400 or player.title in ("GM", "IM"):
        return 10
    junior = player.birth_year is not None and year - player.birth_year <= 18
    return 40 if junior and rating < 2300 else 20
