"""The page of PGN findings."""

import re

from playwright.sync_api import expect

from tests.web.browsing import send


def test_findings_come_by_players_with_the_worst_first_and_the_missing_in_one_line(page, tmp_path):
    send(page, "Open a sample event")
    rounds = (page.request.get(f"/event/sample-open/1/export/pgn?round={n}").text() for n in (1, 2))
    first, second = (re.findall(r"\[Event .*?\n\n.*?\n\n", text, re.DOTALL) for text in rounds)
    illegal = second[0].replace("]\n\n", "]\n\n1. e5 ")
    (tmp_path / "games.pgn").write_text(first[0] + illegal, encoding="utf-8")
    page.goto("/event/sample-open/1/games")
    with page.expect_navigation():
        page.locator("[type=file]").set_input_files(tmp_path / "games.pgn")
    white, black = re.findall(r'\[(?:White|Black) "(.*)"', illegal)
    findings = page.locator(".findings").first.locator("> li")
    expect(findings.first).to_contain_text(f"Round 2, {white} - {black}. 1. e5 is illegal")
    missing = findings.filter(has_text="games of rounds 1 and 2 are missing")
    missing.locator("summary").click()
    expect(missing).to_contain_text(re.findall(r'\[White "(.*)"', first[1])[0])
