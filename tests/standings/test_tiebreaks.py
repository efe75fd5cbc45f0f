from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from random import Random

import pytest

from abbina.errors import InputError
from abbina.model import Adjustment, Details, Result
from abbina.standings import CODES, default_order, rank, ranking_order, settled
from tests.standings.events import event, order, random_event, values

# Player 1 wins, takes a half-point bye, wins by forfeit, loses and draws. Player 2 leaves.
SWISS = event(
    "1-2:1 3-4:0 5-6:=",
    "1H 4-5:1 6-3:= 2U",
    "1-3:+ 4-6:1 5U",
    "4-1:1 5-3:1 6U",
    "1-6:= 3-4:1 5U",
)
THREE_WAY = event("1-2:1 3R", "2-3:1 1R", "3-1:1 2R", system="round-robin")
LEAVER = ("1-4:0 2-3:=", "4-3:- 1-2:1", "2-4:+ 3-1:=")


def warned(standings):
    return " ".join(map(str, standings.warnings))


def test_unplayed_rounds_by_the_2026_rules():
    # Opponents: 2½ (1 point and three draws), 2½ (bye), 1½ (forfeit), 4 and 2½.
    standings = rank(SWISS, "PTS,BH,BH/C1,BH/M1,SB,SB/C1")
    assert values(standings, 1) == (3, 13, 10.5, 6.5, 6.5, 5)


def test_the_date_chooses_the_edition_unless_it_is_stated():
    def buchholz(date, code="BH", **settings):
        dated = replace(SWISS, details=Details(start_date=date))
        return values(rank(settled(dated, **settings), code), 1)[1]

    assert buchholz("2026/02/28") == buchholz("", edition=2024) == buchholz("", "BH/V2024") == 15
    assert buchholz("2026/03/01") == buchholz("spring") == 13
    assert buchholz("2025/01/01", edition=2026) == 13


def test_an_earlier_round_is_the_last_one_for_unplayed_rounds():
    assert values(rank(SWISS, "BH", after=2), 1) == (1.5, 2)
    with pytest.raises(InputError, match="5 rounds have been paired"):
        rank(SWISS, after=6)


def test_own_results_and_ratings():
    standings = rank(SWISS, "PTS,WIN,WON,BPG,BWG,REP,PS,PS/C1,ARO,ARO/C1,TPR")
    assert values(standings, 1) == (3, 2, 1, 1, 0, 4, 10.5, 9.5, 1700, 1800, 1700)


def test_direct_encounter_places_only_a_leader_who_cannot_be_caught():
    level = event("1-2:1 3F", "1-3:1 2F", "1Z 2F 3F")
    assert order(rank(level, "DE")) == [(1, 1), (2, 2), (2, 3)]
    assert order(rank(event("1-2:1 3F", "1Z 2F 3Z"), "DE")) == [(1, 1), (1, 2), (1, 3)]


def test_a_forfeit_is_an_encounter_only_when_asked():
    forfeit = event("1-2:-", "1F 2Z")
    assert order(rank(forfeit, "DE")) == [(1, 1), (1, 2)]
    assert order(rank(forfeit, "DE/P")) == [(1, 2), (2, 1)]


def test_the_order_is_the_option_then_the_events_then_the_default():
    def codes(tournament, asked=None):
        return tuple(tiebreak.code for tiebreak in rank(tournament, asked).order)

    own = replace(SWISS, tiebreaks=("PTS", "SB"))
    assert codes(own, "ge, bh-c1") == ("PTS", "ge", "bh-c1")
    assert codes(own) == ("PTS", "SB")
    assert codes(SWISS) == default_order(SWISS) == ("PTS", "BH/C1", "BH", "SB", "DE", "WIN")
    assert codes(THREE_WAY) == ("PTS", "DE", "WIN", "SB", "KS")
    assert ranking_order("bh-c1; KS/L-1") == ("PTS", "BH/C1", "KS/L-1")


@pytest.mark.parametrize("code", ["XX", "BH/C", "BH/C1/M1", "WIN/C1", "TPR/C1", "BH/", "", "/"])
def test_a_bad_code_is_refused(code):
    with pytest.raises(InputError):
        rank(SWISS, code)


def test_a_bad_code_in_the_file_is_skipped_with_a_warning():
    standings = rank(replace(SWISS, tiebreaks=("PTS", "EDE", "SB")))
    assert len(standings.order) == 2
    assert '"EDE" is a tie-break for teams' in warned(standings)


def test_a_tiebreak_that_is_wrong_for_the_event_says_why():
    assert "same opponents" in warned(rank(THREE_WAY, "BH/C1"))
    assert "meant for round robins" in warned(rank(SWISS, "KS"))
    assert warned(rank(SWISS)) == warned(rank(THREE_WAY)) == ""


def test_unrated_players_drop_the_rating_tiebreaks_unless_given_a_rating():
    unrated = event("1-2:1", players={2: {"rating": None}})
    assert values(rank(unrated, "ARO,RTNG"), 1) == (1, None, None)
    assert "unrated" in warned(rank(unrated, "ARO"))
    assert values(rank(unrated, "ARO/U1400"), 1) == (1, 1400)
    assert values(rank(settled(unrated, unrated_rating=1500), "ARO"), 1) == (1, 1500)


def test_a_round_robin_is_recognised_in_a_file_that_names_no_system():
    standings = rank(replace(THREE_WAY, system=None), "SB")
    assert values(standings, 1) == (1, 1)
    assert "round robin" in warned(standings)


def test_lots_can_be_checked_by_hand():
    drawn = sorted((1, 2, 3), key=lambda n: sha256(f"torino:{n}".encode()).hexdigest())
    assert order(rank(settled(THREE_WAY, lots="torino"))) == list(enumerate(drawn, 1))


def test_a_play_off_settles_what_is_left_or_stands_where_the_order_puts_it():
    assert order(rank(settled(THREE_WAY, play_off=[3]))) == [(1, 3), (2, 1), (2, 2)]
    played = settled(THREE_WAY, play_off=[2, 3, 1])
    assert order(rank(played, "OTHER_PLAYOFF,TPN")) == [(1, 2), (2, 3), (3, 1)]
    assert "changes nothing" in warned(rank(played, "TPN"))
    with pytest.raises(InputError, match="number 9"):
        settled(THREE_WAY, play_off=[9])


def test_the_games_of_an_early_leaver_count_for_nobody():
    left = event(*LEAVER, system="round-robin")
    standings = rank(left, "SB,KS")
    assert [(row.player.id, *row.values) for row in standings.rows] == [
        (1, 1.5, 1, 0.5),
        (3, 1, 1, 0.5),
        (2, 0.5, 0.5, 0.5),
    ]
    assert standings.ranks[4] == 4
    assert rank(left, after=1).points(4) == 1  # still in the event at that time
    assert rank(settled(left, keep_leavers=True)).points(3) == 2


def test_a_leaver_who_completed_half_the_games_stays():
    left = event("1-4:0 2-3:=", "4-3:0 1-2:1", "2-4:+ 3-1:=", system="round-robin")
    assert rank(left).unranked == ()


def test_a_leaver_is_known_before_the_end_only_by_the_mark():
    assert rank(event(*LEAVER[:2], system="round-robin")).unranked == ()
    marked = event(*LEAVER[:2], system="round-robin", players={4: {"withdrawn": True}})
    assert [player.id for player in rank(marked).unranked] == [4]


def test_a_withdrawal_announced_for_later_annuls_nothing_yet():
    settings = {"players": {4: {"withdrawn": True}}, "booked": {3: {4: Result.ABSENT}}}
    assert rank(event(LEAVER[0], system="round-robin", **settings)).unranked == ()


def test_an_expelled_player_still_counts_for_the_opponents():
    standings = rank(event("1-2:0 3-4:1", players={2: {"expelled": True}}), "BH")
    assert order(standings) == [(1, 3), (2, 1), (2, 4)]
    assert values(standings, 1) == (0, 1)


def test_a_penalty_changes_the_points():
    penalty = Adjustment(Fraction(-1, 4), frozenset({1}), 2)
    assert values(rank(replace(SWISS, adjustments=(penalty,)), "PTS"), 1) == (2.75,)


def test_unfinished_rounds_are_provisional():
    half_done = event("1-2:1 3-4:0", "4-1:* 2-3:=")
    assert rank(half_done).provisional and not rank(half_done, after=1).provisional
    just_paired = rank(event("1-2:1 3-4:0", "4-1:* 2-3:*"))
    assert (just_paired.after, just_paired.provisional) == (1, True)


def test_standings_are_final_only_when_the_event_is_known_to_be_over():
    assert [rank(replace(SWISS, planned_rounds=n)).final for n in (5, 6, None)] == [
        True,
        False,
        None,
    ]
    assert rank(THREE_WAY).final
    assert rank(replace(THREE_WAY, options={"cycles": "2"})).final is False


@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_entry_changes_no_rank(seed):
    random = Random(seed)
    tournament = random_event(random, round_robin=seed < 3)
    shuffled = replace(tournament, players=tournament.players[::-1])
    codes = random.sample(CODES, 4)
    assert rank(tournament, codes).ranks == rank(shuffled, codes).ranks
