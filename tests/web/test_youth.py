"""A youth qualifier, and an open with groups, from the entry sheet to the last paper."""

import io
import re
import zipfile

import openpyxl
import pytest

from abbina.event import EventFile
from tests.web.arbiter import upload

# The group's name in the sheet, its year of birth and sex, and how many it has.
ENTRIES = [("Piccolo", 2018, "M", 2), ("Pulcino", 2016, "M", 4), ("Giovane", 2014, "M", 6)]
GIRLS = ("Ragazza", 2015, "F", 7)


def enter(arbiter, *groups):
    lines = [
        f"{name}{letter} Test;{born};{sex};{'Bari' if letter in 'ab' else 'Lecce'}"
        for name, born, sex, count in groups
        for letter in "abcdefg"[:count]
    ]
    sheet = "\n".join(["Cognome e nome;Anno di nascita;Sesso;Circolo", *lines])
    arbiter.do("import", file=upload("iscritti.csv", sheet))
    return arbiter.do(arbiter.location)


def sizes(arbiter):
    return {section.name: len(section.players) for section in arbiter.section.event.sections}


def go_to(arbiter, name):
    arbiter.base = f"/event/open/{arbiter.section.event.section(name).id}/"


@pytest.fixture
def entered(arbiter):
    arbiter.begin(0, rounds="2", start="2026-03-08")
    arbiter.do("group-rules", {"youth": "local", "club-best": "2", "club-sections": "yes"})
    assert "divide the players by age" in enter(arbiter, *ENTRIES, GIRLS)
    return arbiter


def test_the_proposal_is_accepted_changed_and_kept_up_with_later_entries(entered):
    assert "Under 8 (2) and Under 10 (4)" in entered.read("bands")
    girl = next(p for p in entered.section.players if p.name.startswith("Ragazzaa"))
    entered.do("bands/open", {"open-1": girl.id})
    assert "divided like this" in entered.do("bands")
    assert sizes(entered) == {"U8-U10": 6, "U12": 7, "U12F": 6}
    enter(entered, ("Tardi", 2014, "F", 1), ("Tarda", 2017, "F", 1))
    assert sizes(entered) == {"U8-U10": 7, "U12": 7, "U12F": 7}
    said = entered.do("add", name="Grande, Test", birth="2014", sex="m")
    assert "is U12, but plays in section U8-U10" in said
    entered.do("add", name="Ignoto, Test")
    said = entered.do("bands", {"at-U12": "1", "at-U12F": "1", "at-U10": "2", "at-U10F": "2"})
    assert "Ignoto, Test has no year of birth, and isn't moved" in said
    assert sizes(entered) == {"U8-U10": 1, "U12": 15, "U8": 2, "U10": 5}
    entered.do("undo")


def test_a_section_where_all_would_meet_is_a_round_robin(entered):
    entered.do("settings", rounds="5", tiebreaks="PTS,DE,BH,SB")
    assert "U12 is a round robin" in entered.read("bands")
    entered.do("bands")
    small, _, larger = (section.tournament for section in entered.section.event.sections)
    assert (small.system, small.tiebreaks) == ("round-robin", ("PTS", "DE", "SB"))
    assert (larger.system, larger.planned_rounds) == ("dutch", 5)
    entered.do("add", name="Settimo, Test", birth="2016", sex="m")
    assert "U8-U10 is a round robin, and needs more rounds" in entered.read("bands")


def test_the_papers_of_a_finished_qualifier(entered):
    entered.do("bands")
    for name in sizes(entered):
        go_to(entered, name)
        for round in (1, 2):
            assert entered.get(f"/hall/open/en/{entered.section.id}-titles.html").status_code == 404
            entered.finish(round)
    go_to(entered, "U12")
    first, second = entered.section.players[:2]
    assert "had already qualified" in entered.do(f"youth/{first.id}", mark=["earlier", "guest"])
    assert "isn't eligible" in entered.do(f"youth/{second.id}", mark="barred")
    assert "10% of 6, rounded up, makes 1 place" in entered.read("print/decisions")
    everyone = entered.read("print/championship")
    assert all(band in everyone for band in ("Under 8 Piccolo", "Under 10", "Under 12, girls"))
    assert "provisional" not in everyone
    assert "U8-U10, U12 and U12F" in entered.read("clubs")
    schools = entered.read("print/diplomas", **{"for": "clubs"})
    assert all(said in schools for said in ("Open awarded to Lecce", "Bari", "2nd place"))
    go_to(entered, "U8-U10")
    merged = entered.read("print/diplomas")
    assert "2nd place, Under 8" in merged and "1st place, Under 8" not in merged
    go_to(entered, "U12")
    assert "2nd place, Under" not in entered.read("print/diplomas")
    book = openpyxl.load_workbook(io.BytesIO(entered.get("export/xlsx").data))
    assert {"By age band", "Titles", "Who qualifies, and why"} < set(book.sheetnames)
    packet = zipfile.ZipFile(io.BytesIO(entered.get("packet/zip").data))
    assert b"In sections U8-U10, U12 and U12F, " in packet.read("0-still-missing.txt")
    site = zipfile.ZipFile(io.BytesIO(entered.get("export/site").data))
    public = site.read(f"en/{entered.section.id}-titles.html").decode()
    assert "Qualified for the final" in public and "eligible" not in public
    assert "Under 8" in site.read("it/2-groups.html").decode()
    screen = entered.read("/hall/open/en/screen.html")
    assert (screen.count("By age band"), screen.count("Clubs and schools")) == (1, 1)


def test_a_small_event_is_warned_of_wherever_it_gives_places(arbiter, abbina):
    arbiter.begin(0, rounds="1", start="2026-03-08")
    arbiter.do("group-rules", {"youth": "local", "youth-event-size": "7", "youth-quota": "10"})
    enter(arbiter, ("Giovane", 2014, "M", 7))
    assert "to count" not in arbiter.read("bands")
    arbiter.do("player/7/withdraw")
    arbiter.finish(1)
    warning = "event has 6 players, and needs 7 to count"
    assert all(
        warning in arbiter.read(page) for page in ("youth", "print/titles", "print/decisions")
    )
    assert warning in " ".join(abbina("youth", arbiter.folder / "open.abbina").out.split())


def test_a_school_or_a_province_is_one_however_it_is_spelt(arbiter):
    arbiter.begin(0, rounds="1", start="2026-03-08")
    arbiter.do("group-rules", {"youth": "local", "club-best": "4", "title-region": "Lecce"})
    schools = ["I.C. Dante", "IC Dante", "i. c. dante", "I.C. Galateo", "Scuola Galateo", "Ada"]
    rows = [f"Rossi{x} Ugo;2016;M;LE;{name}" for x, name in zip("abcdef", schools, strict=True)]
    sheet = "\n".join(["Cognome e nome;Anno;Sesso;Provincia;Scuola", *rows])
    arbiter.do("import", file=upload("iscritti.csv", sheet))
    arbiter.do(arbiter.location)
    arbiter.finish(1)
    ranking = arbiter.read("clubs")
    assert ranking.lower().count("dante") == 1
    assert ranking.count("counted apart") == 1 and ranking.count("Scuola Galateo") == 2
    assert "Title" in arbiter.read("print/diplomas")


def test_the_commands_divide_and_judge_a_saved_event(entered, abbina):
    path = entered.folder / "open.abbina"
    assert "--accept" in abbina("bands", path).err and sizes(entered) == {"A": 19}
    assert "U8, U10, U12 and U12F" in abbina("bands", path, "--together", "U8,U14").err
    assert abbina("bands", path, "--together", "u10,u12", "--accept").code == 0
    sections = EventFile(path).read().sections
    assert [section.name for section in sections] == ["U8", "U10-U12", "U12F"]
    assert abbina("players", "edit", path, "Giovanea", "--youth", "earlier").code == 0
    for section in sections:
        entered.base = f"/event/open/{section.id}/"
        entered.finish(1)
    rows = abbina("youth", path, "--format", "csv").out.splitlines()
    assert len(rows) == 20 and sum("had already qualified" in row for row in rows) == 1


def test_an_open_shows_groups_only_once_it_asks_for_them(sample):
    pages = ("standings", "players", "print", "export", "settings")
    assert not any("group" in sample.read(page).lower() for page in pages)
    assert "Not checked in" in sample.read("players")  # though they have all played
    assert sample.get("groups").location.endswith("/standings")
    sample.do("group-rules", by=["age", "rating"], **{"rating-bands": "1900"})
    assert "By group" in sample.read("standings")
    assert "Rating up to 1899" in sample.read("groups", by=1)
    assert "Rating 1900 and above" in sample.read("print/groups")
    assert (
        sample.get("export/csv", table="groups").data.lstrip(b"\xef\xbb\xbf")[:10] == b"group,rank"
    )
    sample.do("group-rules", {"club-best": "3"})
    link = re.search(r'href="(/manual[^"]*)"', sample.get("clubs").text)[1]
    assert sample.get(link).location == "/manual/en/groups#clubs-and-schools"
    sample.do("group-rules", {"club-best": ""})
    assert "By group" not in sample.read("standings")


def test_the_hall_holds_back_a_title_that_a_missing_province_may_change(arbiter):
    arbiter.begin(0, rounds="1", start="2026-03-08")
    arbiter.do("group-rules", {"youth": "local", "title-region": "LE"})
    for name, region in (("Amati, Ugo", ""), ("Berti, Leo", "LE")):
        arbiter.do("add", name=name, birth="2016", sex="m", region=region)
    arbiter.do("settings", {"first-colour": "white"})
    arbiter.do("round/1/publish")
    arbiter.do(*arbiter.board(1, 1, result="1-0"))

    def titles():
        return arbiter.read("/hall/open/en/1-titles.html").partition("Qualified for")[0]

    assert "hall won't see this title" in arbiter.read("print/titles")
    assert "will be announced" in titles() and "Berti" not in titles() and "Amati" not in titles()
    arbiter.do("packet", {"region-1": "EE"})
    assert "will be announced" not in titles() and "Berti" in titles()


def test_a_mixed_band_says_why_titles_and_lists_differ(entered):
    entered.finish(1)
    assert "Titles and diplomas follow the band's joint order" in entered.read("youth")
    link = entered.get("youth").text.partition('href="/manual')[2].partition('"')[0]
    assert "#champions" in entered.get(f"/manual{link}").location
