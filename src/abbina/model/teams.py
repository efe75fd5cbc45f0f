"""A team event's rules, and what a match is worth under them (C.07, 11.1)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import cycle, islice, zip_longest
from typing import NamedTuple

from abbina.model.options import read_option
from abbina.model.rounds import AT_THE_BOARD, Colour, Game, LineUp, Result, Round, TeamMatch
from abbina.model.scoring import Scoring

MATCH_POINTS, GAME_POINTS = "MP", "GP"
_NOTHING = Fraction(0)
_WON, _LOST = Result.FORFEIT_WIN, Result.FORFEIT_LOSS


@dataclass(frozen=True)
class TeamRules:
    colours: tuple[Colour, ...]  # on each board, of the team that has White in the pairing
    primary: str  # MATCH_POINTS or GAME_POINTS (C.04.6, 1.2)
    use_secondary: bool  # the other score helps to give colours (4.2.2)
    preferences: str  # "A", "B" or "none" (1.7)
    per_game: Scoring
    match_scale: tuple[Fraction, ...]  # for a match won, drawn and lost
    stated_bye: tuple[Fraction, ...] = ()  # the pairing bye's match and game points

    @classmethod
    def of(cls, options: Mapping[str, str], per_game: Scoring) -> "TeamRules":
        def numbers(key: str) -> tuple[Fraction, ...]:
            return tuple(map(Fraction, read_option(options, key).split()))

        pattern = map(Colour, read_option(options, "board-colours"))
        return cls(
            tuple(islice(cycle(pattern), int(read_option(options, "boards")))),
            read_option(options, "primary"),
            read_option(options, "secondary") == "yes",
            read_option(options, "preferences"),
            per_game,
            numbers("match-points"),
            numbers("team-bye"),
        )

    @property
    def boards(self) -> int:
        return len(self.colours)

    @property
    def secondary(self) -> str:
        return GAME_POINTS if self.primary == MATCH_POINTS else MATCH_POINTS

    @cached_property
    def scales(self) -> Mapping[str, Scoring]:
        """What a whole round is worth in each score. The pairing bye is a drawn match (1.4)."""
        game = self.per_game
        whole = [self.boards * points for points in (game.win, game.draw, game.loss)]
        both = self.match_scale, whole
        byes = self.stated_bye or [draw for _, draw, _ in both]
        return {
            score: Scoring(win, draw, loss, {Result.PAIRING_BYE: bye})
            for score, (win, draw, loss), bye in zip(
                (MATCH_POINTS, GAME_POINTS), both, byes, strict=True
            )
        }


class MatchBoard(NamedTuple):
    """One board of a match. Each pair has the white team's side first."""

    players: tuple[int | None, int | None]  # None on an empty board
    results: tuple[Result, Result]
    points: tuple[Fraction, Fraction]
    colour: Colour  # of the white team's player
    game: int | None  # its index in `Round.games`, unless a board is empty


class MatchScore(NamedTuple):
    """How a match stands. Each pair has the white team's side first."""

    match: TeamMatch
    results: tuple[Result, Result]  # won, drawn, lost, forfeited, adjourned or pending
    game_points: tuple[Fraction, Fraction]  # so far
    match_points: tuple[Fraction, Fraction]  # none while it is pending
    boards: tuple[MatchBoard, ...] = ()  # none until both line-ups are in

    @property
    def pending(self) -> bool:
        return self.results[0] is Result.PENDING


def score_matches(round_: Round, rules: TeamRules) -> list[MatchScore]:
    """How each of the round's matches stands."""
    waiting: dict[frozenset[int | None], list[int]] = {}
    for index, game in enumerate(round_.games):
        waiting.setdefault(frozenset(game.players), []).append(index)

    def board(colour: Colour, ours: int | None, theirs: int | None) -> MatchBoard:
        index, results = None, (Result.PENDING, Result.PENDING)
        if ours is None or theirs is None:
            results = _LOST if ours is None else _WON, _LOST if theirs is None else _WON
        elif indexes := waiting.get(frozenset((ours, theirs))):
            game = round_.games[index := indexes.pop(0)]  # the same two may play twice
            colour = Colour.WHITE if game.white == ours else Colour.BLACK
            results = game.results if game.white == ours else game.turned().results
        worth = rules.per_game.points
        points = worth(results[0], colour), worth(results[1], colour.other)
        return MatchBoard((ours, theirs), results, points, colour, index)

    scores = []
    for match in round_.matches:
        seats = zip_longest(rules.colours, *(up[: rules.boards] for up in match.line_ups))
        boards = tuple(board(*seat) for seat in seats) if match.fielded else ()  # type: ignore[arg-type]
        scores.append(_score(match, boards, rules))
    return scores


def _score(match: TeamMatch, boards: tuple[MatchBoard, ...], rules: TeamRules) -> MatchScore:
    ours, theirs = match.score or (
        sum((board.points[side] for board in boards), _NOTHING) for side in (0, 1)
    )
    kinds = {result for board in boards for result in board.results}
    came = [team not in match.absent for team in match.teams]
    if boards and all(came) and not match.score and kinds.isdisjoint(AT_THE_BOARD):
        came = [any(board.results[side] is _WON for board in boards) for side in (0, 1)]
    if not all(came):  # whoever came has every board
        results = _WON if came[0] else _LOST, _WON if came[1] else _LOST
        ours, theirs = map(rules.scales[GAME_POINTS].points, results)
    elif not match.score and (not boards or Result.PENDING in kinds):
        results = Result.PENDING, Result.PENDING
    else:
        results = by_points(ours, theirs)
    worth = rules.scales[MATCH_POINTS].points
    match_points = worth(results[0]), worth(results[1])
    if Result.ADJOURNED in kinds and Result.PENDING not in results:
        results = Result.ADJOURNED, Result.ADJOURNED  # it pairs with that game as a draw
    return MatchScore(match, results, (ours, theirs), match_points, boards)


def by_points(ours: Fraction, theirs: Fraction) -> tuple[Result, Result]:
    """The two results of a match that ended with these points."""
    if ours == theirs:
        return Result.DRAW, Result.DRAW
    return (Result.WIN, Result.LOSS) if ours > theirs else (Result.LOSS, Result.WIN)


def line_up(roster: Sequence[int], boards: int, resting: Sequence[int] = ()) -> LineUp:
    """The usual line-up: the roster's order, moving up past those who rest."""
    present: list[int | None] = [player for player in roster if player not in resting]
    return tuple((present + [None] * boards)[:boards])


def games_of(match: TeamMatch, rules: TeamRules) -> list[Game]:
    """The games that the line-ups make, without results. An empty board makes none."""
    games = []
    for colour, ours, theirs in zip(rules.colours, *match.line_ups, strict=False):
        if ours is not None and theirs is not None:
            games.append(Game(ours, theirs) if colour is Colour.WHITE else Game(theirs, ours))
    return games


def with_games(round_: Round, rules: TeamRules) -> Round:
    """The round with the games of its line-ups. A game that it had already keeps its result."""
    had = {game.players: game for game in round_.games}
    games = (had.get(g.players, g) for match in round_.matches for g in games_of(match, rules))
    return replace(round_, games=tuple(games))


def as_paired(round_: Round, scores: Sequence[MatchScore]) -> Round:
    """The round between teams, with one `Game` for each match."""
    games = tuple(Game(*score.match.teams, *score.results, score.match.table) for score in scores)
    return Round(games, round_.team_byes, round_.notes, round_.colourless)


def as_played(paired: Round) -> Round:
    """The reverse of `as_paired` for a new round: its matches, still without line-ups."""
    matches = tuple(
        TeamMatch(*game.players, absent=frozenset(_losers(game)), table=game.table)
        for game in paired.games
    )
    return Round(notes=paired.notes, matches=matches, team_byes=paired.byes)


def _losers(game: Game) -> list[int]:
    return [team for team in game.players if game.result_of(team) is _LOST]


def players_rounds(round_: Round, scores: Sequence[MatchScore]) -> list[Round]:
    """The round as the players had it: one `Round`, or more if a match has them play again."""
    legs: list[list[Game]] = [[]]
    played: dict[int, int] = {}
    for game in round_.games:
        leg = max(played.get(player, 0) for player in game.players)
        played.update(dict.fromkeys(game.players, leg + 1))
        if leg == len(legs):
            legs.append([])
        legs[leg].append(game)
    unopposed = {
        player: _WON
        for score in scores
        for board in score.boards
        for player in board.players
        if player is not None and None in board.players
    }
    return [Round(tuple(games), {} if leg else unopposed) for leg, games in enumerate(legs)]
