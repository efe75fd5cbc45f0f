"""A saved event, and everything that an arbiter does to it.

An action is a function that looks at an event and returns a `Change`; it writes nothing, so calling
it is the preview. `EventFile.apply` runs it again on the latest data, under a lock, and saves it:

    file = EventFile("open.abbina")
    event = file.read()
    file.apply(lambda now: results.enter(now.section("A"), {1: "1-0"}), seen=event.revision)

The actions are in `sections`, `settings`, `players`, `entries`, `numbering`, `attendance`,
`forbidden`, `imported`, `rounds`, `manual` and `results`.
`tables`, `report` and `exports` only read.
"""

from abbina.event.change import Change, NeedsConfirmation, StaleError
from abbina.event.saved import Draft, Step
from abbina.event.state import Event, Section
from abbina.event.store import EventFile

__all__ = [
    "Change",
    "Draft",
    "Event",
    "EventFile",
    "NeedsConfirmation",
    "Section",
    "StaleError",
    "Step",
]
