"""The Dutch system on cases small enough to follow by hand, and against gacrux."""

from dataclasses import replace
from fractions import Fraction

import pytest

from abbina.errors import InputError, NoLegalPairing
from abbina.formats.trf import write_trf
from abbina.model import Adjustment, Colour, Forbidden, Result, Scoring
from abbina.pairing import pair
from abbina.pairing.acceleration import in_round, virtual_points
from abbina.pairing.checking import boards
from benchmarks.peers import gacrux_boards
from tests.pairing.events import messy_event, written
from tests.pairing.sheets import next_sheet


def test_round_one_is_top_half_against_bottom_half_with_alternating_colours():
    assert next_sheet(written(9)) == "1-5 6-2 3-7 8-4 bye 9"
    assert next_sheet(written(8, initial_colour=Colour.BLACK)) == "5-1 2-6 7-3 4-8"


def test_de_sio_s_ten_players_put_ranking_before_colour():
    """Ten on one score, all due White but number 2: Dutch pairs 1-6 and 2-7, where Lim has 1-2."""
    first = " ".join("2>12" if n == 2 else f"{n + 10}<{n}" for n in range(1, 11))
    assert next_sheet(written(20, first)).split()[:5] == ["1-6", "7-2", "3-8", "4-9", "5-10"]


def test_an_unstated_first_colour_is_assumed_aloud_and_later_inferred():
    round_, warnings = pair(written(4, initial_colour=None))
    assert boards(round_)[0] == (1, 3)
    assert "White was assumed" in str(warnings[0])
    late = written(6, "3<1 2>4", initial_colour=None)
    assert pair(late).warnings == ()
    assert "6-5" in next_sheet(late, forced=[(5, 6)])  # 1 had Black, so odd numbers get Black


def test_someone_absent_from_round_one_takes_no_turn_in_the_colours():
    event = written(7, booked={1: {2: Result.HALF_BYE}})
    assert next_sheet(event) == "1-5 6-3 4-7"
    assert pair(event).round.byes == {2: Result.HALF_BYE}


def test_a_forfeited_game_may_be_paired_again():
    assert next_sheet(written(2, "1+2")) == "1-2"


def test_a_half_point_pairing_bye_still_bars_a_second_one():
    scoring = Scoring(special={Result.PAIRING_BYE: Fraction(1, 2)})
    assert pair(written(3, "1=2 3U", scoring=scoring)).round.pairing_bye == 2


def test_a_bye_given_by_hand_is_the_only_one():
    assert next_sheet(written(5, booked={1: {1: Result.PAIRING_BYE}})) == "4-2 3-5 bye 1"
    with pytest.raises(NoLegalPairing, match="only one such bye"):
        pair(written(4, booked={1: {1: Result.PAIRING_BYE}}))


def test_penalty_points_move_a_player_to_another_group():
    penalty = Adjustment(Fraction(-1), frozenset({1}), 1)
    event = written(8, "1>5 6<2 3>7 8<4")
    assert next_sheet(event).startswith("4-1 2-3")
    assert next_sheet(replace(event, adjustments=(penalty,))).startswith("2-3 4-1")


def test_floaters_who_could_meet_stay_apart_if_the_bye_needs_it():
    """If 1 met 2, 3 and 4 would be left with each other, since C5 gives 5 the bye."""
    scores = enumerate((3, 3, 2, 1, 0), 1)
    bonuses = tuple(Adjustment(Fraction(points), frozenset({p}), 1) for p, points in scores)
    event = written(5, "", adjustments=bonuses, forbidden=(Forbidden(frozenset({3, 4})),))
    assert next_sheet(event) == "1-3 4-2 bye 5"


@pytest.mark.parametrize(
    ("size", "group"), [(8, 4), (9, 6), (10, 6), (12, 6), (13, 8), (40, 20), (161, 82)]
)
def test_baku_group_and_points_are_the_handbook_s(size, group):
    acceleration = virtual_points(written(size, baku=True))
    assert set(in_round(acceleration, 1)) == set(range(1, group + 1))
    by_round = [in_round(acceleration, number).get(1, 0) for number in range(1, 10)]
    assert by_round == [1, 1, 1, 0.5, 0.5, 0, 0, 0, 0]


def test_a_late_entry_above_the_line_joins_the_accelerated_group():
    event = written(9, "1>4 5<3 6>8 9<7", baku=True)
    assert set(in_round(virtual_points(event), 2)) == {1, 2, 3, 4, 5}


def test_baku_refuses_football_scoring():
    with pytest.raises(InputError, match="two draws"):
        pair(written(8, baku=True, scoring=Scoring(Fraction(3), Fraction(1))))


def test_the_rest_is_paired_around_a_forced_pair_or_bye():
    assert next_sheet(written(8), forced=[(1, 2)]) == "1-2 3-6 7-4 5-8"
    assert next_sheet(written(5), forced=[(1, None)]) == "4-2 3-5 bye 1"
    with pytest.raises(InputError, match="named twice"):
        pair(written(8), forced=[(1, 2), (2, 3)])


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (written(2, "1>2"), "Player0002 have no possible opponent .*games already played"),
        (written(3, "1+2 3U", "2+3 1U"), "each has already had a bye"),
        (written(4, forbidden=(Forbidden(frozenset({1, 2, 3})),)), "only have Test0004.*forbidden"),
        (written(4, "1>3 2>4", "1>4 2>3"), "limits on colours"),
    ],
)
def test_when_no_round_exists_the_message_says_who_and_why(event, cause):
    with pytest.raises(NoLegalPairing, match=cause):
        pair(event)


def test_topscorers_may_take_a_third_colour_in_the_last_round_only():
    rounds = "1>3 2<4", "1=4 2=3"
    assert next_sheet(written(4, *rounds, planned=3)) == "2-1 4-3"
    with pytest.raises(NoLegalPairing):
        pair(written(4, *rounds, planned=4))


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (written(4, "1>3 2>4", planned=1), "finished"),
        (written(4, planned=None), "number of rounds"),
        (written(2, booked={1: dict.fromkeys((1, 2), Result.ZERO_BYE)}), "everyone has withdrawn"),
        (written(4).with_round(pair(written(4)).round), "2 games without a result"),
    ],
)
def test_an_event_that_is_not_ready_says_what_to_do(event, cause):
    with pytest.raises(InputError, match=cause):
        pair(event)


@pytest.mark.parametrize("seed", range(8))
def test_gacrux_gives_the_same_round(seed, tmp_path):
    event = messy_event(seed, "dutch", 20, 90)
    number = len(event.rounds) - seed % 3
    write_trf(event.before(number), tmp_path / "event.trf")
    assert gacrux_boards(tmp_path / "event.trf") == set(boards(event.round(number)))


def test_in_2017_the_look_ahead_knows_who_may_have_the_bye():
    """5, 6 and 7 have had the bye, so it can't be the last bracket's way to place a floater."""
    event = written(7, "1>4 5<2 3>6 7U", "7<1 2>3 4>5 6U", "1=2 3-7 6<4 5U", planned=4)
    assert next_sheet(replace(event, system="dutch-2017")) == "2-4 5-1 6-7 bye 3"
