"""The pages of a desk that was started from an icon."""

from flask import request

from abbina.messages import Message
from abbina.web.application import Application, synchronised
from abbina.web.desk.events import open_event
from abbina.web.desk.page import Outcome, Reply, desk, routes, show
from abbina.web.folder import NoSuchPage
from abbina.web.guard import from_network


@routes.get("/opened/<name>")
def opened_by_double_click(name: str) -> Reply:
    _application()
    path = desk().folder.file(name).path
    code = "application.copied" if "copy" in request.args else "application.opened"
    doubts = synchronised(path.parent)
    return open_event(name, Outcome(Message(code, path=str(path)), doubts=doubts))


@routes.get("/quit")
def quit_page() -> Reply:
    _application()
    return show("quit.html", ended=False, in_hall=bool(desk().guard.hall))


@routes.post("/quit")
def quit_desk() -> Reply:
    application = _application()
    page = show("quit.html", ended=True)
    application.quitting.set()
    return page


def _application() -> Application:
    """Never for a deputy's phone, which couldn't start the desk again."""
    if (application := desk().application) is None or from_network():
        raise NoSuchPage
    return application
