"""Work on a round that takes long: its progress, its cancelling, and its outcome.

A section has one change under way at a time and, beside it, one reckoning for each kind of page.
"""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from flask import abort, jsonify, make_response, redirect, request

from abbina.errors import InputError
from abbina.event import Change, NeedsConfirmation
from abbina.messages import Message
from abbina.web.desk.page import (
    SECTION,
    Errand,
    Outcome,
    Reply,
    agreed,
    desk,
    from_script,
    go,
    home,
    question,
    routes,
    show,
)
from abbina.web.round_work import Cancelled, RoundWork

T = TypeVar("T")
Running = tuple[Errand[Any], RoundWork[Any]]

_starting = threading.Lock()


def carry_out(errand: Errand[T]) -> Reply:
    """The outcome of a change or, if that takes long, its progress."""
    if (found := _find()) and found[0].asked != errand.asked:
        found[1].ends_soon()
    with _starting:
        found = _find()
        same = found and found[0].asked == errand.asked
        if found and not same and _holds_its_place(found[1]):
            raise InputError(Message("slow.busy"))
        if found and same and _asks(found[1]):  # its job has kept what it worked out
            slow, found = found[1].slow, _start(found[0])
            found[1].slow = slow
        elif found is None or found[1].outcome.done():  # else a second click joins the first
            found = _start(errand)
    return _outcome(found) if found[1].ends_soon() else go(f"{home()}progress")


def worked_out(
    kind: str, given: object, task: Callable[[], T], back: str, *, to_download: bool = False
) -> T:
    """What a page needs from an engine. If that takes long, the progress is shown in its place.

    The page is then asked for again, and gets the outcome if what is `given` is still the same.
    """
    if (found := _find(kind)) and found[0].asked != given and not found[1].ends_soon():
        found[1].cancel()
    page = request.full_path

    def then(_: object) -> Reply:
        return show("long_round.html", file=page, running=False) if to_download else redirect(page)

    what = Message(f"slow.what.{kind}")
    errand = Errand(what, given, back, lambda work, _: work.stoppable(task), then)
    with _starting:
        found = _find(kind)
        if found is None or found[0].asked != given:
            found = _start(errand, kind)
    if not found[1].ends_soon():
        abort(make_response(go(f"{home()}progress?of={kind}")))
    if isinstance(found[1].outcome.exception(), Cancelled):  # in another window
        abort(make_response(go(back)))
    _forget(found, kind)
    outcome: T = found[1].outcome.result()
    return outcome


def at_work_on(page: str) -> bool:
    """Whether there is progress to show in that page's place, or an outcome still unseen."""
    return bool((found := _find()) and found[0].back == page and not _asks(found[1]))


@routes.get("/progress")
@routes.get(f"{SECTION}/progress")
def progress_page() -> Reply:
    found = _find(kind := request.args.get("of", ""))
    if found is None:
        return jsonify(running=False) if from_script() else redirect(home())
    errand, work = found
    running, seconds = not work.outcome.done(), int(time.monotonic() - work.started)
    if from_script():
        reached = {"share": work.share, "round": work.round, "restarted": work.restarted}
        return jsonify(running=running, seconds=seconds, **reached)
    values = {"home": home(), "kind": kind, "what": errand.what, "unseen_work": None}
    if change := _asks(work):
        asked, about = question(change), change.summary.text()
        return show("confirm.html", asked=asked, about=about, screen="long_round", **values)
    if running:
        return show("long_round.html", work=work, running=running, seconds=seconds, **values)
    return errand.then(None) if kind else _outcome(found)


@routes.post("/progress/go-on")
@routes.post(f"{SECTION}/progress/go-on")
def go_on() -> Reply:
    """Takes the answer to a long change's question, unless another change has taken its place."""
    if (found := _find()) and (change := _asks(found[1])):
        about = change.summary.text()
        if request.form.get("about", about) == about:
            return carry_out(found[0])
    return go(f"{home()}progress")


@routes.post("/progress/cancel")
@routes.post(f"{SECTION}/progress/cancel")
def cancel_work() -> Reply:
    if not (found := _find(kind := request.form.get("of", ""))):
        return go(home())
    found[1].cancel()
    return _cancelled(found, kind) if kind or _asks(found[1]) else _outcome(found)


def _find(kind: str = "") -> Running | None:
    return desk().works.get((home(), kind))


def _start(errand: Errand[Any], kind: str = "") -> Running:
    answered = agreed()
    started = errand, RoundWork(lambda work: errand.job(work, answered))
    desk().works[home(), kind] = started
    return started


def _asks(work: RoundWork[Any]) -> Change | None:
    """The change that waits for confirmation, if the work has ended in one."""
    error = work.outcome.done() and work.outcome.exception()
    return error.change if isinstance(error, NeedsConfirmation) else None


def _holds_its_place(work: RoundWork[Any]) -> bool:
    """It is running, or it has ended after a long time in a question that is still open."""
    return not work.outcome.done() or (work.slow and bool(_asks(work)))


def _outcome(found: Running) -> Reply:
    """Work that ends in a question is kept for the answer."""
    errand, work = found
    if isinstance(work.outcome.exception(), Cancelled):
        return _cancelled(found)
    if not _asks(work):
        _forget(found)
    return errand.then(work.outcome.result())


def _cancelled(found: Running, kind: str = "") -> Reply:
    _forget(found, kind)
    return go(found[0].back, Outcome(Message("slow.stopped" if kind else "slow.cancelled")))


def _forget(found: Running, kind: str = "") -> None:
    with _starting:
        if _find(kind) is found:
            del desk().works[home(), kind]
