"""A circuit's rules, as its notice announces them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from abbina.standings.divisions import Bands, PlayerGroup

TIES = ("places", "wins", "played", "score", "last")


@dataclass(frozen=True)
class StageRules:
    """What the rules say of one stage."""

    number: int | None = None
    file: tuple[str, ...] = ()  # several, where each section has a report file
    name: str = ""
    sections: tuple[str, ...] = ()  # of a saved event, those that count; none means all
    weight: Fraction = Fraction(1)
    always: bool = False  # never dropped, and on top of the best
    required: bool = False
    presence: bool = True  # it counts as a stage played


@dataclass(frozen=True)
class CircuitRules:
    name: str = ""
    points: tuple[Fraction, ...] = ()  # by place
    rest: Fraction = Fraction(0)  # for every later place
    game_points: Fraction = Fraction(0)  # for each point scored at the board
    best: int | Fraction | None = None  # so many stages, or that share of them; None is all
    presence: Fraction = Fraction(0)
    bonus: Mapping[int, Fraction] = field(default_factory=dict)  # by the stages played; they add up
    stages: int = 0  # in the whole season
    minimum: int = 0  # stages to play
    places: str = "section"  # or "group": a place counts only the others of one's group
    level: str = "tiebreak"  # or "average": those level on score share their places' points
    ranks: str = "auto"  # whose places a report file gives: "file" or "tiebreaks"
    ties: tuple[str, ...] = ()  # of `TIES`
    first_day: str = ""  # a stage outside these days doesn't count
    last_day: str = ""
    year: int | None = None  # that ages are counted in
    rating: str = "first"  # or "last": the stage whose rating and category choose one's group
    overall: bool = True  # there is a list of everybody
    by: tuple[tuple[str, ...], ...] = ()  # ready-made divisions, each perhaps of several crossed
    bands: Bands = field(default_factory=Bands)
    groups: tuple[PlayerGroup, ...] = ()
    special: tuple[StageRules, ...] = ()

    def for_place(self, place: int) -> Fraction:
        return self.points[place - 1] if place <= len(self.points) else self.rest

    def counted(self, stages: int) -> int:
        """How many count, of so many stages that can be dropped. A share is rounded up."""
        if self.best is None:
            return stages
        return self.best if isinstance(self.best, int) else ceil(self.best * stages)
