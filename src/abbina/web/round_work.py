"""Work that runs an engine, done in the background so that it can be watched and cancelled."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from abbina.pairing import engine
from abbina.pairing.field import PairingField
from abbina.pairing.places import NOBODY, how_many

PATIENCE = 2.0  # seconds that a request waits, before it shows the progress instead
_GLANCE = 0.2  # seconds between two looks at whether the work is still wanted

T = TypeVar("T")
U = TypeVar("U")


class Cancelled(Exception):
    """The outcome of work that the arbiter has stopped."""


class Outdated(Exception):
    """The data changed under a task, so it was stopped."""


class RoundWork(Generic[T]):
    """Runs a job, which does its long part through `stoppable`."""

    def __init__(self, job: Callable[["RoundWork[T]"], T]) -> None:
        self.outcome: Future[T] = Future()
        self.share, self.started, self.restarted = 0.0, time.monotonic(), False
        self.round: int | None = None  # the one that an engine is at
        self.slow = False  # a request has given up waiting for it
        self._cancelled = False
        self._thread = threading.Thread(target=self._run, args=[job], daemon=True)
        self._thread.start()

    def ends_soon(self) -> bool:
        self._thread.join(PATIENCE)
        done = self.outcome.done()
        self.slow |= not done
        return done

    def cancel(self) -> None:
        """When this returns the work has stopped, unless it was just being saved."""
        self._cancelled = True
        self._thread.join()

    def stoppable(self, task: Callable[[], U], current: Callable[[], bool] = lambda: True) -> U:
        """The task may be stopped at any point, so it must leave nothing shared half made."""
        made: Future[U] = Future()

        def run() -> None:
            try:
                made.set_result(task())
            except (Exception, SystemExit) as error:
                made.set_exception(error)

        worker = threading.Thread(target=run, daemon=True)
        with looking_on(worker, self._counted):
            try:
                worker.start()
                worker.join(PATIENCE)
                while worker.is_alive() and not self._cancelled:
                    if not current():
                        raise Outdated
                    worker.join(_GLANCE)
            finally:
                _stop(worker)
        if self._cancelled:
            raise Cancelled
        return made.result()

    def _run(self, job: Callable[["RoundWork[T]"], T]) -> None:
        try:
            self.outcome.set_result(job(self))
        except Exception as error:  # it is raised again in the request that asks for the outcome
            self.outcome.set_exception(error)

    def _counted(self, field: PairingField, steps: Iterable[Any]) -> Iterator[Any]:
        """The engine's steps. The progress is the share of players whose group it has reached."""
        reached, self.share, self.round = NOBODY, 0.0, field.number
        for step in steps:
            if residents := getattr(step, "residents", NOBODY):
                reached |= residents
                self.share = how_many(reached) / len(field.cards)
            yield step


@contextmanager
def looking_on(
    thread: threading.Thread, onlooker: Callable[[PairingField, Iterable[Any]], Iterable[Any]]
) -> Iterator[None]:
    """Meanwhile, the steps of any engine in that thread pass through the onlooker."""

    def watch(field: PairingField, steps: Iterable[Any]) -> Iterable[Any]:
        return onlooker(field, steps) if threading.current_thread() is thread else steps

    engine.onlookers.append(watch)
    try:
        yield
    finally:
        engine.onlookers.remove(watch)


def _stop(thread: threading.Thread) -> None:
    """Python raises the exception in that thread as it does Ctrl+C, so no loop has to ask."""
    while thread.is_alive():
        ident, quietly = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, quietly)
        thread.join(_GLANCE)
