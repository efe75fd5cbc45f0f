"""The advisor on the first page, before there is any event."""

import html
import re
import threading

import pytest

from abbina.advice import advise
from tests.corpus import ROOT
from tests.web.arbiter import upload, words


@pytest.fixture
def held(monkeypatch):
    """The simulation waits for this to be set, and is then a short one."""
    release = threading.Event()

    def slow(*arguments, **options):
        release.wait(60)
        return advise(*arguments, **options | {"effort": 0.01})

    monkeypatch.setattr("abbina.advice.advise", slow)
    yield release
    release.set()


def start(arbiter, study, name):
    plan = re.search(r'name="plan" value="(\d+)"', arbiter.get(study).text)[1]
    return arbiter.do(f"{study}/event", name=name, plan=plan)


def test_the_rule_of_thumb_shows_at_once_and_can_start_the_event(arbiter, held):
    assert 'href="/advice"' in arbiter.get("/").text
    asked = {"expected": "20", "hours": "4", "clock": "15+10", "goal": "ranking"}
    study = arbiter.post("/advice", asked).location
    first = arbiter.get(study)
    assert "Recommended: Dutch, 4 rounds" in words(first) and "<progress" in first.text
    again = html.unescape(re.search(r'href="(/advice\?[^"]+)"', first.text)[1])
    assert 'value="15+10"' in arbiter.get(again).text
    start(arbiter, study, "Rapid")
    event = arbiter.section.tournament
    assert (event.system, event.planned_rounds) == ("dutch", 4)
    assert (event.details.time_control_code, arbiter.section.in_force["speed"]) == (
        "900+10",
        "rapid",
    )
    held.set()
    while "Refresh" in (page := arbiter.get(study)).headers:
        threading.Event().wait(0.1)
    shown, _, folded = page.text.partition("<details")
    assert "times in 10" in shown and "±" not in shown and "±" in folded


def test_an_entry_list_gives_the_field_and_goes_on_into_the_event(arbiter, held):
    entries = upload("iscrizioni.csv", (ROOT / "samples" / "iscrizioni.csv").read_bytes())
    form = arbiter.post("/advice/list", file=entries).location
    assert "A (18 players)" in arbiter.read(form)
    asked = {"list": form.partition("=")[2], "part": "A", "rounds": "3", "goal": "by-hand"}
    study = arbiter.post("/advice", asked).location
    assert "18 players would need 17 rounds" in arbiter.read(study)
    assert "iscrizioni.csv" in start(arbiter, study, "Open")
    arbiter.do(arbiter.location)
    advised, other = arbiter.section.event.sections
    assert (advised.name, len(advised.players), advised.format.system) == ("A", 18, "italo-swiss")
    assert other.players and "rounds" not in other.settings


def test_an_event_too_large_to_simulate_still_has_the_rule_of_thumb(arbiter):
    study = arbiter.post("/advice", expected="9000", rounds="20", goal="ranking").location
    while "Refresh" in (page := arbiter.get(study)).headers:
        threading.Event().wait(0.1)
    assert "Recommended: Dutch" in words(page) and "too many to simulate" in words(page)
