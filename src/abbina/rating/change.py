"""Each player's performance, and the change or first rating that FIDE's rules give (B.02, 8)."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from abbina.model import Entry, Player, Tournament
from abbina.model.calendar import Month
from abbina.model.rounds import RATED
from abbina.rating import elo, periods
from abbina.rating.speed import Pace, Speed, pace_of, too_strong

WIDEST_GAP = 400  # 8.3.1
_MOST_K_TIMES_GAMES = 700  # 8.3.3
_FIRST_GAMES, _IMAGINARY, _LOWEST, _HIGHEST_FIRST = 5, 1800, 1400, 2200  # 7.1.4, 8.2

Meeting = tuple[Entry, int]  # a game, and the opponent's rating


class RatingReport(NamedTuple):
    """Games against unrated players are left out. An unrated player may have a `first_rating`."""

    performance: int | None
    change: Fraction | None = None
    k_factor: int | None = None
    k_guessed: bool = False
    first_rating: int | None = None
    performance_games: int = 0  # how many games the performance rests on


def rating_reports(tournament: Tournament, year: int) -> dict[int, RatingReport]:
    """Everyone's report, by id. `year` is the event's, which decides who is a junior."""
    rated, pace, monthly = tournament.as_rated, pace_of(tournament), periods.is_long(tournament)
    return {p.id: _report(rated, p, pace, year, monthly=monthly) for p in tournament.players}


def _report(now: Tournament, player: Player, pace: Pace, year: int, monthly: bool) -> RatingReport:
    months: dict[Month | None, list[Meeting]] = defaultdict(list)
    for number, entry in enumerate(now.card(player.id), 1):
        if entry.opponent is not None and entry.result in elo.COMPLETED:
            month = periods.game_month(now, number, player.id, entry.opponent) if monthly else None
            if rating := periods.as_listed(now, entry.opponent, month).rating:
                months[month].append((entry, rating))
    games = [game for some in months.values() for game in some]
    performance = elo.performance([r for _, r in games], _halves(games))
    report = RatingReport(performance, performance_games=len(games))
    pool: list[Meeting] = []
    for month in sorted(months, key=lambda month: month or 0) or [None]:
        own = periods.as_listed(now, player.id, month)
        day = f"{month // 100}/{month % 100:02}/01" if month else now.details.first_day
        rated = [
            (entry, rating)
            for entry, rating in months[month]
            if entry.result in RATED and _is_rated(pace, own.rating, rating, day)
        ]
        if not own.rating:
            pool += rated
            continue
        k_factor = own.k_factor or _guessed_k_factor(own, month // 100 if month else year)
        k_factor = min(k_factor, _MOST_K_TIMES_GAMES // max(len(rated), 1))
        report = report._replace(k_factor=k_factor, k_guessed=not own.k_factor)
        if rated:
            leads = _counted_leads(own.rating, [r for _, r in rated], pace, day)
            surplus = 50 * _halves(rated) - sum(map(elo.expected_percent, leads))
            change = (report.change or 0) + Fraction(k_factor * surplus, 100)
            report = report._replace(change=change)
    if report.k_factor or not _since(now.details.first_day, "2024/03/01"):
        return report
    return report._replace(first_rating=first_rating([r for _, r in pool], _halves(pool)))


def first_rating(opponents: Sequence[int], halves: int) -> int | None:
    """The rating that these games alone would give a newcomer; None if they give none."""
    if len(opponents) < _FIRST_GAMES or not halves:
        return None
    rating = elo.performance([*opponents, _IMAGINARY, _IMAGINARY], halves + 2) or 0  # two draws
    return min(rating, _HIGHEST_FIRST) if rating >= _LOWEST else None


def _halves(games: Sequence[Meeting]) -> int:
    return elo.half_points(entry for entry, _ in games)


def _since(day: str | None, start: str) -> bool:
    """Whether a rule was in force on that day. Without a date, today's rules apply."""
    return not day or day >= start


def _is_rated(pace: Pace, own: int | None, other: int, day: str | None) -> bool:
    higher = max(own or 0, other)
    if pace.speed is Speed.STANDARD:
        return (
            not pace.minutes or higher < too_strong(pace.minutes) or not _since(day, "2024/03/01")
        )
    lopsided = own is not None and higher > 2600 and abs(own - other) >= 600
    return pace.speed is not None and not (lopsided and _since(day, "2024/12/01"))


def _counted_leads(own: int, opponents: Sequence[int], pace: Pace, day: str | None) -> list[int]:
    """The leads after the 400-point rule, as it stood on that day."""
    leads = sorted(own - rating for rating in opponents)
    capped = [max(-WIDEST_GAP, min(WIDEST_GAP, lead)) for lead in leads]
    if pace.speed is not Speed.STANDARD:
        return capped
    if own >= 2650 and _since(day, "2025/10/01"):
        return leads
    if _since(day, "2022/01/01") and not _since(day, "2024/03/01"):
        # A favourite had the benefit only once, in the game with the greatest gap.
        return [*(max(-WIDEST_GAP, lead) for lead in leads[:-1]), *capped[-1:]]
    return capped


def _guessed_k_factor(player: Player, year: int) -> int:
    """A file doesn't say who is new to the list. Only a title hints at a past rating of 2400."""
    rating = player.rating or 0
    if rating >= 2400 or player.title in ("GM", "IM"):
        return 10
    junior = player.birth_year is not None and year - player.birth_year <= 18
    return 40 if junior and rating < 2300 else 20
