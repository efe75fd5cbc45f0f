"""A short seeded run of every target in `fuzz/`."""

from importlib import import_module
from pathlib import Path

import pytest

from fuzz import driver

RUNS = {"lists": 30, "pgn": 60}  # the slower targets


@pytest.mark.parametrize("name", driver.TARGETS)
def test_a_target_finds_no_fault(name):
    runs = RUNS.get(name, 150)
    driver.run(name, runs, seed=1)
    assert len(set(driver.inputs(import_module(f"fuzz.{name}"), runs, seed=1))) > runs * 0.7


def test_the_input_that_shows_a_fault_is_saved(monkeypatch, tmp_path):
    def read(data):
        assert data == (driver.SAMPLES / "prizes.toml").read_bytes()

    monkeypatch.setattr("fuzz.prizes.read", read)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(AssertionError) as raised:
        driver.run("prizes", 20, seed=1)
    saved = Path(raised.value.__notes__[0].removeprefix("The input is saved as "))
    with pytest.raises(AssertionError):
        read(saved.read_bytes())
