"""The Dutch system of 2017: today's account, with its own articles."""

from collections.abc import Sequence

from abbina.explanation.explainer import Explainer
from abbina.explanation.questions import SwissExplainer
from abbina.explanation.swiss import BASIC_RULES, Terms
from abbina.explanation.systems import dutch as today
from abbina.model import Tournament
from abbina.pairing import dutch_2017
from abbina.pairing.systems import ForcedPair

TERMS = Terms(
    system="dutch",
    handbook="C.04.3 2017",
    rules={
        **BASIC_RULES,
        "score": ("score", "C.04.1.e"),
        "odd": ("bye", "A.5"),
        "three_more": ("colour-limit", "C.04.1.f"),
        "third_running": ("colour-limit", "C.04.1.g"),
        "met": ("C.1", "C.1"),
        "second_bye": ("C.2", "C.2"),
        "same_colour": ("C.3", "C.3"),
        "completion": ("C.4", "C.4"),
        "method": ("method", "A.9"),
        "bye": ("bye", "A.9"),
        "float": ("float", "B.3"),
        "moved_down": ("order", "B.7, D.1"),
        "halves": ("order", "B.3, D.1"),
        "exchange": ("order", "D.2"),
        "limbo": ("order", "D.3"),
    },
    bye_rule="last",
    criteria={
        "C.5": "floaters",
        "C.6": "gap",
        **{f"C.{n - 2}": today.TERMS.criteria[f"C{n}"] for n in range(10, 22)},
    },
)


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Explainer:
    return SwissExplainer(today.Dutch(before, dutch_2017.ENGINE, TERMS, imposed))
