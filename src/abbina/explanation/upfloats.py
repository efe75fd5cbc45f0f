"""Why a group takes in these upfloaters, in the systems where nobody floats down."""

from typing import Protocol, TypeVar

from abbina.explanation import absolute
from abbina.explanation.by_criteria import BracketStep, ByCriteria
from abbina.explanation.reasons import Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.swiss import AnySwiss, Premise
from abbina.messages import Message
from abbina.pairing.places import Place, Places, how_many, just, members, minus


class StepWithUpfloaters(BracketStep, Protocol):
    @property
    def upfloaters(self) -> Places: ...


Step = TypeVar("Step", bound=StepWithUpfloaters)


def first_in_line(swiss: AnySwiss, places: Places) -> Place:
    """The highest score, and then the smallest pairing number."""
    return max(members(places), key=swiss.scores.__getitem__)


def why(swiss: ByCriteria[Step], step: Step, upfloaters: Places) -> list[Reason]:
    """Why the group needs upfloaters, and why these and not the first in line."""
    if not upfloaters:
        return []
    count, size = how_many(step.upfloaters), how_many(step.residents)
    within = swiss.fewest_left(step.residents) == count
    cause = "odd" if count == 1 else "several" if within else "needed"
    group = swiss.group_name(step.residents)
    need = Message(f"explain.up.{cause}", group=group, count=size, upfloaters=count)
    waiting = minus(step.unpaired, step.residents | step.upfloaters)
    places = sorted(members(upfloaters), key=lambda place: -swiss.cards[place].score)
    first = first_in_line(swiss, waiting | just(places[-1]))
    code = "explain.up.first" if first in places else "explain.up.other"
    names = {"players": swiss.all_of(places), "other": swiss.who(first)}
    text = Message(code, need=need, count=len(places), **names)
    reasons, told = _others(swiss, step), swiss.cite("float", text, places)
    facts: dict[str, object] = {
        "player": swiss.who(places[-1]),
        "host": swiss.who(swiss.mate[places[-1]]),
    }
    facts["below"] = swiss.group_name(just(places[-1]))
    up = Message("summary.up.plain", group=group, **facts)
    if first in places:
        return [*reasons, told.in_short(shorter(text, group=group, **facts), up)]
    if not swiss.edges[first] & step.residents:
        bars = absolute.bars(swiss, first, step.residents)
        text = Message("explain.up.no_opponent", player=swiss.who(first), bars=bars)
        plain = shorter(text)
        if size <= absolute.FEW:
            plain = Message("summary.up.barred", **text.fields)
        elif absolute.met_all(swiss, first, step.residents):
            plain = Message("summary.up.met_all", **text.fields)
        why_not = swiss.cite("float", text, [first]).because(plain)
    else:
        why_not = swiss.once(_if_up, swiss, swiss.index_of(step), first)
    facts |= {"group": group, "other": swiss.who(first), "cause": why_not.gist.cause}
    versions = (Message(f"summary.up.{name}", **facts) for name in ("other_in", "other"))
    return [*reasons, told, why_not.in_short(*versions, up)]


def _if_up(swiss: ByCriteria[Step], index: int, place: Place) -> Reason:
    """What goes wrong if this player comes up into the group of that step."""
    step = swiss.steps[index]
    premise = Premise(Message("explain.if.up", player=swiss.who(place)), just(place))
    return swiss.supposing(step, [(just(place), minus(swiss.vertices, step.residents))], premise)


def only_two(swiss: ByCriteria[Step], step: Step, topic: str) -> list[Reason]:
    """The reasons for a group that has one pair and no upfloater."""
    player, other = map(swiss.who, step.pairs[0])
    group = swiss.group_name(step.residents)
    text = Message("explain.halves.only_two", group=group, player=player, other=other)
    return [*_others(swiss, step), swiss.cite(topic, text, step.pairs[0]).in_short(shorter(text))]


def _others(swiss: ByCriteria[Step], step: Step) -> list[Reason]:
    return swiss.elsewhere(step.residents | step.upfloaters, step.residents)
