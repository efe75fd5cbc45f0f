"""The arbiter's side of the hall: the projector, the QR codes, and which events are public."""

from flask import request

from abbina.messages import Message
from abbina.web.desk.page import SECTION, Outcome, Reply, desk, go, language, place, routes, show
from abbina.web.hall import event_path, qr_code, the_hall


@routes.get(f"{SECTION}/hall")
def hall_page() -> Reply:
    hall = the_hall()
    return show(
        "hall.html",
        path=event_path(place().name, language()),
        origins=hall.addresses(),
        key=f"/?key={desk().guard.secret}",
        qr_code=qr_code,
        public={name: hall.shows(name) for name in hall.folder.names()},
    )


@routes.post(f"{SECTION}/hall")
def choose_public_events() -> Reply:
    the_hall().chosen = frozenset(request.form.getlist("event"))
    return go(place().url("hall"), Outcome(Message("hall.chosen")))
