"""Every path to a fact passes the same checks."""

import pytest

from abbina import InputError, Result, rank
from abbina.event import (
    Event,
    attendance,
    manual,
    play_off,
    players,
    progress,
    results,
    sections,
    settings,
)
from abbina.event.registry import SETTINGS, details_from, settings_from
from tests.event.hall import codes, refusal


def refused(hall, action, *arguments):
    with pytest.raises(InputError) as caught:
        hall.do(action, *arguments)
    return refusal(caught)


def test_reversed_colours_may_not_change_who_went_through_a_knockout(make):
    hall = make(4, system="knockout", rounds="", **{"option-stages": "A"})
    hall.pair()
    hall.finish("=")
    hall.play()
    assert refused(hall, results.swap_colours, 1, 1) == "bracket_changes"
    assert refused(hall, results.enter, {1: "1-0"}, 1) == "bracket_changes"


def test_a_knockout_waits_for_an_adjourned_game(make):
    hall = make(4, system="knockout", rounds="")
    hall.pair()
    hall.do(results.enter, {1: "1-0", 2: "adj"})
    assert progress.next_task(hall.section) == ("results", 1, 1)


def test_a_play_off_lapses_when_play_goes_on(hall):
    hall.play()
    hall.do(settings.change, {"option-play-off": "7,1"})
    assert play_off.finish(hall.section) == [7, 1]
    assert "play_off_lapsed" in codes(hall.pair().effects)
    assert "play-off" not in hall.now.options


@pytest.mark.parametrize(
    ("first", "then", "cause"),
    [
        ({"start": "04/10/2026"}, {"end": "03/10/2026"}, "days_backwards"),
        ({"max-rating": "1600"}, {"min-rating": "1800"}, "band_backwards"),
        ({"name": "Open"}, {"name": " "}, "name_needed"),
        ({}, {"option-cycles": "2"}, "foreign_option"),
    ],
)
def test_settings_that_contradict_each_other_are_refused_on_every_path(hall, first, then, cause):
    hall.do(settings.change, first)
    assert refused(hall, settings.change, then) == cause
    assert refused(hall, lambda one: settings.change_shared(one.event, then)) == cause
    if "name" not in then:
        assert refused(hall, lambda one: sections.add(one.event, "B", first | then)) == cause


def test_fewer_rounds_cancel_the_later_byes_by_name(hall):
    hall.do(attendance.book_bye, 3, 5, Result.HALF_BYE)
    (effect,) = hall.do(settings.change, {"rounds": "3"}).effects
    assert effect.text() == "cancelled for round 5: Conti, Ada 3, half-point bye."
    assert not hall.now.booked


def test_another_system_drops_the_old_ones_options_by_name(make):
    hall = make(4, system="round-robin", rounds="", tiebreaks="SB", **{"option-cycles": "2"})
    change = hall.do(settings.change, {"system": "dutch", "rounds": "3"})
    assert '"Number of cycles" changes from 2 to –.' in [one.text() for one in change.effects]
    assert codes(change.doubts) == ["other_tiebreaks"] and not hall.now.options


def test_next_years_event_follows_todays_rules(make):
    model = make(system="dutch-2017", **{"option-tiebreak-edition": "2024"}).file.read()
    change = sections.add_like(Event(), model, {"start": "2027-10-02"})
    new = Event().with_facts(change.facts).section().tournament
    assert (new.system, new.options) == ("dutch", {}) and "newer_rules" in codes(change.notices)


@pytest.mark.parametrize(
    ("wanted", "doubts"),
    [
        ({"round-dates": "2026-10-03,2025-10-04"}, ["round_outside", "now_long"]),
        ({"round-dates": "2026-10-04,2026-10-03"}, ["round_too_early"]),
        ({"round-dates": "2026-10-03 9:30, 2026-10-03 15:00"}, []),
        ({"time-control-code": "90+30"}, ["clock_in_seconds"]),
        ({"time-control-code": "40/90+30:30+30"}, ["clock_in_seconds"]),
        ({"time-control-code": "180+2"}, []),
    ],
)
def test_a_likely_slip_is_doubted(make, wanted, doubts):
    hall = make(start="2026-10-03", end="2026-10-04")
    assert codes(hall.do(settings.change, wanted).doubts) == doubts


def test_a_round_may_have_a_time_and_reaches_the_report_and_back(hall):
    hall.do(settings.change, {"round-dates": "3/10/2026 9.30,, 2026-10-04T15:00 04/10/2026"})
    details = hall.now.details
    assert details.round_dates == ("2026/10/03", "", "2026/10/04", "2026/10/04")
    assert details.round_times == ("09:30", "", "15:00", "")
    assert details_from(settings_from(details)) == details


def test_one_person_in_two_sections_or_in_the_wrong_band_is_doubted(hall):
    hall.do(players.edit, 1, {"fide_id": "800123"})
    hall.do(sections.add_beside, "B")
    hall.file.do(settings.change, {"min-rating": "1600"}, section="B")
    fields = {"name": "Amati, A.", "fide_id": "800123", "rating": "1420"}
    change = hall.file.do(players.add, fields, section="B")
    assert codes(change.doubts) == ["shared_id", "outside_band"]
    assert "Amati, Ada 1 (section A)" in change.doubts[0].text()


@pytest.mark.parametrize("when", ["before", "after"])
def test_one_setting_gives_the_unrated_a_rating_for_seeding_and_tie_breaks(make, when):
    hall = make(9, tiebreaks="ARO")
    hall.do(players.add, {"name": "Nuovo, Ugo"})
    if when == "after":
        hall.play()
        assert not any(row.values[1] for row in rank(hall.now).rows)
    hall.do(settings.change, {"unrated": "1399"})
    hall.play()
    assert all(row.values[1] >= 1399 for row in rank(hall.now).rows)


def test_a_round_is_repaired_or_taken_back_under_the_next_ones_draft(hall):
    hall.pair()
    hall.finish("1F-0F")
    hall.do(lambda section: manual.force(section, [(1, 2)]))
    assert "hand_pair_lost" in codes(hall.do(manual.unseat, [1, 6]).effects)


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=list(SETTINGS))
def test_every_setting_has_its_words_and_every_switch_takes_an_italian_yes(setting):
    assert all(words.text(code) for words in (setting.label, setting.hint) for code in ("en", "it"))
    if setting.type.choices == ("yes", "no"):
        assert setting.read("sì") == setting.read("si") == "yes"
