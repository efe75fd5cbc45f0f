"""The kinds of event that a new one can start from. Each is only a set of ordinary settings."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from abbina.event.registry import SETTINGS
from abbina.messages import Message
from abbina.model.dates import day_first, stored
from abbina.model.format import Format, format_of
from abbina.model.options import PREFIX
from abbina.pairing.systems import ALL_SYSTEMS

_CLOCK = "time-control-code"


class KindOfEvent(NamedTuple):
    name: str
    settings: Mapping[str, str]  # as they are typed
    asked: tuple[str, ...] = (_CLOCK,)  # in the form, beside the system and the rounds
    weekly: bool = False

    @property
    def title(self) -> Message:
        return Message(f"kinds.title.{self.name}")

    @property
    def summary(self) -> Message:
        return Message(f"kinds.summary.{self.name}")

    @property
    def format(self) -> Format:
        return format_of(self.settings.get("system"))

    def under(self, wanted: Mapping[str, str]) -> dict[str, str]:
        """These settings beneath the arbiter's, less those that another system has no use for."""
        system = ALL_SYSTEMS.get(wanted.get("system") or self.format.system)
        if system is None:
            return dict(wanted)  # and it will be refused
        others = {PREFIX + key for one in ALL_SYSTEMS.values() for key in one.options}
        others -= {PREFIX + key for key in system.options}
        return {
            name: text
            for name, text in self.settings.items()
            if name not in others and system.format.schedule in SETTINGS[name].schedules
        } | dict(wanted)

    def dated(self, wanted: Mapping[str, str]) -> tuple[dict[str, str], list[Message]]:
        """With a round a week from the first day, unless the arbiter's dates say otherwise.

        That is a guess, so it comes with a notice.
        """
        first, last, rounds, dates = (
            SETTINGS[name].read(wanted.get(name, ""))
            for name in ("start", "end", "rounds", "round-dates")
        )
        swiss = wanted.get("system") in ALL_SYSTEMS and format_of(wanted["system"]).swiss
        if dates or not (self.weekly and swiss and first and rounds):
            return dict(wanted), []
        start = date.fromisoformat(first.replace("/", "-"))
        weeks = range(rounds if (date.max - start).days >= 7 * rounds else 0)
        days = [stored(start + timedelta(weeks=n)) for n in weeks]
        if not days or last not in (None, days[-1]):
            return dict(wanted), []
        notice = Message("kinds.weekly", first=day_first(first), last=day_first(days[-1]))
        return {**wanted, "round-dates": ",".join(days), "end": days[-1]}, [notice]


def _swiss(rounds: int, clock: str, more: Mapping[str, str] | None = None) -> dict[str, str]:
    return {"system": "dutch", "rounds": str(rounds), _CLOCK: clock, **(more or {})}


_DOUBLE = {"system": "double-swiss", "option-cycles": "2"}  # the latter, if all play all
# No tie-break by rating, which unrated children would rule out (C.07, 10).
_YOUTH = {"youth": "local", "federation": "ITA", "tiebreaks": "PTS,DE,BH,SB,WIN"}
_OVER_MONTHS = {"max-byes": "2", "late-entry": "half"}  # nobody is free every week

OPEN = KindOfEvent("open", _swiss(5, "5400+30"))
CIRCUIT = KindOfEvent("circuit", {}, ())  # it has a rules file, and no settings
KINDS = {
    kind.name: kind
    for kind in (
        OPEN,
        KindOfEvent("rapid", _swiss(7, "720+3")),
        KindOfEvent("blitz", _swiss(5, "180+2", _DOUBLE)),
        KindOfEvent(
            "youth",
            _swiss(5, "1500+10", _YOUTH),
            (_CLOCK, "youth", "youth-quota", "age-year", "title-region"),
        ),
        KindOfEvent(
            "club", _swiss(7, "5400+30", _OVER_MONTHS), (_CLOCK, "round-dates"), weekly=True
        ),
        # A norm needs nine games of two hours each, and goes by FIDE's ratings alone (B.01, 1.4).
        KindOfEvent("norm", _swiss(9, "40/5400+30:1800+30", {"seeding": "FIDE"})),
        KindOfEvent("team", {"system": "team-swiss", "rounds": "5"}, (_CLOCK, "option-boards")),
        CIRCUIT,
    )
}
