"""A round: its games in board order, its byes, and each player's side of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from abbina.model.frozen import Frozen


class Colour(StrEnum):
    WHITE = "W"
    BLACK = "B"

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


class Result(StrEnum):
    """What kind of round a player had. What it is worth is a separate matter: see `Scoring`."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    UNRATED_WIN = "W"
    UNRATED_DRAW = "D"
    UNRATED_LOSS = "L"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    PENDING = "*"  # paired, with no result yet
    ADJOURNED = "X"  # pairs as a draw (C.04.2, 3.1)
    PAIRING_BYE = "U"
    FULL_BYE = "F"
    HALF_BYE = "H"
    ZERO_BYE = "Z"
    ABSENT = "A"  # not yet entered, or withdrawn
    REST = "R"  # the free round of a round robin or a knockout


RATED = frozenset({Result.WIN, Result.DRAW, Result.LOSS})
WINS = frozenset({Result.WIN, Result.UNRATED_WIN})
DRAWS = frozenset({Result.DRAW, Result.UNRATED_DRAW})
UNFINISHED = frozenset({Result.PENDING, Result.ADJOURNED})
FORFEITS = frozenset({Result.FORFEIT_WIN, Result.FORFEIT_LOSS})
REQUESTED_BYES = frozenset({Result.FULL_BYE, Result.HALF_BYE, Result.ZERO_BYE})
# These give a colour and count as a meeting; a forfeit does neither (C.04.2, 3.4 and 3.5).
AT_THE_BOARD = RATED | UNFINISHED | {Result.UNRATED_WIN, Result.UNRATED_DRAW, Result.UNRATED_LOSS}


class Game(NamedTuple):
    """One board. The two results need not mirror each other: ½-0 and 0-0 are legal."""

    white: int
    black: int
    white_result: Result = Result.PENDING
    black_result: Result = Result.PENDING
    table: int | None = None  # set where the game isn't played at its board's own table

    @property
    def players(self) -> tuple[int, int]:
        """White and Black."""
        return self.white, self.black

    @property
    def results(self) -> tuple[Result, Result]:
        """White's result and Black's."""
        return self.white_result, self.black_result

    def opponent_of(self, player: int) -> int:
        return self.black if player == self.white else self.white

    def result_of(self, player: int) -> Result:
        return self.white_result if player == self.white else self.black_result

    def with_results(self, white: Result, black: Result) -> "Game":
        return self._replace(white_result=white, black_result=black)

    def turned(self) -> "Game":
        """This game with the colours exchanged. Each player keeps their result."""
        return Game(self.black, self.white, self.black_result, self.white_result, self.table)

    @property
    def played(self) -> bool:
        return self.white_result in AT_THE_BOARD

    @property
    def finished(self) -> bool:
        return self.white_result not in UNFINISHED


class Entry(NamedTuple):
    """A round as it stands on one player's card. A forfeit keeps its scheduled colour."""

    result: Result
    opponent: int | None = None
    colour: Colour | None = None

    @property
    def played(self) -> bool:
        return self.result in AT_THE_BOARD


_ABSENT = Entry(Result.ABSENT)

LineUp = tuple[int | None, ...]  # a player for each board, or None where it is empty


class TeamMatch(NamedTuple):
    """Two teams' match. Its games are those of `Round.games` between the two line-ups."""

    white: int  # the team that has White in the pairing, which as a rule means on board 1
    black: int
    white_line_up: LineUp = ()  # empty until it is handed in
    black_line_up: LineUp = ()
    score: tuple[Fraction, Fraction] | None = None  # game points, where only they are known
    absent: frozenset[int] = frozenset()  # the teams that forfeited the whole match
    table: int | None = None

    @property
    def teams(self) -> tuple[int, int]:
        return self.white, self.black

    @property
    def line_ups(self) -> tuple[LineUp, LineUp]:
        return self.white_line_up, self.black_line_up

    @property
    def fielded(self) -> bool:
        """Whether the match has boards: a line-up is in, and no team that came still owes one."""
        given = zip(self.teams, self.line_ups, strict=True)
        return any(self.line_ups) and all(up or team in self.absent for team, up in given)


@dataclass(frozen=True, eq=False, repr=False)
class Round(Frozen):
    """Games in board order, and the players who had none. Anyone else was absent.

    `notes` holds what a system must remember and a result can't say, such as a knockout's stage.
    `colourless` holds those who are White only in name: a file gave their forfeit no colours.

    A team event's round states its `matches` and `team_byes`, and has no `byes`. Where a round has
    two games for each pair, `entries` shows only the second: see `Tournament.game_by_game`.
    """

    games: tuple[Game, ...] = ()
    byes: Mapping[int, Result] = field(default_factory=dict)
    notes: Mapping[str, str] = field(default_factory=dict)
    colourless: frozenset[int] = frozenset()
    matches: tuple[TeamMatch, ...] = ()
    team_byes: Mapping[int, Result] = field(default_factory=dict)

    @cached_property
    def entries(self) -> Mapping[int, Entry]:
        entries = {player: Entry(result) for player, result in self.byes.items()}
        as_white, as_black = Colour.WHITE, Colour.BLACK
        for game in self.games:
            entries[game.white] = Entry(game.white_result, game.black, as_white)
            entries[game.black] = Entry(game.black_result, game.white, as_black)
        return entries

    def entry(self, player: int) -> Entry:
        return self.entries.get(player, _ABSENT)

    def coloured_like(self, other: "Round") -> "Round":
        """This round with the other's colours in the forfeits that were given none."""
        turned = {(g.black, g.white) for g in other.games if g.black in self.colourless}
        games = (game.turned() if game.players in turned else game for game in self.games)
        return replace(self, games=tuple(games), colourless=frozenset()) if turned else self

    @property
    def pairing_bye(self) -> int | None:
        return next((p for p, result in self.byes.items() if result is Result.PAIRING_BYE), None)

    @property
    def paired(self) -> set[int]:
        """Everyone who took part in the pairing of this round, whether or not they played."""
        players = {game.white for game in self.games} | {game.black for game in self.games}
        return players | {p for p, result in self.byes.items() if result is Result.PAIRING_BYE}

    def was_paired(self, player: int) -> bool:
        """Whether the player is among the `paired`, without listing them all."""
        entry = self.entry(player)
        return entry.opponent is not None or entry.result is Result.PAIRING_BYE

    @cached_property
    def match_scores(self) -> dict[str, Any]:
        """Where `teams.score_matches` keeps its work."""
        return {}

    @property
    def finished(self) -> bool:
        settled = (m.fielded or m.score or m.absent for m in self.matches)
        return all(game.finished for game in self.games) and all(settled)
