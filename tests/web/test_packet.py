"""The hand-in packet: what it lacks, filling that in, and what stays private."""

import csv
import io
import re
import zipfile

import pytest
from openpyxl import load_workbook

from abbina.event import line_ups
from abbina.event.store import EventFile
from tests.web.arbiter import Arbiter, words
from tests.web.test_teams import enter_teams

EVENT = {
    "city": "Perugia",
    "federation": "ITA",
    "start": "2026-10-03",
    "end": "2026-10-04",
    "round-dates": "3/10/2026, 4/10/2026",
    "arbiter": "Neri, Ida",
    "time-control-code": "90+30",
    "organiser": "ASD <Torre>",
    "venue": "Via Roma 1",
}
KNOWN = {"birth": "1/2/1990", "sex": "m", "federation": "ITA", "region": "PG"}


@pytest.fixture
def club(arbiter):
    """Two rounds, with a newcomer (4), someone who never came (5) and a forfeit by 3."""
    arbiter.do("/new", name="Open", system="dutch", rounds="2")
    arbiter.do("settings", {"first-colour": "white"})
    for number, name in enumerate(("Amati, Ugo", "Berti, Leo", "Conti, Noè"), 1):
        ids = {"fide_id": f"80000{number}", "national_id": f"1{number}"}
        arbiter.do("add", name=name, rating=2000 - number, **ids, **KNOWN)
    arbiter.do("add", name="Donati Eva", birth="2015")
    arbiter.do("add", name="Zeno, Assente")
    arbiter.file = next(arbiter.folder.glob("*.abbina"))
    return arbiter


@pytest.fixture
def played(club, abbina):
    assert abbina("players", "withdraw", club.file, "Zeno").code == 0
    club.do("round/1/publish")
    club.do(*club.board(1, 1, result="1F-0F"))
    club.do(*club.board(1, 2, result="0-0"))
    club.finish(2)
    return club


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as files:
        return {name: files.read(name) for name in files.namelist()}


def rows(data):
    return list(load_workbook(io.BytesIO(data)).active.values)[2:]


def listed(abbina, arbiter, name):
    ran = abbina("packet", next(arbiter.folder.glob("*.abbina")), "--list", name, "--format", "csv")
    return list(csv.DictReader(io.StringIO(ran.out)))


def test_what_is_missing_comes_first_and_one_form_fills_it_all_in(played):
    page, files = played.read("packet"), unzipped(played.get("packet/zip").data)
    assert next(iter(files)) == "0-still-missing.txt"
    for text in (page, files["0-still-missing.txt"].decode("utf-8-sig")):
        assert "date of birth: still needed for one player (Donati Eva)" in text
        assert "e-mail address, province" in text
        assert '"Time control"' in text and "The report sheet" in text
        assert "given name (after a comma)" in text
        assert "4 memberships haven't been checked" in text and "(Conti, Noè)" in text
        assert "Zeno" not in text
    eva = {
        "name": "Donati, Eva",
        **KNOWN,
        "birth": "9/3/2015",
        "sex": "w",
        "email": "eva@mail.test",
    }
    form = {f"{field}-4": text for field, text in eva.items()} | EVENT | {"notice-1-3": "no"}
    form |= {"who": 2, "kind": "warning", "round": 2, "reason": "=Phone rang"}
    before = played.section.event.revision
    assert "Nothing is missing" in played.do("packet", form, member=[1, 2, 3, 4])
    assert played.section.event.revision == before + 1

    files = unzipped(played.get("packet/zip").data)
    assert {"open.trf", "open-trf16.trf", "open.pgn", "standings.xlsx"} < files.keys()
    assert "0-still-missing.txt" not in files
    assert files["open.trf"] == played.get("export/trf").data
    assert rows(files["players-with-no-fide-id.xlsx"]) == [
        ("Donati", "Eva", "09/03/2015", "F", "ITA", "PG", "eva@mail.test", None, None)
    ]
    assert rows(files["forfeits.xlsx"]) == [
        (1, "1", "Conti, Noè", "13", "800003", "Amati, Ugo", "gave no notice")
    ]
    assert [row[5:] for row in rows(files["penalties.xlsx"])] == [
        ("game scored 0-0", None),
        ("warning", "=Phone rang"),
    ]
    sheet = files["report-sheet.html"].decode()
    assert "ASD &lt;Torre&gt;" in sheet and "eva@mail.test" in sheet and "official" not in sheet
    assert "<h2>Forfeits</h2>" in sheet and "<td>Time control</td><td>90" in sheet
    assert "eva@mail.test" in played.read("packet/sheet")
    assert "Phone rang" not in played.do("packet", {"pardon-2-0": "yes"})


def test_one_answer_fills_every_blank_and_an_id_is_given_once(club):
    assert "Province, for all" in club.read("packet")
    assert "Province, for all" not in club.do("packet", federation="SUI")
    assert "Province, for all" in club.do("packet", federation="ITA")
    blanks = {f"{field}-{id}": "" for field in ("federation", "region") for id in (4, 5)}
    club.do("packet", blanks | {"federation-5": "SUI", "all-federation": "ita", "all-region": "TR"})
    found = [(record.federation, record.region) for record in club.section.records.values()]
    assert found[2:] == [("ITA", "PG"), ("ITA", "TR"), ("SUI", "")]
    assert club.post("packet", {"fide_id-4": "9", "fide_id-5": "9"}).status_code == 400


def test_private_data_stay_out_of_all_that_is_published(played):
    secrets = {"email-4": "SECRET@mail.test", "reason": "SECRET", "report-notes": "SECRET"}
    assert "One membership is checked" in played.do("packet", secrets, who=2, kind="fine", member=1)
    files = unzipped(played.get("packet/zip").data)
    assert files["report-sheet.html"].count(b"SECRET") == 3
    public = [data for name, data in files.items() if name.endswith((".trf", ".pgn"))]
    public += unzipped(played.get("export/site").data).values()
    assert not any(b"SECRET" in data for data in public)
    assert "SECRET" not in played.read("history")


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ({"birth-4": "31/2/2015"}, "Donati Eva"),
        ({"reason": "Late"}, "who was given"),
        ({"who": 1}, "the penalty that Amati"),
        ({"fide_id-4": "800001"}, "Amati"),
    ],
)
def test_a_slip_is_named_and_nothing_is_saved(club, form, said):
    refusal = club.post("packet", form, venue="Hall")
    assert refusal.status_code == 400 and said in words(refusal)
    assert "venue" not in club.section.settings


def test_the_command_does_the_same(played, abbina, tmp_path):
    def packet(*arguments):
        return abbina("packet", played.file, *arguments)

    assert "whether notice was given" in packet().out
    assert "forfeited nothing in round 2" in packet("--notice", "Conti", "yes").err
    assert packet("--notice", "Conti", "sì", "--round", 1).code == 0
    assert [row["notice"] for row in listed(abbina, played, "forfeits")] == ["gave notice"]
    assert packet("--penalty", "Amati", "exclusion", "--reason", "Rude").code == 0
    assert [row["reason"] for row in listed(abbina, played, "penalties")] == ["", "Rude"]
    assert (packet("--remove-penalty", 1).code, packet("--remove-penalty", 2).code) == (2, 0)
    assert packet("-o", played.file).code == 2
    assert packet("-o", tmp_path / "p.zip", "--lang", "it").code == 0
    assert "scheda-per-il-verbale.html" in unzipped((tmp_path / "p.zip").read_bytes())


def test_each_section_has_a_folder_and_an_adjourned_game_holds_it_up(played):
    first = played.base
    played.do("sections/add", name="U10/F")
    played.do("add", name="Este, Pia")
    played.base = first
    assert "Section U10/F:" in played.read("packet")
    names = unzipped(played.get("packet/zip").data).keys()
    assert {"1-a/open-a.trf", "2-u10-f/players-with-no-fide-id.xlsx"} < names
    assert "open-a.trf" in unzipped(played.get("packet/zip", alone="yes").data)
    played.do(*played.board(2, 1, result="ADJ"), confirmed="yes")
    assert played.get("packet/zip").status_code == 400
    assert played.get("packet/zip", provisional="yes").status_code == 200


def test_a_long_event_gives_its_monthly_reports(played):
    days = {"start": "2026-10-07", "end": "2026-11-18", "round-dates": "7/10/2026, 18/11/2026"}
    assert "reports of 2026-10 and 2026-11 haven't been made" in played.do("packet", days)
    assert "report of 2026-10 hasn't" in played.do("periods/2026-11", then="packet")
    files = unzipped(played.get("packet/zip").data)
    assert {name for name in files if name.endswith(".trf")} == {
        "open-2026-11.trf",
        "open-2026-11-on-its-own.trf",
        "open-whole-event.trf",
    }
    assert files["open-2026-11.trf"] == played.get("periods/2026-11").data
    assert b"012 Open - Round 2" in files["open-2026-11-on-its-own.trf"]
    assert b"Open - Round" not in files["open-2026-11.trf"]


def test_a_team_s_absence_is_one_line_and_a_board_s_is_its_player_s(folder, abbina):
    arbiter = Arbiter(folder)
    enter_teams(arbiter, 4)
    arbiter.do("round/1/match/2", result="0F-1F")
    first, second = arbiter.section.pairing(1).games
    home = arbiter.section.team(first.white)
    short = (*home.roster[:3], None)
    EventFile(folder / "coppa.abbina").apply(
        lambda event: line_ups.change(event.section(), 1, {home.id: short}), confirmed=True
    )
    arbiter.do(*arbiter.board(1, 1, result="0F-1F"))
    arbiter.do("packet", {f"notice-1-{second.white}": "yes"}, who=home.id, kind="fine")
    absent = arbiter.section.player(home.roster[0])
    assert [
        (r["board"], r["absent"], r["notice"]) for r in listed(abbina, arbiter, "forfeits")
    ] == [
        ("1.1", f"{absent} ({home})", ""),
        ("1.4", f"{home} (empty board)", ""),
        ("2", arbiter.section.team(second.white).name, "gave notice"),
    ]
    files = unzipped(arbiter.get("packet/zip").data)
    assert {"coppa.trf", "individual-results.xlsx"} < files.keys()
    assert rows(files["penalties.xlsx"])[0][2] == home.name


def test_an_event_of_one_day_needs_no_dates_for_its_rounds(played):
    page = played.do("packet", EVENT | {"round-dates": ""})
    assert "0 of 2" in page
    assert "0 of 2" not in played.do("packet", end=EVENT["start"])
    report = unzipped(played.get("packet/zip").data)["open.trf"].decode()
    assert ["132", "26/10/03", "26/10/03"] in map(str.split, report.splitlines())
    sheet = played.read("packet/sheet")
    assert "03/10/2026, 03/10/2026" in sheet and "90' + 30\"" in sheet


def test_a_file_that_can_t_be_made_is_named_before_the_download(played, abbina):
    days = {"start": "2026-10-07", "end": "2026-11-18", "round-dates": "7/10/2026, 18/11/2026"}
    played.do("packet", days)
    assert "can't go" not in played.do("periods/2026-11", then="packet")
    for board in (1, 2):
        played.do(*played.board(2, board, result="*"), confirmed="yes")
    said = "open-2026-11.trf can't go in the packet"
    assert said in played.read("packet") and said in abbina("packet", played.file).out
    assert "open-2026-11.trf" not in unzipped(played.get("packet/zip").data)


def test_the_dates_of_the_rounds_are_asked_for_once(played):
    files = unzipped(played.get("packet/zip").data)
    missing = files["0-still-missing.txt"].decode("utf-8-sig")
    assert "0 of 2" in missing and "without a year" not in missing


def test_the_sheet_counts_the_games_played_whoever_is_rated(played):
    files = unzipped(played.get("packet/zip").data)
    sheet = next(data for name, data in files.items() if name.endswith(".html")).decode()
    assert "Games played 3 " in " ".join(re.sub("<[^>]+>", " ", sheet).split())
