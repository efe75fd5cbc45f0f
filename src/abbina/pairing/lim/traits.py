"""What Lim asks about the players of a round, each answer as a set of places."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from abbina.matching.maximum import Matching
from abbina.model import Colour
from abbina.pairing.cards import DOWN, UP, Strength
from abbina.pairing.field import PairingField
from abbina.pairing.greedy import by_score
from abbina.pairing.places import ANYONE, NOBODY, Place, Places, all_but, how_many, just, minus

MAXI_GAP = 100  # rating points (3.2.3, 3.8, 5.7)


class Traits:
    def __init__(self, field: PairingField) -> None:
        self.cards = field.cards
        self.maxi = field.tournament.switched_on("maxi")
        self.due = {
            Colour.WHITE: field.those(lambda card: card.preference.colour is Colour.WHITE),
            Colour.BLACK: field.those(lambda card: card.preference.colour is Colour.BLACK),
        }
        self.just_floated = field.those(lambda card: card.moves[-1:] in (DOWN, UP))
        unmet = field.compatible(colours_bind=NOBODY)
        self.compatible = self.allowed = dict(unmet)
        field.bind_colours(self.compatible)  # 2.1
        if field.is_last_round:  # 6: equal scores may meet whatever their colours
            groups = by_score(field, field.everyone)
            self.allowed = self.compatible | {
                place: self.compatible[place] | unmet[place] & groups[card.score]
                for place, card in enumerate(field.cards)
                if card.preference.strength is Strength.ABSOLUTE
            }

    def most_pairs(self, group: Places) -> Matching:
        """A group's most pairs. The last round lifts the colour limits only if that makes more."""
        strict = Matching(self.compatible, group)
        if self.allowed is self.compatible or how_many(strict.free) < 2:
            return strict
        relaxed = Matching(self.allowed, group, strict.pairs())
        return relaxed if len(relaxed.mate) > len(strict.mate) else strict

    def colour_matches(self, place: Place) -> Places:
        """Everyone who isn't due the same colour."""
        colour = self.cards[place].preference.colour
        return all_but(self.due[colour]) if colour else ANYONE

    def rated_near(self, place: Place) -> Places:
        """Those who may stand in for a player in a Maxi-tournament."""
        ratings, up_to = self._by_rating
        rating = self.cards[place].player.strength or 0
        too_low = up_to[bisect_left(ratings, rating - MAXI_GAP)]
        return minus(up_to[bisect_right(ratings, rating + MAXI_GAP)], too_low)

    @cached_property
    def _by_rating(self) -> tuple[list[int], list[Places]]:
        rated: dict[int, Places] = {}
        for place, card in enumerate(self.cards):
            rating = card.player.strength or 0
            rated[rating] = rated.get(rating, NOBODY) | just(place)
        ratings = sorted(rated)
        return ratings, [NOBODY, *accumulate(rated[rating] for rating in ratings)]
