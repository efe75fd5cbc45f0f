import json
import re

import pytest

from tests.corpus import ROOT
from tests.pgn.games import game, repair, rules, values

SAMPLE = ROOT / "samples" / "partite.pgn"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="games.pgn"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_exit_codes(abbina, saved, tmp_path):
    assert abbina("pgn", "check", saved(game())).code == 0
    assert abbina("pgn", "check", saved(game(Round="02"))).code == 1
    for path in (saved("no games"), tmp_path / "absent.pgn", tmp_path):
        ran = abbina("pgn", "check", path)
        assert ran.code == 2 and str(path) in ran.err


def test_the_same_fault_is_one_line(abbina, saved):
    path = saved("".join(game(Round=str(n), Site="Kassel DEU") for n in range(2, 42)))
    [line] = [line for line in abbina("pgn", "check", path).out.splitlines() if "site." in line]
    assert line.startswith(f"{path}:2: game 1: error [site.country]")
    assert line.endswith('It should be "Kassel GER". (40 games)')
    assert abbina("pgn", "check", path, "--all").out.count("site.country") == 40
    assert '"Kassel GER". (40 partite)' in abbina("pgn", "check", path, "--lang", "it").out


def test_findings_name_the_players_and_come_worst_first(abbina, saved, tmp_path):
    trf, headers = ROOT / "samples" / "open.trf", tmp_path / "headers.pgn"
    abbina("pgn", "export", trf, "--round", "1", "-o", headers)
    first, second, *others = headers.read_text(encoding="utf-8").split("[Event ")[1:]
    second = second.replace("]\n\n", "]\n\n1. e5 ")
    path = saved("[Event " + first.replace('[Round "1"]', '[Round "01"]') + "[Event " + second)
    lines = abbina("pgn", "check", path, "--event", trf).out.splitlines()
    [white], [black] = values(second, "White"), values(second, "Black")
    assert f"[moves.legal] round 1, {white} - {black}: 1. e5 is illegal" in lines[0]
    [missing] = [line for line in lines if "are missing" in line or "is missing" in line]
    played = sum('"bye"' not in text for text in others)
    assert f"{played} games of round 1 are missing" in missing
    severities = [re.search(r": (error|warning|note) \[", line) for line in lines]
    ranks = ["ewn".index(found[1][0]) for found in severities if found]
    assert ranks == sorted(ranks) and len(set(ranks)) > 1
    assert abbina("pgn", "check", path, "--event", trf, "--all").out.count("is missing") == played


def test_json(abbina, saved):
    path = saved(game() + game(Round="03"))
    report = json.loads(
        abbina("pgn", "check", path, "--kind", "individual", "--format", "json").out
    )
    [finding] = report.pop("findings")
    assert report == {"games": 2, "plies": 10}
    expected = {"game": 2, "line": 17, "tag": "Round", "rule": "round.format", "severity": "error"}
    expected |= {"round": "3", "white": "Tessarolo, Ugo", "black": "Brolo, Marta"}
    assert finding.items() >= expected.items() and 'should be "3"' in finding["message"]


def test_the_sample_comes_out_clean(abbina, tmp_path):
    output = tmp_path / "out.pgn"
    ran = abbina("pgn", "fix", SAMPLE, "-o", output, "--guess", "--diff", "--kind", "individual")
    assert ran.code == 0 and ran.out.endswith("Nothing is left for a person.\n")
    assert '+[Site "Arco ITA"]' in ran.out and "double forfeit" in ran.out
    assert '"Arco di Trento ITA" is now "Arco ITA"' in ran.out.partition("Guessed")[2]
    assert rules(output.read_text(encoding="utf-8")) == {}


def test_files_are_merged_sorted_and_the_note_is_written(abbina, saved, tmp_path):
    saved(game(Round="10") + game(Round="?"), "round10.pgn")
    late = game(White="àbate, Eva", Date="2004.08.30")
    saved(game(White="Zanni, Ada") + late + game(White="Neri, Ugo"), "round2.pgn")
    output = tmp_path / "out.pgn"
    abbina(
        "pgn", "fix", *sorted(tmp_path.glob("round*.pgn")), "-o", output, "--set", "site=Roma ITA"
    )
    text = output.read_text(encoding="utf-8")
    assert values(text, "Round") == ["2", "2", "2", "10", "?"]
    assert values(text, "White")[:3] == ["Àbate, Eva", "Neri, Ugo", "Zanni, Ada"]
    assert set(values(text, "Site")) == {"Roma ITA"}
    assert "Àbate, Eva" in (tmp_path / "out-leggimi.txt").read_text(encoding="utf-8")


def test_an_order_that_the_standard_leaves_open_passes():
    for names in (["De Santis, A", "Dearo, A"], ["D'Orso, A", "Dalla, A"], ["bye", "Abate, A"]):
        for order in (names, names[::-1]):
            assert "file.order" not in rules("".join(game(White=name) for name in order))
    assert rules(game(Round="10") + game()) == {"file.order": "error"}
    assert rules(game() + game()) == {"file.duplicate": "warning"}


@pytest.mark.parametrize("setting", ["Site", "FEN=x", "Result=0-0", "ECO=B", "Site=a\nb", None])
def test_a_refusal_writes_nothing(abbina, saved, tmp_path, setting):
    options = ["--set", setting] if setting else []
    path = saved(game(Round="02"))
    output = tmp_path / "out.pgn" if options else tmp_path / "." / path.name
    assert abbina("pgn", "fix", path, "-o", output, *options).code == 2
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == game(Round="02")


def test_guesses_are_accepted_singly():
    text = game(Site="Arco", White="Neri Ada") + game(Site="Arco", White="Zanni Ugo")
    guesses = repair(text)[1].guesses
    assert [(g.finding.rule, g.games) for g in guesses] == [
        ("site.country", 2), ("name.format", 1), ("name.format", 1),
    ]  # fmt: skip
    fixed, report = repair(text, accept={guesses[0].id, guesses[2].id})
    assert values(fixed, "Site") == ["Arco ITA"] * 2
    assert values(fixed, "White") == ["Neri Ada", "Zanni, Ugo"]
    assert [guess.accepted for guess in report.guesses] == [True, False, True]


def test_a_guess_that_every_live_board_needs_is_one_line(abbina, saved, tmp_path):
    path = saved("".join(game(Round=f"2.{n}", ECO=None) for n in range(1, 31)))
    command = "pgn", "fix", path, "-o", tmp_path / "out.pgn", "--guess"
    for options, lines in (((), 1), (("--all",), 30)):
        out = abbina(*command, *options).out
        assert (out.count("[eco.missing]"), out.count("[round.board]")) == (lines, lines)


def test_what_the_user_sets_stands():
    text = game(Round="1", EventDate=None)
    for tag, value in (("EventDate", "2004.08.22"), ("EventDate", ""), ("PlyCount", "")):
        fixed = repair(text, accept=True, tags={tag.lower(): value})[0]
        assert values(fixed, tag) == ([value] if value else [])


def test_a_repair_is_told_once_and_as_done(abbina, tmp_path):
    source = tmp_path / "in.pgn"
    source.write_text(game("1. e4 e5 2. Cf3 Cc6 3. Ab5 1-0 Fine", Event="3rd Campionato under 16"))
    told = abbina("pgn", "fix", source, "-o", tmp_path / "out.pgn").out
    assert told.count("III C.to U16") == 1 and "event.roman, event.campionato, event.under" in told
    assert "are now English" in told and '"Fine" belonged to no game, and was deleted' in told
