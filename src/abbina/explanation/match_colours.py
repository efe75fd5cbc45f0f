"""Why each side of a match has that colour, in the Swiss Team system and the Double-Swiss (4)."""

from abbina.explanation.names import colour_name
from abbina.explanation.reasons import Reason
from abbina.explanation.swiss import AnySwiss
from abbina.messages import Message
from abbina.model import Colour, Game
from abbina.pairing.cards import Card
from abbina.pairing.upfloaters.rules import MatchField


def why(swiss: AnySwiss, field: MatchField, game: Game) -> Reason:
    white, black, rule, first = swiss.allotments[game.white]
    second = black if first is white else white
    card = first  # the one of whom the rule speaks
    if rule.name == "other_changes":
        card = second
    elif rule.name in ("lower_difference", "fewer_whites"):
        card = white
    elif rule.name in ("only_preference", "stronger"):
        card = max(white, black, key=lambda each: each.preference.strength)
    colour, other = (Colour.WHITE, black) if card is white else (Colour.BLACK, white)
    tests = zip(
        ("score", "secondary", "number"), *map(field.standing, (first, second)), strict=True
    )
    as_listed = card.turn == card.player.number
    counted = "explain.colours.number" if as_listed else "explain.colours.recounted"
    text = Message(
        f"explain.match_colours.by.{rule.name}",
        player=swiss.names.one(card.id),
        other=swiss.names.one(other.id),
        colour=colour_name(colour),
        opposite=colour_name(colour.other),
        ahead=Message(f"explain.ahead.{next(name for name, a, b in tests if a != b)}"),
        drawn=colour_name(field.initial_colour),
        number=Message(counted, number=card.turn),
    )
    if rule.name != "draw":
        pasts = {"first": _past(swiss, white), "second": _past(swiss, black)}
        text = Message("explain.colours.dues", decision=text, **pasts)
    return swiss.cite_rule(
        "colour", rule.article, text, map(field.places.__getitem__, game.players)
    )


def _past(swiss: AnySwiss, card: Card) -> Message:
    player, due = swiss.names.one(card.id), card.preference.colour
    if not card.colours:
        return Message("explain.match_colours.none", player=player)
    return Message(
        "explain.match_colours.due" if due else "explain.match_colours.had",
        player=player,
        colours=[colour_name(Colour(letter)) for letter in card.colours],
        colour=due and colour_name(due),
    )
