"""A change to a round that takes long: its progress, its cancelling, and its outcome."""

import threading
import time
from collections.abc import Callable

from flask import jsonify, redirect, request

from abbina.errors import InputError
from abbina.event import Change, NeedsConfirmation, Section
from abbina.messages import Message
from abbina.web.desk.form import number
from abbina.web.desk.page import (
    SECTION,
    Outcome,
    Reply,
    agreed,
    desk,
    from_script,
    go,
    place,
    routes,
    saved,
    show,
)
from abbina.web.round_work import Errand, RoundWork

_starting = threading.Lock()


def act_on_round(action: Callable[[Section], Change], round: int) -> Reply:
    """Like `act`, for an action that may run the engine. It mustn't read the request."""
    at, unasked = place(), ("token", "stamp", "confirmed")
    fields = [field for field in request.form.items(multi=True) if field[0] not in unasked]
    errand = Errand(round, request.path, fields, number("seen"))
    if (work := _work()) and work.errand != errand:
        work.ends_soon()
    with _starting:
        work = _work()
        if work is None or work.outcome.done():
            ready = work.prepared if work and work.errand == errand and _asks(work) else None
            work = RoundWork(errand, at.file, at.section, action, agreed(), ready)
            desk().works[at.name, at.section.id] = work
        elif work.errand != errand:  # the same one is a second click, and joins the first
            raise InputError(Message("slow.busy", round=work.errand.round))
    return _outcome(work) if work.ends_soon() else go(at.url("progress"))


def at_work_on(round: int) -> bool:
    """Whether there is progress to show about that round, or an outcome that nobody has seen."""
    return bool((work := _work()) and work.errand.round == round and not _asks(work))


@routes.get(f"{SECTION}/progress")
def progress_page() -> Reply:
    work = _work()
    running = work is not None and not work.outcome.done()
    seconds = int(time.monotonic() - work.started) if work else 0
    if from_script():
        news = {"share": work.share, "restarted": work.restarted} if work else {}
        return jsonify(running=running, seconds=seconds, **news)
    if work is None:
        return redirect(place().url())
    if running or _asks(work):
        return show("long_round.html", work=work, running=running, seconds=seconds)
    return _outcome(work)


@routes.post(f"{SECTION}/progress/cancel")
def cancel_work() -> Reply:
    if not (work := _work()):
        return go(place().url())
    work.cancel()
    return _cancelled(work) if _asks(work) else _outcome(work)


def _work() -> RoundWork | None:
    return desk().works.get((place().name, place().section.id))


def _asks(work: RoundWork) -> bool:
    return work.outcome.done() and isinstance(work.outcome.exception(), NeedsConfirmation)


def _outcome(work: RoundWork) -> Reply:
    """Work that ends in a question is kept for the answer."""
    if not _asks(work):
        _forget(work)
    change = work.outcome.result()
    return saved(change, f"round/{work.errand.round}") if change else _cancelled(work)


def _cancelled(work: RoundWork) -> Reply:
    _forget(work)
    return go(place().url(f"round/{work.errand.round}"), Outcome(Message("slow.cancelled")))


def _forget(work: RoundWork) -> None:
    with _starting:
        if _work() is work:
            del desk().works[place().name, place().section.id]
