"""A saved event, and everything that an arbiter does to it.

An action is a function that looks at a section and returns a `Change`; it writes nothing.
`EventFile` runs it on the latest data, under a lock, passes it through `guard`, and saves it:

    EventFile("open.abbina").do(results.enter, {1: "1-0"}, section="A")

The actions are in `sections`, `settings`, `players`, `entries`, `numbering`, `attendance`,
`forbidden`, `imported`, `rounds`, `manual`, `results` and `play_off` and, for team events,
`teams`, `team_entries`, `line_ups` and `matches`.
`fide` grades every change for FIDE mode.
`progress`, `tables`, `report` and `exports` only read. `saved` owns the file's format.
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
