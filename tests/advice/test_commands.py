"""`abbina advise` and `abbina simulate`."""

import csv
import io
import json
import socket
import sys

import pytest

from tests.corpus import ROOT

LIST = ROOT / "samples" / "iscrizioni.csv"
QUICK = ("--effort", "0.01", "--workers", "1")


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_the_answer_comes_first(abbina):
    ran = abbina("advise", "--players", 12, "--rounds", 4, "--details", *QUICK)
    assert (ran.code, ran.err) == (0, "")
    parts = [
        "Recommended: Dutch, 4 rounds",
        "What would change",
        "The simulation confirms",
        "Break ties by",
        "Runners-up",
        "Unsuitable",
        "rounds enough",
    ]
    places = [ran.out.index(part) for part in [*parts, "Spread of ARO"]]
    assert places[0] == 0 and places == sorted(places)


def test_the_time_gives_the_rounds_and_the_margins_stay_folded(abbina):
    ran = abbina("advise", "--players", 12, "--hours", 4, "--time-control", "15+10", *QUICK)
    assert ran.out.startswith("Recommended: Dutch, 4 rounds") and ran.err == ""
    assert "times in 10" in ran.out and not {"%", "±"} & set(ran.out)


def test_a_terminal_has_the_rule_of_thumb_before_any_event_is_played(abbina, monkeypatch):
    from abbina.cli import advise

    class Terminal(io.TextIOBase):
        text = ""

        def isatty(self):
            return True

        def write(self, text):
            self.text += text

    def watched(*arguments, real=advise.advise, **options):
        assert (
            terminal.text.startswith("Recommended: Burstein") and "simulation" not in terminal.text
        )
        return real(*arguments, **options)

    monkeypatch.setattr(sys, "stdout", terminal := Terminal())
    monkeypatch.setattr(advise, "advise", watched)
    abbina("advise", "--players", 10, "--rounds", 2, "--goal", "equal-opposition", *QUICK)
    assert "Recommended: Dutch" in terminal.text.partition("has corrected the advice")[2]


def test_json_for_a_real_list(abbina, tmp_path):
    people = [
        f"Rossi{n};Ada;{'' if n < 3 else 1500 + 40 * n};{1970 if n % 2 else 2019}"
        for n in range(12)
    ]
    path = tmp_path / "entries.csv"
    path.write_text("\n".join(["Cognome;Nome;Elo;Anno di nascita", *people]))
    ran = abbina("advise", path, "--format", "json", "--lang", "it", *QUICK)
    data = json.loads(ran.out)
    assert (data["players"], data["unrated_share"], data["junior_share"]) == (12, 0.25, 0.5)
    assert data["rounds"] == 5 and "--rounds" in ran.err
    assert data["systems"][0]["system"] == data["recommended"]
    for system in data["systems"]:
        assert system["reasons"] and all(isinstance(reason, str) for reason in system["reasons"])
        spread = system["metrics"]["aro_spread"]
        if system["suitable"]:
            assert spread["low"] < spread["mean"] < spread["high"]
        elif system["system"] == "round-robin":
            assert spread == {"mean": None, "low": None, "high": None}


def test_a_trf_gives_the_field_and_the_rounds_whatever_its_name(abbina, tmp_path):
    path, page = tmp_path / "open.txt", tmp_path / "advice.html"
    abbina("generate", "--players", 6, "--system", "round-robin", "--seed", 3, "-o", path)
    ran = abbina("advise", path, "--report", page, "--details", "--lang", "it", *QUICK)
    assert ran.out.startswith("Sistema consigliato: Girone all'italiana")
    assert "6 giocatori, 5 turni" in ran.out
    assert "<h1>Random event 3 — " in page.read_text(encoding="utf-8")


def test_simulate_prints_a_row_for_each_chosen_system(abbina):
    options = ("--rounds", 4, "--events", 4, "--workers", 1)
    ran = abbina("simulate", LIST, "--section", "a", "--systems", "dutch+baku, knockout", *options)
    baku, knockout = rows(ran.out)
    assert [baku[key] for key in ("system", "accelerated", "players", "events")] == [
        "dutch", "yes", "18", "4",
    ]  # fmt: skip
    assert (
        0
        < float(baku["aro_spread_low"])
        < float(baku["aro_spread"])
        < float(baku["aro_spread_high"])
    )
    assert (knockout["rounds"], knockout["floaters"]) == ("10", "")


def test_simulate_takes_all_that_fit_and_warns_of_mixed_sections(abbina, tmp_path):
    output = tmp_path / "study.csv"
    ran = abbina("simulate", LIST, "--rounds", 2, "--events", 2, "--workers", 1, "-o", output)
    assert "A and B" in ran.err
    systems = {row["system"] for row in rows(output.read_text())}
    assert {"dutch", "dubov", "italo-swiss"} <= systems and "round-robin" not in systems


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["advise"], "--players"),
        (["advise", LIST, "--players", 9], "either"),
        (["advise", "absent.csv"], "absent.csv"),
        (["advise", LIST, "--section", "Z"], "A and B"),
        (["advise", "--players", 9, "--juniors", 30], "from 0 to 1"),
        (["advise", "--players", 9, "--effort", "nan"], "from 0.01"),
        (["advise", "--players", 9, "--report", "no/folder.html"], "folder"),
        (["advise", LIST, "--report", LIST], "being read"),
        (["advise", "--players", 9999, "--rounds", 50], "too many"),
        (["advise", "--players", 9, "--hours", 6], "both the hours"),
        (["advise", "--players", 9, "--hours", 3, "--time-control", "90+30"], "240 minutes"),
        (["advise", "--players", 9, "--hours", 6, "--time-control", "1:30"], "not a time control"),
        (["advise", "--players", 9, "--hours", 25, "--time-control", "5"], "hours in a day"),
        (["advise", "--players", 9, "--hours", "4+9", "--days", 3, "--time-control", 5], "2 days"),
        (["simulate", "--players", 9, "--systems", "monrad"], "monrad"),
        (["simulate", "--players", 9, "--systems", "knockout+baku"], "no Swiss"),
    ],
)
def test_bad_input_is_explained_before_any_work(abbina, arguments, complaint):
    ran = abbina(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert complaint in ran.err


def test_a_scheduler_without_dask_says_what_to_install(abbina, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = abbina("simulate", "--players", 9, "--scheduler", "inproc://unused")
    assert ran.code == 2 and "abbina[dask]" in ran.err


def test_a_progress_bar_shows_on_a_terminal(abbina, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    abbina("simulate", "--players", 6, "--rounds", 5, "--events", 2, "--workers", 1)
    assert "Playing events" in terminal.getvalue()


def test_a_scheduler_that_does_not_answer_is_reported(abbina, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("abbina.advice.workers._CLUSTER_PATIENCE", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        ran = abbina("advise", "--players", 9, "--scheduler", address)
    assert ran.code == 2 and address in ran.err and "leave out --scheduler" in ran.err
