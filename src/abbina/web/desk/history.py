"""The history with undo and redo, and the dated copies."""

from flask import request

from abbina.event.fide import log, mode
from abbina.messages import Message
from abbina.web.desk.events import open_event
from abbina.web.desk.form import number
from abbina.web.desk.page import SECTION, Outcome, Reply, desk, go, place, routes, section_url, show
from abbina.web.folder import NoSuchPage

_STEPS_ON_A_PAGE = 100


@routes.get(f"{SECTION}/history")
def history_page() -> Reply:
    at = place()
    last = min(number("until") or at.event.revision, at.event.revision)
    first = max(last - _STEPS_ON_A_PAGE, 0)
    return show(
        "history.html",
        steps=at.event.steps[first:last][::-1],
        earlier=first,
        in_force={step.id for step in at.event.done},
        names={section.id: section.name for section in at.event.sections},
        fide_log=log.comments(at.section),
        copies=desk().folder.copies(at.name),
    )


@routes.post(f"{SECTION}/<any(undo, redo):turn>")
def undo_or_redo(turn: str) -> Reply:
    at = place()
    take = at.file.undo if turn == "undo" else at.file.redo
    take(seen=number("seen"), confirmed="confirmed" in request.form)
    event = at.file.read()
    ids = [section.id for section in event.sections]
    section = at.section.id if at.section.id in ids else ids[0]  # its making may be undone
    outcome = Outcome(event.steps[-1].summary.message, doubts=mode.stays_left(event))
    return go(section_url(at.name, section, "history"), outcome)


@routes.post(f"{SECTION}/restore")
def restore_copy() -> Reply:
    """A dated copy opens as a further event, so nothing is lost by trying it."""
    folder, copy = desk().folder, request.form["copy"]
    if (source := folder.copies(place().name).get(copy)) is None:
        raise NoSuchPage
    return open_event(folder.adopt(copy, source), Outcome(Message("web.opened", file=copy)))
