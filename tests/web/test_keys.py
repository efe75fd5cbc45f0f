"""A key changes only the board that the arbiter meant, and an alarm is true."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import NOT_SAVED, chosen, glance, go, press_to_leave, saved, type_results


@pytest.fixture
def round_one(arbiter, page):
    """Six open boards, in a window whose cursor is on the first."""
    arbiter.begin(12)
    arbiter.do("round/1/publish")
    page.goto(f"{arbiter.base}round/1")
    return page


def games(arbiter):
    return [(game.white, game.black) for game in arbiter.section.round(1).games]


def test_the_cursor_follows_its_game_when_the_boards_change(round_one, arbiter, folder):
    page, meant = round_one, games(arbiter)[5]
    page.goto(f"{arbiter.base}round/1?again#board-2")
    type_results(page, "1g6\n")
    for name in ("Late, Anna", "Later, Bruno"):
        arbiter.do("add", name=name, rating="2500")
    arbiter.insist("round/1/unseat", player=list(games(arbiter)[3]))
    arbiter.insist("round/1/seat", player=[13, 14])
    board = games(arbiter).index(meant) + 1
    assert board != 6
    expect(page.locator("#moved")).to_contain_text("boards have been changed")
    glance(page)
    assert chosen(page) == board
    type_results(page, "0")
    results = dict(enumerate(saved(folder, 1, "open"), 1))
    assert {n: result for n, result in results.items() if result != "*"} == {2: "1-0", board: "0-1"}


def test_no_board_is_chosen_once_the_cursor_s_game_is_gone(round_one, arbiter, folder):
    page = round_one
    arbiter.insist(*arbiter.board(1, 1, colours="yes"))  # "1" would now mean the other player
    expect(page.locator("#moved")).to_be_visible()
    glance(page)
    type_results(page, "1")
    assert saved(folder, 1, "open") == ["*"] * 6
    arbiter.insist("round/1/unpublish")
    expect(page.locator("#moved")).to_contain_text("Round 1 has been taken back")
    expect(page.locator("[data-board]")).to_have_count(0)


def test_the_cursor_stays_on_a_refused_board(round_one, watch, folder):
    watch.expect(NOT_SAVED)
    page, other = round_one, round_one.context.new_page()
    other.goto(page.url)
    type_results(page, "1")
    type_results(other, "0")
    expect(other.locator("#failure")).to_contain_text("1 (0-1): Another window has entered 1-0")
    glance(other)
    assert chosen(other) == 1
    type_results(other, "5")  # the next slip's result, from one who hasn't looked up
    glance(other)
    assert saved(folder, 1, "open")[:2] == ["1-0", "*"]
    type_results(other, "5")
    assert saved(folder, 1, "open")[:2] == ["½-½", "*"]
    expect(other.locator("#failure")).to_be_hidden()


def test_a_key_on_its_way_doesnt_land_on_the_refused_board(round_one, arbiter, watch, folder):
    watch.expect(NOT_SAVED)
    page = round_one
    page.evaluate("""new MutationObserver((_, watcher) => {
        if (failure.hidden) return;
        watcher.disconnect();
        const key = new KeyboardEvent("keydown", {key: "0", bubbles: true});
        document.activeElement.dispatchEvent(key);
    }).observe(failure, {attributes: true})""")  # the second key of "00" comes with the refusal
    arbiter.do(*arbiter.board(1, 1, result="1-0"))
    type_results(page, "0")
    expect(page.locator("#ignored")).to_be_visible()
    assert saved(folder, 1, "open")[:2] == ["1-0", "*"]
    page.keyboard.press("Escape")
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_replaced_result_stays_marked_with_a_way_back(round_one, folder):
    page = round_one
    type_results(page, "1a5g1\n0g2\n1")  # the adjourned game has ended, which replaces nothing
    type_results(page, "g3\n")
    page.keyboard.press("Delete")
    type_results(page, "g4\n1")
    page.reload()
    expect(page.locator(".back")).to_have_text(["↶ was 1-0", "↶ was ½-½"])
    expect(page.locator("#replaced-boards button")).to_have_text(["1", "3"])
    page.get_by_role("button", name="was 1-0").click()
    type_results(page, "g3\nu")
    assert saved(folder, 1, "open") == ["1-0", "1-0", "½-½", "1-0", "*", "*"]
    expect(page.locator("#replaced")).to_be_hidden()


def test_leaving_drops_no_result_that_is_on_its_way(round_one, arbiter, watch, folder):
    watch.expect("browser's beforeunload")
    page, held = round_one, []
    page.route("**/key", lambda route: held.append(route), times=1)
    page.keyboard.type("105")
    with page.expect_navigation():
        page.get_by_role("link", name="Standings").click(no_wait_after=True)
        held.pop().continue_()
    assert saved(folder, 1, "open") == ["1-0", "0-1", "½-½", "*", "*", "*"]

    go(page, "Rounds")
    page.route("**/key", lambda route: held.append(route), times=1)
    page.keyboard.type("10g4\n5a")  # board 4 is corrected before anything has been answered
    page.reload()
    expect(page.locator("#open-boards")).to_have_text("6")
    expect(page.locator("#board-6")).to_have_attribute("data-result", "ADJ")
    assert saved(folder, 1, "open")[3:] == ["½-½", "0-1", "ADJ"]


def test_enter_in_a_field_presses_only_a_button_that_is_meant_for_it(arbiter, page):
    arbiter.begin(6)
    for round in (1, 2):
        arbiter.finish(round, "0-1")
    arbiter.do("add", name="Late, Anna")
    page.add_init_script("""sent = [];
        addEventListener("submit", (event) => {
            event.preventDefault();
            event.stopPropagation();
            sent.push(`${document.activeElement.type} ${event.submitter?.textContent}`);
        }, true)""")
    sent = set()
    for path in ("round/1/board/1", "round/2/repair", "round/3", "player/1", "numbers", "export"):
        page.goto(arbiter.base + path)
        for field in page.locator("form :is(input, select):visible").all():
            field.press("Enter")
        sent |= set(page.evaluate("sent"))
    assert "text Save" in sent
    assert {one for one in sent if not one.endswith(" Save")} <= {"text Apply"}


def test_check_in_takes_the_exact_surname_and_asks_when_in_doubt(arbiter, page):
    arbiter.begin(0)
    names = ("Derossi, Ada", "Rossi, Ugo", "D’Amico, Eva", "Bianchi, Leo", "Bianchi, Lia")
    for rating, name in enumerate((*names, "Deconti, Ivo", "Sørensen, Łukasz")):
        arbiter.do("add", name=name, rating=2000 - rating)
    page.goto(f"{arbiter.base}players")
    box, said, shown = page.locator("#filter"), page.locator("#said"), page.locator(".name:visible")
    page.keyboard.type("rossi")
    expect(shown).to_have_text(["Rossi, Ugo", "Derossi, Ada"])
    page.keyboard.type("\ndamico\n")
    paid = page.locator("[name=paid]:visible").first
    paid.click()  # takes the focus from the box, where the next name must still go
    page.keyboard.type("lukasz sorensen\n")
    expect(said).to_contain_text("Sørensen")
    expect(paid).to_be_checked()
    expect(shown.first).to_have_text("Derossi, Ada")

    page.keyboard.type("verdi\n")
    expect(page.get_by_text("No name fits")).to_be_visible()
    expect(said).to_be_empty()
    for doubtful in ("conti", "bianchi"):
        box.fill(doubtful)
        box.press("Enter")
        expect(said).to_contain_text("Who is meant?")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        box.press(key)
    expect(said).to_contain_text("Bianchi, Lia")
    press_to_leave(page, "Control+Enter")
    assert "Round 1" in page.title()
    page.goto(f"{arbiter.base}players?only=missing")
    expect(shown).to_have_text(["Derossi, Ada", "Bianchi, Leo", "Deconti, Ivo"])
