"""Rounds in which each pair of players has two games, the second with the colours reversed.

`Round.games` holds the two side by side. A bye in `Round.byes` covers the whole match.
"""

from dataclasses import replace
from fractions import Fraction

from abbina.model.format import Format
from abbina.model.rounds import Colour, Game, Result, Round
from abbina.model.scoring import Scoring
from abbina.model.teams import by_points

_WON, _LOST = Result.FORFEIT_WIN, Result.FORFEIT_LOSS


def match_scale(per_game: Scoring, format: Format) -> Scoring:
    """What a whole round is worth. A stated value for the pairing bye is the whole match's."""
    special = {result: 2 * points for result, points in per_game.special.items()}
    second = per_game.draw if format.upfloaters else per_game.win  # C.04.5, 1.4; C.04.1, 3
    special[Result.PAIRING_BYE] = per_game.special.get(Result.PAIRING_BYE, per_game.win + second)
    return Scoring(2 * per_game.win, 2 * per_game.draw, 2 * per_game.loss, special)


def matches_of(round_: Round) -> list[list[Game]]:
    """The round's games, match by match."""
    matches: dict[frozenset[int], list[Game]] = {}
    for game in round_.games:
        matches.setdefault(frozenset(game.players), []).append(game)
    return list(matches.values())


def points_of(round_: Round, per_game: Scoring) -> dict[int, Fraction]:
    """What each player has from the round's games."""
    points: dict[int, Fraction] = {}
    for game in round_.games:
        for player, result, colour in zip(game.players, game.results, Colour, strict=True):
            points[player] = points.get(player, 0) + per_game.points(result, colour)
    return points


def as_paired(round_: Round, per_game: Scoring) -> Round:
    """The round with one `Game` for each match, in the colours of its first game.

    A match is forfeited only by missing both games. If each player missed one they have met,
    but without colours (C.04.5, 1.6).
    """
    points, matches, colourless = points_of(round_, per_game), [], set(round_.colourless)
    for games in matches_of(round_):
        first, kinds = games[0], {game.white_result for game in games}
        came = [any(game.result_of(p) is not _LOST for game in games) for p in first.players]
        if not all(came):
            results = _WON if came[0] else _LOST, _WON if came[1] else _LOST
        elif open_ := [kind for kind in (Result.PENDING, Result.ADJOURNED) if kind in kinds]:
            results = open_[0], open_[0]
        else:
            results = by_points(points[first.white], points[first.black])
            if not any(game.played for game in games):
                colourless.add(first.white)
        matches.append(first.with_results(*results))
    return replace(round_, games=tuple(matches), colourless=frozenset(colourless))


def as_played(paired: Round) -> Round:
    """The reverse of `as_paired` for a new round: both games of each match."""
    return replace(paired, games=tuple(g for game in paired.games for g in (game, game.turned())))


def players_rounds(round_: Round, format: Format) -> list[Round]:
    """The round's first games and its second ones, as two rounds."""
    matches = matches_of(round_)
    other_half = Result.HALF_BYE if format.upfloaters else Result.FULL_BYE
    first = replace(round_, games=tuple(games[0] for games in matches))
    second = Round(
        tuple(game for games in matches for game in games[1:2]),
        {p: other_half if bye is Result.PAIRING_BYE else bye for p, bye in round_.byes.items()},
        colourless=round_.colourless,
    )
    return [first, second]
