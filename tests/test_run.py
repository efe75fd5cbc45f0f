"""What `run.py` asks pip for, and that so little is enough to pair."""

import os
import subprocess
import sys

import pytest

import run
from tests.corpus import ROOT

# Runs commands where no library can be imported but those that its first argument names.
WITH_LITTLE = """
import sys
allowed = {"abbina", *sys.stdlib_module_names, *sys.argv[1].replace("-", "_").split()}
class Absent:
    def find_spec(self, name, *_):
        if name.partition(".")[0] not in allowed:
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Absent())
from abbina.cli.main import main
sys.exit(max(main(command.split()) for command in sys.argv[2:]))
"""


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """Runs `run.py` with no real process, and gives what pip was asked for."""
    calls = []
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "environment_is_usable", lambda: True)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: calls.append(command) or 0)

    def ask(command):
        calls.clear()
        assert run.main(command.split()) == 0
        return " ".join(word for call in calls if "pip" in call for word in call[5:])

    return ask


def test_each_command_installs_what_it_needs_once(installed):
    assert installed("--lang it pair open.trf").startswith("--no-deps --editable . charset-norm")
    assert installed("pair open.trf") == ""
    assert installed("explain pair") == "--editable ."
    assert installed("serve") == ""
    assert installed("test") == "--editable .[test]"


def test_a_larger_installation_serves_the_smaller_commands(installed):
    assert installed("lint") == "--editable .[lint]"
    assert installed("serve") == installed("pair open.trf") == ""


def test_pair_needs_no_other_library(abbina, tmp_path):
    text = (ROOT / "samples" / "open.trf").read_text(encoding="utf-8")
    (tmp_path / "old.trf").write_text(text.replace("012 ", "012 Città ", 1), encoding="cp1252")
    assert abbina("new", tmp_path / "open.abbina", "--from", tmp_path / "old.trf").code == 0
    commands = "pair old.trf -o next.trf", "pair open.abbina -o saved.trf --format csv"
    script = [sys.executable, "-c", WITH_LITTLE, " ".join(run.FOR_PAIR), *commands]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    ran = subprocess.run(script, cwd=tmp_path, env=environment, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    assert (tmp_path / "next.trf").exists() and (tmp_path / "saved.trf").exists()
