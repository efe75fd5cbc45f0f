"""The sets of a candidate's games that may be tried, and the best that passes (1.4.1, 1.4.2)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from abbina.model import Player, Result
from abbina.model.rounds import RATED, UNFINISHED
from abbina.rating.norms.articles import (
    EventKind,
    NormEvent,
    NormGame,
    NormTitle,
    NormVerdict,
    Requirement,
    judge,
    mix,
    opponents,
)

_LONGEST = 13  # a longer event counts as so many games (1.7)
_MOST_SETS = 6000  # of one size, the weakest wins dropped first; every set of up to 15 games
_BY_RATING = {"1.4.8", "1.4.8a", "1.4.8b", "1.1.3"}


def is_for(title: NormTitle, player: Player) -> bool:
    """Whether a player can hold a title (0.3)."""
    return not title.name.startswith("W") or player.sex == "w" or player.title.startswith("W")


def verdict(
    title: NormTitle, player: Player, card: Sequence[NormGame], event: NormEvent
) -> NormVerdict:
    """The norm with most games and then the best performance, or else why all the games fail."""
    if not is_for(title, player):
        return NormVerdict(title, (Requirement("0.3", "woman"),))
    games = [game for game in card if game.result in RATED and not game.left_out]
    eight = len(games) == 8 and _may_play_eight(card, event)
    whole = judge(title, player, games, event, 8 if eight else event.least_games)
    if event.round_robin and not _played_out(card, event):
        unfinished = Requirement("1.4.1e", "schedule")
        return whole._replace(requirements=(*whole.requirements, unfinished))
    if len(games) < event.least_games:  # 1.4.1c comes last, as a title may use it only once
        best = _with_forfeit_as_loss(whole, player, card, event)
        best = best or (whole._replace(rule="1.4.1c") if whole.norm else None)
    else:
        best = whole if whole.norm else _fewer(whole, player, card, event)
    return _credited(best, event) if best else whole


def _played_out(card: Sequence[NormGame], event: NormEvent) -> bool:
    missed = {*UNFINISHED, Result.FORFEIT_LOSS}
    return len(card) >= event.rounds and not any(game.result in missed for game in card)


def _may_play_eight(card: Sequence[NormGame], event: NormEvent) -> bool:
    """Whether eight games do for nine, since the ninth round was won without play (1.4.1c)."""
    unplayed = any(game.result in (Result.FORFEIT_WIN, Result.PAIRING_BYE) for game in card)
    return event.rounds == event.least_games == 9 and unplayed


def _with_forfeit_as_loss(
    whole: NormVerdict, player: Player, card: Sequence[NormGame], event: NormEvent
) -> NormVerdict | None:
    """The norm, if the last opponent didn't come and a loss would have done (1.4.2c)."""
    last = [game for game in card[-1:] if game.round == event.rounds and not game.left_out]
    if not last or last[0].result is not Result.FORFEIT_WIN or not last[0].opponent:
        return None
    games = [*whole.games, last[0]._replace(result=Result.LOSS)]
    made = judge(whole.title, player, games, event, event.least_games)
    return made._replace(rule="1.4.2c") if made.norm else None


def _fewer(
    whole: NormVerdict, player: Player, card: Sequence[NormGame], event: NormEvent
) -> NormVerdict | None:
    """The best norm that stops early (1.4.1e), drops wins (1.4.1f), or does both."""
    title, games = whole.title, whole.games
    if sum(one.title in title.higher for one in opponents(games)) < 3:
        return None
    if event.round_robin:
        schedule = [game for game in card if game.opponent]
        if not all(one.holds or one.waived for one in mix(title, player, schedule, event)[0]):
            return None
    for size in range(len(games) - 1, event.least_games - 1, -1):
        ends = [len(games)] if event.round_robin else range(len(games), size - 1, -1)
        found = [one for end in ends for one in _passing(whole, end, size, player, event)]
        if found:
            return min(found, key=lambda one: (-(one.performance or 0), one.ignored))
    return None


def _passing(
    whole: NormVerdict, end: int, size: int, player: Player, event: NormEvent
) -> Iterator[NormVerdict]:
    """The norms of `size` games among the first `end`."""
    first, tail = whole.games[:end], whole.games[end:]
    wins = sorted((game for game in first if game.result is Result.WIN), key=lambda g: g.rating)
    for tried, dropped in enumerate(islice(combinations(wins, end - size), _MOST_SETS)):
        kept = [game for game in first if game not in dropped]
        made = judge(whole.title, player, kept, event, event.least_games)
        if made.norm:
            rule = "+".join(a for a, used in (("1.4.1e", tail), ("1.4.1f", dropped)) if used)
            ignored = tuple(sorted(game.round for game in (*dropped, *tail)))
            yield made._replace(rule=rule, ignored=ignored)
        elif not tried and _BY_RATING.intersection(made.failing):
            return  # no other choice leaves stronger opponents


def _credited(made: NormVerdict, event: NormEvent) -> NormVerdict:
    """The norm with the games that it counts as: one more for each spare point (1.4.1d)."""
    games = len(made.games)
    if made.rule == "1.4.1c" or event.kind is EventKind.WORLD_CUP:
        games = max(games, 9)
    games += int(made.score - (made.required or 0))
    return made._replace(counts_as=min(games, _LONGEST) if event.rounds > _LONGEST else games)
