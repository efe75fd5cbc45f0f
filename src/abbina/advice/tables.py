"""The measurements as tables, and the whole advice as data for JSON."""

from collections.abc import Iterable
from typing import Any

from abbina.advice import wording
from abbina.advice.advisor import Advice, Assessment
from abbina.advice.figures import figure
from abbina.advice.intervals import Estimate
from abbina.advice.metrics import METRICS
from abbina.advice.opening import opening
from abbina.advice.plans import Plan
from abbina.advice.study import Study
from abbina.messages import Message
from abbina.reports.table import Cell, Column, Table

_GROUPS = {
    "winner": ("strongest_wins", "ranking_agreement", "tie_for_first", "leaders_unmet"),
    "opposition": ("aro_spread", "opposition_spread", "buchholz_spread", "sonneborn_berger_spread"),
    "colours": ("colour_imbalance", "denied_colours", "denied_on_first_boards"),
    "games": ("floaters", "lopsided_games", "top_seed_opposition", "last_round_miss"),
}


def shown_plans(advice: Advice) -> list[Plan]:
    """Every plan that was played over the event's own rounds, the best system first."""
    forms = (form for verdict in advice.systems for form in (verdict.plan, verdict.other_form))
    return [form for form in forms if form and advice.study.events(form)]


def _shown_metrics(advice: Advice, names: Iterable[str]) -> list[str]:
    """Those of these metrics that have a meaning in this event."""
    plans = shown_plans(advice)
    return [name for name in names if any(advice.study.estimate(plan, name) for plan in plans)]


def advice_tables(advice: Advice) -> list[Table]:
    """The figures behind the advice, for people: a table for each group of metrics."""
    return [
        _table(advice, group, _shown_metrics(advice, names)) for group, names in _GROUPS.items()
    ]


def _table(advice: Advice, group: str, metrics: list[str]) -> Table:
    def cell(plan: Plan, metric: str) -> Cell:
        estimate = advice.study.estimate(plan, metric)
        return figure(metric, estimate) if estimate else "–"

    columns = (
        Column("system", Message("advice.column.system")),
        Column("events", Message("advice.column.events"), numeric=True),
        *(Column(name, METRICS[name].title, numeric=True) for name in metrics),
    )
    rows = tuple(
        (plan.title, advice.study.events(plan), *(cell(plan, name) for name in metrics))
        for plan in shown_plans(advice)
    )
    return Table(Message(f"advice.group.{group}"), columns, rows)


def study_table(study: Study) -> Table:
    """For programs: a row for each plan, and three columns for each metric."""
    keys = ["system", "accelerated", "players", "rounds", "events"]
    keys += [f"{name}{part}" for name in METRICS for part in ("", "_low", "_high")]
    size = study.field.size
    rows = tuple(
        (
            plan.system,
            "yes" if plan.accelerated else "no",
            size,
            plan.rounds_played(size),
            study.events(plan),
            *(value for name in METRICS for value in _data(study.estimate(plan, name)).values()),
        )
        for plan in study.samples
    )
    return Table("", tuple(Column(key, key) for key in keys), rows)


def advice_data(advice: Advice) -> dict[str, Any]:
    """Plain values and messages, for `abbina.reports.render.json_text`."""
    request, field = advice.request, advice.request.field
    plain, timetable = opening(request, advice), request.timetable
    return {
        "recommended": advice.plan.system,
        "accelerated": advice.plan.accelerated,
        "tiebreaks": advice.tiebreaks(),
        "rule_of_thumb": request.first_choice().system,
        "reasons": plain.answer.sentences,
        "would_change": plain.changes.sentences,
        "rounds_that_fit": timetable and timetable.rounds(rated=request.rated),
        "players": field.size,
        "rounds": request.rounds,
        "ratings": field.reliability,
        "unrated_share": field.unrated_share,
        "junior_share": field.junior_share,
        "goal": request.goal,
        "goal_metric": request.metric,
        "rated": request.rated,
        "seed": advice.study.seed,
        "events": advice.study.events(),
        "single_winner": {
            "usually": wording.single_winner(advice),
            "reasons": wording.enough_rounds(advice),
            "one_more_round": {
                metric: _data(difference) for metric, difference in wording.one_more_round(advice)
            },
        },
        "systems": [_system_data(advice, verdict) for verdict in advice.systems],
    }


def _system_data(advice: Advice, verdict: Assessment) -> dict[str, Any]:
    other = verdict.other_form
    return {
        "system": verdict.plan.system,
        "suitable": verdict.suitable,
        "reasons": wording.reasons(advice, verdict),
        "tiebreaks": advice.tiebreaks(verdict.plan),
        **_plan_data(advice, verdict.plan),
        "other_form": other and _plan_data(advice, other),
    }


def _plan_data(advice: Advice, plan: Plan) -> dict[str, Any]:
    goal = advice.judge.compare(plan, advice.plan, advice.judge.goal)
    against = None
    if goal and plan != advice.plan:
        against = {"verdict": ("tie", "better", "worse")[goal.verdict], **_data(goal.difference)}
    return {
        "accelerated": plan.accelerated,
        "events": advice.study.events(plan),
        "against_recommended": against,
        "metrics": {name: _data(advice.study.estimate(plan, name)) for name in METRICS},
    }


def _data(estimate: Estimate | None) -> dict[str, float | None]:
    if estimate is None:
        return dict.fromkeys(Estimate._fields)
    return {part: round(value, 5) for part, value in estimate._asdict().items()}
