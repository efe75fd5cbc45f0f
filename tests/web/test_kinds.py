"""A new event starts from its kind, on the desk and by the command."""

import re

import pytest

from abbina.event import EventFile, saved, settings
from abbina.event.change import Edit
from abbina.event.kinds import KINDS
from abbina.event.registry import SETTINGS
from abbina.rating.speed import pace_of
from tests.corpus import ROOT

SAMPLE = ROOT / "samples" / "open.trf"


def offered(arbiter, kind):
    """The form's fields as they come."""
    page = arbiter.get("/new", kind=kind).text
    fields = dict(re.findall(r'<input[^>]* name="([^"]*)" value="([^"]*)"', page))
    chosen = re.findall(
        r'name="([^"]*)">(?:(?!</select).)*?value="([^"]*)"[^>]* selected', page, re.S
    )
    return fields | dict(chosen) | {"name": "Cup"}


@pytest.mark.parametrize(
    ("kind", "system", "rounds", "speed"),
    [
        ("open", "dutch", 5, "standard"),
        ("rapid", "dutch", 7, "rapid"),
        ("blitz", "double-swiss", 5, "blitz"),
        ("youth", "dutch", 5, "rapid"),
        ("club", "dutch", 7, "standard"),
        ("norm", "dutch", 9, "standard"),
        ("team", "team-swiss", 5, "standard"),
    ],
)
def test_the_desk_and_the_command_make_the_same(
    arbiter, abbina, tmp_path, kind, system, rounds, speed
):
    arbiter.do("/new", offered(arbiter, kind))
    assert abbina("new", tmp_path / "Cup.abbina", "--kind", kind).code == 0
    made = EventFile(tmp_path / "Cup.abbina").read().section()
    assert made.settings == arbiter.section.settings
    assert (made.format.system, made.planned, pace_of(made.tournament).speed) == (
        system,
        rounds,
        speed,
    )
    assert ("youth" in made.settings) == (kind == "youth")


def test_the_eight_kinds_are_offered_and_an_open_asks_nothing_of_the_others(arbiter):
    page = arbiter.get("/new").text
    assert re.findall(r"\?kind=(\w+)", page) == list(KINDS) and len(KINDS) == 8
    assert not re.search('name="youth|option-boards|team-swiss|round-dates', page)


def test_what_is_typed_comes_before_the_kind(arbiter):
    arbiter.do("/new", offered(arbiter, "blitz"), system="round-robin", **{"time-control-code": ""})
    assert arbiter.section.settings == {
        "name": "Cup",
        "system": "round-robin",
        "option-cycles": "2",
    }
    arbiter.do("/new", offered(arbiter, "club"), system="knockout")
    assert "max-byes" not in arbiter.section.settings
    arbiter.do("/new", offered(arbiter, "team"), system="scuola", **{"option-boards": "6"})
    assert (arbiter.section.tournament.format.boards, arbiter.section.settings["speed"]) == (
        6,
        "rapid",
    )


def test_a_club_championship_has_a_round_a_week_unless_its_dates_say_otherwise(arbiter):
    form = offered(arbiter, "club") | {"start": "2026-12-18", "rounds": "3"}
    assert "a week apart, from 18/12/2026 to 01/01/2027" in arbiter.do("/new", form)
    assert arbiter.section.details.round_dates == ("2026/12/18", "2026/12/25", "2027/01/01")
    assert arbiter.section.details.end_date == "2027/01/01"
    for other in ({"end": "2027-02-01"}, {"round-dates": "18/12/2026"}, {"system": "round-robin"}):
        assert "a week apart" not in arbiter.do("/new", form | other)
        assert len(arbiter.section.details.round_dates) < 2


def test_a_choice_is_reported_in_the_words_of_its_menu(arbiter):
    arbiter.do("/new", offered(arbiter, "youth"))
    assert "= Provincial" in arbiter.do("group-rules", youth="provincial")
    section = arbiter.section
    for name, setting in SETTINGS.items():
        for choice in setting.type.choices:
            edit = Edit.of(section)
            edit.put(saved.SETTING[name], choice)
            assert "setting.choice" not in str(settings.in_words(edit.section, name))


def test_an_event_like_another_takes_nothing_from_the_kind(arbiter):
    arbiter.do("/new", offered(arbiter, "rapid"))
    arbiter.do("/new", offered(arbiter, "open"), like="cup")
    assert arbiter.section.details.time_control_code == "720+3"


def test_the_command_writes_a_circuit_s_rules_and_never_over_a_file(abbina, tmp_path, arbiter):
    rules = arbiter.folder / "gp.toml"
    assert abbina("new", rules, "--kind", "circuit", "--name", "Grand Prix").code == 0
    assert abbina("new", rules, "--kind", "circuit").code == 2
    assert "Grand Prix: after 1 stage" in abbina("circuit", rules, SAMPLE).out
    (arbiter.folder / "prizes.toml").write_bytes(SAMPLE.with_name("prizes.toml").read_bytes())
    assert "Grand Prix" in arbiter.read("/") and "prizes.toml" not in arbiter.read("/")
    assert "Grand Prix" in arbiter.read("/circuit/gp.toml/rules")
    assert "lists only the events whose file ends in .abbina" in abbina("new", tmp_path / "y").err
    assert abbina("new", tmp_path / "x", "--kind", "rapid", "--from", SAMPLE).code == 2


def test_a_setting_that_the_event_does_not_use_is_folded_away(arbiter):
    def in_sight():
        page = re.sub("(?s)<details>.*?</details>", "", arbiter.get("settings").text)
        return set(re.findall(r'name="([\w-]+)"', page)) & SETTINGS.keys()

    arbiter.do("/new", offered(arbiter, "open"))
    plain = in_sight()
    assert {"rounds", "tiebreaks", "arbiter"} < plain and len(plain) < 20
    arbiter.do("settings", {"acceleration": "baku", "min-rating": "1800"})
    assert in_sight() - plain == {"acceleration", "min-rating"}
