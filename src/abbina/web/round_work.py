"""A change to a round, made in the background so that a long one can be watched and cancelled."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple

from abbina.event import Change, EventFile, Section, StaleError
from abbina.event.change import WarningLevel
from abbina.event.prepared import PreparedAction, same_data
from abbina.pairing import engine
from abbina.pairing.field import PairingField
from abbina.pairing.places import NOBODY, how_many

PATIENCE = 2.0  # seconds that a request waits, before it shows the progress instead
_GLANCE = 0.2  # seconds between two looks at whether the work is still wanted


class Errand(NamedTuple):
    """What the arbiter asked for."""

    round: int
    path: str
    fields: list[tuple[str, str]]  # of the form, less its token and any answer to a question
    seen: int | None


class RoundWork:
    """Works an action out while the file is free, and then saves it.

    If the section's data change meanwhile, it starts again from the new ones.
    """

    def __init__(
        self,
        errand: Errand,
        file: EventFile,
        section: Section,
        action: Callable[[Section], Change],
        agreed: WarningLevel | None,
        prepared: PreparedAction | None = None,
    ) -> None:
        """`prepared` is the same action as it was worked out for a question, now answered."""
        self.errand, self.prepared = errand, prepared
        self.outcome: Future[Change | None] = Future()  # None if it was cancelled
        self.share, self.started, self.restarted = 0.0, time.monotonic(), False
        self._file, self._action, self._agreed = file, action, agreed
        self._cancelled = False
        self._thread = threading.Thread(target=self._run, args=[section], daemon=True)
        self._thread.start()

    def ends_soon(self) -> bool:
        self._thread.join(PATIENCE)
        return self.outcome.done()

    def cancel(self) -> None:
        """When this returns the work has stopped, unless it was just being saved."""
        self._cancelled = True
        self._thread.join()

    def _run(self, section: Section) -> None:
        try:
            self.outcome.set_result(self._save(section))
        except Exception as error:  # it is raised again in the request that asks for the outcome
            self.outcome.set_exception(error)

    def _save(self, section: Section) -> Change | None:
        while True:
            self.prepared = prepared = self.prepared or self._prepare(section)
            if self._cancelled:
                return None
            try:
                if prepared:
                    seen, agreed = self.errand.seen, self._agreed
                    return self._file.apply(prepared, seen=seen, confirmed=True, agreed=agreed)
            except StaleError:
                if prepared and prepared.fits(self._file.read()):
                    raise  # it is the arbiter's page that is out of date
            self.prepared, self.restarted = None, True
            section = self._file.read().section(section.id)

    def _prepare(self, section: Section) -> PreparedAction | None:
        """None if it was stopped. The thread that may be stopped has no file open."""
        made: Future[PreparedAction] = Future()

        def prepare() -> None:
            try:
                made.set_result(PreparedAction(section, self._action))
            except (Exception, SystemExit) as error:
                made.set_exception(error)

        def watch(field: PairingField, steps: Iterable[Any]) -> Iterable[Any]:
            return self._counted(field, steps) if threading.current_thread() is worker else steps

        worker = threading.Thread(target=prepare, daemon=True)
        engine.onlookers.append(watch)
        try:
            worker.start()
            worker.join(PATIENCE)
            while worker.is_alive():
                if self._cancelled or not same_data(section, self._file.read()):
                    return None
                worker.join(_GLANCE)
            return made.result()
        finally:
            engine.onlookers.remove(watch)
            _stop(worker)

    def _counted(self, field: PairingField, steps: Iterable[Any]) -> Iterator[Any]:
        """The engine's steps. The progress is the share of players whose group it has reached."""
        reached, self.share = NOBODY, 0.0
        for step in steps:
            if residents := getattr(step, "residents", NOBODY):
                reached |= residents
                self.share = how_many(reached) / len(field.cards)
            yield step


def _stop(thread: threading.Thread) -> None:
    """Python raises the exception in that thread as it does Ctrl+C, so no loop has to ask."""
    while thread.is_alive():
        ident, quietly = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, quietly)
        thread.join(_GLANCE)
