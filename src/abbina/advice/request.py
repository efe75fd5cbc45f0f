"""What the organiser asks, and what the rules of thumb answer before anything is simulated."""

from dataclasses import dataclass
from typing import NamedTuple

from abbina import limits
from abbina.advice.field import Field
from abbina.advice.plans import Plan, knockout_rounds, round_robin_rounds
from abbina.advice.timetable import Timetable
from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Player
from abbina.model.matches import bracket_rounds
from abbina.pairing import SYSTEMS
from abbina.standings import default_order

GOALS = ("ranking", "winner", "equal-opposition", "colours", "by-hand")
_LONGEST_USUAL_SWISS = 11  # rounds


class _Traits(NamedTuple):
    """What the advisor knows about a system without playing it."""

    by_hand: int = 0  # how easy it is to pair without a computer: 0 is impractical
    superseded: bool = False
    needs_ratings: bool = False
    least_rounds: int = 0  # with fewer, it can't do what it is for
    checkable: bool = True  # an endorsed program can confirm its rounds
    evens_opposition: bool = False  # that is what it is for


# The systems that the advisor can play and judge, the more familiar first. It leaves out any other.
COVERED = {
    "dutch": _Traits(),
    "dutch-2017": _Traits(superseded=True),
    "dubov": _Traits(needs_ratings=True, least_rounds=8, evens_opposition=True),
    "burstein": _Traits(evens_opposition=True),
    "burstein-1998": _Traits(superseded=True),
    "lim": _Traits(by_hand=1, checkable=False),
    "italo-swiss": _Traits(by_hand=3),
    "harkness": _Traits(by_hand=2),
    "round-robin": _Traits(by_hand=4),
    "knockout": _Traits(),
}


@dataclass(frozen=True)
class Request:
    field: Field
    rounds: int
    goal: str
    rated: bool
    timetable: Timetable | None = None

    @classmethod
    def of(
        cls,
        field: Field,
        rounds: int | None,
        goal: str,
        rated: bool,
        timetable: Timetable | None = None,
    ) -> "Request":
        """The request with rounds, if none are given, that suit the field and fit the time."""
        if rounds is None and timetable:
            if not (fit := timetable.rounds(rated=rated)):
                raise InputError(Message("advice.time.no_round", game=timetable.game))
            rounds = _rounds_within(field.size, min(fit, limits.ROUNDS))
        rounds = usual_rounds(field.size) if rounds is None else rounds
        if not 1 <= rounds <= limits.ROUNDS:
            raise InputError(Message("advice.bad_rounds", most=limits.ROUNDS))
        return cls(field, rounds, goal, rated, timetable)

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

    @property
    def rounds_for_every_swiss(self) -> int:
        """The fewest rounds with which no Swiss system is put aside as too short."""
        return max(traits.least_rounds for traits in COVERED.values())

    def first_choice(self) -> Plan:
        """The plan that the rules of thumb give: the most familiar one that suits the goal."""
        suitable = self.suitable_plans()
        if self.goal == "equal-opposition":
            for plan in suitable:
                if COVERED[plan.system].evens_opposition and not self.cautions(plan.system):
                    return plan
        return suitable[0]

    def tiebreaks(self, plan: Plan) -> tuple[str, ...]:
        """The ranking order that goes with a plan."""
        # The order depends on the players only through whether all of them are rated.
        rating = None if self.field.unrated_share else 1800
        return default_order(plan.tournament([Player(1, 1, "", rating)]))

    def settings(self, plan: Plan) -> dict[str, str]:
        """The settings that make a saved event follow a plan, as they are typed."""
        cycles = plan.cycles(self.field.size)
        return {
            "system": plan.system,
            "rounds": str(plan.rounds) if plan.swiss else "",
            "acceleration": "baku" if plan.accelerated else "",
            "option-cycles": str(cycles) if plan.format.round_robin else "",
            "tiebreaks": ",".join(self.tiebreaks(plan)),
        }

    def plans(self) -> list[Plan]:
        """All that can be played, the more familiar first: that order settles a tie."""
        systems = [name for name in COVERED if not self.obstacles(name)]
        plans = [Plan(name, self.rounds) for name in systems]
        plans += [Plan(name, self.rounds, True) for name in systems if self._may_accelerate(name)]
        if self.goal == "by-hand":
            return sorted(plans, key=lambda p: -COVERED[p.system].by_hand)
        return sorted(plans, key=lambda p: (not p.format.round_robin, not SYSTEMS[p.system].fide))

    def suitable_plans(self) -> list[Plan]:
        return [plan for plan in self.plans() if not self.objections(plan.system)]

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
        if COVERED[system].needs_ratings and self.field.reliability == "none":
            found.append(Message("advice.no.ratings"))
        return found

    def objections(self, system: str) -> list[Message]:
        """Why the system is unsuitable; nothing if it suits."""
        if obstacles := self.obstacles(system):
            return obstacles
        traits = COVERED[system]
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
        if COVERED[system].needs_ratings and self.field.reliability == "unsettled":
            return [Message("advice.caution.unsettled")]
        if self.rated and not COVERED[system].checkable:
            return [Message("advice.caution.no_program")]
        if not SYSTEMS[system].fide:
            return [Message("advice.caution.not_fide")]
        return []

    def _may_accelerate(self, name: str) -> bool:
        """Baku splits the field by rating, and belongs to FIDE's Swiss systems."""
        system = SYSTEMS[name]
        possible = system.swiss and system.fide and self.field.reliability != "none"
        return possible and self.goal != "by-hand" and not self.objections(name)


def _rounds_within(players: int, fit: int) -> int:
    """A round robin if there is time for one. A Swiss gains little from very many rounds."""
    if fit >= (cycle := round_robin_rounds(players)):
        return min(fit // cycle, 2) * cycle
    return min(fit, max(usual_rounds(players), min(players // 2, _LONGEST_USUAL_SWISS)))


def usual_rounds(players: int) -> int:
    """For an organiser who hasn't decided: one round more than it takes to leave one winner."""
    return min(max(5, bracket_rounds(players) + 1), 2 * round_robin_rounds(players))
