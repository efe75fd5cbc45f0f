"""The Lim system (C.04.4.3): from both ends of the table toward the median group."""

from collections.abc import Iterable, Sequence

from abbina.model import Colour, Tournament
from abbina.pairing import colours
from abbina.pairing.cards import Card
from abbina.pairing.colours import ColourRule
from abbina.pairing.engine import Engine
from abbina.pairing.field import FinishedRound, PairingField
from abbina.pairing.greedy import Choice, Imposed, Scoregroup
from abbina.pairing.lim.groups import Crack, LimStep, steps
from abbina.pairing.systems import ForcedPair


def lower_ranked_preference(higher: Card, lower: Card, initial: Colour) -> Colour | None:
    return lower.preference.colour and lower.preference.colour.other


_FIRST_RULES = (
    colours.BY_THE_DRAW.at("7.2"),
    colours.BOTH_DUE.at("5.2"),
    colours.STRONGER.at("5.3"),
    colours.ALTERNATE.at("5.4"),
)
COLOUR_RULES = *_FIRST_RULES, colours.HIGHER_RANKED.at("5.4")
COLOUR_RULES_UPWARD = (
    *_FIRST_RULES,
    ColourRule("lower_ranked_preference", lower_ranked_preference, "5.4"),
)


def field_of(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> PairingField:
    """The field, ranked by pairing number alone: that holds for floaters too (2.4)."""
    return PairingField(tournament, forced, order=lambda card: card.tpn)


def round_of(field: PairingField, made: Iterable[LimStep]) -> FinishedRound:
    games, rules = {}, COLOUR_RULES
    for step in made:
        if isinstance(step, Choice | Imposed):
            games[step.pair] = field.allot(step.pair, rules)
        elif isinstance(step, Scoregroup):
            rules = COLOUR_RULES_UPWARD if step.upward else COLOUR_RULES
        elif isinstance(step, Crack):
            del games[step.pair]
    return field.publish(sorted(games.values(), key=field.board_order))


ENGINE = Engine(field_of, steps, round_of)
pair = ENGINE.pair
