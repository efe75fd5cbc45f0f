"""The advice as an organiser first reads it: plain words, round figures and no margins."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from abbina.advice.advisor import Advice
from abbina.advice.field import HIGHEST_RATING
from abbina.advice.figures import times_in_ten
from abbina.advice.plans import Plan, round_robin_rounds
from abbina.advice.request import GOALS, Request
from abbina.advice.wording import Passage, single_winner_sentence, tiebreak_sentences, too_short
from abbina.messages import Message
from abbina.rating.speed import Speed, too_strong


class Opening(NamedTuple):
    plan: Plan
    answer: Passage  # the system and the rounds, with two reasons
    changes: Passage  # what would change the advice
    notes: Passage  # the time, the cautions and the tie-breaks
    findings: Passage | None  # what the simulation made of it, once it has run

    @property
    def passages(self) -> list[Passage]:
        """Those that have something to say, in the order of reading."""
        parts = self.answer, self.changes, self.findings, self.notes
        return [part for part in parts if part and part.sentences]


def opening(request: Request, advice: Advice | None = None) -> Opening:
    """The opening by the rules of thumb alone or, with `advice`, after the simulation."""
    plan = advice.plan if advice else request.first_choice()
    notes = [
        *_time(request, plan),
        *too_short(request.field.size, plan),
        *request.cautions(plan.system),
    ]
    notes += tiebreak_sentences(request.tiebreaks(plan))
    rounds = plan.rounds_played(request.field.size)
    headline = Message("advice.plain.headline", plan=plan.title, count=rounds)
    return Opening(
        plan,
        Passage("answer", headline, (_why_this_kind(request, plan), _why_this_one(request, plan))),
        Passage("changes", Message("advice.plain.changes"), tuple(_changes(request, plan))),
        Passage("notes", Message("advice.plain.notes"), tuple(notes)),
        Passage("findings", _verdict(advice), tuple(_findings(advice))) if advice else None,
    )


def _why_this_kind(request: Request, plan: Plan) -> Message:
    size = request.field.size
    if plan.format.round_robin:
        return Message("advice.plain.all_meet", players=size, count=plan.cycles(size))
    if plan.format.knockout:
        return Message("advice.plain.elimination", players=size)
    return Message("advice.plain.swiss", players=size, needed=round_robin_rounds(size))


def _why_this_one(request: Request, plan: Plan) -> Message:
    if request.goal == "by-hand":
        return Message(f"advice.by_hand.{plan.system}")
    merit = Message(f"advice.merit.{plan.system}")
    return Message("advice.plain.accelerated", merit=merit) if plan.accelerated else merit


def _changes(request: Request, plan: Plan) -> Iterator[Message]:
    """Each is the rule of thumb's answer to a request that differs in one thing."""
    size, rounds = request.field.size, request.rounds
    unchanged = plan.system, request.first_choice().system

    def otherwise(code: str, other: Request, **fields: object) -> Iterator[Message]:
        if (choice := other.first_choice()).system not in unchanged:
            yield Message(f"advice.if.{code}", plan=choice.title, **fields)

    def among(players: int) -> Request:
        return replace(request, field=replace(request.field, size=players, entrants=()))

    all_meet = rounds + rounds % 2  # the most players who can
    if plan.format.round_robin:
        yield from otherwise("more_players", among(all_meet + 1), players=all_meet)
    elif (cycle := round_robin_rounds(size)) <= 2 * rounds:
        yield from otherwise("rounds", replace(request, rounds=cycle), count=cycle)
    elif all_meet > 2:
        yield from otherwise("fewer_players", among(all_meet), players=all_meet)
    if plan.swiss and rounds < (enough := request.rounds_for_every_swiss) < cycle:
        yield from otherwise("rounds", replace(request, rounds=enough), count=enough)
    code = "unrated" if request.rated else "rated"
    yield from otherwise(code, replace(request, rated=not request.rated))
    named = set()
    for goal in GOALS:
        other = replace(request, goal=goal)
        if (choice := other.first_choice()) not in named:
            named.add(choice)
            yield from otherwise("goal", other, goal=Message(f"advice.goal.{goal}"))


def _time(request: Request, plan: Plan) -> Iterator[Message]:
    if (timetable := request.timetable) is None:
        return
    fit, played = timetable.rounds(rated=request.rated), plan.rounds_played(request.field.size)
    game, pause = timetable.game, timetable.pause
    yield Message("advice.time.fit", count=fit, game=game, pause=pause)
    if fit < timetable.rounds():
        yield Message("advice.time.daily_limit")
    if played > fit:
        yield Message("advice.time.over", count=played)
    elif played < fit:
        yield Message("advice.time.spare", count=fit - played)
    speed, minutes = timetable.clock.pace
    if request.rated and speed is None:
        yield Message("advice.time.too_fast")
    elif request.rated and speed is Speed.STANDARD and minutes:
        best = max((one.rating or 0 for one in request.field.entrants), default=HIGHEST_RATING)
        if best >= (limit := too_strong(minutes)):
            yield Message("advice.time.too_strong", rating=limit)


def _verdict(advice: Advice) -> Message:
    if advice.plan != advice.request.first_choice():
        return Message("advice.check.corrected")
    # Ease of pairing by hand can't be simulated, and so can't be confirmed.
    return Message("advice.check.confirmed" if advice.judge.goal else "advice.check.shown")


def _findings(advice: Advice) -> Iterator[Message]:
    plan, first, judge = advice.plan, advice.request.first_choice(), advice.judge
    suitable = advice.request.suitable_plans()
    if plan != first:
        why = "better" if judge.beats(plan, first, judge.goal) else "no_better"
        why = why if first in judge.unbeaten(suitable, "dead_ends") else "stuck"
        goal = Message(f"advice.goal.{advice.request.goal}")
        yield Message(f"advice.check.{why}", first=first.title, plan=plan.title, goal=goal)
    elif judge.goal and suitable[1:] and plan in judge.unbeaten(suitable, judge.goal):
        yield Message("advice.check.unbeaten")
    if judge.goal and (found := advice.study.estimate(plan, judge.goal)):
        if judge.goal in ("aro_spread", "opposition_spread"):
            yield Message("advice.expect.opposition", points=round(found.mean))
        else:
            shown = found.opposite if judge.goal == "denied_colours" else found
            yield Message(f"advice.expect.{judge.goal}", times=times_in_ten(shown))
    yield from single_winner_sentence(advice)
    if (stuck := advice.study.estimate(plan, "dead_ends")) and stuck.mean:
        yield Message("advice.expect.dead_ends", times=times_in_ten(stuck))
