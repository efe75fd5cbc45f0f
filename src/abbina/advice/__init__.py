"""Which system suits an event, found by playing it many times with the real engines."""

from abbina.advice.advisor import Advice, Assessment, advise
from abbina.advice.field import RATINGS, Field
from abbina.advice.intervals import Estimate
from abbina.advice.metrics import METRICS
from abbina.advice.plans import Plan
from abbina.advice.request import GOALS
from abbina.advice.study import Study, simulate
from abbina.advice.tables import advice_data, advice_tables, study_table
from abbina.advice.timetable import Timetable
from abbina.advice.wording import Passage, passages

Verdict = Assessment  # its name in the first release

__all__ = [
    "GOALS",
    "METRICS",
    "RATINGS",
    "Advice",
    "Assessment",
    "Estimate",
    "Field",
    "Passage",
    "Plan",
    "Study",
    "Timetable",
    "Verdict",
    "advice_data",
    "advice_tables",
    "advise",
    "passages",
    "simulate",
    "study_table",
]
