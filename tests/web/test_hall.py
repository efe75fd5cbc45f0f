"""What the players read: their phones, the projector and the sheets on the wall."""

import re

import pytest
from playwright.sync_api import expect

from abbina import write_trf
from tests.web.arbiter import Arbiter
from tests.web.awkward import played

HALL = "/hall/open/en/"


@pytest.fixture
def with_byes(abbina, arbiter):
    """Round 2 of nine players, in which 01 has a half-point bye and 02 has withdrawn."""
    arbiter.begin(9)
    arbiter.finish(1)
    file = arbiter.folder / "open.abbina"
    assert abbina("bye", file, "Player 01", "--round", 2, "--half", "--yes").code == 0
    assert abbina("players", "withdraw", file, "Player 02", "--yes").code == 0
    arbiter.do("round/2/publish")
    return arbiter


@pytest.mark.parametrize("page", ["1-players", "1-round-2", "1-pairings", "screen"])
def test_the_hall_names_a_requested_bye(with_byes, page):
    assert re.search(r"Player 01, Test.{0,8}half-point bye", with_byes.read(f"{HALL}{page}.html"))


def test_a_bye_does_not_look_like_a_withdrawal(with_byes):
    resting = with_byes.section.player(with_byes.section.round(2).pairing_bye)
    said = with_byes.read(f"{HALL}1-players.html")
    assert f"{resting.name} {resting.rating} bye" in said
    assert "Player 02, Test 2280 withdrawn" in said
    assert "Round 2 Half-point bye" in with_byes.read(f"{HALL}1-player-1.html")
    assert "Round 2 Withdrawn" in with_byes.read(f"{HALL}1-player-2.html")
    assert "Player 02" not in with_byes.read(f"{HALL}screen.html")


def test_a_bye_is_printed_without_a_board(abbina, with_byes):
    resting = with_byes.section.player(with_byes.section.round(2).pairing_bye)
    typed = abbina("show", with_byes.folder / "open.abbina", "--round", 2).out
    assert re.search(rf"^ +{resting.number}  {resting.name} .* bye$", typed, re.MULTILINE)
    sheet = with_byes.get("print/boards").text
    assert re.findall(r'<tr><td class="num">(\d*)', sheet) == ["1", "2", "3", "", ""]


def test_the_pairing_sheets_have_the_day_and_the_time(abbina, with_byes):
    file = with_byes.folder / "open.abbina"
    assert abbina("set", file, "round-dates=2027-03-01,2027-03-02 15:30").code == 0
    for path in ("print/boards", "print/names", f"{HALL}1-pairings.html", f"{HALL}screen.html"):
        assert "02/03/2027 15:30" in with_byes.read(path), path
    assert "round 2 · 02/03/2027 15:30" in abbina("show", file, "--round", 2).out


def test_two_games_against_one_opponent_stay_apart(abbina, tmp_path):
    event = played("round-robin", 4, 6, planned_rounds=6, options={"cycles": "2"})
    write_trf(event, file := tmp_path / "double.trf")
    typed = abbina("crosstable", file, "--grid").out.partition("\n\nEach column")[0]
    assert len(re.findall(r" [01½]/[01½] ", typed)) == 12


@pytest.mark.parametrize("start", ["1-players", "1-round-1", "1-player-3"])
def test_a_phone_follows_the_round_by_itself(page, folder, start):
    arbiter = Arbiter(folder)
    arbiter.begin(6)
    arbiter.finish(1)
    page.clock.install()
    page.goto(f"{HALL}{start}.html")
    arbiter.do("round/2/publish")
    page.clock.fast_forward(21_000)
    expect(page.locator("main")).to_contain_text("Round 2")
    page.reload()
    expect(page.locator("main")).to_contain_text("Round 2")


def test_a_phone_that_wakes_keeps_its_search_and_admits_a_lost_connection(page, watch, folder):
    arbiter = Arbiter(folder)
    arbiter.begin(6)
    page.goto(f"{HALL}1-players.html")
    page.get_by_role("searchbox").fill("04")
    arbiter.do("round/1/publish")
    wake = "document.dispatchEvent(new Event('visibilitychange'))"
    page.evaluate(wake)
    expect(page.locator("tbody tr:visible")).to_have_text([re.compile("04.*1(White|Black)")])
    expect(page.get_by_role("searchbox")).to_be_focused()
    watch.expect("failed request")
    for offline in (True, False):
        page.context.set_offline(offline)
        page.evaluate(wake)
        expect(page.get_by_text("No connection")).to_be_visible(visible=offline)


def test_an_earlier_round_stays_and_leads_to_the_latest(with_byes):
    earlier = with_byes.get(f"{HALL}1-round-1.html").text
    assert 'data-follow="1-round-1.html"' in earlier and "Go to round 2" in earlier
    assert "Go to round" not in with_byes.read(f"{HALL}1-round-2.html")


def test_a_page_without_news_is_not_sent_again(with_byes):
    def asked_again():
        return with_byes.client.get(path, headers={"If-None-Match": known}).status_code

    path = f"{HALL}1-pairings.html"
    known = with_byes.get(path).headers["ETag"]
    assert asked_again() == 304
    with_byes.do(*with_byes.board(2, 1, result="1-0"))
    assert asked_again() == 200
