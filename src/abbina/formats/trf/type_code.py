"""Record 192, which names the pairing system."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from abbina.model import Details, Tournament
from abbina.model.format import format_of

_NEW_DUTCH_RULES = "2026/02/01"

_SYSTEMS = {
    "FIDE_DUTCH_2026": "dutch",
    "FIDE_DUTCH_2025": "dutch",  # the year of approval; bbpPairings knows only this spelling
    "FIDE_DUTCH_2017": "dutch-2017",
    "FIDE_DUTCH": "dutch",
    "FIDE_DUBOV": "dubov",
    "FIDE_BURSTEIN": "burstein",
    "BERGER_ROUNDROBIN": "round-robin",
    "FIDE_ROUNDROBIN": "round-robin",
    "CUSTOM_ROUNDROBIN": "round-robin",
    "CUSTOM_KNOCKOUT": "knockout",
    "FIDE_DOUBLESWISS": "double-swiss",
    "CUSTOM_DOUBLESWISS": "double-dutch",
}
_TEAM_SWISS = r"(?:FIDE_TEAM(?:_TYPE([AB]))?|CUSTOM_TEAM_SWISS)(?:_(MP|GP)(_MP|_GP)?)?"
_SWISS = "swiss|svizzer|dutch|olandese"
_DESCRIPTIONS = {
    r"\bdubov\b": "dubov",
    r"\bburstein\b": "burstein",
    r"\blim\b": "lim",
    r"italo.?s(wiss|vizzero)": "italo-swiss",
    r"^(?!.*(swiss|svizzer)).*(round.?robin|all'italiana|\bberger\b)": "round-robin",
    rf"^(?!.*({_SWISS})).*(knock|eliminazione)": "knockout",
}


class EventType(NamedTuple):
    system: str | None
    options: Mapping[str, str]
    baku: bool = False
    dutch_of_the_day: bool = False  # the Dutch rules in force when the event began
    said_swiss: bool = False  # of a kind that is none of ours


def event_type(code: str) -> EventType | None:
    """What a type code means; None if it is no system of ours."""
    code = code.upper()
    baku, code = code.endswith("_BAKU"), code.removesuffix("_BAKU")
    if code in _SYSTEMS:
        return EventType(_SYSTEMS[code], {}, baku, code == "FIDE_DUTCH")
    if found := re.fullmatch(_TEAM_SWISS, code):
        return EventType("team-swiss", _team_options(*found.groups()), baku)
    if (
        "_TEAM_" in code
        and "ROUNDROBIN" in code
        and (alone := event_type(code.replace("_TEAM", "")))
    ):
        return EventType("team-round-robin", alone.options)
    if code == "FIDE_DOUBLEROUNDROBIN":  # with the swap of rounds, which is our default too
        return EventType("round-robin", {"cycles": "2"})
    code = code.replace("BERGER_DOUBLEROUNDROBIN", "BERGER_ROUNDROBIN_G2")
    if found := re.fullmatch(r"BERGER_ROUNDROBIN_G([1-9][0-9]?)", code):
        return EventType("round-robin", {"cycles": found[1], "swap": "no"})
    return None


def _team_options(kind: str | None, primary: str | None, secondary: str | None) -> dict[str, str]:
    """Those that aren't the default. A code that names scores but no type has no preferences."""
    options = {"primary": primary} if primary == "GP" else {}
    if primary and not secondary:
        options["secondary"] = "no"
    if kind == "B" or (primary and not kind):
        options["preferences"] = kind or "none"
    return options


def type_of_team_event(code: str, description: str) -> EventType | None:
    """The same for a file with teams. None if its code names a system that isn't ours."""
    if code:
        named = event_type(code)
        return named if named and format_of(named.system).teams else None
    round_robin = format_of(type_of_event("", description).system).round_robin
    return EventType("team-round-robin" if round_robin else "team-swiss", {})


def type_of_event(code: str, description: str) -> EventType:
    """The system according to record 192, else to the free text of record 092."""
    if named := event_type(code or description):  # bbpPairings' generator puts the code in 092
        return named
    for words, system in _DESCRIPTIONS.items() if description else ():
        if re.search(words, description.lower()):
            return EventType(system, {})
    said_swiss = re.search(_SWISS, f"{code} {description}".lower()) is not None
    if "KNOCK" in code.upper() and not said_swiss:
        return EventType("knockout", {})
    return EventType(None, {}, dutch_of_the_day=not code, said_swiss=said_swiss)


def is_team_code(code: str) -> bool:
    return any(word in code.upper() for word in ("TEAM", "SCHILLER", "SCHEVENINGEN"))


def date_under_old_rules(details: Details) -> str | None:
    """The event's first known date, if that is before the 2026 Dutch rules came into force."""
    first = details.first_day
    return first if first and first < _NEW_DUTCH_RULES else None


def type_code(tournament: Tournament) -> str | None:
    system, baku = tournament.system, "_BAKU" * tournament.baku
    if system is None:
        return None
    if system == ("dutch-2017" if date_under_old_rules(tournament.details) else "dutch"):
        return "FIDE_DUTCH" + baku  # the one spelling that every checker accepts
    if system == "team-swiss":
        kind, primary = tournament.option("preferences"), tournament.option("primary")
        scores = [primary, "GP" if primary == "MP" else "MP"][
            : 1 + tournament.switched_on("secondary")
        ]
        return "_".join(["FIDE_TEAM", *[f"TYPE{kind}"] * (kind != "none"), *scores]) + baku
    if system == "team-round-robin":
        alone = type_code(replace(tournament, system="round-robin"))
        return alone and alone.replace("_", "_TEAM_", 1)
    if system == "double-dutch":
        return "CUSTOM_DOUBLESWISS"
    if system == "round-robin" and tournament.options.get("by-hand") == "yes":
        return "CUSTOM_ROUNDROBIN"
    if system == "round-robin":
        cycles, swap = tournament.options.get("cycles", "1"), tournament.options.get("swap")
        if cycles == "2":
            return "BERGER_DOUBLEROUNDROBIN" if swap == "no" else "FIDE_DOUBLEROUNDROBIN"
        code = f"BERGER_ROUNDROBIN_G{cycles}"
        return code if cycles != "1" and event_type(code) else "BERGER_ROUNDROBIN"
    if system == "knockout":
        return "CUSTOM_KNOCKOUT"
    if system == "dutch":
        return "FIDE_DUTCH_2025" + baku
    codes = (code + baku for code, name in _SYSTEMS.items() if name == system)
    return next(codes, "CUSTOM_SWISS")
