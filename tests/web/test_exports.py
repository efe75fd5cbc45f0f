"""Each file that leaves the desk says what it holds, and other programs open it."""

import csv
import io
import re
import shutil
import subprocess

import pytest
from openpyxl import load_workbook

from abbina.formats.lists import read_entry_list
from tests.web.arbiter import Arbiter

TITLE = "Campionato provinciale assoluto di Perugia 2027"


@pytest.fixture
def club(folder):
    """After two rounds, in Italian. The four are seeded by three kinds of rating."""
    arbiter = Arbiter(folder, language="it")
    arbiter.do("/new", name=TITLE, system="dutch", rounds="2")
    arbiter.do("add", name="Amati, Ada", national_rating="1900", federation="ITA")
    arbiter.do("add", name="Berti, Niccolò", rating="1800", federation="SUI")
    arbiter.do("add", name="=Conti, Ugo", estimate="1700")
    arbiter.do("add", name="Donati, Eva", rating="1600", federation="ITA")
    arbiter.do("settings", tiebreaks="PTS,SB")
    arbiter.finish(1, "½-½")
    arbiter.finish(2)
    arbiter.file = next(folder.glob("*.abbina"))
    return arbiter


def sheets(data):
    return {sheet.title: list(sheet.values) for sheet in load_workbook(io.BytesIO(data))}


def by_name(rows, name):
    """One player's cells by their headings, which stand under the title."""
    return dict(zip(rows[1], next(row for row in rows if name in row), strict=True))


def test_each_sheet_of_the_workbook_says_what_it_holds(club):
    book = sheets(club.get("export/xlsx").data)
    assert list(book) == ["Classifica", "Tabellone", "Giocatori", "Turno 1", "Turno 2"]
    holds = ["Classifica finale", "Tabellone finale", "4 giocatori", "turno 1", "turno 2"]
    assert [rows[0][0] for rows in book.values()] == [f"{TITLE}: {one}" for one in holds]
    for name in ("Classifica", "Tabellone"):
        cells = by_name(book[name], "Berti, Niccolò")
        assert (cells["Elo"], cells["Fed."]) == (1800, "SUI")
        assert cells["Punti"] in (0.5, 1.5) and cells["SB"] in (0.25, 0.75, 1.25)
    earlier = sheets(club.get("export/xlsx", round=1, table="standings").data)
    assert earlier["Classifica"][0][0].endswith("dopo il turno 1")


def test_libreoffice_opens_the_workbook(club, tmp_path):
    if not (office := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed")
    (book := tmp_path / "club.xlsx").write_bytes(data := club.get("export/xlsx").data)
    every_sheet = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,false,false,false,false,-1"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        office,
        profile,
        "--headless",
        "--convert-to",
        every_sheet,
        "--outdir",
        tmp_path,
        book,
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    for name, rows in sheets(data).items():
        seen = (tmp_path / f"club-{name}.csv").read_text(encoding="utf-8")
        written = [["" if cell is None else str(cell) for cell in row] for row in rows]
        assert list(csv.reader(seen.splitlines())) == written
        assert "=Conti, Ugo" in seen


def test_the_lists_of_players_show_the_rating_that_seeds(abbina, club):
    hall = f"/hall/{club.file.stem}/it/1-players.html"
    typed = (
        abbina(*command, club.file, "--lang", "it").out
        for command in (["show"], ["players", "list"])
    )
    for said in (*map(club.read, ("players", "print/players", "print/cards", hall)), *typed):
        assert re.search(r"Amati, Ada +1900 +nazionale", said), said
        assert re.search(r"Conti, Ugo +1700 +stima", said), said
    cells = by_name(sheets(club.get("export/xlsx").data)["Giocatori"], "Amati, Ada")
    assert (cells["Elo"], cells["Elo iniziale"], cells["Fonte"]) == (None, 1900, "nazionale")
    rows = csv.DictReader(club.get("export/csv", table="players").data.decode().splitlines())
    assert [row["seeding_rating"] for row in rows] == ["1900", "1800", "1700", "1600"]


def test_a_field_seeded_by_fide_ratings_has_no_column_about_it(sample):
    assert "Seeded at" not in sample.read("print/players")


@pytest.mark.parametrize("format", ["xlsx", "csv"])
def test_an_exported_list_of_players_is_read_back_with_its_fide_ratings(club, tmp_path, format):
    (path := tmp_path / f"list.{format}").write_bytes(
        club.get(f"export/{format}", table="players").data
    )
    assert [one.player.rating for one in read_entry_list(path).entrants] == [None, 1800, None, 1600]


def test_a_csv_of_pairings_says_that_it_holds_one_round(abbina, club, tmp_path):
    sent = club.get("export/csv", table="pairings")
    assert sent.headers["Content-Disposition"].endswith("-pairings-r2.csv")
    assert {row["round"] for row in csv.DictReader(sent.text.splitlines())} == {"2"}
    ran = abbina("export", club.file, "--table", "pairings", "-o", tmp_path / "boards.csv")
    assert "holds round 2 only" in ran.err and f"{TITLE}: round 2" in ran.out + ran.err


def test_one_tick_serves_every_export_while_a_game_is_adjourned(page, watch, folder):
    arbiter = Arbiter(folder)
    arbiter.begin(4, rounds="1")
    arbiter.do("round/1/publish")
    arbiter.do(*arbiter.board(1, 1, result="1-0"))
    assert "Provisional" not in arbiter.read("export")
    arbiter.do(*arbiter.board(1, 2, result="adjourned"))
    assert arbiter.get("export/trf", round=1, table="players").status_code == 400
    page.goto(f"{arbiter.base}export")
    watch.expect("dialog refusal.*provisional", "status 400")
    page.get_by_role("button", name="Everything in one").click()
    page.locator("#refusal button").click()
    page.get_by_label("Provisional").check()
    for button, name in {
        "Download the TRF": "open.trf",
        "older TRF16": "open-trf16.trf",
        "Everything in one": "open.xlsx",
        "Standings: CSV": "open-standings-r1-provisional.csv",
        "Crosstable: Excel": "open-crosstable.xlsx",
    }.items():
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        assert download.value.suggested_filename == name
