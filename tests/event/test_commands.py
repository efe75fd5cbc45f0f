"""A whole event from the command line, and the files that go in and come out."""

import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import polib
import pytest

from abbina.cli.event import desk
from abbina.cli.main import with_wildcards
from abbina.event import Event, EventFile, imported, report
from abbina.formats.trf import parse_trf, read_trf, trf_text, write_trf
from abbina.pairing import SYSTEMS
from tests.corpus import CORPUS, ROOT, needs_corpus
from tests.event.hall import codes
from tests.event.terminal import play, rows, section


def test_a_whole_event_off_a_terminal(do, abbina):
    do("bye e 7 --round 3 --half")
    first = do("pair e --format csv")
    assert "drawn by lot" in first.err
    assert [(row["white"], row["black"]) for row in rows(first)][-1] == ("9", "")
    assert do("pair e --format csv").out == first.out
    assert "Still playing: board 4" in do("result e 1=1-0 2=1/2-1/2 3=1F-0F").err
    assert abbina("pair", "e").code == 2
    do("result e --round 1 4=0-1")
    assert "didn't show up" in do("pair e --draft").err and section().published == 1
    play(do, 3)
    assert abbina("pair", "e").code == 2
    assert rows(do("show e --format csv"))[6]["round_3"] == "H"
    assert "FIDE id" in do("export e -o e.trf").err
    assert do("standings e --format csv").out == do("standings e.trf --format csv").out
    assert rows(do("history e --format csv"))[-1]["action"].startswith("Round 4")


def test_the_archive_gets_a_result_that_was_corrected_too_late_for_the_standings(do, abbina):
    play(do, 2)
    counted = do("standings e --format csv").out
    do("pgn export e --round 1 -o before.pgn")
    do("result e --round 1 1=1/2-1/2 --yes")
    do("pgn export e --round 1 -o after.pgn")
    assert do("standings e --format csv").out == counted
    before, after = (Path(f"{name}.pgn").read_text("utf-8") for name in ("before", "after"))
    assert after.count('[Result "1/2-1/2"]') == before.count('[Result "1/2-1/2"]') + 1

    def about_results(name):
        found = json.loads(abbina("pgn", "check", name, "--event", "e", "--format", "json").out)
        return [finding for finding in found["findings"] if finding["tag"] == "Result"]

    assert about_results("before.pgn") and not about_results("after.pgn")


def test_a_player_s_working_can_be_asked_for_by_name(do, abbina):
    play(do, 2)
    by_name = abbina("standings", "e", "--player", section().players[2].name)
    assert by_name.out == do("standings e --player 3").out != do("standings e --player 4").out
    assert abbina("standings", "e", "--player", "99").code == 2


def test_past_rounds_are_checked_and_explained_as_they_stood(do):
    play(do)
    do("pair e")
    why = do("explain e --round 2").out
    do("result e --round 1 1=0-1 2=1-0")
    assert do("explain e --round 2").out == why
    do("players add e Zeta, Ivo --rating 2050")
    do("check e")


def test_an_irregular_event_imports_back_the_same(do):
    do("players edit e Este --table 12 --national-rating 1650 --national-id 123")
    do("forbid e --club Torre")
    do("adjust e --pair 1 3 --bye 4")
    play(do, 2)
    assert "rating report only" in do("result e --round 1 1=0-0").err
    do("players add e Zeta, Ivo --rating 1950")
    do("players withdraw e Iori --expel")
    do("bye e Zeta --round 4 --half")
    do("pair e")
    do("result e 1=adj")
    assert "0-0" in do("result e --round 1").out
    text = do("export e").out
    assert sum("paired by hand" in line for line in text.split("\n") if line[:3] == "###") == 1
    for format in ("trf", "trf16"):
        do(f"export e -o e.{format} --format {format}")
        assert "imported round 1" in do(f"new {format} --from e.{format}").err
        assert do(f"export {format}").out == text
        assert do(f"standings {format}").out == do("standings e").out


@pytest.mark.parametrize("edition", ["trf", "trf16"])
def test_a_regular_dutch_event_passes_gacrux(do, edition):
    pytest.importorskip("gacrux")
    do("forbid e 1 5 --to 2")
    do("bye e 2 --round 2 --half")
    play(do, 2)
    do("players withdraw e 8")
    do("players add e Zeta, Ivo --rating 1950")
    play(do, 2)
    do(f"export e -o e.trf --format {edition}")
    assert "4 imported rounds were checked" in do("new again --from e.trf").err
    line = [sys.executable, "-m", "gacrux.pairingchecker", "-i", "e.trf", "-c", "-dT"]
    line += ["-b", "utf-8"]
    assert "Check: True" in subprocess.run(line, capture_output=True, text=True).stdout


@pytest.mark.parametrize("language", ["en", "it"])
def test_only_the_command_line_speaks_of_commands(language):
    for area in ("action", "saved", "setting"):
        for entry in polib.pofile(str(ROOT / f"src/abbina/locale/{language}/{area}.po")):
            said = " ".join([entry.msgstr, *entry.msgstr_plural.values()])
            named = re.search(r'--\w|"abbina |terminal', said)
            assert not named or entry.msgid == "saved.which_section", entry.msgid


def test_advice_comes_with_the_command_to_type(do, abbina):
    do("players checkin e 1 2 3 4 5 6 7 8")
    assert "1 player not checked in" in do("players checkin e").out
    do("players checkin e --close")
    assert "Not paired: Leoni" in do("pair e").err
    assert "adjust EVENT --seat" in do("players checkin e leoni").err
    assert "--forfeit or --repair" in do("players withdraw e 1").err
    assert "--take-back" in abbina("adjust", "e", "--pair", "2", "3").err
    assert "for start, end, arbiter" in do("export e").err
    assert "--from FILE.trf" in abbina("history", "sheet.csv").err


def test_checking_everyone_in_passes_over_those_who_called_off(do):
    do("players withdraw e 9")
    do("players checkin e --all")
    assert section().player(9).withdrawn and len(section().present) == 8


def test_a_round_robin_at_the_terminal(do):
    do("set e system=round-robin rounds=")
    assert "players remove" in do("players withdraw e Leoni").err
    do("players remove e Leoni")
    do("pair e")
    do("result e 1=1-0")
    assert "already published" in do("pair e").err and section().published == 1
    said = do("players withdraw e 2").err
    assert "--forfeit" in said and "--repair" not in said


def test_an_armageddon_is_announced(do):
    do("set e system=knockout rounds= option-stages=1,A")
    assert "Armageddon" not in do("pair e").err
    do("result e 1=1/2-1/2")
    assert "board 1 is an Armageddon" in do("pair e").err


def test_other_exports(do, tmp_path):
    from openpyxl import load_workbook

    do("players edit e 1 --name", "=cmd(), Ada")
    play(do, 2)
    do("export e -o e.xlsx")
    assert len(load_workbook("e.xlsx").sheetnames) == 5
    assert "'=cmd" in do("export e --table crosstable").out
    assert do("export e --format pgn --round 2").out.count("[White ") == 5  # with the bye
    do("export e --format vega -o vega.csv")
    do("new vega")
    assert "9 entered" in do("players import vega vega.csv").out
    do("export e -o stick.abbina")
    assert EventFile("stick.abbina").read().steps == section().event.steps


def test_the_exports_say_what_the_federations_would_refuse(do):
    do("set e start=2026-10-03")
    play(do, 2)
    assert "round 2 has no date" in do("export e --format pgn").err
    tournament = section().tournament
    players = [replace(p, fide_id="98800101") if p.number < 3 else p for p in tournament.players]
    write_trf(replace(tournament, players=tuple(players), system=None), "shared.trf")
    assert "have the same FIDE id, 98800101" in do("new twins --from shared.trf").err
    report = do("export twins --format trf16")
    assert "have the same FIDE id, 98800101" in report.err
    assert "092 Individual: Swiss-System Dutch" in report.out


def test_prize_rules_are_kept_with_the_section(do):
    do("set e --prizes", ROOT / "samples" / "prizes.toml")
    play(do, 4)
    assert do("prizes e").out == do("prizes e --rules", ROOT / "samples" / "prizes.toml").out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("new e", "already exists"),
        ("new e --section a", "already has a section"),
        ("new nowhere/e", "folder doesn't exist"),
        ("export e -o e", "must not be overwritten"),
        ("pair e -o e", "e: "),
        ("result e 1=1-0", "no round has been published"),
        ("result e 1-0", "3=1-0"),
        ("result missing 1=1-0", "no such file"),
        ("undo sheet.csv", "not a saved event"),
        ("bye e 70 --half", "no player"),
        ("bye e 1 --round 9 --half", "from 1 to 4"),
        ("adjust e", "one kind of change"),
        ("adjust e --pair 1 1", "named twice"),
        ("players add e --rating 1500", "can't be blank"),
        ("players add e Zeta --rating high", "whole number"),
        ("players renumber e 1 2", "each of the 9"),
        ("show e --section Z", "no section"),
        ("export e -o e.pdf", "not exported"),
        ("set e system=", "needs a pairing system"),
        ("players add e Zeta --seat --round 2", "either --seat"),
        ("redo e", "nothing to redo"),
    ],
)
def test_bad_input_changes_nothing(do, abbina, tmp_path, line, said):
    before = (tmp_path / "e").read_bytes()
    ran = abbina(*line.split())
    assert ran.code == 2 and said in ran.err and (tmp_path / "e").read_bytes() == before
    assert abbina(*line.split(), "--lang", "it").err.startswith("errore")


def test_on_a_terminal_the_arbiter_is_asked(do, abbina, monkeypatch):
    def answer(keys, line):
        monkeypatch.setattr(sys, "stdin", io.StringIO(keys))
        return abbina(*line.split())

    monkeypatch.setattr(desk, "may_ask", lambda arguments: not arguments.yes)
    assert answer("n\n", "bye e 1 --full").code == 2 and not section().tournament.booked
    assert answer("s\n", "bye e 1 --full").code == 0 and section().tournament.booked
    do("players checkin e 2 3 4 5 6 7")
    assert "2 players haven't checked in" in answer("y\n", "pair e").err
    assert section().round(1).paired == {2, 3, 4, 5, 6, 7}
    do("result e 1=1F-0F 2=1-0 3=1-0")
    absent = section().round(1).games[0].black
    answer("y\n", "pair e")
    assert section().player(absent).withdrawn and absent not in section().round(2).paired


@needs_corpus
def test_other_programs_files_come_through_whole():
    count = 0
    for path in sorted((CORPUS / "trf").glob("*.trf")):
        if "team" in path.name:
            continue
        given = read_trf(path).tournament.with_numbers_as_ids()
        change = imported.add(Event(), "A", given, check=False)
        saved = Event().with_facts(change.facts).section()
        back = parse_trf(trf_text(report.for_rating(saved))).tournament
        if "numbers_closed_up" in codes(change.notices):
            assert list(map(back.score, back.by_id)) == list(map(given.score, given.by_id))
        else:
            assert (back.players, back.rounds) == (given.players, given.rounds), path.name
        details, day = given.details, given.details.start_date
        if day and day == details.end_date and not details.round_dates:  # one day dates them all
            details = replace(details, round_dates=(day,) * len(given.pairings))
        assert (back.details, back.scoring) == (details, given.scoring), path.name
        count += 1
    assert count > 10


def test_pair_shows_a_posted_round_again_after_other_business(do):
    first = do("pair e --format csv").out
    do("bye e Amati --round 3 --half")
    do("result e 1=1F-0F")
    assert len(do("pair e --format csv").out.split()) == len(first.split())
    assert section().published == 1


def test_a_play_off_stays_with_its_players_and_its_event(do):
    do("players withdraw e Amati")
    play(do, 4)
    do("set e option-play-off=4,2")
    do("players remove e Amati")
    assert section().settings["option-play-off"] == "3,1"
    do("new next --from e")
    assert "option-play-off" not in EventFile("next").read().section().settings


def test_the_defaults_are_saved_when_play_begins(do, monkeypatch):
    play(do)
    order = section().tournament.tiebreaks
    assert order[:2] == ("PTS", "BH/C1")
    monkeypatch.setattr("abbina.standings.default_order", lambda _: ("PTS", "WIN"))
    play(do)
    do("set e start=2025-05-01")
    assert section().tournament.tiebreaks == order
    assert section().tournament.options == {"tiebreak-edition": "2024"}
    do("set e system=dubov")
    assert section().tournament.tiebreaks == ("PTS", "WIN")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_script_plays_every_system_to_its_end(do, abbina, system):
    do(f"set e system={system}")
    while (ran := abbina("pair", "e", "--format", "csv")).code == 0:
        games = [row for row in rows(ran) if row["black"]]
        won = {g["board"]: "1-0" if int(g["white"]) < int(g["black"]) else "0-1" for g in games}
        do("result e", *map("=".join, won.items()))
    assert "finished" in ran.err
    assert rows(do("standings e --format csv"))[0]["id"] == "1"
    do("check e")


def test_wildcards_are_expanded_as_a_shell_would(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b [1].trf", "a.trf", "c.pgn"):
        (tmp_path / name).touch()
    assert with_wildcards(["check", "*.trf", "1=*"]) == ["check", "a.trf", "b [1].trf", "1=*"]
    assert with_wildcards(["b [1].*", "*.csv"]) == ["b [1].trf", "*.csv"]


def test_a_repaired_round_breaks_no_rule_for_lack_of_the_leaver(do, abbina):
    play(do)
    do("pair e")
    do("players withdraw e Berti --repair")
    assert section().before(2).booked[2] == {2: "A"}
    assert "neither an opponent" not in abbina("check", "e").out


def test_an_event_without_dates_counts_ages_in_its_own_year_for_ever(do, tmp_path, monkeypatch):
    year = date.today().year
    (tmp_path / "p.toml").write_text('[[prize]]\nname = "U18"\nunder = 18\nmoney = [10]\n')
    do("set e --prizes p.toml")
    do(f"players edit e amati --birth {year - 18}")
    play(do)
    then = do("prizes e"), do("crosstable e")
    assert "Amati" in then[0].out and str(year) in then[0].err and "40?" in then[1].out

    later = SimpleNamespace(today=lambda: date(year + 3, 1, 1))
    for module in ("cli.prizes", "reports.crosstable", "event.defaults"):
        monkeypatch.setattr(f"abbina.{module}.date", later)
    assert "01/02/2001, 02/02/2001" in do("set e round-dates=2001-02-01,2001-02-02").out
    do("set e round-dates=")
    assert (do("prizes e"), do("crosstable e")) == then


def test_a_knockouts_pairings_name_the_stage_and_mark_special_boards(do):
    do("new cup --system knockout option-stages=1,2,A option-third-place=yes option-final=2,2")
    for name in ("Amati", "Berti", "Conti", "Donati"):
        do("players add cup", name)
    titles = []
    for results in ("1=1-0 2=1/2", "1=1/2", "1=1/2", "1=1-0"):
        title, *lines = do("pair cup").out.splitlines()
        titles.append(title.partition("(")[2])
        do(f"result cup {results}")
    assert titles == [
        *("semi-final, game 1)", "semi-final, tie-break 1, game 1)"),
        *("semi-final, tie-break 1, game 2)", "semi-final, Armageddon)"),
    ]
    assert lines[3].endswith("Armageddon") and "Points" not in lines[1]
    title, *lines = do("pair cup").out.splitlines()
    assert title.endswith("(final, game 1)") and lines[-1].endswith("third place, game 1")
    assert do("pair cup --by-name").out.count("third place") == 2


def test_a_report_that_names_no_system_is_taken_for_what_it_seems(do, tmp_path):
    do("new club --system round-robin start=2020-01-01")
    for name in ("Amati", "Berti", "Conti", "Donati"):
        do("players add club", name)
    for _ in range(3):
        do("pair club")
        do("result club 1=1-0 2=1/2")
    lines = do("export club").out.splitlines()
    plain = [line for line in lines if not line.startswith(("192", "092", "###"))]
    (tmp_path / "plain.trf").write_text("\n".join(plain))
    assert "seems to be" in do("new again --from plain.trf").err
    assert EventFile("again").read().section().tournament.system == "round-robin"


def test_one_desk_checks_in_every_section(do, abbina):
    do("set e --split 1650 B")
    do("players add e Iori, Ugo --section B")
    assert "B 3 Iori, Lia; B 5 Iori, Ugo" in abbina("players", "checkin", "e", "iori").err
    assert abbina("players", "checkin", "e", "amati", "galli", "--close").code == 2
    assert not section("A").present
    do("players checkin e amati galli berti")
    assert [len(section(name).present) for name in "AB"] == [2, 2]  # one walked in
    do("players checkin e leoni --close")
    do("players checkin e --all")
    assert [len(section(name).present) for name in "AB"] == [5, 3]
    assert {row["section"] for row in rows(do("set e --format csv"))} == {"A", "B"}


def test_the_history_puts_irregularities_below_and_an_export_says_what_it_replaces(do):
    do("bye e amati --round 1 --full")
    *_, step, _, entered, note = do("history e").out.splitlines()
    assert "irregular  Round 1" in step and note.startswith("No. 3: ")
    assert entered.startswith("No. 2: entered: Amati")
    assert ["in place of" in do("export e -o e.trf").err for _ in range(2)] == [False, True]
