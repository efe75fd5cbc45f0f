"""The Flask application: the desk and the hall behind one guard, and what an error looks like."""

import mimetypes
from collections.abc import Sequence

from flask import Flask, jsonify, request
from werkzeug.exceptions import HTTPException

from abbina import limits
from abbina.errors import AbbinaError, FileAccessError, NoLegalPairing
from abbina.event import NeedsConfirmation, StaleError
from abbina.formats.files import FilePath
from abbina.language import sentence
from abbina.messages import Message
from abbina.web import hall
from abbina.web.application import Application
from abbina.web.desk import routes
from abbina.web.desk.page import Desk, Reply, from_script, language, question, show
from abbina.web.doors import HallSwitch
from abbina.web.folder import Folder, NoSuchPage
from abbina.web.guard import Guard, Refused, with_safe_headers
from abbina.web.markup import fill
from abbina.web.precedence import Precedence

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUS = {Refused: 403, NoSuchPage: 404, StaleError: 409, FileAccessError: 503}


def create_app(
    folder: FilePath,
    language: str = "en",
    guard: Guard | None = None,
    switch: HallSwitch | None = None,
    application: Application | None = None,
) -> Flask:
    for ending, kind in _TYPES.items():  # Windows' registry may say otherwise, and break the pages
        mimetypes.add_type(kind, ending)
    app, guard = Flask("abbina.web"), guard or Guard()
    app.config.update(
        MAX_CONTENT_LENGTH=limits.UPLOAD_BYTES,
        MAX_FORM_MEMORY_SIZE=4 * limits.MEGABYTE,
        MAX_FORM_PARTS=2 * limits.ENTRY_LIST_ROWS,
    )
    events = Folder(folder, application.elsewhere if application else None)
    desk = Desk(events, guard, language, application)
    app.extensions.update(desk=desk, hall=hall.Hall(events, guard, switch))
    app.before_request(guard.check)
    Precedence(app)
    app.after_request(with_safe_headers)
    app.register_blueprint(routes)
    app.register_blueprint(hall.routes)
    app.register_error_handler(NeedsConfirmation, _ask)
    app.register_error_handler(AbbinaError, _refuse)
    app.register_error_handler(OSError, _system_refused)
    app.register_error_handler(HTTPException, _fail)
    return app


def _ask(held: NeedsConfirmation) -> Reply:
    asked = question(held.change)
    return jsonify(asked) if from_script() else show("confirm.html", asked=asked), 409


def _refuse(error: AbbinaError) -> Reply:
    messages = [error.message]
    if isinstance(error, NoLegalPairing):
        messages.append(Message("web.error.pair_by_hand"))
    if request.blueprint == "hall" and not isinstance(error, Refused):
        return _problem([NoSuchPage().message], 404)  # the cause may name the arbiter's files
    return _problem(messages, _STATUS.get(type(error), 400))


def _system_refused(error: OSError) -> Reply:
    """A full disk, most likely, met by a library while it made a temporary file."""
    return _refuse(FileAccessError(Message("cli.system", reason=error.strerror or str(error))))


def _fail(error: HTTPException) -> Reply:
    """Flask has logged the cause of a 500."""
    status = error.code or 500
    if status == 413:
        message = Message("web.error.too_large", limit=limits.UPLOAD_BYTES // limits.MEGABYTE)
    elif status in (404, 405):
        message = NoSuchPage().message
    else:
        message = Message("web.error.internal" if status >= 500 else "web.error.incomplete")
    return _problem([message], status)


def _problem(messages: Sequence[Message], status: int) -> Reply:
    """Anyone may be sent this page, so it holds no token and nothing of the event."""
    if from_script():
        return jsonify(error="\n".join(sentence(m, language()) for m in messages)), status
    return fill("problem.html", language(), messages=messages), status
