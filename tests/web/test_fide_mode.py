"""FIDE mode, as the desk shows it."""

from playwright.sync_api import expect

from abbina.event.fide import mode
from tests.web.arbiter import words
from tests.web.browsing import QUESTION


def test_the_desk_shows_the_mode_and_asks_twice_before_leaving_it(page, arbiter, watch):
    arbiter.begin(4, rounds="3")
    arbiter.finish(1)
    page.goto(f"{arbiter.base}settings")
    expect(page.locator(".mode")).to_have_text("FIDE mode")
    watch.expect(QUESTION)
    page.locator("details:has([name=points-win]) > summary").last.click()
    page.locator("[name=points-win]").fill("2")
    for last in ("button[value='']", ".danger"):
        assert mode.is_on(arbiter.section) and arbiter.section.tournament.scoring.win == 1
        page.get_by_role("button", name="Save").last.click()
        page.locator("#question .danger", has_text="Leave FIDE mode").click()
        expect(page.locator("#question")).to_contain_text("can never return")
        page.locator("#question .danger").dispatch_event("click", {"detail": 2})
        page.locator(f"#question {last}").click()  # still asked, after a double click's second half
    expect(page.locator(".mode")).to_have_text("Left FIDE mode at round 1")
    assert "### FIDE mode exited @ Round 1" in arbiter.read("history")


def test_without_scripts_the_two_questions_are_pages(arbiter):
    arbiter.begin(4, rounds="3")
    assert "Leave FIDE mode?" in words(arbiter.post("leave-fide-mode"))
    assert "can never return" in words(arbiter.post("leave-fide-mode", confirmed="once"))
    assert mode.is_on(arbiter.section)
    assert "Left FIDE mode at round 1" in arbiter.do("leave-fide-mode", confirmed="yes")
