"""The lessons and their positions. The words about them are in the catalogue `lesson`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Colour, Game, Player, Round, Tournament
from abbina.model.format import format_of
from abbina.model.results import OUTCOMES
from abbina.pairing import SYSTEMS, pair

# A game's result as the positions write it: White's score.
RESULTS = {"1": "1-0", "=": "½-½", "0": "0-1"}

# Invented, and in alphabetical order so that a name hints at its number.
_NAMES = """
    Alberti Bruni Conti Donati Esposti Ferri Galli Hofer Innocenti Longo
    Marini Neri Orsini Parisi Quadri Rinaldi Serra Testa Uberti Valli
"""
_TOP_RATING, _RATING_STEP = 2200, 50


@dataclass(frozen=True)
class Position:
    """A small event before a round. The engine pairs its rounds, unless `boards` sets the first."""

    players: int
    results: str  # for each round, the boards' keys in `RESULTS`
    boards: tuple[tuple[int, int], ...] = ()
    options: Mapping[str, str] = field(default_factory=dict)

    @property
    def latest(self) -> str:
        """The results of the last round played, which are the ones that a reader may change."""
        return self.results.split()[-1]

    def after(self, latest: str) -> "Position":
        """This position with other results in its last round."""
        if len(latest) != len(self.latest) or not set(latest) <= RESULTS.keys():
            raise InputError(Message("lesson.error.results", count=len(self.latest)))
        return replace(self, results=" ".join([*self.results.split()[:-1], latest]))

    def tournament(self, system: str) -> Tournament:
        players = tuple(
            Player(place + 1, place + 1, name, _TOP_RATING - _RATING_STEP * place)
            for place, name in enumerate(_NAMES.split()[: self.players])
        )
        event = Tournament(
            players,
            planned_rounds=5 if format_of(system).swiss else None,
            system=system,
            options=self.options,
            initial_colour=Colour.WHITE,
        )
        for results in self.results.split():
            if self.boards and not event.rounds:
                round_ = Round(tuple(Game(*board) for board in self.boards))
            else:
                round_ = pair(event).round
            played = zip(round_.games, results, strict=True)
            games = tuple(game.with_results(*OUTCOMES[RESULTS[key]]) for game, key in played)
            event = event.with_round(replace(round_, games=games))
        return event


class Example(NamedTuple):
    key: str  # of its words
    position: Position
    variation: str  # other results of the last round, which the lesson suggests trying
    contrast: str | None = None  # a system to show beside the lesson's own

    def words(self, part: str) -> Message:
        """Its `title`, its `walk` through the pairing, what to `try`, or what happens `then`."""
        return Message(f"lesson.example.{self.key}.{part}")


class Lesson(NamedTuple):
    system: str
    examples: tuple[Example, ...]
    exercise: Position

    @property
    def title(self) -> Message:
        return SYSTEMS[self.system].title

    def words(self, part: str) -> Message:
        """Its `gist`, its `aim`, its `rules` (one to a line), or the `hint` for its exercise."""
        return Message(f"lesson.on.{self.system}.{part}")


# Of the numbers 1 to 10, only 2 has had White. They all win, or else they all lose.
_ONLY_TWO_HAD_WHITE = tuple((n, n + 10) if n == 2 else (n + 10, n) for n in range(1, 11))
_TEN_ON_TOP = Position(20, "0100000000", _ONLY_TWO_HAD_WHITE)
_TEN_AT_THE_BOTTOM = _TEN_ON_TOP.after("1011111111")
_ONE_GAME = {"stages": "1,A"}

LESSONS = {
    lesson.system: lesson
    for lesson in (
        Lesson(
            "dutch",
            (
                Example("halves", Position(12, "101010"), "1010=0"),
                Example("ten_dutch", _TEN_ON_TOP, "0100001000", "lim"),
            ),
            Position(8, "1=1="),
        ),
        Lesson(
            "lim",
            (
                Example("ten_above", _TEN_ON_TOP, "0100001000", "dutch"),
                Example("ten_below", _TEN_AT_THE_BOTTOM, "1011111110", "dutch"),
            ),
            Position(8, "1011"),
        ),
        Lesson(
            "dubov",
            (Example("two_lists", Position(16, "10101010"), "10101011", "dutch"),),
            Position(8, "1001"),
        ),
        Lesson(
            "burstein",
            (Example("top_bottom", Position(12, "11=1== ==1001"), "==1000", "dutch"),),
            Position(8, "1110 1010"),
        ),
        Lesson(
            "harkness",
            (Example("strict_halves", Position(8, "1010"), "101=", "dutch"),),
            Position(12, "10101="),
        ),
        Lesson(
            "italo-swiss",
            (Example("wall_chart", Position(8, "=11="), "111="),),
            Position(8, "1010"),
        ),
        Lesson(
            "round-robin", (Example("berger", Position(6, "1=0"), "001"),), Position(6, "1=0 10=")
        ),
        Lesson(
            "knockout",
            (Example("bracket", Position(8, "1010", options=_ONE_GAME), "0010"),),
            Position(8, "1100", options=_ONE_GAME),
        ),
        Lesson(
            "dutch-2017",
            (Example("old_bye", Position(7, "0=0 =01"), "=00", "dutch"),),
            Position(8, "10=0"),
        ),
        Lesson(
            "burstein-1998",
            (Example("from_the_start", Position(12, "101010"), "10101=", "burstein"),),
            Position(8, "1010"),
        ),
    )
}
