"""A file's system is worked out once, so that every command takes it for the same event."""

from dataclasses import fields

import pytest

from abbina import Player, Team, Tournament, parse_trf, rank
from abbina.formats.trf.values import NAMES


def plain_file(abbina, tmp_path, system, players, *records):
    """A finished event with nothing but these records to say what it is."""
    path = tmp_path / "event.trf"
    assert not abbina(
        "generate", "--system", system, "--players", players, "--seed", 1, "-o", path
    ).code
    lines = path.read_text(encoding="utf-8").splitlines()
    kept = [line for line in lines if not line.startswith(("192", "092", "###"))]
    path.write_text("\n".join([*records, *kept]), encoding="utf-8")
    return path


@pytest.mark.parametrize("record", ["092 Knockout", "092 Eliminazione diretta", "192 KNOCKOUT"])
def test_a_knockout_that_is_only_described_is_checked_and_ranked_as_one(abbina, tmp_path, record):
    path = plain_file(abbina, tmp_path, "knockout", 8, record)
    checked = abbina("check", path)
    assert checked.code == 0 and "nockout" in checked.out
    assert "winner" in abbina("standings", path).out


@pytest.mark.parametrize(
    ("records", "second"),
    [((), "DE"), (("092 Svizzero",), "BH/C1"), (("192 CUSTOM_SWISS",), "BH/C1")],
)
def test_all_play_all_is_ranked_as_a_round_robin_unless_said_to_be_swiss(
    abbina, tmp_path, records, second
):
    event = parse_trf(plain_file(abbina, tmp_path, "round-robin", 6, *records).read_bytes())[0]
    assert rank(event).order[1].code == second
    assert event.format.system == "dutch"  # looks alone never choose the pairing rules


def test_a_check_that_fails_on_an_unnamed_round_robin_says_what_to_add(abbina, tmp_path):
    path = plain_file(abbina, tmp_path, "round-robin", 6)
    assert "--system round-robin" in abbina("check", path).err
    assert abbina("check", path, "--system", "round-robin").code == 0


def test_our_comments_have_a_name_for_every_field():
    unnamed = {
        part: {field.name for field in fields(part)} ^ set(names) for part, names in NAMES.items()
    }
    apart = {"players", "rounds", "booked", "details", "remarks", "other_records"}
    apart |= {"said_swiss", "rated_as", "teams", "calendar", "speed"}
    assert {part: names for part, names in unnamed.items() if names} == {
        Tournament: apart,
        Player: {"id", "number"},
        Team: {"id", "number", "roster"},
    }
