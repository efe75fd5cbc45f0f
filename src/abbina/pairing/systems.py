"""The registry of pairing systems, and the checks that come before any of them runs."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.messages import Message
from abbina.model import Result, Round, Tournament
from abbina.model.format import Format, format_of

# A pair that the arbiter imposes, by player or team id; `(player, None)` imposes the pairing bye.
ForcedPair = tuple[int, int | None]


class Pairing(NamedTuple):
    """The new round, booked byes included, and whatever had to be assumed to make it."""

    round: Round
    warnings: tuple[Message, ...] = ()


class System(NamedTuple):
    name: str
    module: str  # under `abbina.pairing`; it has `pair(tournament, forced) -> Pairing`
    fide: bool = True  # a rated event may use it without authorisation (C.04.2, 1.1 and 1.2)
    options: tuple[str, ...] = ()  # the keys of `Tournament.options` that it reads
    by_lot: bool = False  # the pairing numbers are drawn, not given by rating
    successor: str = ""  # the system that has replaced this edition of the rules

    @property
    def format(self) -> Format:
        return format_of(self.name)

    @property
    def swiss(self) -> bool:
        return self.format.swiss

    @property
    def title(self) -> Message:
        return Message(f"pairing.system.{self.name}")


SYSTEMS = {
    system.name: system
    for system in (
        System("dutch", "dutch"),
        System("dutch-2017", "dutch_2017", fide=False, successor="dutch"),
        System("dubov", "dubov"),
        System("burstein", "burstein"),
        System("burstein-1998", "burstein_1998", fide=False, options=("accelerated",)),
        System("lim", "lim", options=("maxi",)),
        System("italo-swiss", "italo_swiss", fide=False, by_lot=True),
        System("harkness", "harkness", fide=False),
        System("round-robin", "round_robin", options=("cycles", "swap", "by-hand"), by_lot=True),
        System("knockout", "knockout", options=("stages", "final", "third-place")),
    )
}
_OF_TEAMS = "boards", "board-colours", "match-points", "primary"
# Those in which a pair plays several games. A program written for `SYSTEMS` needn't know them.
MATCH_SYSTEMS = {
    system.name: system
    for system in (
        System(
            "team-swiss", "upfloaters", options=(*_OF_TEAMS, "team-bye", "secondary", "preferences")
        ),
        System(
            "team-round-robin",
            "round_robin",
            options=(*_OF_TEAMS, "cycles", "swap", "clubmates-first"),
            by_lot=True,
        ),
        System("double-swiss", "upfloaters"),
        System("double-dutch", "dutch", fide=False),
    )
}
ALL_SYSTEMS = SYSTEMS | MATCH_SYSTEMS


def system_of(tournament: Tournament, name: str | None = None) -> System:
    """The system asked for, else the event's own, else the Dutch."""
    name = name or tournament.format.system
    if (system := SYSTEMS.get(name) or MATCH_SYSTEMS.get(name)) is None:
        raise InputError(Message("pairing.unknown_system", name=name, known=list(ALL_SYSTEMS)))
    own, asked = tournament.format, system.format
    if (tournament.teams and own.teams and not asked.teams) or (
        tournament.rounds and (own.teams, own.games) != (asked.teams, asked.games)
    ):
        kind = "teams" if own.teams else "double" if own.games > 1 else "single"
        raise InputError(Message(f"pairing.other_format.{kind}", system=system.title))
    return system


def under(tournament: Tournament, system: System) -> Tournament:
    """The event as that system must see it: what a match is worth depends on the system."""
    if system.format.by_matches or tournament.format.by_matches:
        same = tournament.system == system.name
        return tournament if same else replace(tournament, system=system.name)
    return tournament


def pair(
    tournament: Tournament, system: str | None = None, *, forced: Sequence[ForcedPair] = ()
) -> Pairing:
    """Pair the next round. With `forced`, the rules complete the round around those pairs.

    Raises `InputError` if the event isn't ready for a round, `NoLegalPairing` if none exists.
    """
    chosen = system_of(tournament, system)
    tournament = under(tournament, chosen)
    for key in chosen.options:
        tournament.option(key)  # a bad value is refused at once, not in the round that reads it
    require_ready(tournament, chosen)
    pairing: Pairing = import_module(f"abbina.pairing.{chosen.module}").pair(tournament, forced)
    if chosen.format.by_matches:  # an engine gives one game for each match
        return pairing._replace(round=tournament.contest.as_played(pairing.round))
    return pairing


def require_ready(tournament: Tournament, system: System) -> None:
    players = tournament.competitors
    if len(players) < 2:
        teams = system.format.teams
        raise InputError(Message("pairing.too_few_teams" if teams else "pairing.too_few_players"))
    if len(tournament.teams) > limits.TEAMS:
        raise LimitError(Message("pairing.too_many_teams", limit=limits.TEAMS))
    if not system.swiss:
        return  # these have a schedule of their own
    if tournament.planned_rounds is None:
        raise InputError(Message("pairing.no_round_count"))
    pending = Result.PENDING
    for number, round_ in enumerate(tournament.pairings, 1):
        waiting = [
            Message("pairing.game", white=players[game.white], black=players[game.black])
            for game in round_.games
            if game.white_result is pending
        ]
        if waiting:
            raise InputError(
                Message("pairing.pending", round=number, count=len(waiting), games=waiting[:5])
            )
    if tournament.next_round > tournament.planned_rounds:
        raise InputError(Message("pairing.finished", count=tournament.planned_rounds))
