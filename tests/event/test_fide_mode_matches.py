"""FIDE mode in team events, and with two games a round."""

import pytest

from abbina.errors import InputError
from abbina.event import attendance, line_ups, manual, matches, numbering, rounds, settings, teams
from abbina.event.fide import mode
from abbina.model import Result
from tests.event.test_fide_mode import CONFIRM, INFORM, LEAVE_MODE, asked, comments


@pytest.fixture
def league(make):
    """Six teams of three players, on two boards. Round 1 is T1-T4, T5-T2 and T3-T6."""

    def begin(system="team-swiss"):
        hall = make(0, system=system, **{"option-boards": "2"})
        for name in "ABCDEF":
            hall.do(teams.add, {"name": name}, [f"{name}{'a' * n}, Ugo" for n in (1, 2, 3)])
        return hall

    return begin


def play(hall, count):
    """The first side wins every board. Returns the levels of the questions."""
    levels = set()
    for number in range(hall.section.published + 1, hall.section.published + count + 1):
        levels.add(asked(hall, rounds.publish, number))
        labels = [place.label for place in hall.section.places(number)]
        levels.add(asked(hall, matches.enter, dict.fromkeys(labels, "1-0")))
    return levels


@pytest.mark.parametrize("system", ["team-swiss", "team-round-robin"])
def test_an_ordinary_team_evening_meets_no_question(league, system):
    hall = league(system)
    levels = {asked(hall, numbering.renumber, hall.section.numbers[::-1]), *play(hall, 1)}
    levels.add(asked(hall, rounds.publish, 2))
    team = hall.section.team(hall.section.pairing(2).games[0].white)
    levels.add(asked(hall, line_ups.change, 2, {team.id: team.roster[1:]}))
    levels.add(asked(hall, matches.enter, {"1.1": "1-0", "1.2": "0-1", "2": "1F-0F", "3": "1-1"}))
    levels.add(asked(hall, matches.enter, {"1.1": "0-1", "3": "2-0"}))
    assert levels | play(hall, 1) == {INFORM}
    assert mode.is_on(hall.section) and comments(hall.section) == []


@pytest.mark.parametrize(
    "wanted",
    [
        {"option-match-points": "3 1 0"},
        {"option-team-bye": "2 2"},
        {"option-primary": "GP"},
        {"forfeit-penalty": "1"},
    ],
)
def test_a_team_s_points_are_fixed_in_play(league, wanted):
    hall = league()
    hall.do(settings.change, {"fide-lock": "yes"})
    hall.pair()
    with pytest.raises(InputError, match="FIDE mode"):
        hall.do(settings.change, wanted)


def test_two_drawn_matches_are_worth_no_more_than_a_win(league):
    assert asked(league(), settings.change, {"option-match-points": "3 2 0"}) == LEAVE_MODE


def test_boards_line_ups_and_scores_are_corrected_as_games_are(league):
    hall = league()
    play(hall, 1)
    hall.do(attendance.book_bye, hall.section.numbers[5], 2, Result.FULL_BYE)
    hall.pair()
    first = hall.section.teams[0]
    assert asked(hall, matches.enter, {"1.1": "0-1"}, 1) == CONFIRM
    assert asked(hall, matches.enter, {"2": "1.5-0.5"}, 1) == CONFIRM
    hall.do(matches.enter, {"1": "2-0", "2": "2-0"}, 2)
    assert asked(hall, line_ups.change, 1, {first.id: first.roster[1:]}) == CONFIRM
    assert asked(hall, matches.enter, {"3.1": "0-1"}, 1) == CONFIRM
    assert comments(hall.section) == [
        "Correction @ Round 1: 1-10: 1-0 => 0-1",
        "Correction @ Round 1: T5-T2: 2-0 => 1.5-0.5",
        "Correction @ Round 1: T1: 1 2 => 2 3",
        "Rating correction @ Round 1: 7-16: 1-0 => 0-1",
        "FPB @ Round 2: T6=FPB",
    ]
    for action, arguments in [
        (matches.enter, ({"2": "1-1"}, 1)),
        (matches.enter, ({"3": "0F-1F"}, 1)),
        (line_ups.change, (1, {first.id: first.roster[1:2]})),
    ]:
        hall.do(settings.change, {"fide-lock": "yes"})
        with pytest.raises(InputError, match="what counts in round 1"):
            hall.do(action, *arguments)


def test_a_team_round_made_by_hand_is_logged(league):
    hall = league()
    hall.pair()
    assert asked(hall, manual.swap, *hall.section.numbers[3:6:2]) == CONFIRM
    assert comments(hall.section) == ["MPA @ Round 1: T1-T4 T3-T6 => T1-T6 T3-T4"]


def test_each_of_two_games_is_corrected_on_its_own(make):
    hall = make(6, system="double-swiss")
    assert play(hall, 1) == {INFORM}
    hall.pair()
    assert asked(hall, matches.enter, {"1.2": "0-1"}, 1) == CONFIRM
    hall.finish()
    assert asked(hall, matches.enter, {"1.1": "1/2-1/2"}, 1) == CONFIRM
    assert comments(hall.section) == [
        "Correction @ Round 1: 4-1: 1-0 => 0-1",
        "Rating correction @ Round 1: 1-4: 1-0 => =-=",
    ]
    assert asked(hall, matches.enter, {"2.1": "0-1"}, 1, override=True) == LEAVE_MODE
