"""The desk in a real browser, against the real command."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from abbina.event import EventFile, results
from abbina.formats.trf import read_trf
from tests.corpus import ROOT
from tests.web.arbiter import Arbiter
from tests.web.browsing import (
    NO_ANSWER,
    NOT_SAVED,
    QUESTION,
    REFUSAL,
    glance,
    go,
    saved,
    send,
    type_results,
)
from tests.web.serving import serving
from tests.web.test_weekend import fide_list


def test_a_whole_event_with_its_mishaps(page, watch, folder, tmp_path):
    watch.expect(QUESTION)
    go(page, "Create an event")
    page.get_by_label("Name of the event").fill("Autunno")
    page.get_by_label("Rounds, if Swiss").fill("3")
    send(page, "Create")
    with page.expect_navigation():
        page.locator("[type=file]").set_input_files(ROOT / "samples" / "iscrizioni.csv")
    send(page, "Import")

    # One of the 18 doesn't come to the desk.
    first, second = EventFile(folder / "autunno.abbina").read().sections
    page.keyboard.type("".join(f"{player.number}\n" for player in first.players[:17]))
    page.keyboard.insert_text(second.players[0].name)  # section B comes to the same desk
    page.keyboard.press("Enter")
    expect(page.locator("[data-elsewhere] :checked")).to_have_count(1)
    expect(page.locator("[data-count=missing]")).to_have_text("1")
    assert len(EventFile(folder / "autunno.abbina").read().section(2).present) == 1
    send(page, "Leave the missing out")
    with page.expect_navigation():
        page.get_by_role("button", name="Pair round 1").dblclick()
    send(page, "Publish round 1")

    # He arrives after all, and meets the holder of the bye. Board 3 is a forfeit.
    go(page, "Change the posted pairings")
    page.get_by_role("checkbox", name="Tibaldeschi").check()
    send(page, "Seat them", irregular=True)
    type_results(page, "10+5=x101")
    assert saved(folder, 1, "autunno") == [
        *("1-0", "0-1", "1F-0F", "½-½", "½-½", "½-½", "1-0", "0-1", "1-0")
    ]

    # The absentee is withdrawn, and two players are swapped by hand.
    go(page, "Pair round 2")
    send(page, "Withdraw")
    send(page, "Pair round 2")
    white = page.locator(".boards td.name").first
    surname = re.search(r"(\w+),", white.inner_text())[1]
    with page.expect_navigation():
        white.click()
    expect(page.locator(".answer")).to_contain_text(surname)
    go(page, "← Round 2")
    swap = page.locator("form[action$=swap]")
    games = EventFile(folder / "autunno.abbina").read().section(1).draft.round.games
    swap.locator("[name=first]").select_option(str(games[0].white))
    swap.locator("[name=second]").select_option(str(games[-1].white))
    send(page, re.compile("^Swap$"))
    expect(page.locator("#verdict .warn")).to_be_visible()
    send(page, "Publish round 2", irregular=True)

    # A result of round 1 was wrong. Declining the question changes nothing.
    page.goto("/event/autunno/1/round/1#board-2")
    page.keyboard.press("1")
    page.get_by_role("button", name="Cancel").click()
    glance(page)
    assert saved(folder, 1, "autunno")[1] == "0-1"
    page.locator("#board-2").get_by_role("button", name="1-0").click()
    page.get_by_role("button", name="Go ahead").click()
    expect(page.locator("#board-2")).to_have_attribute("data-result", "1-0")

    # Slips come in any order, and one has a rare result.
    go(page, "Results of round 2")
    type_results(page, "/7\n0")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    send(page, re.compile("^½-0$"))
    type_results(page, "111111")
    assert saved(folder, 2, "autunno") == [*["1-0"] * 6, "0-1", "½-0"]
    go(page, "Pair round 3")
    send(page, "Pair round 3")
    send(page, "Publish round 3")
    type_results(page, "1515151500")  # the keys that are left over change nothing
    page.reload()
    type_results(page, "0")  # nor does a stray one in a round that has ended
    go(page, "History")
    send(page, "Undo: Round 3")
    assert saved(folder, 3, "autunno")[-1] == "*"
    send(page, "Redo")

    go(page, "Hand in the report")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the TRF").click()
    report, _ = read_trf(download.value.path())
    assert [results.written(game) for game in report.round(3).games] == ["1-0", "½-½"] * 4
    assert len(report.remarks) >= 3


def test_a_save_that_fails_says_so(page, watch, folder, server):
    watch.expect(NO_ANSWER)
    send(page, "Open a sample event")
    type_results(page, "1")
    server[1].kill()
    server[1].wait()
    type_results(page, "0")
    expect(page.locator("#failure")).to_contain_text("6 (0-1)")
    page.keyboard.press("End")
    expect(page.locator("#failure")).to_be_in_viewport()
    expect(page.locator("#board-6")).to_have_attribute("data-result", "*")
    expect(page.locator("#open-count")).to_have_text("5 / 10")
    assert saved(folder, 3)[4:6] == ["1-0", "*"]


def test_a_page_outlives_a_restart_but_not_a_replaced_file(page, watch, folder, server, tmp_path):
    watch.expect(NO_ANSWER, NOT_SAVED)
    send(page, "Open a sample event")
    EventFile(folder / "sample-open.abbina").copy_to(tmp_path / "older")
    server[1].kill()
    server[1].wait()
    with serving(folder, "--port", str(urlsplit(server[0]).port)):
        type_results(page, "10")
        assert saved(folder, 3)[4:7] == ["1-0", "0-1", "*"]

        (tmp_path / "older").replace(folder / "sample-open.abbina")
        expect(page.locator("#offline")).to_contain_text("Another copy")
        type_results(page, "5")
        expect(page.locator("#failure")).to_contain_text("7 (½-½)")
    assert saved(folder, 3)[4:7] == ["*"] * 3
    (rescued,) = folder.glob("*/*rescued.abbina")
    assert saved(rescued.parent, 3, rescued.stem)[4:7] == ["1-0", "0-1", "*"]


def test_nobody_is_left_out_while_their_tick_is_being_saved(page, folder):
    arbiter = Arbiter(folder)
    arbiter.begin(6)
    page.goto(f"{arbiter.base}players")
    held = []
    page.route("**/present", lambda route: held.append(route), times=1)
    for number in range(1, 6):
        page.keyboard.insert_text(f"Player {number:02}")
        page.keyboard.press("Enter")
    with page.expect_navigation():
        page.get_by_role("button", name="Leave the missing out").click()
        held[0].continue_()
    assert [player.number for player in arbiter.section.players if player.withdrawn] == [6]


def test_a_player_is_looked_up_and_a_refusal_loses_nothing(page, watch):
    watch.expect(REFUSAL)
    send(page, "Open a sample event")
    page.goto("/event/sample-open/2/ratings")
    content, name = fide_list(2010)
    with page.expect_navigation():
        file = {"name": name, "mimeType": "text/xml", "buffer": content.read()}
        page.locator("[type=file]").set_input_files(file)
    go(page, "Add")
    page.get_by_label("Surname, Given name").press_sequentially("verdel")
    expect(page.get_by_role("option", name="1950")).to_be_visible()
    page.keyboard.type("\nl")  # Enter closes the suggestions, and enters no "verdel"
    page.get_by_role("option", name="1950").click()
    page.get_by_label("Birth date").fill("yesterday")
    page.get_by_role("button", name="Enter the player").click()
    expect(page.locator("#refusal")).to_contain_text("yesterday")
    page.keyboard.press("Enter")
    expect(page.get_by_label("FIDE id")).to_have_value("900001")
    page.get_by_label("Birth date").fill("1950")
    send(page, "Enter the player")
    expect(page.locator("#done")).to_contain_text("Verdelli, Ugo")


def test_a_player_s_details_stay_with_that_person(page, arbiter):
    arbiter.begin(0)
    arbiter.do("ratings", file=fide_list(2010))
    arbiter.do("add", name="Verdelli, Ugo", club="Arco", birth="02/04/1950", paid="yes")
    page.goto(f"{arbiter.base}player/1")
    name = page.get_by_label("Surname, Given name")
    for born in ("2011", "1950"):  # the namesake is picked first, by mistake
        name.fill("verdel")
        page.get_by_role("option", name=born).click()
    send(page, "Save")
    record = arbiter.section.records[1]
    assert (record.fide_id, record.club, record.birth) == ("900001", "Arco", "1950/04/02")

    go(page, "Wrong person?")
    name.fill("Neri, Ada")
    send(page, "Save as another person")
    assert arbiter.section.records[1].fields() == {"name": "Neri, Ada", "paid": True}


def test_the_projector_turns_its_pages_and_refreshes_itself(page, folder):
    arbiter = Arbiter(folder)
    arbiter.begin(50)
    page.goto("/hall/open/en/screen.html?seconds=1")
    expect(page.get_by_text("Player 50")).to_be_hidden()
    expect(page.get_by_text("Player 50")).to_be_in_viewport(ratio=1)
    arbiter.do("round/1/publish")
    expect(page.get_by_role("heading", name="round 1")).to_be_visible()


def test_printouts_are_a4(page):
    send(page, "Open a sample event")
    for kind, size, sheets in (("slips", (595, 842), 2), ("crosstable", (842, 595), 1)):
        page.goto(f"/event/sample-open/1/print/{kind}")
        boxes = re.findall(rb"/MediaBox \[0 0 (\S+) (\S+)\]", page.pdf(prefer_css_page_size=True))
        assert [(round(float(x)), round(float(y))) for x, y in boxes] == [size] * sheets


def test_on_a_phone_pages_fit_and_every_control_has_a_label(page):
    send(page, "Open a sample event")
    page.set_viewport_size({"width": 360, "height": 700})
    paths = "players player/1 add apart round/3 round/4 standings prizes/rules settings export"
    for path in (*paths.split(), "/hall/sample-open/it/1-round-3.html", "/new", "/"):
        page.goto(path if path.startswith("/") else f"/event/sample-open/1/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        controls = page.locator("input:not([type=hidden]), select")
        assert controls.evaluate_all("all => all.every(c => c.labels.length || c.ariaLabel)"), path


def test_many_guesses_of_one_kind_are_ticked_at_once(page, tmp_path):
    send(page, "Open a sample event")
    headers = page.request.get("/event/sample-open/1/export/pgn?round=1").text()
    games = tmp_path / "games.pgn"
    misspelt = re.sub(r'(\[White "\w+),', r"\1x,", re.sub(r"\[\w+FideId.*\n", "", headers))
    games.write_text(misspelt, encoding="utf-8")
    page.goto("/event/sample-open/1/games")
    with page.expect_navigation():
        page.locator("[type=file]").set_input_files(games)
    page.get_by_label(re.compile(r"All \d+ like this one")).check()
    page.get_by_text("Choose one by one").click()
    page.locator(".guesses input").last.uncheck()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the").click()
    assert download.value.path().read_bytes().count(b"x, ") == 1


def test_forms_grow_as_the_arbiter_needs(page, folder):
    send(page, "Open a sample event")
    page.goto("/event/sample-open/2/prizes/rules")
    page.get_by_role("button", name="Remove this list").last.click()
    page.get_by_role("button", name="Another list").click()
    page.keyboard.type("Veterans")
    page.get_by_label("Money, from first place down").last.fill("40")
    send(page, "Save")
    go(page, "Settings")
    for code in ("KS", "RTNG"):
        page.get_by_label("Add a tie-break").select_option(code)
    send(page, "Save")
    section = EventFile(folder / "sample-open.abbina").read().section("B")
    assert re.findall('name = "(.*)"', section.prize_rules) == ["Overall", "Veterans"]
    assert section.tournament.tiebreaks[-3:] == ("WIN", "KS", "RTNG")
