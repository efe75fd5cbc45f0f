"""The Site tag."""

import re
import unicodedata
from functools import lru_cache

from abbina.messages import Message
from abbina.pgn.context import Kind
from abbina.pgn.countries import (
    ARGUABLE,
    ITALY,
    VANISHED,
    country_named,
    italian_name,
    letters,
    valid_code,
)
from abbina.pgn.evidence import Evidence
from abbina.pgn.game import PgnGame, unknown
from abbina.pgn.places import Gazetteer, site_parts
from abbina.pgn.rules.names import with_apostrophes
from abbina.pgn.rules.unit import WARNING, Fault, Phase, guess, rule, safe, unless_equal
from abbina.pgn.values import year_of

_CITY_STATES = ("SMR", "MON", "SGP", "LUX", "GIB", "HKG", "MAC", "VAT", "AND", "PAN", "KUW", "MLT")


@rule("Site", repairs="safe, guess", phase=Phase.EARLY)
def site_country(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    return _country_fault(game[tag], game["Date"], facts.places)


@lru_cache(maxsize=1000)
def _country_fault(value: str, date: str, places: Gazetteer) -> Fault | None:
    place, code, online = site_parts(value)
    if online:
        return Fault(WARNING, Message("pgn.online", site=value))
    if not code:
        town, _, last = place.rpartition(" ")
        if (right := valid_code(last.upper())) in places.countries(town):
            return safe(f"{town} {right}")  # `Berlino ger`
        likely = None if unknown(value) else _with_country(place, places)
        return guess(likely) if likely else Fault(why=Message("pgn.no_country", site=value))
    if code in VANISHED:
        gone = (year_of(date) or 0) > VANISHED[code]
        return Fault(WARNING, Message("pgn.vanished", code=code)) if gone else None
    right = valid_code(code.upper())
    if right is None:
        return Fault(why=Message("pgn.bad_code", code=code))
    site = f"{place} {right}".strip()
    return guess(site) if code in ARGUABLE else unless_equal(value, site)


def _with_country(place: str, places: Gazetteer) -> str | None:
    town, _, last = place.rpartition(",")
    if not places.comuni(place) and (code := country_named(last)):  # Palau is both
        return f"{town or last} {code}"
    if len(abroad := places.countries(place)) == 1 and not places.comuni(place):
        return f"{place} {abroad[0]}"
    town = place.rpartition(" - ")[2]
    if not (places.comuni(place) or places.frazione(place)) and (
        comune := places.comune_meant(place)
    ):
        return f"{comune} {ITALY}"
    if places.comuni(town) or places.frazione(town) or places.comune_meant(town):
        spelt = next((name for name in places.comuni(town) if name.lower() == town.lower()), town)
        return f"{place.removesuffix(town)}{spelt} {ITALY}"
    town, _, last = place.rpartition(" ")
    code = country_named(last) or valid_code(last.upper())
    return f"{town.rstrip(',')} {code}" if town and code else None


@rule("Site", repairs="guess", needs="places", phase=Phase.EARLY)
def site_frazione(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    return _frazione_fault(game[tag], facts.places)


@lru_cache(maxsize=1000)
def _frazione_fault(value: str, places: Gazetteer) -> Fault | None:
    site = site_parts(value)
    if site.country != ITALY or places.comuni(site.place):
        return None
    if known := places.frazione(site.place):
        return guess(f"{known[0]} - {known[1]} {ITALY}")
    # The two may be in the wrong order, or joined in another way.
    for joint in re.finditer(r"[-–,(/]| di ", site.place):
        parts = site.place[: joint.start()], site.place[joint.end() :]
        for first, second in (parts, parts[::-1]):
            known = places.frazione(first)
            if known and letters(second) == letters(known[1]):
                right = f"{known[0]} - {known[1]}"
                in_order = letters(right) == letters(site.place) and " - " in site.place
                return None if in_order else guess(f"{right} {ITALY}")
    return None


@rule("Site", repairs="safe, guess", needs="places", phase=Phase.EARLY)
def site_comune(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    return _comune_fault(game[tag], facts.places)


@lru_cache(maxsize=1000)
def _comune_fault(value: str, places: Gazetteer) -> Fault | None:
    site = site_parts(value)
    if site.country != ITALY or not site.place or country_named(site.place):
        return None
    frazione, joint, name = site.place.rpartition(" - ")
    if places.comuni(site.place) or (joint and places.comune_meant(site.place)):  # `Arco - TN`
        frazione, joint, name = "", "", site.place
    name = unicodedata.normalize("NFC", name)
    officials = [form for known in places.comuni(name) for form in (known, with_apostrophes(known))]
    if name in officials or (not officials and _frazione_fault(value, places)):
        return None
    for official in officials:
        if official.lower() == name.lower():
            return safe(f"{frazione}{joint}{official} {ITALY}")
    if likely := (officials[0] if officials else places.comune_meant(name)):
        return guess(f"{frazione}{joint}{likely} {ITALY}")
    return Fault(WARNING, Message("pgn.no_comune", name=name))


@rule("Site", repairs="safe", needs="places", phase=Phase.EARLY)
def site_exonym(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    return _exonym_fault(game[tag], facts.places)


@lru_cache(maxsize=1000)
def _exonym_fault(value: str, places: Gazetteer) -> Fault | None:
    site = site_parts(value)
    italian = places.italian_names(site.place).get(site.country or "")
    if italian is None or with_apostrophes(site.place) == with_apostrophes(italian):
        return None
    return safe(f"{italian} {site.code}")


@rule("Site", repairs="guess", needs="kind")
def site_multi(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    site, event = site_parts(game[tag]), facts.event
    code = site.country
    if code is None or (code in _CITY_STATES and site.place):
        return None
    whole_country = not site.place or country_named(site.place) == code
    if event.kind is Kind.INDIVIDUAL:
        if not whole_country:
            return None
        certain = not site.place and (event.given_kind or code != ITALY)
        return Fault(why=Message("pgn.no_town")).if_sure(certain)
    right = ITALY if code == ITALY else f"{italian_name(code)} {code}".strip()
    if game[tag] == right:
        return None
    if whole_country:
        return guess(right).if_sure(not site.place)
    countries = [country for other in event.sites if (country := site_parts(other).country)]
    spread = len(countries) > 1 and set(countries) == {code}
    return guess(right, severity=WARNING) if spread else None
