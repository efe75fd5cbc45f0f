"""Where ratings come from, refreshing them, and the download, from a server of the test's own."""

import errno
import os
import sqlite3
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from abbina.errors import FileAccessError
from abbina.event import EventFile, rating_sources
from abbina.formats import files
from abbina.formats.lists import RatingIndex
from abbina.formats.lists.download import download
from tests.lists.made import PEOPLE, fide_text, zipped
from tests.web.arbiter import Arbiter


def fide_list(gain=0):
    return fide_text([(*p[:6], p[6] and p[6] + gain, *p[7:]) for p in PEOPLE])


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ABBINA_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def load(abbina, tmp_path):
    def load(day, gain=0):
        (tmp_path / "list.txt").write_text(fide_list(gain))
        assert abbina("ratings", "load", "list.txt", "--date", day).code == 0

    return load


@pytest.fixture
def site(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked += 1
            status, length, body = server.reply
            self.send_response(status)
            if length:
                self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        archive = zipped({"players_list_foa.txt": fide_list(9)})
        server.asked, server.reply = 0, (200, len(archive), archive)
        monkeypatch.setenv("ABBINA_FIDE_LIST", f"http://127.0.0.1:{server.server_port}/list.zip")
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def listed():
    return RatingIndex().search("7700001")[0].standard


def ratings():
    section = EventFile("e.abbina").read().section()
    sources = rating_sources.sources(section)
    return [(record.rating, str(sources[id])) for id, record in section.records.items()]


def test_a_download_loads_all_three_lists_with_progress(site, load):
    load("2026-10-01")
    shares = []
    assert download(RatingIndex(), shares.append).kind == "fide"
    assert listed() == 2310 and shares == sorted(shares) and 0.5 in shares and shares[-1] == 1


def test_a_failed_or_cut_download_leaves_the_old_list(site, load, abbina):
    load("2026-10-01")
    _, size, archive = site.reply
    for site.reply in (
        (404, 0, b""),
        (200, size, archive[:-40]),
        (200, 0, archive[:-40]),
        (200, 0, fide_list(9).encode()[:300]),
        (200, size, archive[:90] + bytes(20) + archive[110:]),
        (200, 0, b"<html>Log in</html>"),
        (200, 0, zipped({"readme.txt": "Moved"})),
        (200, 10**12, archive),
    ):
        assert abbina("ratings", "download").code == 2
        assert listed() == 2301


def refusing(kind, number):
    def refuse(path="", *_, **__):
        raise kind(number, os.strerror(number), path)

    return refuse


def test_a_download_that_is_damaged_inside_is_asked_for_again(site, abbina):
    _, size, archive = site.reply
    site.reply = 200, size, archive[:90] + bytes(20) + archive[110:]
    said = abbina("ratings", "download").err
    assert "list.zip is not a whole list" in said and "password" not in said


@pytest.mark.parametrize("step", ["pathlib.Path.open", "tempfile.mkdtemp"])
def test_a_full_disk_is_not_blamed_on_the_network(site, monkeypatch, step):
    with monkeypatch.context() as full, pytest.raises(FileAccessError, match="free space"):
        full.setattr(step, refusing(OSError, errno.ENOSPC))
        download(RatingIndex(), lambda _: None)


@pytest.mark.parametrize("first", [True, False])
def test_a_locked_folder_of_lists_is_called_so(site, load, monkeypatch, first):
    """The tests may run as root, whom no permission stops, so the refusal is staged."""
    if first:
        monkeypatch.setattr(Path, "mkdir", refusing(OSError, errno.EACCES))
    else:
        load("2026-10-01")
    monkeypatch.setattr(files, "open", refusing(OSError, errno.EACCES), raising=False)
    monkeypatch.setattr(sqlite3, "connect", refusing(sqlite3.OperationalError, errno.EACCES))
    with pytest.raises(FileAccessError, match="folder can't be written to"):
        download(RatingIndex(), lambda _: None)


def test_only_the_button_connects_and_the_players_are_then_checked(site, tmp_path):
    arbiter = Arbiter(tmp_path)
    arbiter.begin(0)
    arbiter.do("add", name="Eberlinger, Jurgen", fide_id="7700005", rating="2000")
    arbiter.read("ratings"), arbiter.get("ratings/download"), arbiter.read("refresh")
    assert site.asked == 0
    arbiter.post("ratings/download")
    while (page := arbiter.get("ratings/download")).status_code == 200:
        assert "<progress" in page.text
        time.sleep(0.01)
    assert "1 player differs" in arbiter.read(page.location) and site.asked == 1
    assert arbiter.section.player(1).rating == 2000


def test_a_refresh_keeps_a_typed_rating_until_asked(abbina, load):
    load("2026-10-01")
    abbina("new", "e.abbina", "--rounds", "3", "start=2026-12-05")
    abbina("players", "add", "e.abbina", "--lookup", "7700001")
    abbina("players", "add", "e.abbina", "--lookup", "7700005", "--rating", "2000")
    abbina("players", "add", "e.abbina", "--lookup", "7700002")
    abbina("players", "edit", "e.abbina", "Malagambi", "--rating", "1950")
    assert "2026-10" in ratings()[0][1]
    load("2026-11-01", 5)
    said = abbina("players", "refresh", "e.abbina").err
    assert "--overwrite-typed" in said and "rated by that of 2026-12" in said
    assert ratings()[1:] == [(2000, "typed by hand"), (1950, "typed by hand")]
    abbina("players", "refresh", "e.abbina", "Eberlinger", "--overwrite-typed")
    assert [(rating, "2026-11" in source) for rating, source in ratings()] == [
        (2306, True),
        (2101, True),
        (1950, False),
    ]


def test_the_desk_refreshes_the_ticked_and_offers_the_other_lists(load, tmp_path):
    load("2026-10-01")
    arbiter = Arbiter(tmp_path)
    arbiter.begin(0)
    arbiter.do("settings", {"time-control-code": "15+10"})
    arbiter.do("add", name="D'Ambrogetti, Nicolo", fide_id="7700001", rating="2000")
    arbiter.do("add", name="Eberlinger, Jurgen", fide_id="7700005", rating="1900")
    assert " checked" not in arbiter.get("refresh").text
    arbiter.do("refresh", chosen="yes", player="1")
    assert [record.rating for record in arbiter.section.records.values()] == [2250, 1900]
    assert "Use 2301" in arbiter.read("player/1")
    assert "2301: FIDE standard list, 2026-10" in arbiter.do("player/1/rating", rating="2301")


def test_the_check_first_says_that_the_list_is_of_another_month(load, tmp_path):
    load("2026-10-01")
    arbiter = Arbiter(tmp_path)
    arbiter.begin(0, start="2026-11-07")
    assert "rated by that of 2026-11" in arbiter.read("refresh")
    assert "ratings/download" in arbiter.get("refresh").text
    load("2026-11-01")
    assert "ratings/download" not in arbiter.get("refresh").text


def test_a_missing_rapid_rating_is_the_standard_one(abbina, load):
    load("2026-10-01")
    abbina("new", "e.abbina", "speed=rapid")
    abbina("players", "add", "e.abbina", "--lookup", "7700005")
    (person,) = RatingIndex().search("7700005")
    assert not person.rapid and ratings()[0][0] == person.standard > 0
