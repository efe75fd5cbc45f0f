"""What holds for every command."""

import subprocess
import sys
from pathlib import Path

import pytest

from abbina import __version__
from abbina.cli.engine.main import main as engine
from abbina.cli.main import COMMANDS
from tests.corpus import ROOT

SAMPLE = ROOT / "samples" / "open.trf"
MANUAL = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md"))


def test_version(abbina):
    assert abbina("--version") == (0, f"abbina {__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_in_both_languages_and_a_place_in_the_manual(abbina, command):
    english, italian = abbina(command, "--help"), abbina(command, "--help", "--lang", "it")
    assert (english.code, italian.code) == (0, 0)
    assert english.out.startswith(f"usage: abbina {command}")
    assert italian.out.startswith(f"uso: abbina {command}")
    assert f"abbina {command}" in MANUAL or f"`{command} open.abbina" in MANUAL


def test_the_language_follows_the_locale_unless_stated(abbina, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "it_IT.UTF-8")
    assert "il file non esiste" in abbina("pair", "missing.trf").err
    assert "mancano questi argomenti" in abbina("pair").err
    assert "no such file" in abbina("--lang", "en", "pair", "missing.trf").err
    assert "no such file" in abbina("--lang", "it", "pair", "missing.trf", "--lang=en").err
    assert abbina("pair", SAMPLE, "--lang", "fr").code == 2


@pytest.mark.parametrize("command", ["check FILE --round 3", "players list FILE --form csv"])
def test_an_option_is_never_taken_for_a_longer_one(abbina, command):
    ran = abbina(*(SAMPLE if word == "FILE" else word for word in command.split()))
    assert ran.code == 2 and "unrecognized arguments" in ran.err
    assert f"usage: abbina {command.split(' FILE')[0]}" in ran.err


@pytest.mark.parametrize(
    "command",
    [
        "pair open.trf -o",
        "generate --players 8 --rounds 3 -o",
        "pgn export open.trf -o",
        "engine open.trf -p",
        "engine open.trf -c -l",
        "engine -g 1 -o",
    ],
)
def test_no_output_takes_the_place_of_a_saved_event(abbina, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("open.trf").write_bytes(SAMPLE.read_bytes())
    assert abbina("new", "open.abbina", "--rounds", "5").code == 0
    saved, (program, *rest) = Path("open.abbina").read_bytes(), [*command.split(), "open.abbina"]
    assert engine(rest) == 1 if program == "engine" else abbina(program, *rest).code == 2
    assert Path("open.abbina").read_bytes() == saved


def test_a_wrong_command_is_bad_input(abbina):
    ran = abbina("pear", "open.trf")
    assert (ran.code, ran.out) == (2, "")
    assert "pair" in ran.err


def test_pairing_loads_only_the_libraries_for_text():
    script = (
        "import sys; before = set(sys.modules); from abbina.cli.main import main;"
        "main(['pair', sys.argv[1]]);"
        "print(*{name.partition('.')[0] for name in sys.modules.keys() - before}"
        " - sys.stdlib_module_names)"
    )
    command = [sys.executable, "-c", script, SAMPLE]
    ran = subprocess.run(command, capture_output=True, cwd=ROOT / "src", check=True)
    names = ran.stdout.decode().splitlines()[-1].split()
    # A compiled library registers its compiler's runtime as a module.
    loaded = {name for name in names if "mypyc" not in name and "cython" not in name}
    assert {"abbina"} <= loaded <= {"abbina", "charset_normalizer", "polib"}


PROGRAMS = {
    "abbina": ("from abbina.cli.main import run; run()", ["pair"], [], 2),
    "engine": ("from abbina.cli.engine.main import run; run()", ["--dutch"], ["-p"], 5),
}


def run_into(output, program, prelude=""):
    script, before, after, _ = PROGRAMS[program]
    command = [sys.executable, "-c", prelude + script, *before, SAMPLE, *after]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, cwd=ROOT / "src")


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_reader_that_has_seen_enough_is_no_error(program):
    script, before, after, _ = PROGRAMS[program]
    first_line = "import sys; print(flush=True); sys.stdin.read();"  # and waits to go on
    command = [sys.executable, "-c", first_line + script, *before, SAMPLE, *after]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT / "src", **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_program_started_without_a_console_succeeds(program):
    assert run_into(None, program, "import sys; sys.stdout = sys.stderr = None;").returncode == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
@pytest.mark.parametrize("program", PROGRAMS)
def test_output_to_a_full_disk_is_reported(program):
    with Path("/dev/full").open("wb") as full:
        ran = run_into(full, program)
    assert ran.returncode == PROGRAMS[program][-1]
    assert ran.stderr.startswith(b"error: the system refused")
