"""Typing games in a real browser: with no mouse, by two people at once, and through a crash."""

from playwright.sync_api import expect

from abbina.event import EventFile
from abbina.event.typed_games import typed_games
from tests.web.browsing import NO_ANSWER, press_to_leave, send
from tests.web.serving import serving

GAME = "/event/sample-open/1/round/1/board/{}/game"
# Morphy at the Paris Opera, 1858.
OPERA = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 "
    "O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)
AS_A_CHILD_WROTE_IT = (
    "1. e4e5 cf3 d6 d4 ag4 de A:f3 Dxf3 d:e5 Ac4 Cf6 db3 De7 Cc3 c6 Ag5 b5 C:b5 cb A:b5+ Cbd7 "
    "0-0-0 Td8 Txd7 T:d7 Td1 De6 Axd7+ Cxd7 Db8+ Cxb8 Td8#"
)


def saved(folder, board):
    file = EventFile(folder / "sample-open.abbina")
    return typed_games(file.read().section(1), file.scoresheets(), 1)[board - 1]


def typed(page, keys, *presses):
    page.keyboard.type(keys)
    for key in presses:
        page.keyboard.press(key)
    expect(page.locator("[aria-busy]")).to_have_count(0)


def opened(page, board):
    page.goto(GAME.format(board))
    expect(page.locator("#board [data-piece=K]")).to_be_visible()
    expect(page.locator("#move")).to_be_focused()
    return page


def test_a_game_with_a_slip_is_typed_mended_and_replayed_with_no_mouse(page, folder):
    send(page, "Open a sample event")
    typed(opened(page, 1), AS_A_CHILD_WROTE_IT.replace("Cbd7", "Cd7"), "Enter")
    expect(page.locator("#faulty")).to_contain_text("11… Cd7")
    page.keyboard.press("m")
    press_to_leave(page, "Enter")
    first = page.locator(".reading").first
    expect(first.locator(".changed")).to_have_text("Nbd7")
    expect(first.locator("[data-square=d7]")).to_have_attribute("data-piece", "n")
    expect(first.locator(".replay")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(first.locator("[data-square=d7]")).to_have_attribute("data-piece", "")
    assert len(saved(folder, 1).sheet.moves) == 21  # nothing is changed unasked
    page.keyboard.press("Tab")
    press_to_leave(page, "Enter")
    expect(page.locator("#sheet button")).to_have_count(33)
    assert " ".join(saved(folder, 1).sheet.moves) == OPERA
    typed(page, "", "Control+z")
    expect(page.locator("#faulty")).to_be_visible()
    typed(page, "", "Control+y")
    press_to_leave(page, "Control+Enter")
    assert page.url.endswith(GAME.format(2))

    page.goto("/hall/sample-open/it/1-game-1-1.html")
    expect(page.locator(".replay")).to_be_focused()
    page.keyboard.press("End")
    expect(page.locator("[data-square=d8]")).to_have_attribute("data-piece", "R")
    expect(page.locator(".moves [aria-current]")).to_have_text("Td8#")


def test_words_on_a_sheet_are_listed_and_start_no_command(page, folder):
    send(page, "Open a sample event")
    text = "e4 e5 cf3 cc6 ac4 ac5 d3 cf6 00 00 axf7+ scacco matto il nero abbandona vince 1-0"
    typed(opened(page, 1), text, "Enter")
    expect(page.locator("#left-out b")).to_have_text(text.partition("+ ")[2])
    expect(page.locator(".turned, [aria-pressed=true]")).to_have_count(0)
    assert saved(folder, 1).sheet.moves[7:] == ("Nf6", "O-O", "O-O", "Bxf7+")
    typed(page, "Txf7v", "Enter")
    expect(page.locator("#board.turned")).to_be_visible()
    assert saved(folder, 1).sheet.written[11:] == ("Txf7",)


def test_two_typists_lose_nothing_to_each_other_or_to_a_crash(page, watch, server, folder):
    watch.expect(NO_ANSWER, "status 403")  # a restart changes the token
    send(page, "Open a sample event")
    one, two = opened(page, 1), opened(page.context.new_page(), 2)
    for mine, theirs in (("e4 ", "d4 "), ("e5 ", "d5 ")):
        one.keyboard.type(mine)
        two.keyboard.type(theirs)
    typed(two, "i", "Enter")
    for square in ("g1", "f3"):
        one.locator(f"[data-square={square}]").click()
    expect(one.locator("#sheet button")).to_have_count(3)
    typed(one, "Cc6")  # not ended by a space, and saved all the same
    address, process = server
    process.kill()
    process.wait()
    assert saved(folder, 1).sheet.moves == ("e4", "e5", "Nf3", "Nc6")
    assert (saved(folder, 2).sheet.moves, saved(folder, 2).status) == (("d4", "d5"), "done")

    one.keyboard.type(" Ab5 a6 ")
    expect(one.locator("#failure")).to_be_visible()
    with serving(folder, "--port", address.rstrip("/").rpartition(":")[2]):
        typed(one, "")
        expect(one.locator("#failure")).to_be_hidden()
        assert saved(folder, 1).sheet.moves[3:] == ("Nc6", "Bb5", "a6")

        opened(two, 1)
        typed(one, "Aa4 ")
        typed(two, "Axc")
        expect(two.locator("#failure")).to_contain_text("Another window has changed this game")
        typed(two, "6 ")
        expect(two.locator("#left-out b")).to_have_text("Axc6")
        expect(two.locator("#sheet button").last).to_have_text("Ba4")
        assert saved(folder, 1).sheet.moves[6:] == ("Ba4",)
