"""Many events under several plans, and what can be concluded from them."""

from collections.abc import Callable, Iterable, Mapping

from abbina import limits
from abbina.advice import intervals
from abbina.advice.field import Field
from abbina.advice.intervals import RISK, Estimate
from abbina.advice.metrics import CHANCE, METRICS, SHARE, Sample
from abbina.advice.plans import Plan
from abbina.advice.request import COVERED
from abbina.advice.workers import Runner, Trials, runner
from abbina.errors import InputError, LimitError
from abbina.messages import Message

_BATCH_COST = 4_000  # about a quarter of a second

Progress = Callable[[int, int], object]  # told the events played so far, and their total


class Study:
    """`samples[plan][n]` holds the metrics of event n, which had the same field under each plan."""

    def __init__(self, field: Field, seed: int) -> None:
        self.field, self.seed = field, seed
        self.samples: dict[Plan, list[Sample]] = {}

    def events(self, plan: Plan | None = None) -> int:
        """How many were played under one plan, or in all."""
        if plan is None:
            return sum(map(len, self.samples.values()))
        return len(self.samples.get(plan, ()))

    def estimate(self, plan: Plan, metric: str) -> Estimate | None:
        """With a 95% interval. None where the metric has no meaning."""
        values = [sample[metric] for sample in self.samples.get(plan, ()) if metric in sample]
        if len(values) < 2:
            return None
        kind = METRICS[metric].kind
        mean, low, high = (intervals.of_chance if kind == CHANCE else intervals.of_mean)(values)
        return Estimate(mean, max(low, 0.0), min(high, 1.0) if kind in (CHANCE, SHARE) else high)

    def differences(self, plan: Plan, other: Plan, metric: str) -> dict[int, float]:
        """One plan less the other, for each event that both played."""
        both = zip(self.samples.get(plan, ()), self.samples.get(other, ()), strict=False)
        return {
            number: mine[metric] - theirs[metric]
            for number, (mine, theirs) in enumerate(both)
            if metric in mine and metric in theirs
        }

    def difference(
        self, plan: Plan, other: Plan, metric: str, risk: float = RISK
    ) -> Estimate | None:
        """The mean of `differences`. Divide `risk` by the number of comparisons that you make."""
        values = list(self.differences(plan, other, metric).values())
        if len(values) < 2:
            return None
        binary = METRICS[metric].kind == CHANCE
        return (intervals.of_paired_chances if binary else intervals.of_mean)(values, risk)

    def extend(
        self,
        wanted: Mapping[Plan, int],
        run: Runner,
        progress: Progress | None = None,
        total: int = 0,
    ) -> None:
        """Play on until each plan has so many events. `total` is only passed to `progress`."""
        batches = []
        for plan, events in wanted.items():
            size = max(1, _BATCH_COST // cost(self.field.size, plan))
            missing = range(len(self.samples.setdefault(plan, [])), events)
            batches += [
                Trials(self.field, plan, self.seed, missing[start : start + size])
                for start in range(0, len(missing), size)
            ]
        for batch, samples in zip(batches, run(batches), strict=True):
            self.samples[batch.plan] += samples
            if progress:
                progress(self.events(), total)


def cost(players: int, plan: Plan) -> int:
    """The work in one event, in units of about 50 µs. Later rounds are slower to pair."""
    rounds = plan.rounds_played(players)
    return (players + 20) * rounds * (rounds + 13) // 20


def require_playable(players: int, plan: Plan) -> None:
    if plan.system not in COVERED:
        raise InputError(Message("advice.unknown", value=plan.system, known=list(COVERED)))
    if not 1 <= plan.rounds <= limits.ROUNDS:
        raise InputError(Message("advice.bad_rounds", most=limits.ROUNDS))
    if plan.accelerated and not plan.swiss:
        raise InputError(Message("advice.not_swiss", system=plan.system))
    rounds = plan.rounds_played(players)
    if players * rounds > limits.SIMULATED_SIZE or rounds > limits.ROUNDS:
        raise LimitError(
            Message(
                "advice.too_large",
                players=players,
                rounds=rounds,
                most=limits.SIMULATED_SIZE,
                most_rounds=limits.ROUNDS,
            )
        )


def simulate(
    field: Field,
    plans: Iterable[Plan],
    events: int,
    *,
    seed: int = 1,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Study:
    """Play so many events under each plan. The result depends on the seed, never on the workers.

    `scheduler` is the address of a Dask cluster. More than one of `workers` starts processes, so
    the calling script needs Python's usual `if __name__ == "__main__"` guard.
    """
    if not 2 <= events <= limits.SIMULATED_EVENTS:
        raise InputError(Message("advice.bad_events", most=limits.SIMULATED_EVENTS))
    wanted = dict.fromkeys(plans, events)
    for plan in wanted:
        require_playable(field.size, plan)
    study = Study(field, seed)
    with runner(workers, scheduler) as run:
        study.extend(wanted, run, progress, events * len(wanted))
    return study
