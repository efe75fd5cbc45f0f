"""A round as each system would pair it. Nothing here changes the event."""

from itertools import zip_longest

from flask import request

from abbina.event.reasons import history_of
from abbina.explanation.record import as_compared
from abbina.pairing.comparison import applicable, compare_systems
from abbina.reports import comparison
from abbina.web.desk.page import Reply, place, routes, show
from abbina.web.desk.pairing import ROUND


@routes.get(f"{ROUND}/compare")
def comparison_page(round: int) -> Reply:
    before, recorded, *_ = history_of(place().section, round)
    compared = compare_systems(as_compared(before, recorded), request.args.getlist("system"))
    return show(
        "comparison.html",
        round=round,
        offered=applicable(before),
        trials=compared.trials,
        costs=comparison.costs_table(compared),
        verdicts=comparison.verdicts(compared, recorded),
        rows=zip_longest(*(trial.boards.items() for trial in compared.trials)),
        names=comparison.short_names(before),
        marks=comparison.MARKS,
    )
