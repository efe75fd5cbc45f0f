"""Tie-breaks from ratings (article 10). Only games completed at the board count."""

from collections.abc import Callable, Mapping, Sequence

from abbina.rating import elo
from abbina.standings.codes import RATING_BASED, Tiebreak
from abbina.standings.sheet import Measure, Sheet, Tally, mean, of_opponents

Formula = Callable[[Sequence[int], int], int | None]


def _unrated_rating(sheet: Sheet, tiebreak: Tiebreak) -> int | None:
    """The rating that the event's regulations give to unrated players, if they do."""
    own = tiebreak.unrated_rating
    return sheet.settings.unrated_rating if own is None else own


def is_dropped(sheet: Sheet, tiebreak: Tiebreak) -> bool:
    """Article 10 doesn't apply to a field with unrated players, unless a rule provides for them."""
    applies = tiebreak.name in RATING_BASED and not sheet.settings.skip_unrated
    return applies and None in _ratings(sheet, tiebreak).values()


def _ratings(sheet: Sheet, tiebreak: Tiebreak) -> Mapping[int, int | None]:
    unrated = _unrated_rating(sheet, tiebreak)
    if sheet.ratings:
        return {id: sheet.ratings.own(id) or unrated for id in sheet.competitors}
    return {id: player.rating or unrated for id, player in sheet.competitors.items()}


def _ratings_met(sheet: Sheet, tiebreak: Tiebreak) -> Mapping[int, Sequence[int | None]]:
    """The opponent's rating in each round."""
    met = of_opponents(sheet, _ratings(sheet, tiebreak))
    if sheet.ratings and sheet.ratings.by_game:
        for player, row in met.items():
            for turn, (result, opponent, _) in enumerate(sheet.cards[player]):
                if opponent is not None and result in elo.COMPLETED:
                    row[turn] = sheet.ratings.met(turn + 1, player, opponent) or row[turn]
    return met


def own_rating(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """10.6"""
    return Measure({p: Tally(rating) for p, rating in _ratings(sheet, tiebreak).items()})


def average_rating(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """10.1"""
    tallies = {}
    for player, ratings in _ratings_met(sheet, tiebreak).items():
        rising = [i for _, i in sorted((r, i) for i, r in enumerate(ratings) if r is not None)]
        lowest, rest = rising[: tiebreak.low_cuts], rising[tiebreak.low_cuts :]
        tallies[player] = mean(ratings, lowest + rest[::-1][: tiebreak.high_cuts])
    return Measure(tallies)


def rated_score(sheet: Sheet, player: int, ratings: Sequence[object]) -> int:
    """The half-points of the rounds that have an opponent's rating."""
    card = zip(sheet.cards[player], ratings, strict=True)
    return elo.half_points(entry for entry, rating in card if rating is not None)


def _performances(sheet: Sheet, tiebreak: Tiebreak, formula: Formula) -> Measure:
    def work_out() -> Measure:
        tallies = {}
        for player, ratings in _ratings_met(sheet, tiebreak).items():
            met = [rating for rating in ratings if rating is not None]
            tallies[player] = Tally(formula(met, rated_score(sheet, player, ratings)), ratings)
        return Measure(tallies)

    return sheet.remembered((formula, _unrated_rating(sheet, tiebreak)), work_out)


def _average(sheet: Sheet, measure: Measure) -> Measure:
    values = {player: tally.value for player, tally in measure.tallies.items()}
    return Measure({p: mean(amounts) for p, amounts in of_opponents(sheet, values).items()})


def performance(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """10.2"""
    return _performances(sheet, tiebreak, elo.performance)


def perfect_performance(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """10.3"""
    return _performances(sheet, tiebreak, elo.perfect_performance)


def average_performance(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """10.4"""
    return _average(sheet, performance(sheet, tiebreak))


def average_perfect_performance(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """10.5"""
    return _average(sheet, perfect_performance(sheet, tiebreak))
