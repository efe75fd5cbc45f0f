"""One rating period of a long event, as a tournament of its own for the report file."""

from calendar import monthrange
from collections.abc import Collection
from dataclasses import replace

from abbina.model import Round, Tournament
from abbina.model.calendar import GameKey, Month, game_key, month_of
from abbina.rating.periods import as_listed, game_day, round_day


def of_period(whole: Tournament, month: Month, games: Collection[GameKey]) -> Tournament:
    """The whole event with only these games, the month's byes, and the month's ratings."""

    def kept(number: int, round_: Round) -> Round:
        day = round_day(whole, number)
        own = tuple(game for game in round_.games if game_key(number, *game.players) in games)
        byes = round_.byes if day and month_of(day) == month else {}
        return Round(own, byes, colourless=round_.colourless & {game.white for game in own})

    return replace(
        whole,
        players=tuple(as_listed(whole, player.id, month) for player in whole.players),
        rounds=tuple(kept(number, round_) for number, round_ in enumerate(whole.rounds, 1)),
        booked={},
        options={**whole.options, **_nobody_left(whole)},
        adjustments=(),  # they would show among the points of every period
    )


def on_its_own(period: Tournament, month: Month) -> Tournament:
    """A period that is registered as an event: its rounds from 1, and only those who played."""
    played = {n: round_ for n, round_ in enumerate(period.rounds, 1) if round_.games}
    ids = {id for round_ in played.values() for game in round_.games for id in game.players}
    days = [_days_within(period, number, month) for number in played]
    details = replace(
        period.details,
        start_date=min(some[0] for some in days),
        end_date=max(some[-1] for some in days),
        round_dates=tuple(some[-1] for some in days),
        round_times=(),
    )
    players = (player for player in period.players if player.id in ids)
    return Tournament(
        tuple(replace(player, number=number) for number, player in enumerate(players, 1)),
        tuple(
            replace(round_, byes={id: bye for id, bye in round_.byes.items() if id in ids})
            for round_ in played.values()
        ),
        len(played),
        period.system,
        _nobody_left(period),
        scoring=period.scoring,
        details=details,
    )


def _nobody_left(event: Tournament) -> dict[str, str]:
    """A round robin's other months look like absences, which mustn't annul anybody's games."""
    return {"keep-leavers": "yes"} if event.format.round_robin else {}


def _days_within(period: Tournament, number: int, month: Month) -> list[str]:
    """The days of a round's games, in order, for a report that has no date outside its month.

    A game may have ended too late for an earlier report, or been moved since this one was made.
    """
    own = [game_day(period, number, *game.players) or "" for game in period.round(number).games]
    if inside := sorted(day for day in own if day and month_of(day) == month):
        return inside
    year, of_year = divmod(month, 100)
    first, last = (f"{year}/{of_year:02}/{day:02}" for day in (1, monthrange(year, of_year)[1]))
    return [min(max(round_day(period, number) or own[0], first), last)]
