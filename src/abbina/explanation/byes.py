"""Why the pairing bye goes to one player and not to another.

Only what a system settles before the groups is told here: `Terms.bye_tests` says how much that is.
"""

from typing import Any

from abbina.explanation.reasons import Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.swiss import AnySwiss, Premise
from abbina.matching.maximum import Matching
from abbina.messages import Message
from abbina.pairing.places import Place, has, members, minus


def why(swiss: AnySwiss) -> list[Reason]:
    """Who has it and by what rule; why not those ahead; and what decided against the next."""
    if swiss.field.bye is None:
        return []
    holder = swiss.mate[swiss.field.bye]
    rule = Message(f"explain.bye.rule.{swiss.terms.bye_rule}")
    fields = {"player": swiss.who(holder), "points": swiss.points(holder), "rule": rule}
    text = Message("explain.bye.given", players=len(swiss.cards), **fields)
    short = shorter(rule, player=swiss.who(holder), points=swiss.points(holder))
    reasons = [swiss.cite("bye", text, [holder]).in_short(short)]
    own, everyone = _key(swiss, holder), members(minus(swiss.field.everyone, swiss.imposed))
    ahead = [place for place in everyone if _key(swiss, place) < own]
    for topic, eligible in (("second_bye", False), ("completion", True)):
        if passed := [place for place in ahead if swiss.cards[place].may_have_bye is eligible]:
            code = f"explain.bye.passed.{topic}"
            text = Message(code, players=swiss.all_of(passed), count=len(passed))
            short = shorter(text, first=swiss.who(passed[-1]), **fields)
            reasons.append(swiss.cite(topic, text, passed).in_short(short))
    level = (p for p in everyone if swiss.cards[p].score == swiss.cards[holder].score)
    behind = [p for p in level if swiss.cards[p].may_have_bye and _key(swiss, p) > own]
    if behind:
        rival = min(behind, key=lambda place: _key(swiss, place))
        text = Message("explain.bye.rival", player=swiss.who(rival), why=_claim(swiss, rival))
        short = shorter(text, why=shorter(_claim(swiss, rival)), **_both(swiss, rival))
        reasons.append(swiss.cite("bye", text, (holder, rival)).in_short(short))
    return reasons


def worse_in(swiss: AnySwiss, rest: Matching, premise: Premise) -> Reason | None:
    """What is wrong with the best bye that a perfect matching's graph allows, if anything."""
    field = swiss.field
    if field.bye is None or not has(rest.alive, field.bye):
        return None
    if rest.mate[field.bye] == swiss.mate[field.bye]:
        return None
    place = rest.first_partner(field.bye, field.everyone, swiss.first_for_bye)
    assert place is not None
    return worse(swiss, place, premise)


def worse(swiss: AnySwiss, place: Place, premise: Premise) -> Reason | None:
    """Why the bye isn't this player's, unless that is left to the groups."""
    assert swiss.field.bye is not None
    holder = swiss.mate[swiss.field.bye]
    if _key(swiss, place) == _key(swiss, holder):
        return None
    asked = has(premise.places, swiss.field.bye)
    code = "explain.bye.not_theirs" if asked else "explain.bye.moves"
    text = Message(code, premise=premise.text, player=swiss.who(place), why=_claim(swiss, place))
    cause = shorter(text, why=shorter(_claim(swiss, place)), **_both(swiss, place))
    return swiss.cite("bye", text, (place, holder)).because(cause)


def _both(swiss: AnySwiss, place: Place) -> dict[str, object]:
    """The bye's holder, and the score of a player who doesn't get it."""
    assert swiss.field.bye is not None
    return {"holder": swiss.who(swiss.mate[swiss.field.bye]), "points": swiss.points(place)}


def _key(swiss: AnySwiss, place: Place) -> tuple[Any, ...]:
    return swiss.bye_order(swiss.cards[place])[: len(swiss.terms.bye_tests)]


def _claim(swiss: AnySwiss, place: Place) -> Message:
    """The first test on which the bye's holder comes before this player."""
    assert swiss.field.bye is not None
    holder = swiss.mate[swiss.field.bye]
    tests = zip(swiss.terms.bye_tests, _key(swiss, place), _key(swiss, holder), strict=True)
    test = next(name for name, mine, theirs in tests if mine != theirs)
    card, other = swiss.cards[place], swiss.cards[holder]
    if test == "index" and swiss.why_higher(card, other) == "number":
        test = "number"
    return Message(
        f"explain.bye.by.{test}",
        holder=swiss.who(holder),
        player=swiss.who(place),
        points=swiss.points(place),
        holder_points=swiss.points(holder),
        games=len(card.opponents),
        holder_games=len(other.opponents),
        number=card.player.number,
        holder_number=other.player.number,
    )
