"""Saving what a form asks for. No engine runs while the event's file is locked."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any, NoReturn

from flask import request

from abbina.event import Change, Event, Section, StaleError
from abbina.event.change import WarningLevel
from abbina.event.prepared import PreparedAction, same_data
from abbina.event.store import Action
from abbina.messages import Message
from abbina.pairing.field import PairingField
from abbina.web.desk.form import number
from abbina.web.desk.long_rounds import carry_out
from abbina.web.desk.page import Errand, Reply, desk, place, save, saved
from abbina.web.round_work import Outdated, RoundWork, looking_on


class _NeedsEngine(Exception):
    pass


def act(action: Callable[[Section], Change], then: str) -> Reply:
    """Few actions ever reach an engine. One that does is given up there, and done at leisure."""

    def give_up(field: PairingField, steps: Iterable[Any]) -> NoReturn:
        raise _NeedsEngine

    with suppress(_NeedsEngine), looking_on(threading.current_thread(), give_up):
        return saved(save(action), then)
    return act_at_leisure(action, then)


def act_at_leisure(
    action: Callable[[Section], Change],
    page: str,
    then: Callable[[Change], Reply] | None = None,
    sent: object = None,
    what: Message | None = None,
) -> Reply:
    """Works the action out while the file is free, saves it, and goes on to `page` or by `then`.

    If the section's data change meanwhile, it starts again from the new ones. `sent` is what was
    read from an upload.
    """
    at, seen, context = place(), number("seen"), copy_context()
    event, id = at.event, at.section.id
    prepared: PreparedAction | None = None  # kept for the answer to a question

    def on_section(event: Event) -> Change:
        return context.copy().run(action, event.section(id))  # it may read the form

    def current() -> bool:
        return same_data(event, at.file.read(), id)

    def job(work: RoundWork[Change], agreed: WarningLevel | None) -> Change:
        nonlocal event, prepared
        while True:
            with suppress(Outdated):
                prepare = partial(PreparedAction, event, on_section, id)
                prepared = prepared or work.stoppable(prepare, current)
                try:
                    return at.file.apply(prepared, seen=seen, confirmed=True, agreed=agreed)
                except StaleError:
                    if prepared.fits(at.file.read()):
                        raise  # it is the arbiter's page that is out of date
            event, prepared, work.restarted = at.file.read(), None, True

    what = what or Message("slow.what.change", section=at.section.name)
    then = then or partial(saved, then=page)
    return carry_out(Errand(what, _asked(sent), at.url(page), job, then))


def create_at_leisure(
    title: str, action: Action, then: Callable[[str, Change], Reply], sent: object, what: Message
) -> Reply:
    """The same for the first step of a new event."""
    folder = desk().folder
    prepared: PreparedAction | None = None

    def job(work: RoundWork[tuple[str, Change]], agreed: WarningLevel | None) -> tuple[str, Change]:
        nonlocal prepared
        prepared = prepared or work.stoppable(partial(PreparedAction, Event(), action))
        return folder.create(title, prepared, agreed)

    return carry_out(Errand(what, _asked(sent), "/", job, lambda made: then(*made)))


def _asked(sent: object) -> object:
    """It is the same for a second click, and for the answer to a question."""
    unasked = "token", "stamp", "confirmed"
    return request.path, [f for f in request.form.items(multi=True) if f[0] not in unasked], sent
