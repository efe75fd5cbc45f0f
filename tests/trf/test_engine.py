from pathlib import Path

import pytest

from abbina import __version__
from abbina.cli.engine.main import main
from abbina.formats.trf import read_trf
from abbina.model import Result
from tests.conftest import Ran
from tests.corpus import CORPUS, needs_corpus
from tests.trf.lines import FIVE, player

NEXT = "3\n2 1\n5 4\n3 0\n"
DEAD_END = ("XXR 3", "XXP 1 2 3 4 5", *FIVE)


@pytest.fixture
def engine(capsys, tmp_path, monkeypatch):
    """Runs the engine in a folder of its own, after writing `lines` to in/open.trf."""
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path)

    def run(command, lines=("XXR 3", *FIVE)):
        (tmp_path / "in" / "open.trf").write_text("\n".join(lines), encoding="utf-8")
        code = main(command.replace("FILE", "in/open.trf").split())
        return Ran(code, *capsys.readouterr())

    return run


@pytest.mark.parametrize("flag", ["--dutch", ""])
def test_pairing(engine, tmp_path, flag):
    assert engine(f"{flag} FILE -p") == (0, NEXT, "")
    assert engine(f"-r {flag} FILE -p out.txt").out == f"abbina-engine {__version__}\n"
    assert (tmp_path / "in" / "out.txt").read_text() == NEXT
    engine(f"{flag} FILE -p ./here.txt")
    assert (tmp_path / "here.txt").read_text() == NEXT


def test_checking(engine):
    assert engine("--dutch FILE -c") == (0, "open: Round #1\n\n", "")
    swapped = player(1, "4 w 1"), player(2, "3 b 1"), player(3, "2 w 0"), player(4, "1 b 0")
    assert engine("FILE -c 1", swapped).out.split("\n") == [
        "open: Round #1",
        "  Checker pairings        Tournament pairings ",
        "      1 -   3                  1 -   4",
        "      4 -   2                  3 -   2",
        *[""] * 3,
    ]
    assert "No valid pairing exists for round 1.\n" in engine("--dutch FILE -c", DEAD_END).out


def test_the_checklists(engine, tmp_path):
    engine("--dutch FILE -p -l")
    assert (tmp_path / "in" / "open.list").read_text().split("\n")[:5] == [
        "",
        "ID\tPts\t--\tPref\tC2\tC14\tC16\t  Cur\t\tR1\t",
        "",
        " 1\t1.0\t W\t (B)\t Y\t   \t   \t (2B)\t\t 3\t",
        " 5\t1.0\t  \t  A \t N\t  D\t   \t (4W)\t\t  \t",
    ]
    engine("FILE -p -l cards.txt")
    assert (tmp_path / "in" / "cards.txt").read_text(encoding="utf-8").split("\n")[:4] == [
        "ID\tPts\t-\tPref\t-1R\t-2R\t  Cur\tG-1\t",
        "",
        " 1\t1.0\tW\t (B)\t   \t   \t (2B)\t  3\t",
        " 5\t1.0\t \t   A\t ▼ \t   \t (4W)\t[X]\t",
    ]


@pytest.mark.parametrize(
    ("command", "lines", "code"),
    [
        ("FILE -p", DEAD_END, 1),
        ("FILE -p", FIVE, 3),
        ("FILE -p", ("XXR 1", *FIVE), 3),
        ("FILE -p", ("XXR 3", *FIVE[1:]), 3),
        ("FILE -p open.trf", ("XXR 3", *FIVE), 3),
        ("FILE -p -c", FIVE, 3),
        ("FILE -x", FIVE, 3),
        ("-g", FIVE, 3),
        ("-g FILE -o out.trf", ["PlayersNumber=few"], 3),
        ("FILE -p", ("XXR 999", *FIVE), 4),
        ("missing.trf -p", FIVE, 5),
        ("FILE -p nowhere/out.txt", ("XXR 3", *FIVE), 5),
    ],
)
def test_exit_codes(engine, command, lines, code):
    ran = engine(f"--dutch {command}", lines)
    assert (ran.code, ran.out) == (code, "") and ran.err.startswith("error: ")
    assert engine(command, lines).code == 1


@pytest.mark.parametrize(("flag", "nothing"), [("--dutch", ""), ("", "0\n")])
@pytest.mark.parametrize("lines", [DEAD_END, FIVE[1:]], ids=["dead end", "bad file"])
def test_a_failure_never_leaves_the_last_round_s_pairs(engine, flag, nothing, lines):
    assert engine(f"{flag} FILE -p out.txt").code == 0
    assert engine(f"{flag} FILE -p out.txt", lines).code
    assert Path("in/out.txt").read_text() == nothing


def test_a_file_named_as_the_output_by_mistake_is_kept(engine):
    assert engine("missing.txt -p FILE").out.startswith("Error in processing (")
    assert len(read_trf("in/open.trf").tournament.players) == 5


@pytest.mark.parametrize("name", ["open.trf", "FILE", "{}/in/open.trf"])
def test_vega_names_a_folder_and_a_file(engine, tmp_path, name):
    assert engine(f"in {name.format(tmp_path)}") == (0, "", "")
    assert Path("in/engine.man").read_text() == NEXT
    assert engine(f"in {name.format(tmp_path)}", DEAD_END).code == 1
    assert Path("in/engine.man").read_text() == "0\n"


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("flag", ["--dutch", "--burstein", "--fast"])
def test_lichess_recognises_a_dead_end(engine, monkeypatch, flag, language):
    monkeypatch.setenv("LANGUAGE", language)
    ran = engine(f"{flag} FILE -p", DEAD_END)
    assert ran.code == 1 and "No valid pairing exists" in ran.err


def test_lichess_s_fast_flag_pairs_exactly(engine):
    assert engine("--fast FILE -p") == (0, NEXT, "")


def test_the_1998_burstein_can_be_accelerated_as_in_bbppairings(engine):
    eight = "XXR 5", "XXC white1", *map(player, range(1, 9))
    assert engine("--burstein-1998 FILE -p", eight).out == "4\n1 8\n7 2\n3 6\n5 4\n"
    flag = "--burstein-1998-accelerated"
    assert engine(f"{flag} FILE -p", eight).out == "4\n1 4\n3 2\n5 8\n7 6\n"
    stated = (*eight, "XXA    1  1.0", "XXA    2  1.0")
    assert engine(f"{flag} FILE -p", stated).out == "4\n1 2\n3 8\n7 4\n5 6\n"


def test_only_javafo_orders_the_boards_with_the_virtual_points(engine):
    games = ["3 w 0", "4 b =", "1 b 1", "2 w =", "6 w 1", "5 b 0", "0000 - +"]
    lines = ["XXR 7", *(player(number, game) for number, game in enumerate(games, 1))]
    lines += [f"XXA    {number}  1.0  1.0" for number in range(1, 5)]
    assert engine("FILE -p", lines).out == "4\n3 4\n2 1\n7 5\n6 0\n"
    assert engine("--dutch FILE -p", lines).out == "4\n7 5\n3 4\n2 1\n6 0\n"


@pytest.mark.parametrize(("rules", "barred"), [("2017", False), ("2025", True)])
def test_the_checklist_bars_from_the_bye_as_the_rules_in_use_do(engine, rules, barred):
    cards = player(1, "2 w 1"), player(2, "1 b 0"), player(3, "0000 - F")
    engine("FILE -p -l", ("XXR 3", f"192 FIDE_DUTCH_{rules}", *cards))
    assert ("[X]" in Path("in/open.list").read_text(encoding="utf-8")) is barred


def test_only_javafo_does_without_an_initial_colour(engine):
    lines = "XXR 3", player(1), player(2)
    assert engine("--dutch FILE -p", lines).code == 3
    assert engine("FILE -p", lines).out == "1\n1 2\n"


def test_the_flag_or_the_file_names_the_system_but_never_the_date(engine):
    four = ("XXR 3", "XXC white1", *map(player, range(1, 5)))
    swiss, berger = "2\n1 3\n4 2\n", "2\n1 4\n2 3\n"
    assert engine("FILE -p", ("042 2010/01/01", *four)) == (0, swiss, "")
    assert engine("FILE -p", ("192 BERGER_ROUNDROBIN", *four)).out == berger
    assert engine("--round-robin FILE -p", four).out == berger
    assert engine("--dutch FILE -p", ("192 BERGER_ROUNDROBIN", *four)).out == swiss


def test_the_2017_rules_only_where_they_are_named(engine):
    keys = "PlayersNumber=15", "RoundsNumber=8", "ForfeitRate=4"
    engine("--dutch-2017 -g FILE -o ./old.trf -s 1", keys)
    named = Path("old.trf").read_text().splitlines()
    dated = ["042 2020/01/01", *(line for line in named if not line.startswith("192"))]
    assert "Checker" not in engine("FILE -c", named).out
    assert "Checker" in engine("--dutch FILE -c", named).out
    assert "Checker" in engine("FILE -c", dated).out


def test_baku_on_request(engine):
    lines = "XXR 9", "XXC white1", *map(player, range(1, 9))
    assert engine("FILE -b -p", lines).out == "4\n1 3\n4 2\n5 7\n8 6\n"


def test_generating_like_bbppairings(engine, tmp_path):
    keys = ["# small", "PlayersNumber=11", "RoundsNumber=4", "PointsForWin=3", "PointsForDraw=1"]
    keys += ["DrawPercentage=0", "LowestRating=2000", "HighestRating=2100"]
    assert engine("--dutch -g FILE -o a.trf -s 5 -l", keys) == (0, "", "")
    data = (tmp_path / "in" / "a.trf").read_bytes()
    assert data.startswith(b"012 AutoTest Tournament 5\r") and b"\n" not in data
    tournament = read_trf(tmp_path / "in" / "a.trf").tournament
    assert (len(tournament.players), len(tournament.rounds), tournament.scoring.win) == (11, 4, 3)
    assert all(2000 <= p.rating <= 2100 for p in tournament.players) and b" = " not in data
    assert (tmp_path / "in" / "a.list").read_text().count("Round #") == 4
    assert "Checker" not in engine("--dutch in/a.trf -c").out
    engine("--dutch -g FILE -o b.trf -s 5", keys)
    assert (tmp_path / "in" / "b.trf").read_bytes() == data
    assert engine("--dutch -g FILE -o c.trf", ["Colour=red"]).code == 3


def test_generating_like_javafo(engine, tmp_path):
    keys = ["PlayersNumber = 10", "RoundsNumber: 3", "ForfeitRate=1000", "PABPoints=.5", "Groups=2"]
    assert engine("-g FILE -o a.trf", keys) == (0, "", "")
    tournament = read_trf(tmp_path / "in" / "a.trf").tournament
    assert not any(game.played for round_ in tournament.rounds for game in round_.games)
    assert tournament.scoring.points(Result.PAIRING_BYE) == 0.5
    assert engine("-g 31 -o seeded.trf").code == 0
    assert read_trf(tmp_path / "seeded.trf").tournament.details.name.endswith(" 31")


def test_generating_from_a_model(engine, tmp_path):
    assert engine("--dutch FILE -g -o like.trf").code == 0
    model, like = (read_trf(tmp_path / "in" / name).tournament for name in ("open.trf", "like.trf"))
    assert (like.players, len(like.rounds)) == (model.players, 1)


@needs_corpus
@pytest.mark.parametrize("flags", [["--dutch"], []])
def test_the_next_rounds_of_real_events(capsys, flags):
    paths = sorted((CORPUS / "trf").glob("*.next"))
    assert paths
    for path in paths:
        assert main([*flags, str(path.with_suffix(".trf")), "-p"]) == 0
        # The files have bbpPairings' order of boards, which differs from JaVaFo's if accelerated.
        order = (
            sorted if "XXA" in path.with_suffix(".trf").read_text("latin-1") and not flags else list
        )
        assert order(capsys.readouterr().out.split("\n")) == order(path.read_text().split("\n")), (
            path
        )
