"""What the organiser asks, and which systems the rules alone already put aside."""

from dataclasses import dataclass
from typing import NamedTuple

from abbina.advice.field import Field
from abbina.advice.plans import Plan, knockout_rounds, round_robin_rounds
from abbina.errors import InputError
from abbina.messages import Message
from abbina.model.matches import bracket_rounds
from abbina.pairing import SYSTEMS

GOALS = ("ranking", "winner", "equal-opposition", "colours", "by-hand")


class _Traits(NamedTuple):
    """What the advisor knows about a system without playing it."""

    by_hand: int = 0  # how easy it is to pair without a computer: 0 is impractical
    superseded: bool = False
    needs_ratings: bool = False
    least_rounds: int = 0  # with fewer, it can't do what it is for
    checkable: bool = True  # an endorsed program can confirm its rounds


_KNOWN = {
    "round-robin": _Traits(by_hand=4),
    "italo-swiss": _Traits(by_hand=3),
    "harkness": _Traits(by_hand=2),
    "lim": _Traits(by_hand=1, checkable=False),
    "dubov": _Traits(needs_ratings=True, least_rounds=8),
    "dutch-2017": _Traits(superseded=True),
    "burstein-1998": _Traits(superseded=True),
}


def _traits(system: str) -> _Traits:
    return _KNOWN.get(system, _Traits())


@dataclass(frozen=True)
class Request:
    field: Field
    rounds: int
    goal: str
    rated: bool

    def __post_init__(self) -> None:
        if self.goal not in GOALS:
            raise InputError(Message("advice.unknown", value=self.goal, known=GOALS))

    @property
    def metric(self) -> str | None:
        """The measure of the goal. Ease of pairing by hand has none."""
        # An ARO tells how hard the opposition was only if the ratings can be trusted.
        trusted = self.field.reliability == "settled"
        return {
            "ranking": "ranking_agreement",
            "winner": "strongest_wins",
            "equal-opposition": "aro_spread" if trusted else "opposition_spread",
            "colours": "denied_colours",
        }.get(self.goal)

    def plans(self) -> list[Plan]:
        """All that can be played, the more familiar first: that order settles a tie."""
        systems = [name for name in SYSTEMS if not self.obstacles(name)]
        plans = [Plan(name, self.rounds) for name in systems]
        plans += [Plan(name, self.rounds, True) for name in systems if self._may_accelerate(name)]
        if self.goal == "by-hand":
            return sorted(plans, key=lambda p: -_traits(p.system).by_hand)
        return sorted(plans, key=lambda p: (not p.format.round_robin, not SYSTEMS[p.system].fide))

    def obstacles(self, system: str) -> list[Message]:
        """Why the event can't be played that way at all."""
        size, rounds, format = self.field.size, self.rounds, SYSTEMS[system].format
        cycle, found = round_robin_rounds(size), []
        if format.round_robin and rounds < cycle:
            found.append(Message("advice.no.round_robin", players=size, needed=cycle, has=rounds))
        if format.knockout and rounds < (needed := knockout_rounds(size)):
            found.append(Message("advice.no.knockout", players=size, needed=needed, has=rounds))
        if format.swiss and rounds >= cycle:
            found.append(Message("advice.no.swiss"))
        if _traits(system).needs_ratings and self.field.reliability == "none":
            found.append(Message("advice.no.ratings"))
        return found

    def objections(self, system: str) -> list[Message]:
        """Why the system is unsuitable; nothing if it suits."""
        if obstacles := self.obstacles(system):
            return obstacles
        traits = _traits(system)
        faults = {
            "advice.no.superseded": traits.superseded,
            "advice.no.authorisation": self.rated and not SYSTEMS[system].fide,
            "advice.no.dubov_rounds": self.rounds < traits.least_rounds,
            "advice.no.ratings": traits.needs_ratings and self.field.unrated_share > 1 / 2,
            "advice.no.elimination": SYSTEMS[system].format.knockout and self.goal != "winner",
            "advice.no.by_hand": self.goal == "by-hand" and not traits.by_hand,
        }
        return [Message(code) for code, applies in faults.items() if applies]

    def cautions(self, system: str) -> list[Message]:
        """What to know before choosing a system that suits."""
        if _traits(system).needs_ratings and self.field.reliability == "unsettled":
            return [Message("advice.caution.unsettled")]
        if self.rated and not _traits(system).checkable:
            return [Message("advice.caution.no_program")]
        if not SYSTEMS[system].fide:
            return [Message("advice.caution.not_fide")]
        return []

    def _may_accelerate(self, name: str) -> bool:
        """Baku splits the field by rating, and belongs to FIDE's Swiss systems."""
        system = SYSTEMS[name]
        possible = system.swiss and system.fide and self.field.reliability != "none"
        return possible and self.goal != "by-hand" and not self.objections(name)


def usual_rounds(players: int) -> int:
    """For an organiser who hasn't decided: one round more than it takes to leave one winner."""
    return min(max(5, bracket_rounds(players) + 1), 2 * round_robin_rounds(players))
