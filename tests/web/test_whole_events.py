"""Whole events in a real browser, with real waiting, and the saved results checked game by game."""

import random
from collections import Counter
from urllib.parse import urlsplit

from playwright.sync_api import expect

from abbina.model.results import result_text
from tests.web.browsing import (
    NO_ANSWER,
    NOT_SAVED,
    QUESTION,
    chosen,
    glance,
    go,
    press_to_leave,
    saved,
    send,
    type_results,
)
from tests.web.serving import command, serving

KEYS = {"1": "1-0", "0": "0-1", "5": "½-½", "+": "1F-0F", "-": "0F-1F", "a": "ADJ"}


def test_a_swiss_without_the_mouse(page, arbiter, watch, folder, server):
    arbiter.begin(8, rounds="3")
    page.goto(f"{arbiter.base}players")
    page.keyboard.type("".join(f"{number}\n" for number in range(1, 9)))

    def begin_round(number):
        for _ in ("go to the round", "pair it", "publish it"):
            press_to_leave(page, "Control+Enter")
        assert (arbiter.section.published, chosen(page)) == (number, 1)

    # The page is left alone for two of its looks at the desk, and raises no alarm.
    begin_round(1)
    for _ in range(2):
        page.wait_for_event("requestfinished", lambda request: "/state" in request.url)
    page.keyboard.type("105a")  # and on at once, with the keys still on their way
    begin_round(2)
    assert saved(folder, 1, "open") == ["1-0", "0-1", "½-½", "ADJ"]

    # A command fills a board under the open page, and the cursor then passes over it.
    command("result", folder / "open.abbina", "2=0-1", "--round", "2")
    expect(page.locator("#board-2")).to_have_attribute("data-result", "0-1")
    page.keyboard.type("1+5")

    # The game of round 1 is still open, which FIDE mode wants acknowledged.
    watch.expect(QUESTION)
    for _ in ("go to the round", "pair it"):
        press_to_leave(page, "Control+Enter")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#question")).to_contain_text("still adjourned")
    press_to_leave(page, "Enter")
    assert saved(folder, 2, "open") == ["1-0", "0-1", "1F-0F", "½-½"]

    # The desk stops. The alarm comes, and goes once the desk is back.
    type_results(page, "0")
    watch.expect(NO_ANSWER, "status 403")
    server[1].kill()
    server[1].wait()
    expect(page.locator("#offline")).to_be_visible()
    with serving(folder, "--port", str(urlsplit(server[0]).port)):
        expect(page.locator("#offline")).to_be_hidden()
        page.keyboard.type("511")
        press_to_leave(page, "Control+Enter")  # to the adjourned game
        type_results(page, "g4\n5")
        press_to_leave(page, "Control+Enter")
        assert page.url.endswith("/export")
    assert saved(folder, 3, "open") == ["0-1", "½-½", "1-0", "1-0"]
    assert saved(folder, 1, "open")[3] == "½-½"


def test_a_round_robin_without_the_keyboard(page, arbiter, folder):
    arbiter.begin(4, system="round-robin", rounds="")
    page.goto(f"{arbiter.base}players")
    for tick in page.locator("[name=present]").all():
        tick.click()
    chance = random.Random(2)
    for round in (1, 2, 3):
        with page.expect_navigation():
            page.locator("#next-button").click()
        send(page, f"Pair round {round}")
        send(page, f"Publish round {round}")
        meant = chance.choices(("1-0", "½-½", "0-1"), k=2)
        for board in (2, 1):
            page.locator(f"#board-{board}").get_by_role("button", name=meant[board - 1]).dblclick()
        expect(page.locator("#all-in")).to_be_visible()
        assert saved(folder, round, "open") == meant
    go(page, "Hand in the report")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the TRF").click()
    assert download.value.path().read_text().count("\n001 ") == 4


class Window:
    """One of two windows on a round. It hears of the other only when the test lets it."""

    def __init__(self, page, address):
        self.page, self.hears, self.knows = page, False, {}
        page.route("**/state?*", self._look)
        page.goto(address)

    def _look(self, route):
        route.fulfill(**{"response": route.fetch()} if self.hears else {"json": {}})

    def boards(self):
        """The players' names and the result of each row, as the arbiter sees them."""
        return [tuple(row) for row in self.page.evaluate(f"({_BOARDS})()")]

    def chosen(self):
        board = chosen(self.page)
        return board and self.boards()[board - 1][0]

    def wait_for(self, boards):
        shown = f"boards => JSON.stringify(({_BOARDS})()) === JSON.stringify(boards)"
        while not self.page.evaluate(shown, [list(board) for board in boards]):
            self.page.wait_for_event("requestfinished", lambda request: "/state" in request.url)
            self.page.wait_for_timeout(200)


_BOARDS = """() => [...document.querySelectorAll("[data-board]")].map((row) => [
    [...row.querySelectorAll(".name")].map((cell) => cell.textContent).join(),
    row.dataset.result,
])"""


def test_two_windows_save_exactly_what_their_keys_meant(page, arbiter, watch):
    watch.expect(NOT_SAVED)
    chance, met = random.Random(13), Counter()
    arbiter.begin(20)
    arbiter.do("round/1/publish")
    windows = [Window(one, f"{arbiter.base}round/1") for one in (page, page.context.new_page())]

    def in_file():
        section = arbiter.section
        names = {player.id: player.name for player in section.players}
        games = section.round(1).games
        return {f"{names[g.white]},{names[g.black]}": result_text(g.results) for g in games}

    meant = in_file()

    def enter(window):
        """One key or click, on the cursor's game or another. A refusal is heeded or overruled."""
        boards = [game for game, _ in window.boards()]
        game, key = window.chosen(), chance.choice([*KEYS])
        if not game or chance.random() < 0.5:
            game = chance.choice(boards)
            window.page.keyboard.type(f"g{boards.index(game) + 1}\n")
        result = KEYS[key]
        if key in "105" and chance.random() < 0.3:
            row = window.page.locator("[data-board]").nth(boards.index(game))
            row.get_by_role("button", name=result, exact=True).click()
            type_results(window.page, "")
        else:
            type_results(window.page, key)
        unseen = meant.get(game) not in ("*", result, window.knows.get(game, "*"))
        assert window.page.locator("#failure").is_visible() == unseen
        if unseen:
            glance(window.page)
            assert in_file() == meant
            if game not in meant or chance.random() < 0.5:
                met["heeded"] += 1
                window.page.keyboard.press("Escape")
                return
            met["overruled"] += 1
            type_results(window.page, key)
        met["moved"] += boards.index(game) != list(meant).index(game)
        meant[game] = window.knows[game] = result

    for spell in range(3):
        # An early board leaves and two latecomers sit down, while neither window knows of it.
        leaving = arbiter.section.round(1).games[spell]
        arbiter.do(*arbiter.board(1, spell + 1, result="*"))
        arbiter.insist("round/1/unseat", player=[leaving.white, leaving.black])
        for name in ("Anna", "Bruno"):
            arbiter.do("add", name=f"Late {spell}, {name}")
        arbiter.insist("round/1/seat", player=[21 + 2 * spell, 22 + 2 * spell])
        meant = {game: meant.get(game, "*") for game in in_file()}
        for _ in range(12):
            enter(chance.choice(windows))
            assert in_file() == meant

        cursors = [window.chosen() for window in windows]
        for window in windows:
            window.hears = True
        for window in windows:
            window.wait_for(meant.items())
            window.hears = False
        glance(page)
        assert [window.chosen() for window in windows] == [
            c if c in meant else None for c in cursors
        ]
    assert all(met[case] for case in ("heeded", "overruled", "moved")), met
