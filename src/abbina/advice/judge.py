"""Says which plan is better, with the noise of all the comparisons taken into account."""

from collections.abc import Sequence
from typing import NamedTuple

from abbina.advice.intervals import RISK, Estimate
from abbina.advice.metrics import METRICS
from abbina.advice.plans import Plan
from abbina.advice.study import Study

# What one plan may be said to trade against another.
TRADED = (
    "strongest_wins",
    "ranking_agreement",
    "tie_for_first",
    "leaders_unmet",
    "aro_spread",
    "opposition_spread",
    "buchholz_spread",
    "denied_colours",
    "floaters",
    "lopsided_games",
    "dead_ends",
)


class Margin(NamedTuple):
    """One plan less another, on the events that both played."""

    metric: str
    difference: Estimate

    @property
    def verdict(self) -> int:
        """1 for better, -1 for worse, 0 for a tie."""
        return self.difference.sign * METRICS[self.metric].better

    @property
    def lead(self) -> float:
        return self.difference.mean * METRICS[self.metric].better


class Judge(NamedTuple):
    """Bonferroni's rule: with 95% confidence, no verdict on the goal is due to chance.

    The risk is split over every pair of plans at both stages, so it doesn't matter that the
    finalists were picked by their results. The other metrics share another 5%.
    """

    study: Study
    goal: str | None  # a metric
    plans: int

    def compare(self, plan: Plan, other: Plan, metric: str | None) -> Margin | None:
        if metric is None:
            return None
        comparisons = max(self.plans * (self.plans - 1), 1)
        if metric != self.goal:
            comparisons *= len(TRADED)
        difference = self.study.difference(plan, other, metric, RISK / comparisons)
        return difference and Margin(metric, difference)

    def beats(self, plan: Plan, other: Plan, metric: str | None) -> bool:
        comparison = self.compare(plan, other, metric)
        return comparison is not None and comparison.verdict > 0

    def best_first(self, plans: Sequence[Plan], reference: Plan) -> list[Plan]:
        """By the lead on the goal, noise and all. Without a goal, the order stays."""
        leads = {plan: self.compare(plan, reference, self.goal) for plan in plans}
        return sorted(plans, key=lambda plan: -found.lead if (found := leads[plan]) else 0)

    def unbeaten(self, plans: Sequence[Plan], metric: str | None) -> list[Plan]:
        left = [plan for plan in plans if not any(self.beats(p, plan, metric) for p in plans)]
        return left or list(plans)  # dead ends can leave three plans beating each other in turn

    def choose(self, plans: Sequence[Plan]) -> Plan:
        """The first and most familiar plan, unless others beat it: then the same among those."""
        usual = plans[0]
        better = [plan for plan in plans if self.beats(plan, usual, self.goal)]
        return self.unbeaten(better, self.goal)[0] if better else usual
