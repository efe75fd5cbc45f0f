"""The arbiter's pages. Importing a module adds its routes to the one blueprint."""

from abbina.web.desk import (  # noqa: F401
    advice,
    application,
    archive,
    bands,
    circuit_people,
    circuit_setup,
    circuits,
    entries,
    entry_lists,
    events,
    exports,
    games,
    groups,
    hall,
    history,
    lessons,
    long_events,
    manual,
    matches,
    new_event,
    norms,
    packet,
    pairing,
    players,
    printouts,
    prizes,
    results,
    scoresheet_list,
    scoresheets,
    settings,
    standings,
    teams,
)
from abbina.web.desk.page import routes

__all__ = ["routes"]
