"""The preview of an entry list: its questions, its corrections and its choices."""

from playwright.sync_api import expect

from abbina.event import EventFile
from tests.lists.made import workbook
from tests.web.arbiter import upload
from tests.web.browsing import send


def sizes(arbiter):
    return {section.name: len(section.players) for section in arbiter.section.event.sections}


def test_a_sheet_without_sections_enters_the_open_section(sample):
    before = sizes(sample)
    sample.base = sample.base.replace("/1/", "/2/")
    sample.do("import", file=upload("late.csv", "Name;Club\nZucchi, Ada;Arco\nZeni, Ugo;Riva"))
    sample.do(sample.location, confirmed="yes")
    assert sizes(sample) == before | {"B": before["B"] + 2}


def test_a_choice_that_cannot_work_leaves_the_preview_in_place(arbiter):
    arbiter.begin(0)
    book = workbook({"Iscritti": [["Name"], ["Rossi, Ada"]], "Note": [[1]]})
    arbiter.do("import", file=upload("list.xlsx", book))
    for choice, cause in (
        ({"sheet": "Foglio 9"}, "Its sheets are: Iscritti, Note"),
        ({"sheet": "Note"}, "o column holds the players' names"),
        ({"column1": "club"}, "o column holds the players' names"),
    ):
        page = arbiter.read(arbiter.location, **choice)
        assert cause in page and "Rossi, Ada" in page


def test_a_correction_is_still_accepted_by_its_place(arbiter):
    arbiter.begin(0)
    arbiter.do("import", file=upload("list.csv", "Cognome;Nome\nMario;Rossi"))
    arbiter.do(arbiter.location, fix="0.0")
    assert arbiter.section.players[0].name == "Rossi, Mario"


def test_answers_and_ticks_outlast_every_other_choice(page, arbiter, folder):
    arbiter.do("/new", {"name": "Open", "system": "dutch", "rounds": "5"})
    for name in ("Rosso, Luigi", "Ferrari, Paolo"):
        arbiter.do("add", name=name)
    rows = "Russo;Luigi;A;1650", "Ferrari;Paola;A;", "Mario;Rossi;Under 12;", "Anna;Neri;Under 12;"
    sheet = "\n".join(["Cognome;Nome;Torneo;Zahl", *rows]).encode()
    page.goto(f"{arbiter.base}import")
    with page.expect_navigation():
        file = {"name": "list.csv", "mimeType": "text/csv", "buffer": sheet}
        page.locator("[type=file]").set_input_files(file)
    page.get_by_label("Accept all 2 corrections").check()
    with page.expect_navigation():
        page.get_by_label("Yes, update that entry").first.click()
    with page.expect_navigation():
        page.locator("[name=column4]").select_option("rating")
    with page.expect_navigation():
        page.locator("[name='home:Under 12']").select_option(label="A")
    expect(page.get_by_role("heading", name="3 entered, 1 updated")).to_be_visible()
    send(page, "Import")
    players = EventFile(folder / "open.abbina").read().section().players
    assert [(player.name, player.rating) for player in players] == [
        ("Russo, Luigi", 1650),
        *((name, None) for name in ("Ferrari, Paola", "Ferrari, Paolo", "Neri, Anna")),
        ("Rossi, Mario", None),
    ]
