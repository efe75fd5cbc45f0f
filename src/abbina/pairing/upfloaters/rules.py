"""What the two systems don't share: colour preferences, the criteria about pairs, and colours."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from abbina.model import Colour, Result, Tournament
from abbina.pairing import colours
from abbina.pairing.cards import DOWN, UP, Card, Preference, Strength, colour_balance
from abbina.pairing.colours import ColourRule
from abbina.pairing.criteria import Criteria, Criterion, Seat, colour_denied
from abbina.pairing.field import PairingField
from abbina.pairing.places import NOBODY, Place, Places, has, just, members
from abbina.pairing.systems import ForcedPair

_BARS_THE_BYE = frozenset({Result.PAIRING_BYE, Result.FORFEIT_WIN, Result.FULL_BYE})  # C2


@lru_cache(maxsize=4096)
def team_preference(had: str, kind: str, last_round: bool) -> Preference:
    """A team's preference after matches with these colours, under type A, B or none (1.7)."""
    balance, last_two = colour_balance(had), had[-2:]
    if kind == "none" or not had:
        return Preference()
    strength = Strength.STRONG if kind == "B" else Strength.MILD  # type A has only one kind
    if balance < -1 or (balance <= 0 and last_two == "BB"):
        return Preference(Colour.WHITE, strength)
    if balance > 1 or (balance >= 0 and last_two == "WW"):
        return Preference(Colour.BLACK, strength)
    if kind == "A" or (last_round and not balance):
        return Preference()
    if balance:
        return Preference(Colour.WHITE if balance < 0 else Colour.BLACK, Strength.MILD)
    return Preference(Colour(had[-1]).other, Strength.MILD)


def _strong_denied(a: Seat, b: Seat) -> bool:
    strengths = a.preference.strength, b.preference.strength
    return colour_denied(a, b) and strengths == (Strength.STRONG, Strength.STRONG)


def _floats_again(resident: Seat, other: Seat) -> bool:
    return resident.gap > other.gap and resident.floats == UP


_COLOUR = Criterion("C8", "2.3.5", pair=colour_denied)
_STRONG = Criterion("C9", "2.3.6", pair=_strong_denied)
_OPPONENT = Criterion("C10", "2.3.7", pair=_floats_again)
TEAM_CRITERIA = {
    "A": Criteria(_COLOUR, _OPPONENT),
    "B": Criteria(_COLOUR, _STRONG, _OPPONENT),
    "none": Criteria(_OPPONENT),
}
DOUBLE_CRITERIA = Criteria(Criterion("C8", "2.3.5", pair=_floats_again))


def _only_preference(first: Card, other: Card, initial: Colour) -> Colour | None:
    if first.preference.colour and other.preference.colour:
        return None
    return colours.both_preferences(first, other, initial)


def _white_to_the_lower(mine: int, theirs: int) -> Colour | None:
    return None if mine == theirs else Colour.WHITE if mine < theirs else Colour.BLACK


def _lower_difference(first: Card, other: Card, initial: Colour) -> Colour | None:
    return _white_to_the_lower(colour_balance(first.colours), colour_balance(other.colours))


def _fewer_whites(first: Card, other: Card, initial: Colour) -> Colour | None:
    return _white_to_the_lower(first.colours.count("W"), other.colours.count("W"))


def _first_changes(first: Card, other: Card, initial: Colour) -> Colour | None:
    return Colour(first.colours[-1]).other if first.colours else None


def _other_changes(first: Card, other: Card, initial: Colour) -> Colour | None:
    return Colour(other.colours[-1])


_CHANGING = ColourRule("first_changes", _first_changes), ColourRule("other_changes", _other_changes)
TEAM_COLOURS = colours.rules_of_article(
    "4.3",
    colours.BY_THE_DRAW,
    ColourRule("only_preference", _only_preference),
    colours.BOTH_DUE,
    colours.STRONGER,
    ColourRule("lower_difference", _lower_difference),
    colours.ALTERNATE,
    colours.HIGHER_RANKED,
    *_CHANGING,
)
DOUBLE_COLOURS = colours.rules_of_article(
    "4.3",
    colours.BY_THE_DRAW,
    ColourRule("fewer_whites", _fewer_whites),
    colours.ALTERNATE,
    *_CHANGING,
)


class MatchField(PairingField):
    """The competitors of one round, in the order of their numbers."""

    def __init__(self, tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> None:
        super().__init__(tournament, forced, order=lambda card: card.tpn, rank=self.standing)
        contest, teams = tournament.contest, tournament.format.teams
        self.preferences = contest.rules.preferences if teams else "none"
        self.criteria = TEAM_CRITERIA[self.preferences] if teams else DOUBLE_CRITERIA
        self.colour_rules = TEAM_COLOURS if teams else DOUBLE_COLOURS
        self.secondary: dict[int, int] = {}
        if teams and contest.rules.use_secondary:
            self.secondary = contest.ledger_of(contest.rules.secondary).after[-1]
        for card in self.all_cards.values():
            card.preference = team_preference(card.colours, self.preferences, self.is_last_round)
            card.may_have_bye = True
        for round_ in tournament.pairings:
            winners = (p for g in round_.games if not g.played for p in g.players)
            for id in (*round_.byes, *winners):
                if round_.entry(id).result in _BARS_THE_BYE:
                    self.all_cards[id].may_have_bye = False
        # Past floats stop counting in the last round, and for teams in the one before it too.
        self.floats_count = self.number + teams < (tournament.planned_rounds or 0)
        self.floated = self.those(lambda c: self.floats_count and c.moves[-1:] in (DOWN, UP))
        self.edges = self.compatible(colours_bind=NOBODY)

    def standing(self, card: Card) -> tuple[int, int, int]:
        """Sorts the first-team first, by real scores (4.2)."""
        return -card.points, -self.secondary.get(card.id, 0), card.tpn

    @cached_property
    def by_score(self) -> list[Places]:
        """The scoregroups, from the top."""
        groups: dict[int, Places] = {}
        for place, card in enumerate(self.cards):
            groups[card.score] = groups.get(card.score, NOBODY) | just(place)
        return [groups[score] for score in sorted(groups, reverse=True)]

    def seats(self, residents: Places, upfloaters: Places) -> dict[Place, Seat]:
        """What the criteria see of a bracket. Only a resident's past float can matter to them."""
        exposed = self.floated & residents if upfloaters else NOBODY
        return {
            place: Seat(
                self.cards[place].preference,
                -has(upfloaters, place),
                UP if has(exposed, place) else "",
            )
            for place in members(residents | upfloaters)
        }
