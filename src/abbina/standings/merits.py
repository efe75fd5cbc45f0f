"""What a special prize goes by: beating one's rating, performance, rating gain, an upset."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Entry, Player, Result
from abbina.rating import elo
from abbina.rating.change import WIDEST_GAP, rating_reports
from abbina.standings.membership import Obstacle
from abbina.standings.prize_rules import Basis, PrizeList, PrizeRules
from abbina.standings.ranking import Standings


class Merit(NamedTuple):
    """A player's figure, and what it was worked out from."""

    value: Fraction
    rating: int | None  # the player's own
    games: int
    points: Fraction  # in those games, at 1, ½ and 0
    opponent: Player | None = None  # of an upset
    against: int | None = None  # that opponent's rating, or the mean of them all


class _Meeting(NamedTuple):
    entry: Entry
    opponent: Player
    rating: int


def merits(
    standings: Standings, rules: PrizeRules, prizes: PrizeList, year: int
) -> Mapping[int, Merit | Obstacle]:
    """Each ranked player's figure for a list, or why they have none that could win it."""
    games = standings.tournament.game_by_game
    # A rating that the event gave to an unrated player says nothing of their strength.
    ratings = {p.id: rules.rating_of(p) for p in games.players if p.rating or p.national_rating}
    changes = rating_reports(games, year) if prizes.by is Basis.GAIN else {}
    usual = (len(games.rounds) + 1) // 2 if prizes.by is Basis.PERFORMANCE else 1
    least = prizes.minimum_games or usual

    def merit(player: Player) -> Merit | Obstacle:
        card, own = games.card(player.id), ratings.get(player.id)
        met = [
            _Meeting(entry, games.by_id[entry.opponent], rating)
            for entry in card
            if entry.result in elo.COMPLETED and entry.opponent is not None
            if entry.opponent not in standings.annulled and (rating := ratings.get(entry.opponent))
        ]
        if not own and prizes.by is not Basis.PERFORMANCE:
            return Obstacle(Message("prizes.no.unrated"))
        if prizes.by is not Basis.UPSET:  # or someone could stop playing while they are ahead
            if player.withdrawn:
                return Obstacle(Message("prizes.no.left"))
            if any(entry.result is Result.FORFEIT_LOSS for entry in card):
                return Obstacle(Message("prizes.no.forfeited"))
        if len(met) < max(least, 1):
            return Obstacle(Message("prizes.no.few_games", games=len(met), least=least))
        found = _upset(own or 0, met) if prizes.by is Basis.UPSET else _whole(prizes.by, own, met)
        if prizes.by is Basis.GAIN:
            found = found._replace(value=changes[player.id].change or Fraction(0))
        return found if found.value > 0 else Obstacle(Message(f"prizes.no.merit.{prizes.by}"))

    return {row.player.id: merit(games.by_id[row.player.id]) for row in standings.rows}


def _whole(basis: Basis, own: int | None, met: Sequence[_Meeting]) -> Merit:
    """The performance, or else the points less those that the rating expects."""
    halves, ratings = elo.half_points(one.entry for one in met), [one.rating for one in met]
    points, mean = Fraction(halves, 2), elo.rounded(sum(ratings), len(ratings))
    if basis is Basis.PERFORMANCE:
        value = Fraction(elo.performance(ratings, halves) or 0)
    else:
        leads = (max(-WIDEST_GAP, min(WIDEST_GAP, (own or 0) - rating)) for rating in ratings)
        value = points - Fraction(sum(map(elo.expected_percent, leads)), 100)
    return Merit(value, own, len(met), points, against=mean)


def _upset(own: int, met: Sequence[_Meeting]) -> Merit:
    """The best game: the gap in rating for a win, and half of it for a draw."""

    def of(one: _Meeting) -> Merit:
        points = Fraction(elo.half_points([one.entry]), 2)
        return Merit((one.rating - own) * points, own, 1, points, one.opponent, one.rating)

    return max(map(of, met), key=lambda merit: merit.value)
