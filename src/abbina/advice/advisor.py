"""The recommendation: every plan plays some events, and the closest contenders play many more."""

from dataclasses import dataclass
from typing import NamedTuple

from abbina.advice.field import Field
from abbina.advice.judge import Judge
from abbina.advice.plans import Plan, round_robin_rounds
from abbina.advice.request import COVERED, Request
from abbina.advice.study import Progress, Study, cost, require_playable
from abbina.advice.timetable import Timetable
from abbina.advice.workers import runner
from abbina.errors import InputError
from abbina.messages import Message
from abbina.model.format import DEFAULT_SYSTEM, ROUND_ROBIN

LEAST_EFFORT, MOST_EFFORT = 0.01, 100
FINALISTS = 4

_BUDGET = 600_000  # in the units of `cost`
_SHARES = (0.35, 0.5, 0.15)  # of it: for all the plans, the finalists, and one more round
_FEWEST_EVENTS, _MOST_EVENTS = 6, 400  # for each plan and stage; `effort` multiplies the latter


class Assessment(NamedTuple):
    """One system, in the better of its two forms where it can be accelerated."""

    plan: Plan
    objections: tuple[Message, ...] = ()
    other_form: Plan | None = None

    @property
    def suitable(self) -> bool:
        return not self.objections


@dataclass(frozen=True)
class Advice:
    request: Request
    judge: Judge
    systems: tuple[Assessment, ...]  # best first
    usual: Plan  # the most familiar plan that suits
    longer: Plan | None  # what the event would be with one more round

    @property
    def plan(self) -> Plan:
        """The recommendation."""
        return self.systems[0].plan

    @property
    def study(self) -> Study:
        return self.judge.study

    def tiebreaks(self, plan: Plan | None = None) -> tuple[str, ...]:
        """The ranking order that a plan was simulated with; by default, the recommended one's."""
        return self.request.tiebreaks(plan or self.plan)

    def settings(self, plan: Plan) -> dict[str, str]:
        """The settings that make a saved event follow a plan, as they are typed."""
        return self.request.settings(plan)


def advise(
    field: Field,
    rounds: int | None = None,
    *,
    goal: str = "ranking",
    rated: bool = False,
    seed: int = 1,
    effort: float = 1,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    timetable: Timetable | None = None,
) -> Advice:
    """Recommend a system for one of `GOALS`. `rated` means that the event is FIDE-rated.

    `effort` multiplies the number of events. Without `rounds`, a `timetable` decides them. The
    other options are as for `simulate`.
    """
    if not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise InputError(Message("advice.bad_effort", least=LEAST_EFFORT, most=MOST_EFFORT))
    request = Request.of(field, rounds, goal, rated, timetable)
    require_playable(field.size, Plan(DEFAULT_SYSTEM, request.rounds))
    plans, suitable = request.plans(), request.suitable_plans()
    places = min(FINALISTS, len(suitable))
    first, final, extra = _stages(field, plans, places, effort)
    total = first * len(plans) + final * places + extra

    study = Study(field, seed)
    judge = Judge(study, request.metric, len(plans))
    with runner(workers, scheduler) as run:
        study.extend(dict.fromkeys(plans, first), run, progress, total)
        # A plan that gets stuck more often than another is a last resort.
        safe = judge.unbeaten(suitable, "dead_ends")
        usual, *rivals = safe
        risky = [plan for plan in suitable if plan not in safe]
        finalists = [usual, *judge.best_first(rivals, usual), *risky][:places]
        study.extend(dict.fromkeys(finalists, first + final), run, progress, total)
        best = judge.choose([plan for plan in safe if plan in finalists])
        longer = _one_round_more(field, best) if extra else None
        if longer:
            study.extend({longer: extra}, run, progress, total)
    return Advice(request, judge, _verdicts(request, judge, suitable, best), usual, longer)


def _stages(field: Field, plans: list[Plan], places: int, effort: float) -> tuple[int, int, int]:
    """Events for each plan, further ones for each finalist, and those with one more round."""
    affordable = _BUDGET * effort / cost(field.size, plans[0])
    first, final, extra = (
        max(_FEWEST_EVENTS, round(min(affordable * share / among, _MOST_EVENTS * effort)))
        for share, among in zip(_SHARES, (len(plans), places, 1), strict=True)
    )
    # Where a round robin fits, a further round has no use.
    return first, final, min(extra, first + final) if plans[0].swiss else 0


def _one_round_more(field: Field, plan: Plan) -> Plan:
    rounds = plan.rounds + 1
    if rounds == round_robin_rounds(field.size):
        return Plan(ROUND_ROBIN.system, rounds)
    return plan._replace(rounds=rounds)


def _verdicts(
    request: Request, judge: Judge, suitable: list[Plan], best: Plan
) -> tuple[Assessment, ...]:
    verdicts = {}
    for system in dict.fromkeys(plan.system for plan in suitable):
        forms = [plan for plan in suitable if plan.system == system]
        plan = best if best in forms else judge.choose(forms)
        verdicts[plan] = Assessment(plan, (), next((form for form in forms if form != plan), None))
    others = judge.best_first([plan for plan in verdicts if plan != best], best)
    unsuitable = (
        Assessment(Plan(system, request.rounds), tuple(objections))
        for system in COVERED
        if (objections := request.objections(system))
    )
    return (*(verdicts[plan] for plan in (best, *others)), *unsuitable)
