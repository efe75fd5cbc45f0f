"""What goes wrong if two players of a Swiss round meet, as far as every system tells it alike."""

from collections.abc import Sequence

from abbina.explanation import absolute, byes
from abbina.explanation.reasons import Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.swiss import AnySwiss, Premise
from abbina.matching.maximum import Matching
from abbina.messages import Message
from abbina.pairing.places import Place, has, just, members, minus

_PASSED_EXPLAINED = 3


def forcing(swiss: AnySwiss, a: Place, b: Place, in_passing: bool = False) -> list[Reason]:
    """What goes wrong in the best round that has this pair. `b` may be the bye."""
    if barred := absolute.bar(swiss, a, b):
        return [barred]
    if b == swiss.field.bye:
        text = Message("explain.if.bye", player=swiss.who(a))
    else:
        text = Message("explain.if.pair", player=swiss.who(a), other=swiss.who(b))
    premise = Premise(text, just(a, b), floats=b == swiss.field.bye, in_passing=in_passing)
    if quick := swiss.quickly(a, b, premise):
        return [quick]
    rest = swiss.whole.without(just(a, b))
    if not rest.perfect:
        return [stuck(swiss, rest, premise)]
    fault = byes.worse(swiss, a, premise) if premise.floats else byes.worse_in(swiss, rest, premise)
    return [fault] if fault else swiss.kept_apart(a, b, premise)


def stuck(swiss: AnySwiss, rest: Matching, premise: Premise) -> Reason:
    """Who is left without an opponent, in a matching that isn't perfect."""
    left = members(rest.barrier.outer & swiss.field.everyone)
    alone = [place for place in left if not rest.edges[place] & rest.alive]
    if imposed := [place for place in alone if has(swiss.imposed, place)]:
        text = Message("explain.stuck.imposed", premise=premise.text, player=swiss.who(imposed[0]))
        return swiss.cite("imposed", text, imposed[:1]).because(shorter(text))
    left, code = alone or left, "explain.stuck.alone" if alone else "explain.stuck.some"
    # The players of the premise are spoken for, so there is no need to say what bars them.
    bars = absolute.bars(swiss, left[0], minus(rest.alive, premise.places))
    if alone and bars:
        left, code = alone[:1], "explain.stuck.barred"  # one is proof enough
    text = Message(code, premise=premise.text, players=swiss.all_of(left), bars=bars)
    kind = "forbidden" if swiss.outnumbered(rest) else "alone" if alone else "some"
    cause = Message(f"summary.stuck.{kind}", player=swiss.who(left[0]))
    return swiss.cite("completion", text, left).because(cause)


def chosen(
    swiss: AnySwiss, topic: str, rule: Message, chooser: Place, earlier: Sequence[Place]
) -> list[Reason]:
    """Why a player has their opponent: the rule of their list, and why not those earlier in it."""
    taken, method = swiss.mate[chooser], in_line(swiss, rule)
    names = {"player": swiss.who(chooser), "other": swiss.who(taken)}
    if not earlier:
        text = Message("explain.first_free", rule=rule, **names)
        first = swiss.cite(topic, text, (chooser, taken))
        return [
            first.in_short(shorter(text, rule=method), Message("summary.first_in_line", **names))
        ]
    text = Message("explain.passed", players=swiss.all_of(earlier), count=len(earlier), **names)
    reasons = [swiss.cite(topic, rule, (chooser, taken)), swiss.cite("passed", text, earlier)]
    for other in earlier[:_PASSED_EXPLAINED]:
        reasons += swiss.once(forcing, swiss, chooser, other, True)
        if swiss.may_meet(chooser, other):
            break  # this one took a search; the others can be asked for one by one
    *reasons, last = reasons
    causes = last.gist.causes or [Message("summary.moves_on")]
    passed = [shorter(text, first=swiss.who(other), cause=cause) for cause in causes]
    versions = [Message("summary.then", first=method, second=passed[0]), *passed]
    if last.gist.group or last.gist.needed:  # it is about others, so no "they" can be misread
        versions.append(Message("summary.not_first", **passed[-1].fields))
    return [*reasons, last.in_short(*versions)]


def in_line(swiss: AnySwiss, rule: Message) -> Message:
    """A sentence on the order in which a group's players get their opponents."""
    group = rule.fields["group"]
    assert isinstance(group, Message)
    if swiss.number == 1 and rule.code == "explain.turn.index_1998":  # nobody has had an opponent
        return Message("summary.turn.first_last", where=swiss.where(group))
    return shorter(rule, where=swiss.where(group))
