"""The rules that give colours. Each system lists its own; the first that decides is applied.

A rule sees the higher-ranked player, the other one and the colour drawn before round 1. It
returns the higher-ranked player's colour, or None if it doesn't decide.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from abbina.model import Colour, Tournament
from abbina.pairing.cards import Card, Strength

Decide = Callable[[Card, Card, Colour], Colour | None]


class ColourRule(NamedTuple):
    name: str  # explanations find their words by it
    decide: Decide
    article: str = ""

    def at(self, article: str) -> "ColourRule":
        """The same rule, with the article that it has in one system."""
        return self._replace(article=article)


class ColouredGame(NamedTuple):
    """A game's colours, and the rule that gave them."""

    white: Card
    black: Card
    rule: ColourRule
    higher: Card  # the one of the two whom the rule saw first


def allot(rules: Sequence[ColourRule], higher: Card, lower: Card, initial: Colour) -> ColouredGame:
    for rule in rules:
        if colour := rule.decide(higher, lower, initial):
            white, black = (higher, lower) if colour is Colour.WHITE else (lower, higher)
            return ColouredGame(white, black, rule, higher)
    raise AssertionError("a system's colour rules must always decide")


def both_preferences(higher: Card, lower: Card, initial: Colour) -> Colour | None:
    due, other = higher.preference.colour, lower.preference.colour
    if due is other:
        return None
    return due or (other and other.other)


def stronger_preference(higher: Card, lower: Card, initial: Colour) -> Colour | None:
    """The stronger preference is met. Of two absolute ones, that is the wider difference."""
    mine, theirs = (
        (p.strength, p.difference if p.strength is Strength.ABSOLUTE else 0)
        for p in (higher.preference, lower.preference)
    )
    due = higher.preference.colour
    if mine == theirs or due is None:
        return None
    return due if mine > theirs else due.other


def alternate_latest_difference(higher: Card, lower: Card, initial: Colour) -> Colour | None:
    for mine, theirs in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
        if mine != theirs:
            return Colour(theirs)
    return None


def higher_ranked_preference(higher: Card, lower: Card, initial: Colour) -> Colour | None:
    return higher.preference.colour


def by_pairing_number(higher: Card, lower: Card, initial: Colour) -> Colour | None:
    """An odd number has the drawn colour, if neither player has had a game."""
    if higher.colours or lower.colours:
        return None
    return initial if higher.turn % 2 else initial.other


BY_THE_DRAW = ColourRule("draw", by_pairing_number)
BOTH_DUE = ColourRule("both_preferences", both_preferences)
STRONGER = ColourRule("stronger", stronger_preference)
ALTERNATE = ColourRule("alternate", alternate_latest_difference)
HIGHER_RANKED = ColourRule("higher_ranked_preference", higher_ranked_preference)
BY_PREFERENCE = BOTH_DUE, STRONGER, ALTERNATE, HIGHER_RANKED


def rules_of_article(article: str, *rules: ColourRule) -> tuple[ColourRule, ...]:
    """The rules, numbered as the paragraphs of one article."""
    return tuple(rule.at(f"{article}.{n}") for n, rule in enumerate(rules, 1))


def initial_colour(tournament: Tournament) -> Colour | None:
    """The colour drawn before round 1: as stated, or as the first games show it."""
    if tournament.initial_colour:
        return tournament.initial_colour
    first = next((round_ for round_ in tournament.pairings if round_.games), None)
    if first is None:
        return None
    paired = first.paired
    turns = {p: n for n, p in enumerate((p for p in tournament.competitors if p in paired), 1)}
    # A file may leave out a forfeit's colours, so a game that was played is better evidence.
    game = min(first.games, key=lambda g: (not g.played, min(turns[g.white], turns[g.black])))
    white, black = turns[game.white], turns[game.black]
    colour = Colour.WHITE if white < black else Colour.BLACK
    return colour if min(white, black) % 2 else colour.other
