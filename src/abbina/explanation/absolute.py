"""The absolute rules of a Swiss: which one keeps two players apart, and which a round breaks."""

from abbina.explanation.colours import limit, story
from abbina.explanation.names import colour_name
from abbina.explanation.reasons import Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.swiss import AnySwiss
from abbina.messages import Message
from abbina.model import Colour, Result, Round
from abbina.pairing.cards import Card, Strength
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    has,
    how_many,
    just,
    lowest,
    members,
    minus,
    set_of,
    without,
)

FEW = 2  # a summary names this many whom a player may not meet


def breaches(swiss: AnySwiss, round_: Round) -> list[Reason]:
    found = []
    for game in round_.games:
        white, black = swiss.field.places[game.white], swiss.field.places[game.black]
        if broken := bar(swiss, white, black) or _past_the_limit(swiss, white, black):
            found.append(broken)
    holders = (p for p, result in round_.byes.items() if result is Result.PAIRING_BYE)
    cards = map(swiss.field.all_cards.__getitem__, holders)
    return found + [_second_bye(swiss, card) for card in cards if not card.may_have_bye]


def bar(swiss: AnySwiss, a: Place, b: Place) -> Reason | None:
    """What keeps two players apart, or one from the bye."""
    if swiss.may_meet(a, b):
        return None
    if just(a, b) & swiss.imposed and (b != swiss.field.bye or swiss.cards[a].may_have_bye):
        place = a if has(swiss.imposed, a) else swiss.mate[b] if b == swiss.field.bye else b
        kind = "bye" if swiss.mate[place] == swiss.field.bye else "game"
        text = Message(f"explain.arbiter.set_{kind}", player=swiss.who(place))
        return swiss.cite("imposed", text, (a, b)).because(shorter(text))
    if b == swiss.field.bye:
        return _second_bye(swiss, swiss.cards[a])
    card, other, (topic,) = swiss.cards[a], swiss.cards[b], _by_topic(swiss, a, just(b))
    fields: dict[str, object] = {"player": swiss.who(a), "other": swiss.who(b)}
    if topic == "met":
        entries = enumerate(swiss.before.card(card.id), 1)
        fields["round"] = next(n for n, e in entries if e.played and e.opponent == other.id)
    elif topic == "same_colour":
        assert card.preference.colour
        colour = colour_name(card.preference.colour)
        fields |= {"colour": colour, "first": story(card), "second": story(other)}
    text = Message(f"explain.bar.{topic}", **fields)
    return swiss.cite(topic, text, (a, b)).because(shorter(text))


def no_opponent(
    swiss: AnySwiss, place: Place, group: Places, fields: dict[str, object]
) -> Reason | None:
    """The reason, if a player may meet nobody in a group. `fields` has `group` and `fate`."""
    others = without(group, place)
    if swiss.edges[place] & others:
        return None
    code = "explain.float.no_opponent" if others else "explain.float.alone"
    text = Message(code, player=swiss.who(place), bars=bars(swiss, place, others), **fields)
    if others and met_all(swiss, place, others):
        return floating(
            swiss, text, place, shorter(Message("summary.float.met_all", **text.fields))
        )
    if 0 < how_many(others) <= FEW:
        return floating(swiss, text, place, shorter(Message("summary.float.barred", **text.fields)))
    if others and not minus(others, swiss.forbidden.get(place, NOBODY)):
        return floating(
            swiss, text, place, shorter(Message("summary.float.forbidden", **text.fields))
        )
    if colour := one_colour(swiss, place, group):
        short = Message("summary.float.same_colour", colour=colour, **text.fields)
        return floating(swiss, text, place, shorter(short))
    return floating(swiss, text, place)


def one_colour(swiss: AnySwiss, place: Place, group: Places) -> Message | None:
    """The colour that a player and all the others of a group must have, if it keeps them apart."""
    alone = without(group, place) and not swiss.edges[place] & group
    if not alone or not swiss.colour_limits or has(swiss.imposed, place):
        return None
    return swiss.once(_needed_by_all, swiss, group | just(place))


def _needed_by_all(swiss: AnySwiss, group: Places) -> Message | None:
    colour, *others = {_must_have(swiss.cards[place]) for place in members(group)}
    return None if others or colour is None else colour_name(colour)


def met_all(swiss: AnySwiss, place: Place, others: Places) -> bool:
    return _by_topic(swiss, place, others).keys() <= {"met"}


def floating(swiss: AnySwiss, text: Message, place: Place, short: Message | None = None) -> Reason:
    """The reason why a player leaves a group, with its short twin."""
    return swiss.cite("float", text, [place]).in_short(short or shorter(text))


def bars(swiss: AnySwiss, place: Place, among: Places) -> list[Message]:
    """Whom of a set a player may not have, as in "has already played Rossi"."""
    closed = without(minus(among, swiss.edges[place]), place)
    barred = _by_topic(swiss, place, closed & swiss.field.everyone)
    found = [
        Message(f"explain.barred.{topic}", players=swiss.all_in(barred[topic]))
        for topic in sorted(barred, key=lambda topic: lowest(barred[topic]))
    ]
    return found + ([Message("explain.barred.bye")] if minus(closed, swiss.field.everyone) else [])


def _by_topic(swiss: AnySwiss, place: Place, closed: Places) -> dict[str, Places]:
    """Those whom a player may not meet, each under the first rule that says so."""
    places, found = swiss.field.places, {}
    for topic, barred in (
        ("imposed", closed if has(swiss.imposed, place) else swiss.imposed),
        ("met", set_of(places[id] for id in swiss.cards[place].opponents if id in places)),
        ("forbidden", swiss.forbidden.get(place, NOBODY)),
        ("same_colour", closed),
    ):
        if closed & barred:
            found[topic], closed = closed & barred, minus(closed, barred)
    return found


def _second_bye(swiss: AnySwiss, card: Card) -> Reason:
    entries = swiss.before.card(card.id)
    unplayed = [n for n, entry in enumerate(entries) if not entry.played]
    kinds = {entries[n].result: n for n in unplayed}
    if Result.PAIRING_BYE in kinds:
        code, when = "explain.bar.bye", kinds[Result.PAIRING_BYE]
    else:
        richest = max(unplayed, key=card.paid.__getitem__)
        code, when = "explain.bar.unplayed_win", kinds.get(Result.FORFEIT_WIN, richest)
    text = Message(code, player=swiss.names.one(card.id), round=when + 1)
    return swiss.cite("second_bye", text)._replace(players=(card.id,)).because(shorter(text))


def _past_the_limit(swiss: AnySwiss, white: Place, black: Place) -> Reason | None:
    """The limit that is passed if two players who may meet do so with these colours."""
    needs = [_must_have(swiss.cards[place]) for place in (white, black)]
    if not swiss.colour_limits or needs[0] is needs[1]:
        return None  # where a system lets two with the same need meet, one of them has to yield
    sides = (white, black, Colour.WHITE, needs[0]), (black, white, Colour.BLACK, needs[1])
    for place, other, colour, need in sides:
        if need is colour.other:
            card = swiss.cards[place]
            names = {"player": swiss.who(place), "other": swiss.who(other)}
            text = Message(
                f"explain.broken.{limit(card)}",
                colour=colour_name(colour),
                story=story(card),
                **names,
            )
            return swiss.cite(limit(card), text, [place])
    return None


def _must_have(card: Card) -> Colour | None:
    return card.preference.colour if card.preference.strength is Strength.ABSOLUTE else None
