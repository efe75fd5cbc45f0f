"""Settings, sections, registration, drafts and results."""

from dataclasses import replace
from fractions import Fraction

import pytest

from abbina import rank
from abbina.errors import InputError
from abbina.event import (
    Event,
    EventFile,
    attendance,
    defaults,
    forbidden,
    imported,
    manual,
    numbering,
    players,
    progress,
    results,
    rounds,
    sections,
    settings,
    tables,
)
from abbina.model import Colour, Result
from abbina.pairing import SYSTEMS, pair
from tests.event.hall import codes, refusal


def test_numbers_follow_rating_title_and_name_until_round_1(make):
    hall = make(0)
    for fields in (
        {"name": "Zeta", "rating": "2000"},
        {"name": "Unrated"},
        {"name": "Èbano", "rating": "2000"},
        {"name": "Titled", "rating": "2000", "title": "mf"},
        {"name": "National", "national_rating": "2100"},
    ):
        hall.do(players.add, fields)
    assert [p.name for p in hall.now.players] == ["National", "Titled", "Èbano", "Zeta", "Unrated"]
    hall.do(settings.change, {"seeding": "fide", "unrated": "2050"})
    assert [p.name for p in hall.now.players][:3] == ["National", "Unrated", "Titled"]
    assert hall.now.players[0].rating is None


@pytest.mark.parametrize(
    "wanted",
    [
        {"rounds": "0"},
        {"rounds": "٣"},
        {"rounds": "9" * 5000},
        {"start": "31/09/2026"},
        {"points-win": "0"},
        {"points-draw": "0.33"},
        {"points-pairing-bye": "2"},
        {"points-win": "3", "points-draw": "1", "acceleration": "baku"},
        {"system": "monrad"},
        {"tiebreaks": "XYZ"},
        {"prizes": "[[prize"},
        {"system": "round-robin", "option-cycles": "many"},
        {"colour": "red"},
    ],
)
def test_a_bad_setting_changes_nothing(hall, wanted):
    with pytest.raises(InputError):
        hall.do(settings.change, {"city": "Arco", **wanted})
    assert hall.file.read().revision == 1


def test_settings_read_back_as_typed_and_a_whole_form_changes_nothing(hall):
    wanted = {"start": "27.3.2026", "points-pairing-bye": "½", "deputies": "Neri, A; Orsi, B"}
    hall.do(settings.change, wanted)
    assert hall.now.details.start_date == "2026/03/27"
    assert hall.now.scoring.points(Result.PAIRING_BYE) == Fraction(1, 2)
    form = {s.name: settings.typed(hall.section, s.name) for s in settings.applicable(hall.section)}
    assert form["points-pairing-bye"] == "0.5" and not hall.do(settings.change, form).facts


def test_too_many_rounds_for_the_field(make):
    assert "too_many_rounds" in codes(make(4).pair().notices)


def test_sections_share_the_venue_and_can_be_split_moved_and_merged(hall):
    hall.do(settings.change, {"name": "Open", "city": "Arco"})
    hall.do(attendance.book_bye, 9, 2, Result.HALF_BYE)
    hall.do(forbidden.forbid, [9, 10])
    hall.do(sections.split, 2000, "B")
    a, b = hall.file.read().sections
    assert (len(a.players), len(b.players)) == (7, 3)
    assert (b.tournament.details.name, b.tournament.details.city) == ("Open - B", "Arco")
    assert b.tournament.booked == {2: {2: Result.HALF_BYE}} and not a.tournament.booked
    assert b.tournament.forbidden[0].players == {2, 3} and not a.tournament.forbidden
    hall.file.apply(lambda e: sections.move(e.section("a"), [1], e.section("b")))
    assert hall.file.read().section("B").players[0].rating == 2300
    hall.file.apply(lambda e: sections.merge(e.section("B"), e.section("A")))
    assert [p.rating for p in hall.file.read().section().players] == list(range(2300, 1800, -50))
    hall.file.undo()
    assert len(hall.file.read().sections) == 2


def test_next_years_event_keeps_the_rules_but_not_the_dates(hall, tmp_path):
    hall.do(settings.change, {"city": "Arco", "start": "2026-03-27", "tiebreaks": "SB"})
    file, _ = EventFile.create(tmp_path / "next", lambda e: sections.add_like(e, hall.file.read()))
    now = file.read().section().tournament
    assert (now.details.city, now.details.start_date, now.players) == ("Arco", "", ())
    assert (now.tiebreaks, now.planned_rounds, now.initial_colour) == (("PTS", "SB"), 5, None)


def test_check_in_leaves_the_missing_out_until_they_arrive(hall):
    hall.do(attendance.book_bye, 10, 1, Result.HALF_BYE)
    hall.do(attendance.check_in, list(range(1, 8)))
    assert "not_checked_in" in codes(rounds.publish(hall.section, 1).notices)
    hall.do(attendance.leave_out_missing)
    hall.do(attendance.check_in, [8])
    hall.play()
    assert hall.now.round(1).paired == set(range(1, 9)) and hall.now.score(10) == Fraction(1, 2)
    hall.do(attendance.check_in, [9])
    assert [p.id for p in progress.overview(hall.section).new] == [9, 10]


def test_the_desk_lists_who_is_unpaid(hall):
    hall.do(players.edit, 1, {"paid": "sì"})
    assert tables.players_table(hall.section, "unpaid").players == tuple(range(2, 11))


def test_a_walk_in_needs_only_a_name(hall):
    change = hall.do(players.add, {"name": " Zeta,\n Ugo\x1b "})
    assert hall.now.players[-1].name == "Zeta, Ugo" and "FIDE id" in change.notices[0].text()
    hall.do(players.edit, 1, {"fide_id": "800123"})
    with pytest.raises(InputError) as caught:
        hall.do(players.add, {"name": "Again", "fide_id": "800123"})
    assert refusal(caught) == "id_taken"


def test_a_player_is_found_by_number_or_name(hall):
    assert players.find(hall.section, "03").id == players.find(hall.section, "CÒNT").id == 3
    for typed, code in [("ada", "which_player"), ("11", "no_player"), ("", "no_player")]:
        with pytest.raises(InputError) as caught:
            players.find(hall.section, typed)
        assert refusal(caught) == code


def test_a_club_ban_takes_in_later_members_and_is_irregular_after_round_1(hall):
    hall.do(players.edit, 1, {"club": "Torre"})
    assert hall.do(forbidden.forbid_group, "club", "TORRE").warnings == ()
    hall.do(players.edit, 6, {"club": "Torre"})
    hall.pair()
    assert hall.now.round(1).entry(1).opponent != 6
    assert codes(hall.do(forbidden.forbid, [2, 3]).warnings) == ["ban_after_start"]
    hall.do(forbidden.lift, 1)
    assert [(f.first_round, f.last_round) for f in hall.now.forbidden] == [(1, 1), (2, None)]


def test_fixed_tables_move_only_tables_and_share_none(hall):
    plain = rounds.draft(hall.section)
    for player, table in {5: "1", 2: "30", 4: "1"}.items():
        hall.do(players.edit, player, {"table": table})
    assert codes(hall.pair().notices) == ["table_taken"]
    assert list(map(list, hall.boards())) == [
        g[:2] for g in plain.facts[1]["draft"]["pairing"]["games"]
    ]
    assert [game.table for game in hall.now.round(1).games] == [4, 30, None, 1, None]


def test_the_first_colour_is_drawn_once(make):
    hall = make(**{"first-colour": ""})
    drawn = {rounds.draft(hall.section).facts[1]["setting/first-colour"] for _ in range(40)}
    assert drawn == {"white", "black"}
    hall.do(rounds.draft)
    colour = hall.now.initial_colour
    hall.do(players.add, {"name": "Zeta"})
    hall.pair()
    assert isinstance(colour, Colour) and hall.now.round(1).entry(1).colour is colour


def test_a_draft_is_outdated_only_by_what_the_pairing_depends_on(hall):
    hall.do(rounds.draft)
    hall.do(manual.swap_colours, 1)
    hall.do(players.edit, 1, {"club": "Torre"})
    hall.do(attendance.book_bye, 1, 2, Result.HALF_BYE)
    assert not hall.section.draft.outdated and hall.now.rounds == ()
    hall.do(attendance.withdraw, 4)
    with pytest.raises(InputError) as caught:
        hall.pair()
    assert refusal(caught) == "draft_outdated"
    hall.file.undo()
    hall.pair()
    assert hall.boards()[0] == (6, 1)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *[("1-0", "10"), ("1/2-1/2", "=="), ("0,5 - 0,5", "=="), ("½–0", "=0"), ("0-0", "00")],
        *[("1f-0f", "+-"), ("-+", "-+"), ("0F-0F", "--"), ("1U-0U", "WL"), ("adj", "XX")],
    ],
)
def test_results_as_arbiters_write_them(typed, expected):
    assert "".join(results.parse(typed)) == expected


@pytest.mark.parametrize("typed", ["1-1", "1-1/2", "1F-1F", "1/2F-1/2F", "2-0", "", "1", "1.5-0"])
def test_an_impossible_result_saves_none_of_the_others(hall, typed):
    hall.pair()
    with pytest.raises(InputError):
        hall.do(results.enter, {1: "1-0", 2: typed})
    assert len(progress.overview(hall.section).missing) == 5


def test_a_round_robin_has_its_own_length_and_may_be_published_ahead(make):
    hall = make(4, system="round-robin", rounds="5", **{"option-cycles": "2"})
    assert codes(hall.pair().told) == ["did.draw", "own_schedule"]
    hall.pair()
    with pytest.raises(InputError) as caught:
        hall.do(results.enter, {1: "1-0"})
    assert refusal(caught) == "which_round" and hall.now.planned_rounds == 6
    hall.do(attendance.withdraw, 1, posted="forfeit")
    assert [entry.result for entry in hall.now.card(1)] == [Result.FORFEIT_LOSS] * 2


def test_a_round_robin_keeps_the_cycles_that_its_rounds_imply(make):
    hall = make(4, system="round-robin", rounds="6")
    hall.play(4)
    assert hall.section.planned == 6
    with pytest.raises(InputError) as caught:
        hall.do(settings.change, {"option-cycles": "1"})
    assert refusal(caught) == "rounds_published"


@pytest.mark.parametrize(
    ("system", "planned", "played"),
    [("round-robin", 6, 1), ("round-robin", None, 4), ("knockout", 2, 1)],
)
def test_an_imported_schedule_goes_on_as_its_file_would(make, system, planned, played):
    option = {"option-stages": "1"} if system == "knockout" else {"option-cycles": "2"}
    hall = make(4, system=system, rounds="", **option)
    hall.play(played)
    plain = tuple(replace(round_, notes={}) for round_ in hall.now.rounds)
    given = replace(
        hall.now, rounds=plain, options={}, planned_rounds=planned
    ).with_numbers_as_ids()
    section = Event().with_facts(imported.add(Event(), "A", given).facts).section()
    assert section.planned == (planned or 6)
    assert pair(section.tournament).round == pair(given).round


def test_a_later_release_s_defaults_leave_an_old_event_alone(hall, monkeypatch):
    later = {"points-win": "3", "points-half-bye": "0", "max-byes": 0}
    for key, value in later.items():
        monkeypatch.setitem(defaults.FROM_THE_OUTSET, key, value)
    monkeypatch.setattr(numbering, "initial_order", reversed)
    assert list(EventFile(hall.path).read().section().tournament.by_id) == list(range(1, 11))
    assert not hall.do(attendance.book_bye, 10, 1, Result.HALF_BYE).warnings
    hall.play()
    assert (hall.now.score(1), hall.now.score(10)) == (1, Fraction(1, 2))
    hall.file.apply(lambda event: sections.add(event, "B"))
    scoring = hall.file.read().section("B").tournament.scoring
    assert (scoring.points(Result.FORFEIT_WIN), scoring.points(Result.HALF_BYE)) == (3, 0)


def test_stating_a_default_mid_event_is_no_change_of_rules(hall):
    hall.play()
    assert not hall.do(settings.change, {"points-pairing-bye": "1", "late-entry": "zero"}).warnings
    assert "until now: 1)" in hall.do(settings.change, {"max-byes": "2"}).warnings[0].text()


def test_drawn_numbers_are_dropped_with_their_system(make):
    hall = make(system="italo-swiss")
    hall.do(numbering.draw, 3)
    assert list(hall.now.by_id) != list(range(1, 11))
    hall.do(settings.change, {"system": "dutch"})
    assert list(hall.now.by_id) == list(range(1, 11))


def test_a_penalty_counts(hall):
    hall.play()
    assert hall.do(results.give_points, 1, 1, "-0.5").warnings
    assert hall.now.score(1) == Fraction(1, 2)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_plays_to_the_end(make, system):
    hall = make(11, system=system, rounds="4" if SYSTEMS[system].swiss else "")
    while not progress.all_paired(hall.section):
        hall.pair()
        games = enumerate(hall.now.rounds[-1].games, 1)
        hall.do(results.enter, {b: "1-0" if g.white < g.black else "0-1" for b, g in games})
    assert hall.section.published >= 4 and hall.now.remarks == ()
    standings = rank(hall.now)
    assert standings.final
    assert [row.player.id for row in standings.rows if row.rank == 1] == [1]
    if hall.now.format.knockout:  # the better seed won every match
        assert [standings.ranks[seed] for seed in range(1, 12)] == [1, 2, 3, 3, 5, 5, 5, 5, 9, 9, 9]
    with pytest.raises(InputError):
        hall.pair()
