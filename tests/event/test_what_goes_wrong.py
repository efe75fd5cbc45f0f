"""The mishaps of a weekend open."""

import csv
from fractions import Fraction

import pytest

from abbina.errors import InputError, NoLegalPairing
from abbina.event import (
    attendance,
    forbidden,
    manual,
    numbering,
    players,
    progress,
    report,
    results,
    rounds,
    settings,
)
from abbina.event.exports import export
from abbina.event.saved import Record
from abbina.model import Game, Result
from abbina.pairing import pair
from abbina.standings import rank
from tests.event.hall import codes, refusal

LATE = {"name": "Zeta, Ugo", "rating": "2210"}


def test_a_latecomer_meets_the_bye_holder_and_other_boards_stay(make):
    hall = make(9)
    hall.pair()
    posted = hall.boards()
    hall.do(results.enter, {1: "1-0"})
    change = hall.do(manual.add_and_seat, LATE)
    assert "published_changed" in codes(change.warnings)
    assert hall.boards()[:4] == posted and set(hall.boards()[4]) == {9, 10}
    assert hall.now.round(1).pairing_bye is None
    assert hall.now.round(1).games[0].white_result is Result.WIN


def test_two_latecomers_meet_each_other(hall):
    hall.pair()
    posted = hall.boards()
    assert "may_seat" in codes(hall.do(players.add, LATE).notices)
    hall.do(players.add, {"name": "Zini, Eva"})
    hall.do(manual.seat, [11, 12])
    assert hall.boards()[:5] == posted and set(hall.boards()[5]) == {11, 12}


def test_a_late_entry_is_numbered_by_rating_and_the_rest_follows_the_person(hall):
    hall.do(attendance.book_bye, 5, 3, Result.HALF_BYE)
    hall.do(forbidden.forbid, [3, 4])
    hall.do(players.edit, 6, {"table": "20"})
    hall.play(2)
    assert hall.do(players.add, LATE).warnings == ()
    assert [p.id for p in hall.now.players] == [1, 2, 11, *range(3, 11)]
    assert hall.now.score(11) == 0
    hall.pair()
    third = hall.now.round(3)
    assert third.byes[5] is Result.HALF_BYE and 11 in third.paired
    assert third.games[hall.board_of(6) - 1].table == 20
    assert hall.now.forbidden[0].players == {3, 4}


def test_the_rules_may_give_a_late_entry_half_points(make):
    hall = make(**{"late-entry": "half"})
    hall.play()
    hall.do(players.add, LATE, 3)
    hall.play()
    assert hall.now.score(11) == 1 and 11 not in hall.now.round(2).paired


def test_a_no_show_stays_in_with_a_notice(hall):
    hall.pair()
    hall.do(results.enter, {1: "1F-0F"})
    hall.finish()
    assert [p.id for p in progress.overview(hall.section).no_shows] == [6]
    assert "no_shows" in codes(hall.pair().notices)
    assert 6 in hall.now.round(2).paired and not hall.now.round(1).entry(1).played


def test_requested_byes_and_their_limits(make):
    hall = make(**{"last-bye-round": "4"})
    book = attendance.book_bye
    assert hall.do(book, 1, 2, Result.HALF_BYE).warnings == ()
    assert codes(hall.do(book, 1, 3, Result.HALF_BYE).warnings) == ["too_many_byes"]
    assert codes(hall.do(book, 2, 5, Result.HALF_BYE).warnings) == ["bye_too_late"]
    assert codes(hall.do(book, 3, 2, Result.FULL_BYE).warnings) == ["full_bye"]
    hall.do(book, 1, 3, None)
    assert 3 not in hall.now.booked
    hall.do(players.edit, 4, {"no_byes": "yes"})
    for arguments, code in [((4, 2), "no_byes"), ((5, 6), "not_coming"), ((5, 0), "not_coming")]:
        with pytest.raises(InputError) as caught:
            hall.do(book, *arguments, Result.HALF_BYE)
        assert refusal(caught) == code
    assert hall.do(book, 4, 2, Result.ZERO_BYE).warnings == ()


def test_withdrawal_and_return_each_from_a_chosen_round(hall):
    hall.do(attendance.withdraw, 2, 2)
    assert not hall.now.by_id[2].withdrawn
    hall.play(2)
    assert hall.now.by_id[2].withdrawn
    hall.do(attendance.come_back, 2, 4)
    hall.play(2)
    assert [2 in round_.paired for round_ in hall.now.rounds] == [True, False, False, True]


def test_an_expelled_player_is_out_of_the_standings(hall):
    hall.play()
    assert codes(hall.do(attendance.withdraw, 1, expel=True).warnings) == ["expelled"]
    assert 1 not in [row.player.id for row in rank(hall.now).rows]


def test_withdrawal_after_publication_keeps_forfeits_or_repairs(hall):
    hall.pair()
    posted = hall.boards()
    assert codes(hall.do(attendance.withdraw, 1).notices) == ["game_stays"]
    assert hall.boards() == posted
    hall.do(attendance.withdraw, 1, posted="forfeit")
    assert hall.now.round(1).entry(6).result is Result.FORFEIT_WIN
    hall.do(attendance.withdraw, 2, posted="repair")
    # Board 2 is gone. The last game fills the gap, and stays at its own table.
    assert hall.boards() == [posted[0], posted[4], posted[2], posted[3]]
    assert [game.table for game in hall.now.round(1).games] == [None, 5, None, None]
    assert hall.now.round(1).pairing_bye == 7
    hall.do(attendance.withdraw, 3, posted="repair")
    assert set(hall.boards()[2]) == {7, 8} and hall.now.round(1).pairing_bye is None


def test_a_round_taken_back_is_paired_without_those_who_left_it(hall):
    hall.pair()
    hall.do(attendance.withdraw, 1, posted="forfeit")
    hall.do(attendance.withdraw, 2)
    assert codes(hall.do(rounds.unpublish).notices) == ["leaves_later"]
    hall.pair()
    assert hall.now.round(1).paired == set(range(2, 11))


def test_an_adjourned_game_pairs_as_a_draw_and_holds_up_the_final_report(make):
    hall = make(rounds="2")
    hall.pair()
    hall.do(results.enter, {1: "adj"})
    hall.finish()
    assert "adjourned_as_draws" in codes(hall.pair().notices)
    hall.finish()
    assert rank(hall.now).provisional
    with pytest.raises(InputError) as caught:
        export(hall.section, "trf")
    assert refusal(caught) == "still_adjourned"
    assert "lacks.results" in codes(export(hall.section, "trf", provisional=True).warnings)
    assert codes(hall.do(results.enter, {1: "0-1"}, 1).warnings) == ["paired_with"]
    assert report.for_rating(hall.section).round(1).games[0].black_result is Result.WIN
    assert hall.now.points(6, 1) == 1 and not rank(hall.now).provisional


def test_a_wrong_result_of_the_previous_round_counts_and_the_posted_round_stays(hall):
    hall.play()
    hall.pair()
    posted = hall.boards()
    assert codes(hall.do(results.enter, {1: "0-1"}, 1).warnings) == ["paired_with"]
    assert hall.boards() == posted and hall.now.score(6) == 1
    assert hall.section.before(2).score(6) == 0
    assert [game[:2] for game in pair(hall.section.before(2)).round.games] == posted
    hall.do(rounds.unpublish)
    hall.pair()
    assert hall.boards() != posted and hall.section.before(2).score(6) == 1


def test_a_correction_after_the_next_round_is_for_the_rating_report_only(hall):
    hall.play(2)
    assert codes(hall.do(results.enter, {1: "="}, 1).warnings) == ["rating_only"]
    assert hall.now.points(1, 1) == 1
    assert report.for_rating(hall.section).points(1, 1) == Fraction(1, 2)
    hall.do(results.enter, {1: "1-0"}, 1)
    assert hall.section.rating_only == {}
    assert codes(hall.do(results.enter, {1: "0-1"}, 1, override=True).warnings) == ["overridden"]
    assert hall.now.points(1, 1) == 0 and hall.section.rating_only == {}
    with pytest.raises(InputError) as caught:
        hall.do(rounds.unpublish)
    assert refusal(caught) == "round_played"


def test_colours_played_the_wrong_way_round_keep_the_point_with_the_person(hall):
    hall.play()
    assert codes(hall.do(results.swap_colours, 1, 1).warnings) == ["colours_reversed"]
    assert hall.now.round(1).games[0] == Game(6, 1, Result.LOSS, Result.WIN)
    hall.play()
    hall.do(results.swap_colours, 1, 2)
    hall.do(results.enter, {2: "0-1"}, 1)  # as on the posted list, where 7 is White
    assert hall.now.round(1).games[1] == Game(7, 2, Result.WIN, Result.LOSS)
    assert hall.section.rating_only == {(1, 2): Game(2, 7, Result.WIN, Result.LOSS)}


def test_renumbering_is_offered_until_round_4_is_paired(hall):
    hall.play(3)
    assert codes(hall.do(players.edit, 10, {"rating": "2500"}).notices) == ["may_renumber"]
    assert hall.now.by_id[10].number == 10
    assert codes(hall.do(numbering.renumber).warnings) == ["renumbered"]
    assert hall.now.by_id[10].number == 1 and hall.section.before(3).by_id[10].number == 10
    hall.pair()
    assert codes(hall.do(players.edit, 9, {"rating": "2600"}).notices) == ["numbers_stay"]
    with pytest.raises(InputError) as caught:
        hall.do(numbering.renumber)
    assert refusal(caught) == "numbers_frozen"


def test_a_wrong_namesake_is_replaced_and_the_games_stay(hall):
    hall.do(players.edit, 3, {"fide_id": "111", "title": "FM", "paid": "yes"})
    hall.play()
    card = hall.now.card(3)
    change = hall.do(players.replace_identity, 3, {"name": "Conti, Ada", "fide_id": "222"})
    assert codes(change.warnings) == ["games_kept"] and hall.now.card(3) == card
    assert hall.section.records[3] == Record("Conti, Ada", fide_id="222", paid=True)


def test_forced_pairs_and_bye_are_completed_by_the_engine_and_recorded(make):
    hall = make(9)
    hall.do(manual.force, [(1, 2)])
    change = hall.do(manual.force, [(5, None)])
    assert change.warnings == () and manual.verdict(hall.section)
    assert hall.section.published == 0
    published = hall.pair()
    assert codes(published.warnings)[0] == "by_hand" and len(published.warnings) > 1
    assert {1, 2} in map(set, hall.boards()) and hall.now.round(1).pairing_bye == 5
    assert len(hall.now.round(1).paired) == 9 and hall.now.remarks


def test_a_swap_that_makes_a_rematch_is_flagged(hall):
    hall.play()
    hall.do(rounds.draft)
    opponent = hall.section.draft.round.entry(1).opponent
    change = hall.do(manual.swap, opponent, 6)
    assert hall.section.draft.round.entry(1).opponent == 6
    breach = change.notices[0].text()
    assert "Amati" in breach and "Fabbri" in breach and "round 1" in breach
    assert codes(change.notices)[-1] == "engine_would"


def test_without_a_legal_pairing_the_arbiter_pairs_by_hand(make):
    hall = make(4)
    hall.play(3)
    with pytest.raises(NoLegalPairing):
        hall.pair()
    hall.do(manual.force, [(1, 2), (3, 4)])
    assert len(hall.pair().warnings) > 1
    assert sorted(map(sorted, hall.boards())) == [[1, 2], [3, 4]]


def test_rules_changed_mid_event_are_recorded_and_the_last_round_is_rechecked(hall):
    assert hall.do(settings.change, {"tiebreaks": "bh,sb"}).warnings == ()
    hall.play(3)
    assert codes(hall.do(settings.change, {"tiebreaks": "SB"}).warnings) == ["rule_changed"]
    change = hall.do(settings.change, {"rounds": "3"})
    assert codes(change.warnings) == ["rule_changed"]
    assert {"last_same", "last_differs"} & set(codes(change.notices))
    assert len(hall.now.remarks) == 2 and hall.now.tiebreaks == ("PTS", "SB")
    with pytest.raises(InputError) as caught:
        hall.do(settings.change, {"rounds": "2"})
    assert refusal(caught) == "rounds_published"
    with pytest.raises(InputError) as caught:
        hall.do(settings.change, {"rounds": ""})
    assert refusal(caught) == "rounds_needed"


def test_a_round_robin_player_who_leaves_early_is_dropped_from_the_standings(make):
    hall = make(6, system="round-robin", rounds="")
    hall.do(numbering.renumber, [1, 2, 3, 4, 5, 6])
    hall.play()
    hall.do(attendance.withdraw, 1)
    hall.play(4)
    assert progress.all_paired(hall.section)
    assert 1 not in [row.player.id for row in rank(hall.now).rows]
    assert hall.now.round(1).games[0] == Game(1, 6, Result.WIN, Result.LOSS)
    assert all(r.entry(1).result is Result.FORFEIT_LOSS for r in hall.now.rounds[1:])


def test_a_knockout_correction_may_not_change_who_went_through(make):
    hall = make(4, system="knockout", rounds="", **{"option-stages": "1"})
    hall.play(2)
    assert progress.all_paired(hall.section)
    with pytest.raises(InputError) as caught:
        hall.do(results.enter, {1: "0-1"}, 1)
    assert refusal(caught) == "bracket_changes"
    hall.do(results.enter, {1: "1F-0F"}, 1)
    assert hall.now.round(1).games[0].white_result is Result.FORFEIT_WIN


def test_seating_a_latecomer_names_the_new_board_and_only_real_breaches(make):
    hall = make(9)
    hall.pair()
    late = {"name": "Tardi, Leo", "rating": "2400"}
    change = hall.file.preview(lambda event: manual.add_and_seat(event.section(), late))
    assert codes(change.asked) == ["published_changed", "new_game", "bye_gone", "renumbered"]
    hall.finish()
    for player in (1, 5):  # they met in round 1
        hall.do(attendance.book_bye, player, 2, Result.ZERO_BYE)
    hall.do(attendance.withdraw, 2)
    hall.pair()
    *first, breach = manual.seat(hall.section, [1, 5]).warnings
    assert codes(first) == ["published_changed"] and "round 1" in breach.text()


def test_a_correction_for_rating_only_reaches_the_rating_change_and_not_the_points(make, abbina):
    def crosstable(text):
        return {row["id"]: row for row in csv.DictReader(text.lstrip("\ufeff").splitlines())}

    hall = make()
    hall.play(3)
    before = crosstable(abbina("crosstable", hall.path, "--format", "csv").out)
    hall.do(results.enter, {1: "0-1"}, 1)
    shown = crosstable(abbina("crosstable", hall.path, "--format", "csv").out)
    assert crosstable(export(hall.section, "csv", table="crosstable").data.decode()) == shown
    for player, change in (("1", -20), ("6", 20)):  # a whole point, at K = 20
        old, new = before[player], shown[player]
        assert Fraction(new["rating_change"]) - Fraction(old["rating_change"]) == change
        assert new["performance"] != old["performance"]
        assert (new["PTS"], new["R1"], new["rank"]) == (old["PTS"], old["R1"], old["rank"])
    assert "was corrected to 0-1" in abbina("crosstable", hall.path, "--after", 1).out
