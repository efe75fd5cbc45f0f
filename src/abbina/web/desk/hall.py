"""The arbiter's side of the hall: the projector, the switch, the codes, and the public events."""

from flask import request

from abbina.messages import Message
from abbina.web.desk.events import filed_events
from abbina.web.desk.page import SECTION, Outcome, Reply, desk, go, language, place, routes, show
from abbina.web.doors import HallSwitch
from abbina.web.folder import NoSuchPage
from abbina.web.guard import from_network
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
        switch=_switch(),
        public={name: hall.shows(name) for name in hall.folder.names()},
        events=filed_events() if hall.addresses() else [],
    )


@routes.post(f"{SECTION}/hall")
def choose_public_events() -> Reply:
    the_hall().chosen = frozenset(request.form.getlist("event"))
    return go(place().url("hall"), Outcome(Message("hall.chosen")))


@routes.post(f"{SECTION}/hall/<any(on, off):position>")
def switch_hall(position: str) -> Reply:
    if not (switch := _switch()):
        raise NoSuchPage
    (switch.on if position == "on" else switch.off)()
    said = Message("hall.turned_on" if position == "on" else "hall.turned_off")
    return desk().guard.give_key(go(place().url("hall"), Outcome(said)))


def _switch() -> HallSwitch | None:
    """Only on the computer itself: a deputy's phone would shut itself out."""
    return None if from_network() else the_hall().switch
