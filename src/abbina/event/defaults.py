"""What an unset setting means. It is saved with the section, so no later release can change it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from abbina import standings
from abbina.errors import InputError
from abbina.event import saved
from abbina.event.change import Edit
from abbina.event.registry import SETTINGS, TEAMS
from abbina.event.state import Event, Section
from abbina.model import Tournament
from abbina.model.options import OPTIONS, PREFIX
from abbina.pairing import system_of
from abbina.standings.settings import settings_of

# What the unplayed rounds that have no setting are worth: points, or the game that they pay like.
_UNPLAYED = {
    "points-forfeit-win": "win",
    "points-forfeit-loss": "0",
    "points-full-bye": "win",
    "points-half-bye": "draw",
    "points-zero-bye": "0",
    "points-absent": "0",
    "points-rest": "0",
}
# Saved when a section is made. Older events will lack any default that is declared later.
FROM_THE_OUTSET: Mapping[str, object] = _UNPLAYED | {
    name: setting.default
    for name, setting in SETTINGS.items()
    if setting.default is not None and not name.startswith(PREFIX) and setting.group != TEAMS
}
_EDITION, _UNRATED = "option-tiebreak-edition", "option-unrated-rating"
YEAR = "option-year"  # noted for an event without dates, and never typed


def save_for_play(edit: Edit, section: int, *only: str) -> None:
    """Save the defaults that follow from the system, the field and the date, at round 1."""
    fresh = _for_play(edit.event.section(section))
    for name in only or fresh:
        edit.put(saved.DEFAULT[name], fresh.get(name), section)


def _for_play(section: Section) -> dict[str, object]:
    old = section.all(saved.DEFAULT).keys() - FROM_THE_OUTSET.keys()
    facts: dict[str, object] = dict.fromkeys(sorted(old))
    if section.published:
        options = section.tournament.options  # a team's tie-breaks follow from the first two
        kept = {key: options[key] for key in ("boards", "primary") if key in options}
        now = replace(section.tournament, options=kept)
        if now.format.teams:
            facts |= {name: one.default for name, one in SETTINGS.items() if one.group == TEAMS}
        facts["tiebreaks"] = list(standings.default_order(now))
        facts[_EDITION] = str(settings_of(now).edition)
        if not now.details.first_day:  # or ages would change with the next new year
            facts[YEAR] = _year_begun(section)
        if unrated := section.settings.get("unrated"):
            facts[_UNRATED] = str(unrated)
        implied, own = _implied_options(now), system_of(now).options
        for key, option in OPTIONS.items():
            if key in own or option.schedules == (now.format.schedule,):
                facts[option.name] = implied.get(key, option.default)
    return facts


def renew(edit: Edit, old: Event) -> None:
    """Save afresh the defaults that follow from a setting which has changed since `old`."""
    for was, section in zip(old.sections, edit.event.sections, strict=True):
        if was.settings.get("system") != section.settings.get("system"):
            save_for_play(edit, section.id)
        if was.details.first_day != section.details.first_day:
            save_for_play(edit, section.id, _EDITION, YEAR)
        if was.settings.get("unrated") != section.settings.get("unrated"):
            save_for_play(edit, section.id, _UNRATED)


def _year_begun(section: Section) -> str:
    """The year of the step that made round 1, which may be the one now being taken."""
    return next((step.time[:4] for step, _ in section.versions(1)), str(date.today().year))


def _implied_options(tournament: Tournament) -> Mapping[str, str]:
    """What the number of rounds, or an imported file's games, say about the schedule."""
    if tournament.format.round_robin:
        return {"cycles": str(tournament.cycles)}
    if tournament.format.knockout:
        from abbina.pairing.knockout import bracket, with_stages

        staged = with_stages(tournament)
        with suppress(InputError):  # games that fit no bracket came before the knockout
            bracket(staged)
            return staged.options
    return {}
