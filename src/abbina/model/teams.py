"""A team event's rules, and what a match is worth under them (C.07, 11.1)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import cycle, islice, zip_longest
from typing import NamedTuple

from abbina.model.options import read_option
from abbina.model.rounds import AT_THE_BOARD, Colour, Game, LineUp, Result, Round, TeamMatch
from abbina.model.scoring import Scoring

MATCH_POINTS, GAME_POINTS = "MP", "GP"
Results = tuple[Result, Result]
Points = tuple[Fraction, Fraction]
_OPEN = Result.PENDING, Result.PENDING
_WHITE, _BLACK = Colour.WHITE, Colour.BLACK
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


def score_matches(round_: Round, rules: TeamRules) -> Sequence[MatchScore]:
    """How each of the round's matches stands. The round keeps it, for every copy of its event."""
    kept = round_.match_scores
    if (known := kept.get("latest")) is None or known[0] != rules:
        known = kept["latest"] = rules, _score_matches(round_, rules)
    scores: Sequence[MatchScore] = known[1]
    return scores


def _score_matches(round_: Round, rules: TeamRules) -> tuple[MatchScore, ...]:
    # Thousands of boards and matches end in the same few ways, and fractions are slow.
    on_board = cache(partial(_on_board, rules.per_game))
    in_match = cache(partial(_in_match, rules, on_board))
    waiting: dict[frozenset[int | None], list[int]] = {}
    for index, game in enumerate(round_.games):
        waiting.setdefault(frozenset(game.players), []).append(index)

    def board(colour: Colour, ours: int | None, theirs: int | None) -> MatchBoard:
        index, results = None, _OPEN
        if ours is None or theirs is None:
            results = _LOST if ours is None else _WON, _LOST if theirs is None else _WON
        elif indexes := waiting.get(frozenset((ours, theirs))):
            game = round_.games[index := indexes.pop(0)]  # the same two may play twice
            colour = _WHITE if game.white == ours else _BLACK
            results = game.results if colour is _WHITE else game.results[::-1]
        return MatchBoard((ours, theirs), results, on_board(results, colour), colour, index)

    scores = []
    for match in round_.matches:
        seats = zip_longest(rules.colours, *[up[: rules.boards] for up in match.line_ups])
        boards = tuple([board(*seat) for seat in seats]) if match.fielded else ()  # type: ignore[arg-type]
        came = match.white not in match.absent, match.black not in match.absent
        played = tuple([(each.results, each.colour) for each in boards])
        scores.append(MatchScore(match, *in_match(played, came, match.score), boards))
    return tuple(scores)


def _on_board(per_game: Scoring, results: Results, colour: Colour) -> Points:
    return per_game.points(results[0], colour), per_game.points(results[1], colour.other)


def _in_match(
    rules: TeamRules,
    on_board: Callable[[Results, Colour], Points],
    boards: tuple[tuple[Results, Colour], ...],
    came: tuple[bool, ...],
    score: Points | None,
) -> tuple[Results, Points, Points]:
    """The match's results, game points and match points."""
    ours, theirs = score or (_total(on_board(*b)[side] for b in boards) for side in (0, 1))
    outcomes = {results for results, _ in boards}
    kinds = {result for results in outcomes for result in results}
    if boards and all(came) and not score and kinds.isdisjoint(AT_THE_BOARD):
        came = tuple(any(results[side] is _WON for results in outcomes) for side in (0, 1))
    if not all(came):
        results = _WON if came[0] else _LOST, _WON if came[1] else _LOST
        # Whoever came has every board, but for any on which its own player was missing too.
        if score or not boards or not outcomes <= {results, (_LOST, _LOST)}:
            ours, theirs = map(rules.scales[GAME_POINTS].points, results)
    elif not score and (not boards or Result.PENDING in kinds):
        results = _OPEN
    else:
        results = by_points(ours, theirs)
    worth = rules.scales[MATCH_POINTS].points
    match_points = worth(results[0]), worth(results[1])
    if Result.ADJOURNED in kinds and Result.PENDING not in results:
        results = Result.ADJOURNED, Result.ADJOURNED  # it pairs with that game as a draw
    return results, (ours, theirs), match_points


def _total(points: Iterable[Fraction]) -> Fraction:
    """Their sum, several times faster than by adding one fraction to another."""
    top, bottom = 0, 1
    for numerator, denominator in map(Fraction.as_integer_ratio, points):
        top, bottom = top * denominator + numerator * bottom, bottom * denominator
    return Fraction(top, bottom)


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
