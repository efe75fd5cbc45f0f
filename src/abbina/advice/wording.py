"""The advice in sentences: the answer, its rivals, what is unsuitable, and the rounds."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from abbina.advice.advisor import Advice, Assessment
from abbina.advice.figures import change, figure, tenths, times_in_ten
from abbina.advice.intervals import RISK
from abbina.advice.judge import TRADED, Margin
from abbina.advice.plans import Plan, round_robin_rounds
from abbina.messages import Message
from abbina.model.matches import bracket_rounds
from abbina.standings import parse_tiebreak

_OF_ONE_MORE_ROUND = ("strongest_wins", "tie_for_first", "ranking_agreement")
# The answer to "a single winner?", by how many times in 10 there is one.
_SINGLE_WINNER = ("no",) * 5 + ("toss_up", "not_always", "not_always", "usually", "yes", "yes")


class Passage(NamedTuple):
    key: str  # answer, runners_up, unsuitable, rounds or method; the opening has its own
    heading: Message
    sentences: tuple[Message, ...]

    @property
    def is_list(self) -> bool:
        """Each sentence is about another system."""
        return self.key in ("runners_up", "unsuitable")


def passages(advice: Advice) -> list[Passage]:
    """The whole advice, the answer first."""
    parts = {
        "runners_up": [_about(plan, _trade(advice, plan)) for plan in _runners_up(advice)],
        "unsuitable": _unsuitable(advice),
        "rounds": enough_rounds(advice),
        "method": _method(advice),
    }
    found = [Passage("answer", _headline(advice), tuple(reasons(advice, advice.systems[0])))]
    found += [Passage(key, Message(f"advice.heading.{key}"), tuple(s)) for key, s in parts.items()]
    return [passage for passage in found if passage.sentences]


def _runners_up(advice: Advice) -> list[Plan]:
    """The other suitable systems, after the recommended one with acceleration the other way."""
    best, *others = advice.systems
    rivals = [verdict.plan for verdict in others if verdict.suitable]
    return [best.other_form, *rivals] if best.other_form else rivals


def _headline(advice: Advice) -> Message:
    plan = advice.plan
    if plan.accelerated or not plan.swiss:
        return Message("advice.recommended", plan=plan.title)
    return Message("advice.recommended_plain", plan=plan.title)


def reasons(advice: Advice, verdict: Assessment) -> list[Message]:
    """Why a system is recommended, what it would trade, or why it is unsuitable."""
    if verdict.objections:
        lead = advice.judge.compare(verdict.plan, advice.plan, advice.judge.goal)
        if lead and lead.verdict > 0:
            return [*verdict.objections, Message("advice.no.although", change=change(*lead))]
        return list(verdict.objections)
    if verdict.plan != advice.plan:
        return _trade(advice, verdict.plan)
    return [*_why(advice), *_cautions(advice, advice.plan), *tiebreak_sentences(advice.tiebreaks())]


def tiebreak_sentences(ranking_order: tuple[str, ...]) -> list[Message]:
    """The sentence that names the tie-breaks after the points, if there are any."""
    order = [
        Message("advice.tiebreak", name=parse_tiebreak(code).title, code=code)
        for code in ranking_order[1:]
    ]
    return [Message("advice.tiebreaks", order=order)] if order else []


def _why(advice: Advice) -> Iterator[Message]:
    plan, judge, size = advice.plan, advice.judge, advice.request.field.size
    yield Message("advice.why.purpose", goal=Message(f"advice.goal.{advice.request.goal}"))
    if plan.format.round_robin:
        rounds = plan.rounds_played(size)
        yield Message("advice.why.round_robin", count=plan.cycles(size), rounds=rounds)
    if judge.goal is None:
        yield Message(f"advice.by_hand.{plan.system}")
        return
    if estimate := advice.study.estimate(plan, judge.goal):
        yield Message(f"advice.why.goal.{judge.goal}", value=figure(judge.goal, estimate))
    yield from _against_the_rivals(advice)


def _against_the_rivals(advice: Advice) -> Iterator[Message]:
    """Whom the recommendation beats on the goal, and whom it ties with."""
    plan, judge, rivals = advice.plan, advice.judge, _runners_up(advice)
    if plan != advice.usual and (lead := judge.compare(plan, advice.usual, judge.goal)):
        yield Message("advice.why.ahead_of_usual", other=advice.usual.title, change=change(*lead))
    behind = [rival for rival in rivals if judge.beats(plan, rival, judge.goal)]
    tied = [r for r in rivals if r not in behind and not judge.beats(r, plan, judge.goal)]
    if named := [rival.title for rival in behind if rival != advice.usual]:
        yield Message("advice.why.ahead", others=named)
    if tied and tied == rivals and plan == advice.usual:
        yield Message("advice.why.all_tied")
    elif tied:
        yield Message("advice.why.tied", others=[rival.title for rival in tied])
        if plan == advice.usual:
            yield Message("advice.why.familiar")


def _trade(advice: Advice, plan: Plan) -> list[Message]:
    """What a plan would gain and lose against the recommended one."""
    judge, found = advice.judge, []
    if judge.goal is None:
        found.append(Message(f"advice.by_hand.{plan.system}"))
    elif goal := judge.compare(plan, advice.plan, judge.goal):
        verdict = ("tie", "better", "worse")[goal.verdict]
        found.append(Message(f"advice.trade.{verdict}", change=change(*goal)))
    # The two spreads of opposition say much the same: the one that suits the field is enough.
    trusted = advice.request.field.reliability == "settled"
    silent = (judge.goal, "opposition_spread" if trusted else "aro_spread")
    compared = [judge.compare(plan, advice.plan, name) for name in TRADED if name not in silent]
    gains, losses = (_effects(compared, verdict) for verdict in (1, -1))
    if gains:
        found.append(Message("advice.trade.gains", effects=gains))
    if losses:
        found.append(Message("advice.trade.losses", effects=losses))
    if not gains and not losses:
        found.append(Message("advice.trade.nothing"))
    return found + _cautions(advice, plan)


def _effects(comparisons: Iterable[Margin | None], verdict: int) -> list[Message]:
    family = "advice.better." if verdict > 0 else "advice.worse."
    return [
        Message(family + found.metric, change=change(*found))
        for found in comparisons
        if found and found.verdict == verdict
    ]


def _cautions(advice: Advice, plan: Plan) -> list[Message]:
    found = advice.request.cautions(plan.system)
    stuck = advice.study.estimate(plan, "dead_ends")
    if stuck and stuck.mean:
        found.append(Message("advice.caution.dead_ends", value=figure("dead_ends", stuck)))
    return found


def _unsuitable(advice: Advice) -> list[Message]:
    """Systems with the same faults share a line."""
    systems: dict[tuple[Message, ...], list[Message]] = {}
    for verdict in advice.systems:
        if not verdict.suitable:
            systems.setdefault(tuple(reasons(advice, verdict)), []).append(verdict.plan.title)
    return [
        Message("advice.about", subject=titles, text=_joined(objections))
        for objections, titles in systems.items()
    ]


def _about(plan: Plan, sentences: Iterable[Message]) -> Message:
    return Message("advice.about", subject=plan.title, text=_joined(sentences))


def _joined(sentences: Iterable[Message]) -> Message:
    text, *others = sentences
    for sentence in others:
        text = Message("advice.then", first=text, second=sentence)
    return text


def _outright(advice: Advice) -> tuple[str, Message] | None:
    """The answer to "a single winner?", and its figure. Both come from the same rounded number."""
    if (ties := advice.study.estimate(advice.plan, "tie_for_first")) is None:
        return None
    count = tenths(ties.opposite)
    return "unknown" if count is None else _SINGLE_WINNER[count], times_in_ten(ties.opposite)


def single_winner(advice: Advice) -> bool | None:
    """True if first place is usually won outright, False if usually not, and None in between."""
    if advice.plan.format.knockout:
        return True
    found = _outright(advice)
    return {"yes": True, "usually": True, "no": False}.get(found[0]) if found else None


def single_winner_sentence(advice: Advice) -> list[Message]:
    found = _outright(advice)
    return [Message(f"advice.winner.{found[0]}", times=found[1])] if found else []


def too_short(players: int, plan: Plan) -> list[Message]:
    """The warning for a Swiss in which two players could win every game."""
    needed = bracket_rounds(players)
    warning = Message("advice.rounds.perfect_scores", players=players, needed=needed)
    return [warning] if plan.swiss and plan.rounds < needed else []


def enough_rounds(advice: Advice) -> list[Message]:
    """Whether the rounds find a single winner, and what one more would buy."""
    plan, size, found = advice.plan, advice.request.field.size, single_winner_sentence(advice)
    if ties := advice.study.estimate(plan, "tie_for_first"):
        value, rounds = figure("tie_for_first", ties), plan.rounds_played(size)
        found.append(Message("advice.rounds.shared", count=rounds, value=value))
    found += too_short(size, plan)
    if advice.longer is None:
        return [*found, Message("advice.rounds.fixed", count=plan.rounds_played(size))]
    if not advice.longer.swiss:
        found.append(Message("advice.rounds.round_robin"))
    elif (cycle := round_robin_rounds(size)) <= 1.5 * plan.rounds:
        found.append(Message("advice.rounds.near_round_robin", needed=cycle))
    compared = one_more_round(advice)
    if gains := _effects(compared, 1):
        found.append(Message("advice.rounds.gains", effects=gains))
    if losses := _effects(compared, -1):
        found.append(Message("advice.rounds.losses", effects=losses))
    tied = [
        Message(f"advice.effect_on.{tie.metric}", change=change(*tie))
        for tie in compared
        if not tie.verdict
    ]
    return [*found, Message("advice.rounds.tied", effects=tied)] if tied else found


def one_more_round(advice: Advice) -> list[Margin]:
    if advice.longer is None:
        return []
    risk = RISK / len(_OF_ONE_MORE_ROUND)
    return [
        Margin(name, difference)
        for name in _OF_ONE_MORE_ROUND
        if (difference := advice.study.difference(advice.longer, advice.plan, name, risk))
    ]


def _method(advice: Advice) -> list[Message]:
    request, field = advice.request, advice.request.field
    event = Message(
        "advice.method.event",
        players=field.size,
        count=request.rounds,
        ratings=Message(f"advice.ratings.{field.reliability}"),
        unrated=round(100 * field.unrated_share),
        juniors=round(100 * field.junior_share),
    )
    made_up = "advice.method.no_ratings" if field.ratings == "none" else "advice.method.no_list"
    source = Message("advice.method.list" if field.entrants else made_up)
    played = Message("advice.method.events", events=advice.study.events(), seed=advice.study.seed)
    return [event, source, played, Message("advice.method.noise")]
