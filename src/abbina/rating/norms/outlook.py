"""What a candidate needs in the last round. The whole search is run for each way it can go."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from abbina.model import Player, Result
from abbina.rating.norms.articles import (
    HOLDERS,
    UNRATED,
    NormEvent,
    NormGame,
    NormTitle,
    NormVerdict,
    opponents,
)
from abbina.rating.norms.search import verdict

OUTCOMES = {
    "win": Result.WIN,
    "draw": Result.DRAW,
    "loss": Result.LOSS,
    "forfeit-win": Result.FORFEIT_WIN,
    "forfeit-loss": Result.FORFEIT_LOSS,
}


class Needs(StrEnum):
    NOTHING = "nothing"
    PLAY = "play"  # any result will do, but not a forfeit
    DRAW = "draw"
    WIN = "win"
    IMPOSSIBLE = "impossible"


_LEAST = {Needs.NOTHING: "forfeit-loss", Needs.PLAY: "loss", Needs.DRAW: "draw", Needs.WIN: "win"}


class Outlook(NamedTuple):
    """The last game, once the opponent is known."""

    opponent: Player | None
    after: Mapping[str, NormVerdict]  # by the names of `OUTCOMES`

    @property
    def needs(self) -> Needs:
        passing = (needs for needs, outcome in _LEAST.items() if self.after[outcome].norm)
        return next(passing, Needs.IMPOSSIBLE)

    @property
    def decisive(self) -> NormVerdict:
        """The verdict after the least result that passes, or else after a win."""
        return self.after[_LEAST.get(self.needs, "win")]


class Wanted(NamedTuple):
    """The opponent against whom a result would do, before the last round is paired."""

    needs: Needs
    rating: int | None  # at least; None if any will do
    titles: tuple[str, ...]  # one of these; empty if none is needed
    barred: tuple[str, ...]  # the federations that won't do


def outlook(
    title: NormTitle, player: Player, card: Sequence[NormGame], event: NormEvent
) -> Outlook:
    """The five ways that the card's last game can end."""
    *before, last = card
    ends = {name: [*before, last._replace(result=result)] for name, result in OUTCOMES.items()}
    return Outlook(last.opponent, {n: verdict(title, player, c, event) for n, c in ends.items()})


def at_best(
    title: NormTitle, player: Player, card: Sequence[NormGame], event: NormEvent, strongest: int
) -> NormVerdict:
    """The verdict after a win in the last round against the most useful opponent."""
    last = NormGame(event.rounds, Result.WIN, _ideal(strongest))
    return verdict(title, player, [*card, last], event)


def _ideal(rating: int) -> Player:
    return Player(0, 0, "", rating, "GM", federation="?")


def wanted(
    title: NormTitle, player: Player, card: Sequence[NormGame], event: NormEvent, strongest: int
) -> list[Wanted]:
    """The opponents who would do for a loss, a draw and a win. Nobody is above `strongest`."""
    ideal, found = _ideal(strongest), list[Wanted]()
    flags = sorted({player.federation, *(one.federation for one in opponents(card))} - {""})

    def passes(needs: Needs, opponent: Player) -> bool:
        last = NormGame(event.rounds, OUTCOMES[_LEAST[needs]], opponent)
        return verdict(title, player, [*card, last], event).norm

    def against(needs: Needs) -> Wanted:
        grades = (), HOLDERS, title.higher  # the last title of each is its weakest
        titles = next(g for g in grades if passes(needs, replace(ideal, title=g[-1] if g else "")))
        rival, ratings = (
            replace(ideal, title=titles[-1] if titles else ""),
            range(UNRATED, strongest),
        )
        at = bisect_left(ratings, True, key=lambda r: passes(needs, replace(rival, rating=r)))
        rival = replace(rival, rating=UNRATED + at)
        barred = tuple(flag for flag in flags if not passes(needs, replace(rival, federation=flag)))
        return Wanted(needs, rival.rating if at else None, titles, barred)

    for needs in (Needs.PLAY, Needs.DRAW, Needs.WIN):
        if passes(needs, ideal):
            one = against(needs)
            if not found or one._replace(needs=found[-1].needs) != found[-1]:
                found.append(one)
    return found
