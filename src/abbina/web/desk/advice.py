"""Help me choose: the advisor, run on the entered field while the desk stays free."""

import threading
from functools import partial
from typing import TYPE_CHECKING

from flask import Response, request

from abbina.web.advising import AdvisorRun
from abbina.web.desk.form import number
from abbina.web.desk.page import SECTION, Reply, attachment, desk, go, language, place, routes, show
from abbina.web.folder import NoSuchPage

if TYPE_CHECKING:
    from abbina.advice import Advice

EFFORTS = {"quick": 0.3, "thorough": 1.0}
_plotting = threading.Lock()  # matplotlib's fonts aren't safe in two threads


@routes.get(f"{SECTION}/advice")
def advice_page() -> Reply:
    from abbina.advice import GOALS, RATINGS

    return show("advice.html", goals=GOALS, ratings=RATINGS, efforts=EFFORTS)


@routes.post(f"{SECTION}/advice")
def start_study() -> Reply:
    from abbina.advice import Field, advise

    form, expected = request.form, number("expected")
    entered = [player for player in place().section.players if not player.withdrawn]
    ratings = form.get("ratings") or None
    field = Field.of(entered, ratings) if expected is None else Field(expected, ratings)
    goal, rated, rounds = form["goal"], "rated" in form, number("rounds")
    effort = EFFORTS.get(form.get("effort", ""), EFFORTS["quick"])
    study = AdvisorRun(partial(advise, field, rounds, goal=goal, rated=rated, effort=effort))
    return go(place().url(f"advice/{desk().studies.put(study)}"))


@routes.get(f"{SECTION}/advice/<ticket>")
def study_page(ticket: str) -> Reply:
    from abbina.advice import METRICS, advice_tables, passages

    study = desk().studies.get(ticket)
    if (advice := study.advice) is None:
        return show("waiting.html", study=study), {} if study.failure else {"Refresh": "1"}
    return show(
        "study.html",
        ticket=ticket,
        passages=passages(advice),
        tables=advice_tables(advice),
        metrics=METRICS,
        plans={one.plan: advice.settings(one.plan) for one in advice.systems if one.suitable},
    )


@routes.get(f"{SECTION}/advice/<ticket>/<metric>.svg")
def study_plot(ticket: str, metric: str) -> Reply:
    from abbina.advice import METRICS
    from abbina.advice.plots import plot

    if metric not in METRICS:
        raise NoSuchPage
    with _plotting:
        return Response(plot(_advice(ticket), metric, language()), mimetype="image/svg+xml")


@routes.get(f"{SECTION}/advice/<ticket>/report")
def study_report(ticket: str) -> Reply:
    from abbina.advice.report import report

    with _plotting:
        page = report(_advice(ticket), language(), place().section.tournament.details.name)
    return attachment(page.encode(), "advice.html")


def _advice(ticket: str) -> "Advice":
    if (advice := desk().studies.get(ticket).advice) is None:
        raise NoSuchPage
    return advice
