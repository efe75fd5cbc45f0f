"""The limits' page is current, and the commands refuse what is past each, in little memory."""

import re
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from abbina import limits
from tests.trf.lines import FIVE, player

ROOT = Path(__file__).parent.parent
MEMORY = 256 * limits.MEGABYTE
CAPPED = f"""
import importlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
importlib.import_module(sys.argv.pop(1)).run()
"""
needs_a_cap = pytest.mark.skipif(
    find_spec("resource") is None or sys.platform == "darwin",
    reason="memory can't be capped here: no `resource` module, or no working RLIMIT_AS",
)


def test_the_page_states_every_limit():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+)( MB)? \| `(\w+)` \|", page)
    stated = {
        name: int(figure.replace(",", "")) * (limits.MEGABYTE if megabytes else 1)
        for figure, megabytes, name in rows
    }
    names = {name for name in vars(limits) if name.isupper()} - {"MEGABYTE"}
    assert stated == {name: getattr(limits, name) for name in names}


def lines(*parts):
    return lambda path: path.write_text("\n".join(parts) + "\n")


def repeated(start, piece, times, end=""):
    return lambda path: path.write_text(start + piece * times + end)


def hollow(start, size):
    """A file of any size that takes no room on the disk."""

    def write(path):
        with path.open("wb") as file:
            file.write(start.encode())
            file.truncate(size)

    return write


def zipped(name, piece, times):
    def write(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            if name.startswith("xl/"):
                archive.writestr("[Content_Types].xml", "<Types/>")
            archive.writestr(name, piece * times)

    return write


def accelerated_too_often(path):
    records = ["250       1.0   1   2    1 1000"] * (limits.TRF_ACCELERATED // 1000 + 1)
    lines(*map(player, range(1, 1001)), *records)(path)


def too_many_entrants(path):
    lines("Name;FIDE ID", *(f"Rossi{n}, Mario;{10**6 + n}" for n in range(limits.PLAYERS + 1)))(
        path
    )


EVENT = "\n".join([*FIVE, "XXR 5\n"])
HUGE = 4096 * limits.MEGABYTE
SHEET = "xl/worksheets/sheet1.xml"
TAGS = '[Event "Open"]\n'
PAIR, PRIZES = "pair input -o output", "prizes open.trf --rules input"
ENTRIES, RATINGS = "players import open.abbina input --yes", "ratings load input"
PGN, GENERATE = "pgn fix input -o output", "generate -o output"

# The command, what writes its input, and a part of the refusal.
PAST = {
    "players": (f"{GENERATE} --rounds 1 --players {limits.PLAYERS + 1}", None, "9999"),
    "players entered": (ENTRIES, too_many_entrants, "9999"),
    "rounds": (f"{GENERATE} --players 9 --rounds {limits.ROUNDS + 1}", None, "200"),
    "rounds of a table": (f"{GENERATE} --players 9999 --system round-robin", None, "200"),
    "rounds planned": (PAIR, lines(*FIVE, f"XXR {limits.ROUNDS + 1}"), "200 rounds"),
    "rounds played": (PAIR, lines(player(1, *["0000 - Z"] * (limits.ROUNDS + 1))), "200 rounds"),
    "tie-breaks": ("standings open.trf --tiebreaks PTS" + ",BH" * limits.TIEBREAKS, None, "100"),
    "TRF bytes": (PAIR, hollow(EVENT, limits.TRF_BYTES + 1), "32 MB"),
    "TRF of gigabytes": ("standings input", hollow(EVENT, HUGE), "32 MB"),
    "TRF lines": (PAIR, repeated(EVENT, "#\n", limits.TRF_BYTES // 2 - 1000), "200000"),
    "TRF record": (PAIR, repeated(EVENT + "012 ", "x", limits.TRF_LINE_CHARACTERS), "line 7"),
    "TRF acceleration": (PAIR, accelerated_too_often, "line 1501"),
    "TRF bonuses": (
        PAIR,
        repeated(EVENT, "299           1.0  001\n", limits.TRF_GENERAL_BONUSES + 1),
        "line 207",
    ),
    "prize bytes": (PRIZES, hollow("", HUGE), "1 MB"),
    "prize lists": (PRIZES, repeated("", "[[prize]]\n", limits.PRIZE_LISTS + 1), "100"),
    "prize places": (
        PRIZES,
        repeated("[[prize]]\nmoney=[", "5,", limits.PRIZE_PLACES, "5]"),
        "200",
    ),
    "entry bytes": (ENTRIES, hollow("Name\n", HUGE), "32 MB"),
    "entry bytes, zipped": (ENTRIES, zipped("a.csv", "\n", limits.ENTRY_LIST_BYTES + 1), "32 MB"),
    "workbook bytes": (ENTRIES, zipped(SHEET, " ", limits.ENTRY_LIST_BYTES), "32 MB"),
    "entry rows": (ENTRIES, repeated("Name\n", "Rossi\n", 200 * limits.ENTRY_LIST_ROWS), "20000"),
    "list line": (ENTRIES, repeated("Name\n", "x", limits.LIST_LINE_CHARACTERS + 1), "10000"),
    "workbook row": (ENTRIES, zipped(SHEET, "<row", limits.LIST_ELEMENT_BYTES), "1 MB"),
    "empty rows": (ENTRIES, repeated("Name\n", "\n", limits.LIST_EMPTY_ROWS + 1), "empty rows"),
    "rating bytes": (RATINGS, hollow("", limits.RATING_LIST_BYTES + 1), "2048 MB"),
    "XML player": (
        RATINGS,
        repeated("<playerslist><player>", "x", 2 * limits.LIST_ELEMENT_BYTES),
        "1 MB",
    ),
    "PGN game": (PGN, repeated(TAGS, "{a remark}\n", limits.PGN_GAME_BYTES // 10), "1 MB"),
    "PGN of one line": ("pgn check input", hollow(TAGS, HUGE), "1 MB"),
    "PGN tag": (PGN, repeated('[Event "', "x", limits.PGN_TAG_CHARACTERS + 1, '"]\n*\n'), "2000"),
    "PGN nesting": (PGN, repeated(TAGS + "\n1. e4 ", "(1. d4 ", limits.PGN_NESTING + 1), "100"),
    "text": ("new output --name " + "x" * (limits.TEXT_CHARACTERS + 1), None, "500"),
    "sections": (
        ENTRIES,
        lines("Name;Section", *(f"Rossi{n}, Mario;S{n}" for n in range(limits.SECTIONS + 2))),
        "50",
    ),
    "simulated events": (
        f"simulate --players 9 --rounds 3 --events {limits.SIMULATED_EVENTS + 1}",
        None,
        "100000",
    ),
    "simulated size": ("simulate --players 9999 --rounds 13", None, "120000"),
}


@pytest.fixture
def capped(tmp_path, monkeypatch, abbina):
    """Runs a command in its own process, beside a report file and an empty saved event."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "src"))
    monkeypatch.setenv("ABBINA_DATA", str(tmp_path / "data"))
    (tmp_path / "open.trf").write_text(EVENT)
    assert abbina("new", tmp_path / "open.abbina", "--rounds", 5).code == 0

    def run(command, write=None, *, module="abbina.cli.main", stdin=None):
        if write:
            write(tmp_path / "input")
        arguments = [sys.executable, "-c", CAPPED, module, *command.split()]
        done = subprocess.run(
            arguments, cwd=tmp_path, stdin=stdin, capture_output=True, encoding="utf-8", check=False
        )
        (tmp_path / "input").unlink(missing_ok=True)
        assert "Traceback" not in done.stderr and "MemoryError" not in done.stderr
        assert not done.returncode or not list(tmp_path.glob("*output*"))
        return done.returncode, done.stderr

    return run


@needs_a_cap
@pytest.mark.parametrize("name", PAST)
def test_input_past_a_limit_is_refused(capped, name):
    command, write, expected = PAST[name]
    code, error = capped(command, write)
    assert code == 2, error
    assert expected in re.sub(r"(?<=\d),(?=\d)", "", error.splitlines()[-1])


@needs_a_cap
def test_an_endless_pipe_is_refused(capped):
    with Path("/dev/zero").open("rb") as endless:
        code, error = capped("pgn check /dev/stdin", stdin=endless)
    assert (code, "128 MB" in error) == (2, True)


@needs_a_cap
@pytest.mark.parametrize(("flag", "expected"), [("--dutch", 4), ("", 1)])
@pytest.mark.parametrize(
    ("command", "write", "part"),
    [
        ("input -p output", hollow(EVENT, HUGE), "32 MB"),
        ("input -c", lines(*FIVE, f"XXR {limits.ROUNDS + 1}"), "200 rounds"),
        ("-g input -o output", lines(f"PlayersNumber={limits.PLAYERS + 1}"), "PlayersNumber"),
        ("-g input -o output", lines(f"RoundsNumber={10**30}"), "RoundsNumber"),
        ("-g input -o output", hollow("", HUGE), "1 MB"),
    ],
)
def test_the_engine_refuses_too(capped, flag, expected, command, write, part):
    code, error = capped(f"{flag} {command}", write, module="abbina.cli.engine.main")
    assert (code, part in error) == (expected, True), error


@needs_a_cap
def test_the_cap_leaves_room_for_an_ordinary_event(capped):
    assert capped(PAIR, lines(EVENT))[0] == 0
