"""The settings' form, and the pages that fill it in."""

import re

import pytest

from abbina.advice import Field, advise
from tests.web.arbiter import upload


def value_of(arbiter, name):
    return re.search(rf'name="{name}" value="([^"]*)"', arbiter.get("settings").text)[1]


@pytest.mark.parametrize(
    ("typed", "code", "shown"),
    [
        ("90+30", "5400+30", "90+30"),
        ("40/90+30 : 30+30", "40/5400+30:1800+30", "40/90+30:30+30"),
        ("3 + 2", "180+2", "3+2"),
        ("2,5", "150", "2.5"),
        ("5400+30", "5400+30", "90+30"),
    ],
)
def test_the_desk_asks_for_the_clock_in_minutes(arbiter, typed, code, shown):
    arbiter.begin(0)
    arbiter.do("settings", {"time-control-code": typed})
    assert arbiter.section.details.time_control_code == code
    assert value_of(arbiter, "time-control-code") == shown


def test_a_doubt_is_shown_apart_from_the_good_news(arbiter):
    arbiter.begin(0, start="2026-10-03", end="2026-10-04")
    done = arbiter.post("settings", {"round-dates": "04/10/2025"})
    page = arbiter.get(done.location.partition("?")[0], done=done.location.partition("=")[2]).text
    assert re.search(r'class="note warn">.{0,40}Round 1 is dated 04/10/2025', page, re.DOTALL)


def test_taking_the_advice_takes_its_tie_breaks(arbiter):
    arbiter.begin(6)
    arbiter.do("settings", tiebreaks="BH")
    advice = advise(Field(6), 5, effort=0.01)
    arbiter.do("settings", advice.settings(advice.plan))
    now = arbiter.section.tournament
    assert now.format.round_robin and now.tiebreaks == advice.tiebreaks()
    assert "BH" not in now.tiebreaks


def test_the_form_for_an_event_like_another_shows_its_system(arbiter):
    arbiter.begin(0, system="dutch-2017")
    assert re.search(r'As in "Open" \([^)0-9]*Dutch\)', arbiter.read("/new"))


def test_a_round_is_taken_back_under_the_next_ones_draft(arbiter):
    arbiter.begin(6)
    arbiter.finish(1, "1F-0F")
    arbiter.do("round/2/draft")
    assert "Discard that draft first" in arbiter.post("round/1/swap", first=1, second=2).text
    assert "its result 1F-0F is erased" in arbiter.insist("round/1/unpublish")
    assert not arbiter.section.published


def test_a_tie_break_is_added_to_the_order_in_force(page):
    page.get_by_role("button", name="sample").click()
    page.get_by_role("link", name="Settings").click()
    usual = page.locator("[name=tiebreaks]").get_attribute("placeholder")
    page.get_by_label("Add a tie-break").select_option("KS")
    assert page.locator("[name=tiebreaks]").input_value() == f"{usual},KS"


def test_an_imported_swiss_without_its_length_leads_to_the_settings(arbiter):
    arbiter.begin(6)
    arbiter.finish(1)
    report = re.sub("(?m)^142 .*\n", "", arbiter.get("export/trf").text)
    arbiter.do("/open", file=upload("open.trf", report))
    assert arbiter.location.partition("?")[0].endswith("/settings")
