"""What a team match, or a round of two games, is worth."""

from dataclasses import replace
from fractions import Fraction

from abbina import Game, Player, Result, Round, Team, TeamMatch, Tournament

WIN, DRAW, LOSS = Result.WIN, Result.DRAW, Result.LOSS
PLAYERS = tuple(Player(n, n, f"P{n}") for n in range(1, 13))
TEAMS = tuple(Team(n, n, f"T{n}", tuple(range(4 * n - 3, 4 * n + 1))) for n in (1, 2, 3))


def event(match, *games, **options):
    round_ = Round(games, matches=(match,), team_byes={3: Result.PAIRING_BYE})
    return Tournament(PLAYERS, (round_,), 3, "team-swiss", options, teams=TEAMS)


def totals(tournament):
    return [list(tournament.contest.ledger_of(score).scores().values()) for score in ("MP", "GP")]


def test_an_empty_board_only_moves_game_points():
    match = TeamMatch(1, 2, (1, 2, 3, 4), (5, 6, 7, None))
    played = event(match, Game(1, 5, LOSS, WIN), Game(6, 2, WIN, LOSS), Game(3, 7, DRAW, DRAW))
    assert totals(played) == [[0, 2, 1], [1.5, 2.5, 2]]
    assert played.game_by_game.score(4) == 1


def test_two_players_who_meet_twice_in_a_match_count_both_games():
    match = TeamMatch(1, 2, (1, 2, 1, 2), (5, 6, 5, 6))
    games = Game(1, 5, WIN, LOSS), Game(6, 2, DRAW, DRAW), Game(5, 1, LOSS, WIN)
    played = event(match, *games, Game(2, 6, DRAW, DRAW), **{"board-colours": "WBBW"})
    assert totals(played)[1][:2] == [3, 1]
    assert played.game_by_game.score(1) == 2


def test_a_match_with_a_board_in_play_is_not_counted_yet():
    match = TeamMatch(1, 2, (1, 2), (5, 6))
    playing = event(match, Game(1, 5, WIN, LOSS), Game(6, 2), boards="2")
    assert totals(playing) == [[0, 0, 1], [0, 0, 1]]
    assert playing.contest.scores[0][0].game_points == (1, 0)
    assert not playing.round(1).finished
    assert not event(TeamMatch(1, 2)).round(1).finished


def test_a_forfeited_match_and_one_known_only_by_its_score():
    assert totals(event(TeamMatch(1, 2, absent=frozenset({1})))) == [[0, 2, 1], [0, 4, 2]]
    scored = event(TeamMatch(1, 2, score=(Fraction(5, 2), Fraction(3, 2))))
    options = {"match-points": "3-1-0", "team-bye": "3, 4"}
    assert totals(replace(scored, options=options)) == [[3, 0, 3], [2.5, 1.5, 4]]
    assert scored.round(1).finished


def test_a_round_of_two_games_is_one_entry_with_the_points_of_both():
    round_ = Round((Game(1, 2, WIN, LOSS), Game(2, 1, DRAW, DRAW)), {3: Result.PAIRING_BYE})
    double = Tournament(PLAYERS[:3], (round_,), 2, "double-swiss")
    assert [double.score(player) for player in (1, 2, 3)] == [1.5, 0.5, 1.5]
    assert double.card(1) == [(WIN, 2, "W")]
    assert [entry.result for entry in double.game_by_game.card(1)] == [WIN, DRAW]
    assert replace(double, system="double-dutch").score(3) == 2
