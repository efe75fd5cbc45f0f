"""Where events are played: in this process, in local ones, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import NamedTuple

from abbina.advice.field import Field
from abbina.advice.metrics import Sample, measure
from abbina.advice.plans import Plan
from abbina.advice.play import play
from abbina.errors import InputError
from abbina.messages import Message
from abbina.workers import cores, pool

_CLUSTER_PATIENCE = 10  # seconds


class Trials(NamedTuple):
    field: Field
    plan: Plan
    seed: int
    events: range


# Plays batches, and yields their samples in the same order.
Runner = Callable[[Sequence[Trials]], Iterable[list[Sample]]]


def run_batch(batch: Trials) -> list[Sample]:
    return [measure(play(batch.field, batch.plan, batch.seed, number)) for number in batch.events]


@contextmanager
def runner(workers: int, scheduler: str | None) -> Iterator[Runner]:
    if scheduler is not None:
        with _cluster(scheduler) as run:
            yield run
    elif workers <= 1:
        yield partial(map, run_batch)
    else:
        with pool(workers) as processes:
            yield partial(processes.map, run_batch)


@contextmanager
def _cluster(address: str) -> Iterator[Runner]:
    try:
        dask = import_module("distributed")
    except ImportError as error:
        raise InputError(Message("advice.no_dask")) from error

    def refusal(error: Exception) -> InputError:
        return InputError(Message("advice.no_cluster", address=address, reason=str(error)))

    if not address.strip():  # Dask would start a cluster of its own
        raise refusal(ValueError(repr(address)))
    try:
        client = dask.Client(address, timeout=_CLUSTER_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise refusal(error) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CLUSTER_PATIENCE)
            client.run(cores)  # fails at once where abbina isn't installed
        except Exception as error:  # Dask passes on whatever went wrong on the far side
            raise refusal(error) from error
        yield partial(client.get_executor(pure=False).map, run_batch)
