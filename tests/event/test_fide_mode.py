"""FIDE mode: what it holds back, at which level, and what the report file then says."""

import io
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from abbina.cli.event import desk
from abbina.errors import InputError
from abbina.event import (
    EventFile,
    NeedsConfirmation,
    attendance,
    exports,
    forbidden,
    imported,
    manual,
    numbering,
    players,
    results,
    rounds,
    settings,
)
from abbina.event.change import WarningLevel
from abbina.event.fide import log, mode
from abbina.event.guard import reviewed
from abbina.event.state import Event
from abbina.messages import Message
from abbina.model import Result
from abbina.pairing import engine
from tests.event.hall import codes, refusal
from tests.event.terminal import play, section

INFORM, ACKNOWLEDGE, CONFIRM, CONFIRM_TWICE, LEAVE_MODE = WarningLevel


def asked(hall, action, *arguments, **options):
    """Do it as an arbiter who is asked would, and return the level of the question."""

    def act(event):
        return action(event.sections[0], *arguments, **options)

    revision = hall.file.read().revision
    try:
        return hall.file.apply(act, agreed=INFORM).level
    except NeedsConfirmation as question:
        level = question.change.level
    with pytest.raises(NeedsConfirmation):
        hall.file.apply(act, agreed=WarningLevel(level - 1))
    assert hall.file.read().revision == revision
    return hall.file.apply(act, agreed=level).level


def comments(section):
    lines = exports.export(section, "trf", provisional=True).data.decode().splitlines()
    return [line[4:] for line in lines if line.startswith("### ") and "@ Round" in line]


@pytest.fixture
def answer(abbina, monkeypatch):
    """Run a command on a terminal, where these keys are typed."""

    def run(keys, line):
        with monkeypatch.context() as patch:
            patch.setattr(desk, "may_ask", lambda arguments: not arguments.yes)
            patch.setattr(sys, "stdin", io.StringIO(keys))
            return abbina(*line.split())

    return run


@pytest.mark.parametrize(
    ("system", "on"),
    [("dutch", True), ("dubov", True), ("round-robin", True), ("harkness", False)],
)
def test_a_section_with_a_fide_system_starts_in_the_mode(make, system, on):
    assert mode.is_on(make(4, system=system).section) == on


def test_an_ordinary_evening_meets_no_question(make):
    hall = make(9, rounds="3")
    levels = [asked(hall, settings.change, {"tiebreaks": "SB", "rounds": "4", "system": "lim"})]
    levels.append(asked(hall, settings.change, {"system": "dutch"}))
    levels.append(asked(hall, forbidden.forbid, [1, 2]))
    for number in (1, 2, 3):
        levels.append(asked(hall, attendance.book_bye, number, number + 1, Result.HALF_BYE))
        levels.append(asked(hall, rounds.publish, number))
        levels.append(asked(hall, results.enter, {1: "0-1"}))
        levels.append(asked(hall, results.enter, {1: "1-0"}))
        hall.finish()
        levels.append(asked(hall, players.add, {"name": f"Late, No {number}", "rating": "1999"}))
    assert set(levels) == {INFORM}
    assert mode.is_on(hall.section) and comments(hall.section) == []


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({"points-win": "3", "points-draw": "2"}, "two_draws"),
        ({"points-pairing-bye": "0.3"}, "odd_bye"),
        ({"system": "round-robin", "tiebreaks": "FB"}, "buchholz"),
    ],
)
def test_rules_that_fide_forbids_need_the_mode_left(hall, wanted, reason):
    change = hall.file.preview(lambda event: settings.change(event.section(), wanted))
    assert (change.level, codes(change.objections)) == (LEAVE_MODE, [reason])


def test_other_scales_and_bye_values_stay_in_the_mode(hall):
    for scale in ("1 0.5 0 0.5", "1 0.5 0 0", "3 1 0 3", "3 1 0 2", "3 2 1 1"):
        names = "points-win", "points-draw", "points-loss", "points-pairing-bye"
        assert asked(hall, settings.change, dict(zip(names, scale.split(), strict=True))) == INFORM
    with pytest.raises(InputError) as caught:
        hall.do(settings.change, {"points-pairing-bye": "4"})
    assert refusal(caught) == "bye_above_win"


def test_the_announced_rules_and_the_past_are_fixed_once_play_has_begun(make):
    hall = make(12, acceleration="baku")
    hall.play(3)

    def level(action, *arguments, **options):
        return hall.file.preview(lambda e: action(e.section(), *arguments, **options)).level

    for wanted in (
        {"system": "dubov"},
        {"acceleration": "none"},
        {"points-win": "2", "points-draw": "1"},
        {"points-pairing-bye": "0.5"},
    ):
        assert level(settings.change, wanted) == LEAVE_MODE, wanted
    assert level(forbidden.forbid, [1, 12]) == LEAVE_MODE
    assert level(results.enter, {1: "0-1"}, 1, override=True) == LEAVE_MODE
    assert level(results.swap_colours, 1, 1, override=True) == LEAVE_MODE
    assert level(results.enter, {1: "0-1"}, 3) == INFORM


def test_leaving_takes_two_answers_and_is_for_good(do, answer):
    play(do, 2)
    assert answer("y\nn\n", "set e system=dubov").code == 2 and mode.is_on(section())
    ran = answer("y\ny\n", "set e system=dubov")
    assert "can never return" in ran.err and "has left FIDE mode at round 2" in ran.err
    assert "stays out of FIDE mode" in do("undo e").err
    assert section().settings["system"] == "dutch" and not mode.is_on(section())
    assert comments(section()) == ["FIDE mode exited @ Round 2"]
    assert "Left FIDE mode at round 2" in do("set e").out
    do("export e -o left.trf")
    do("new again --from left.trf")
    assert mode.left_at(EventFile("again").read().section()) == 2


def test_off_a_terminal_a_forbidden_command_goes_ahead_unless_the_mode_is_locked(do, abbina):
    play(do)
    do("set e fide-lock=yes")
    for line in ("forbid e 1 2", "set e --leave-fide-mode --yes"):
        ran = abbina(*line.split())
        assert ran.code == 2 and "locked in FIDE mode" in ran.err
    assert mode.is_on(section()) and not section().bans
    do("set e fide-lock=no")
    assert "has left FIDE mode at round 1" in do("forbid e 1 2").err
    assert section().bans and mode.left_at(section()) == 1


def test_an_event_saved_before_the_mode_is_not_in_it(tmp_path):
    file = EventFile(shutil.copy(Path(__file__).with_name("version-1.abbina"), tmp_path))
    for old in file.read().sections:
        assert mode.status(old) is None and log.comments(old) == []


def test_rounds_and_tie_breaks_change_after_two_answers_and_with_a_comment(hall):
    hall.play(2)
    assert asked(hall, settings.change, {"rounds": "7"}) == CONFIRM_TWICE
    assert asked(hall, settings.change, {"tiebreaks": "SB,WIN"}) == CONFIRM_TWICE
    assert comments(hall.section) == [
        "Rounds @ Round 2: 5 => 7",
        "Tie-breaks @ Round 2: PTS,BH/C1,BH,SB,DE,WIN => PTS,SB,WIN",
    ]
    assert mode.is_on(hall.section)


def test_a_round_that_becomes_the_last_is_checked_again(make):
    hall = make(8)
    hall.play(3)
    assert asked(hall, settings.change, {"rounds": "3"}) == CONFIRM_TWICE
    assert comments(hall.section) == [
        "Rounds @ Round 3: 5 => 3",
        "Configuration @ Round 3: 8-6 1-4 5-3 => 3-6 1-8 5-4",
    ]


def test_a_round_made_by_hand_is_logged_until_it_is_undone(make):
    hall = make(7)
    hall.do(manual.force, [(1, 4), (3, None)])
    hall.do(manual.force, [(1, 7)])
    assert asked(hall, rounds.publish, 1) == CONFIRM
    (line,) = comments(hall.section)
    assert line.startswith("MPA @ Round 1: ") and "7=PAB => " in line and line.endswith("3=PAB")
    hall.do(rounds.unpublish)
    assert comments(hall.section) == []
    hall.pair()
    assert asked(hall, manual.swap, 4, 6) == CONFIRM
    assert comments(hall.section) == ["MPA @ Round 1: 1-4 3-6 => 1-6 3-4"]
    hall.file.undo(confirmed=True)
    assert comments(hall.section) == []


def test_corrections_are_logged_and_later_ones_serve_the_rating_only(hall):
    hall.play()
    hall.pair()
    assert asked(hall, results.enter, {1: "0-1"}, 1) == CONFIRM
    assert asked(hall, results.swap_colours, 1, 2) == CONFIRM
    hall.finish()
    assert asked(hall, results.enter, {3: "1/2-1/2"}, 1) == CONFIRM
    assert comments(hall.section) == [
        "Correction @ Round 1: 1-6: 1-0 => 0-1",
        "Correction @ Round 1: 7-2 => 2-7",
        "Rating correction @ Round 1: 3-8: 1-0 => =-=",
    ]
    assert hall.now.points(3, 1) == 1 and mode.is_on(hall.section)


def test_an_adjourned_game_is_pointed_out_until_it_ends(hall):
    hall.pair()
    hall.do(results.enter, {1: "adj"})
    hall.finish()
    assert asked(hall, rounds.publish, 2) == INFORM
    hall.finish()
    assert asked(hall, rounds.publish, 3) == ACKNOWLEDGE
    lines = exports.export(hall.section, "trf").data.decode().splitlines()
    assert "162  W 1.0    D 0.5    L 0.0    P 1.0    X 0.5" in lines
    assert [line[91:99] for line in lines if "?" in line] == ["   6 w ?", "   1 b ?"]
    assert asked(hall, results.enter, {1: "1-0"}, 1) == CONFIRM
    assert comments(hall.section) == ["Adjournment @ Round 1: 1-6 1-0"]


def test_byes_are_graded(hall):
    assert asked(hall, attendance.book_bye, 4, 1, Result.FULL_BYE) == ACKNOWLEDGE
    assert asked(hall, attendance.book_bye, 5, 1, Result.HALF_BYE) == INFORM
    assert asked(hall, attendance.book_bye, 5, 2, Result.HALF_BYE) == CONFIRM
    hall.pair()
    assert comments(hall.section) == ["FPB @ Round 1: 4=FPB"]


def test_only_equals_exchange_numbers_and_they_keep_their_order(make):
    hall = make(4)
    hall.do(players.edit, 3, {"rating": "2250"})
    assert asked(hall, numbering.renumber, [1, 3, 2, 4]) == CONFIRM
    hall.play()
    hall.do(players.edit, 4, {"rating": "2400"})
    assert asked(hall, numbering.renumber) == CONFIRM
    assert list(hall.section.numbers) == [4, 1, 3, 2]
    assert comments(hall.section) == [
        "Exchange @ Round 1: 2 3 => 3 2",
        "Regeneration @ Round 1: 1 2 3 4 => 2 3 4 1",
    ]
    assert asked(hall, numbering.renumber, [1, 4, 3, 2]) == LEAVE_MODE


def test_equals_can_be_numbered_in_the_order_of_entry(make):
    hall = make(0)
    for name in ("Zeta, Ugo", "Alfa, Ugo"):
        hall.do(players.add, {"name": name, "rating": "1800"})
    assert list(hall.section.numbers) == [2, 1]
    hall.do(settings.change, {"equal-ratings": "entry"})
    assert list(hall.section.numbers) == [1, 2]


def test_lots_are_drawn_once(hall):
    hall.play()
    assert asked(hall, settings.change, {"option-lots": "7"}) == INFORM
    hall.file.undo(confirmed=True)
    assert asked(hall, settings.change, {"option-lots": "8"}) == LEAVE_MODE


def test_an_import_asks_about_wrong_rounds_and_logs_them(do, answer):
    play(do)
    do("export e -o e.trf")
    do("new right --from e.trf")
    assert comments(EventFile("right").read().section()) == []
    Path("e.trf").write_text(
        Path("e.trf").read_text().replace("152 W", "152 b").replace("152 B", "152 w")
    )
    assert answer("n\n", "new wrong --from e.trf").code == 2 and not Path("wrong").exists()
    assert answer("y\n", "new wrong --from e.trf").code == 0
    taken = EventFile("wrong").read().section()
    assert mode.is_on(taken) and comments(taken)[0].startswith("Import @ Round 1: ")


def test_an_import_counts_the_boards_that_differ_without_pairing_twice(do, monkeypatch):
    play(do)
    now = section().tournament
    first = now.rounds[0]
    turned = (first.games[0], *(game.turned() for game in first.games[1:]))
    wrong = replace(now, rounds=(replace(first, games=turned), *now.rounds[1:]))
    change, runs = imported.add(Event(), "A", wrong), []
    monkeypatch.setattr(engine, "onlookers", [lambda field, steps: runs.append(field) or steps])
    quick = reviewed(Event(), change)
    assert not runs and f": {len(turned) - 1} pairings differ." in str(quick.asked[0])
    plain = tuple(Message(doubt.code, **doubt.fields) for doubt in change.doubts)
    assert reviewed(Event(), replace(change, doubts=plain)) == quick and runs


def test_an_import_lists_its_adjustments_and_takes_a_strange_result_as_unknown(do, abbina):
    rows = (
        (1, "g", "Alfa, Ada", "1.0", "   2 w Q"),
        (2, "", "Beta, Ugo", "0.0", "   1 b 0"),
        (3, "", "Gamma, Eva", "0.5", "0000 - ="),
    )
    lines = (
        f"001 {n:4} m{t:>3} {name:33} 2000{'':28}{p:>4} {n:4}  {c}" for n, t, name, p, c in rows
    )
    Path("old.trf").write_text("\n".join(lines))
    assert abbina("pair", "old.trf", "--rounds", 2).code == 2
    said = do("new old --from old.trf").err
    assert "line 1: “Q” is no result" in said and "“g” as GM" in said and "“0000 - =” as" in said
    assert '"Pairing system" (Dutch)' in said and '"Points for a draw" (0.5)' in said
    (game,) = EventFile("old").read().section().round(1).games
    assert game.results == (Result.ADJOURNED, Result.ADJOURNED)
