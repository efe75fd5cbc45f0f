"""A step says all that it does, and undoes nothing in silence."""

import pytest

from abbina.event import (
    NeedsConfirmation,
    attendance,
    exports,
    forbidden,
    manual,
    players,
    results,
    rounds,
    sections,
)
from abbina.pairing.acceleration import virtual_points
from tests.event.hall import codes
from tests.event.terminal import play, section


def lines(messages):
    return [message.text("en") for message in messages]


def asked(hall, action, *arguments, **options):
    """What the arbiter must agree to. Nothing is saved meanwhile."""
    revision = hall.file.read().revision
    with pytest.raises(NeedsConfirmation) as question:
        hall.file.do(action, *arguments, section="A", **options)
    assert hall.file.read().revision == revision
    return lines(question.value.change.asked)


def name(hall, player):
    return hall.section.player(player).name


def game(hall, white, black):
    return f"{name(hall, white)} – {name(hall, black)}"


def drafted(hall):
    return [one.players for one in hall.section.draft.round.games]


def test_a_withdrawal_names_the_forfeit_that_it_enters(hall):
    hall.pair()
    change = hall.do(attendance.withdraw, 1, 2, posted="forfeit")
    said = f"round 1, board 1: {game(hall, 1, 6)} gets the result 0F-1F."
    assert lines(change.effects) == lines(hall.file.read().steps[-1].effects) == [said]


def test_a_repair_is_told_alike_in_the_question_the_history_and_the_report(make):
    hall = make(9)
    hall.pair()
    question = asked(hall, attendance.withdraw, 1, posted="repair")
    assert question[1:] == [
        f"round 1, board 1: the game {game(hall, 1, 5)} is dropped.",
        f"round 1, board 1: new game, {game(hall, 5, 9)}.",
        f"round 1, no bye any more for {name(hall, 9)}.",
    ]
    hall.do(attendance.withdraw, 1, 2, posted="repair")
    step = hall.file.read().steps[-1]
    assert step.summary.en.endswith("is withdrawn from round 1")
    assert lines((*step.warnings, *step.effects)) == question
    report = exports.export(hall.section, "trf").data.decode()
    assert all(line in report for line in question)


def test_a_game_that_only_changes_its_board_number_is_not_a_new_game(hall):
    hall.pair()
    effects = hall.do(manual.unseat, [1, 6]).effects
    assert codes(effects) == ["dropped", "new_board"]
    assert "was board 5; the game goes on at table 5" in effects[1].text()


def test_a_game_that_must_give_up_its_table_is_named(hall):
    hall.pair()
    hall.do(players.add, {"name": "Tardi, Ugo", "table": "2"})
    hall.do(players.add, {"name": "Tardi, Eva"})
    moved = f"round 1, board 2: {game(hall, 7, 2)} must move from table 2 to table 6."
    assert moved in asked(hall, manual.seat, [11, 12])


def test_changes_by_hand_survive_an_imposed_pair_and_a_late_entry(make):
    hall = make(12)
    hall.do(rounds.draft)
    hall.do(manual.swap, 7, 8)
    hall.do(manual.swap_colours, 3)
    by_hand = set(drafted(hall)[:3])
    assert by_hand == {(1, 8), (7, 2), (9, 3)}
    assert not hall.file.do(manual.force, [(4, 5)]).effects
    assert by_hand < set(drafted(hall))
    hall.do(players.add, {"name": "Tardi, Ugo"})
    hall.file.do(rounds.draft)
    assert by_hand < set(drafted(hall)) and {(4, 5), (5, 4)} & set(drafted(hall))


@pytest.mark.parametrize(
    "action", [rounds.discard_draft, lambda s: rounds.draft(s, ()), lambda s: players.remove(s, 10)]
)
def test_whatever_loses_changes_by_hand_asks_and_names_them(hall, action):
    hall.do(rounds.draft)
    hall.do(manual.swap_colours, 1)
    assert f"the draft of round 1 loses what was set by hand: {game(hall, 6, 1)}." in asked(
        hall, action
    )


@pytest.mark.parametrize("action", [rounds.unpublish, lambda section: manual.swap(section, 1, 2)])
def test_forfeits_are_never_erased_without_a_word(hall, action):
    hall.pair()
    hall.do(results.enter, {1: "1F-0F"})
    erased = f"the game {game(hall, 1, 6)} is dropped, and its result 1F-0F is erased."
    assert f"round 1, board 1: {erased}" in asked(hall, action)


def test_a_ban_follows_its_people_through_a_split_and_a_merge(hall):
    hall.do(forbidden.forbid, [1, 10])
    both = {name(hall, 1), name(hall, 10)}
    hall.do(sections.split, 2100, "B")
    for one in hall.file.read().sections:
        assert all(person in forbidden.who(one, one.bans[0]).text() for person in both)
    hall.file.do(lambda b: sections.merge(b, b.event.section("A")), section="B")
    (ban,) = hall.now.forbidden
    assert {name(hall, player) for player in ban.players} == both


def test_a_divided_ban_is_lifted_everywhere(hall):
    hall.do(forbidden.forbid, [1, 10])
    hall.do(sections.split, 2100, "B")
    hall.do(forbidden.lift, 1)
    assert not any(one.bans for one in hall.file.read().sections)


def test_a_clubs_ban_takes_in_later_members_in_a_new_section_too(hall):
    hall.do(players.edit, 1, {"club": "Torre"})
    hall.do(forbidden.forbid_group, "club", "Torre")
    hall.do(sections.split, 2100, "B")
    for given in ("Ugo", "Eva"):
        hall.file.do(players.add, {"name": f"Tardi, {given}", "club": "torre"}, section="B")
    now = hall.file.read().section("B").tournament
    assert {now.by_id[p].name for p in now.forbidden[0].players} == {"Tardi, Ugo", "Tardi, Eva"}


@pytest.mark.parametrize("repair", ["latecomers", "withdrawal"])
def test_bakus_group_a_stays_as_it_was_before_round_1(make, repair):
    hall = make(8 if repair == "latecomers" else 9, acceleration="baku")
    hall.pair()
    before = virtual_points(hall.now)
    if repair == "latecomers":
        hall.do(players.add, {"name": "Tardi, Ugo"})
        hall.do(players.add, {"name": "Tardi, Eva"})
        hall.do(manual.seat, [9, 10])
    else:
        hall.do(attendance.withdraw, 8, posted="repair")
    assert virtual_points(hall.now) == before
    assert before[0].players == set(range(1, 5 if repair == "latecomers" else 7))


def test_showing_a_round_changes_nothing(do):
    play(do, 2)
    revision = section().event.revision
    assert "aren't saved" in do("pair e --system dubov --round 2").err
    assert section().event.revision == revision


def test_the_checker_names_the_system_that_paired_each_round(do):
    play(do, 2)
    do("pair e --system dubov")
    assert "Dutch in rounds 1 and 2 and Dubov in round 3" in do("check e").out.replace("FIDE ", "")


def test_someone_entered_at_the_desk_is_present(do):
    do("players add e Tardi, Ugo")
    assert "haven't checked in" not in do("pair e --draft").err
    do("players checkin e amati berti --close")
    assert {p.name for p in section().players if not p.withdrawn} >= {"Tardi, Ugo"}
    assert sum(not p.withdrawn for p in section().players) == 3


def test_private_fields_stay_out_of_the_history(hall):
    change = hall.do(players.edit, 1, {"email": "ada@example.org", "rating": "2310"})
    assert "2300 → 2310" in change.summary.text() and "@" not in change.summary.text()
