"""Why each player of a game has that colour: the rule that decided, with the facts it used."""

from abbina.explanation.names import colour_name
from abbina.explanation.reasons import Reason
from abbina.explanation.swiss import AnySwiss
from abbina.messages import Message
from abbina.model import Colour, Game
from abbina.pairing.cards import Card, Strength


def why(swiss: AnySwiss, game: Game) -> Reason:
    white, black, rule, higher = swiss.allotments[game.white]
    if rule.name == "smaller_number":
        higher = min(white, black, key=lambda card: card.tpn)
    kind, lower = rule.name, black if higher is white else white
    sides = {white: Colour.WHITE, black: Colour.BLACK}
    card, other = higher, lower  # the first is the one in whose favour the rule decided
    if kind in ("draw", "smaller_number"):
        text = _by_the_draw(swiss, card, sides[card])
    else:
        due = card.preference.colour if swiss.colour_limits else Colour.WHITE
        if sides[card] is not due and kind != "first_alternates":
            card, other = other, card
        text = _by_their_games(swiss, kind, card, other, sides)
        if swiss.colour_limits:
            first, second = _due(swiss, white), _due(swiss, black)
            text = Message("explain.colours.dues", first=first, second=second, decision=text)
    places = [swiss.field.places[player] for player in (game.white, game.black)]
    return swiss.cite_rule("colour", swiss.colour_article(rule, card), text, places)


def limit(card: Card) -> str:
    """Which limit a player with an absolute preference would pass with the other colour."""
    return "third_running" if card.preference.repeated else "three_more"


def story(card: Card) -> Message:
    """What makes a player due their colour, as in "had Black in the last two games"."""
    due, _, difference, repeated = card.preference
    assert due
    kind = "more" if difference else "last"
    if repeated:
        kind = "twice" if difference < 2 or len(card.colours) == 2 else "twice_and_more"
    return Message(
        f"explain.story.{kind}",
        colour=colour_name(due.other),
        times=card.colours.count(due.other),
        count=len(card.colours),
    )


def _due(swiss: AnySwiss, card: Card) -> Message:
    player, colour = swiss.names.one(card.id), card.preference.colour
    if colour is None:
        return Message("explain.colours.not_due", player=player)
    if not card.colours:
        return Message("explain.colours.newcomer", player=player, colour=colour_name(colour))
    return Message(
        "explain.colours.due", player=player, colour=colour_name(colour), story=story(card)
    )


def _by_the_draw(swiss: AnySwiss, higher: Card, colour: Colour) -> Message:
    number = higher.player.number
    counted = "explain.colours.number" if higher.turn == number else "explain.colours.recounted"
    return Message(
        "explain.colours.draw",
        drawn=colour_name(swiss.field.initial_colour),
        player=swiss.names.one(higher.id),
        number=Message(counted, number=higher.turn),
        colour=colour_name(colour),
    )


def _by_their_games(
    swiss: AnySwiss, kind: str, card: Card, other: Card, sides: dict[Card, Colour]
) -> Message:
    fields: dict[str, object] = {
        "player": swiss.names.one(card.id),
        "other": swiss.names.one(other.id),
    }
    fields |= {"colour": colour_name(sides[card]), "opposite": colour_name(sides[other])}
    if kind == "stronger":
        kind = "strong" if card.preference.strength is Strength.STRONG else limit(card)
        if card.preference.strength is other.preference.strength:
            kind = "wider"
    elif kind == "alternate":
        back = next(
            n for n in range(1, len(card.colours) + 1) if card.colours[-n] != other.colours[-n]
        )
        fields["count"] = back
        kind = "alternate" if swiss.colour_limits else "alternate_level"
    elif kind == "higher_ranked_preference":
        fields["why"] = Message(f"explain.higher.{swiss.why_higher(card, other)}")
    elif kind == "first_alternates" and not card.colours:
        kind = "first_white"
    elif kind == "fewer_whites":
        for key, counted in (("own", card), ("theirs", other)):
            whites, blacks = map(counted.colours.count, Colour)
            fields[key] = Message("explain.colours.tally", whites=whites, blacks=blacks)
    return Message(f"explain.colours.by.{kind}", **fields)
