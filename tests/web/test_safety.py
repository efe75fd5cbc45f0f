"""Other sites and the hall's phones can change nothing, and see nothing private."""

import os
import re
import time

import pytest

from abbina import limits
from abbina.event import EventFile, settings
from abbina.web.doors import HallSwitch
from abbina.web.guard import Guard
from tests.web.arbiter import Arbiter, upload


@pytest.fixture(params=["--hall", "the switch"])
def hall(folder, request):
    """On loopback, where the hall needs no socket of its own."""
    guard = Guard(hall=("127.0.0.1",) if request.param == "--hall" else ())
    arbiter = Arbiter(folder, guard, switch=HallSwitch(guard, 80, "127.0.0.1"))
    arbiter.do("/sample")
    if not guard.hall:
        arbiter.do("hall/on")
    return arbiter


def desk_routes(arbiter, method):
    """An address for every route of the desk."""
    for rule in arbiter.app.url_map.iter_rules():
        if rule.endpoint.startswith("desk.") and method in rule.methods:
            path = rule.rule.replace("<event>", "sample-open")
            yield re.sub("<.*?>", "1", re.sub(r"<any\((\w+).*?>", r"\1", path))


def test_nothing_changes_without_the_token_or_from_another_site(sample):
    revision, paths = sample.section.event.revision, list(desk_routes(sample, "POST"))
    assert len(paths) > 30
    for path in paths:
        assert sample.post(path, token="è").status_code == 403
        for origin in ("http://elsewhere.test", "http://localhost:1", "null"):
            form = {"token": sample.guard.token}
            assert (
                sample.client.post(path, data=form, headers={"Origin": origin}).status_code == 403
            )
    assert sample.section.event.revision == revision


def test_half_filled_forms_get_an_answer_and_no_crash(sample):
    for method, send in (("GET", sample.get), ("POST", sample.post)):
        for path in desk_routes(sample, method):
            assert send(path).status_code < 500
            for value in ("", "0", "99999", "-1", "²"):
                names = ("round", "player", "after", "first", "second", "board", "target", "until")
                assert send(path, **dict.fromkeys(names, value)).status_code < 500, path


@pytest.mark.parametrize(
    "host", ["elsewhere.test", "localhost.elsewhere.test", "127.0.0.1.test:80"]
)
@pytest.mark.parametrize("path", ["/", "/hall/sample-open/en/"])
def test_another_name_for_this_computer_is_refused(sample, host, path):
    response = sample.client.get(path, headers={"Host": host})
    assert response.status_code == 403
    assert "Sample" not in response.text and sample.guard.token not in response.text


def test_pages_cant_be_framed_or_read_by_other_sites(sample):
    headers = sample.get("players").headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in headers
    fetched = {"Sec-Fetch-Site": "cross-site"}
    assert sample.client.get(f"{sample.base}export/copy", headers=fetched).status_code == 403


def test_in_the_hall_the_desk_needs_the_secret(hall):
    phone = hall.app.test_client()
    assert phone.get("/?key=guess").location == "/hall/"
    for path in set(desk_routes(hall, "GET")) - {"/"}:
        assert phone.get(path).status_code == 403
    for path in desk_routes(hall, "POST"):
        assert phone.post(path, data={"token": hall.guard.token}).status_code == 403
    phone.get(f"/?key={hall.guard.secret}")
    assert phone.get(f"{hall.base}players").status_code == 200


def test_public_pages_hold_no_draft_birth_date_or_contact(hall):
    private = {"birth": "17/03/1931", "email": "hidden@example.org", "note": "owes money"}
    for player in hall.section.records:
        hall.do(f"player/{player}", private)
    hall.finish(3)
    desk, hall.client = hall.client, hall.app.test_client()

    def public():
        pages = hall.crawl("/hall/", "/hall")
        pages["screen"] = hall.get("/hall/sample-open/en/screen.html")
        assert len(pages) > 25 and {page.status_code for page in pages.values()} == {200}
        return {url: page.text for url, page in pages.items()}

    before = public()
    for section, round in ((1, 4), (2, 1)):
        form = {"token": hall.guard.token}
        desk.post(f"/event/sample-open/{section}/round/{round}/draft", data=form)
    assert hall.section.draft and public() == before
    assert hall.get("/hall/sample-open/en/1-round-4.html").status_code == 404
    for secret in ("1931", "hidden@", "owes", hall.guard.token, hall.guard.secret):
        assert not any(secret in text for text in before.values())


def test_the_hall_sees_recent_events_or_those_that_the_arbiter_ticks(hall):
    phone, old = hall.app.test_client(), hall.folder / "last-month.abbina"
    hall.do("/new", name="Last month", system="dutch")
    os.utime(old, (time.time() - 3 * 24 * 3600,) * 2)
    assert phone.get("/hall/").location == "/hall/sample-open/en/"
    for page in ("", "1-players.html", "screen.html"):
        assert phone.get(f"/hall/last-month/en/{page}").status_code == 404
        assert hall.get(f"/hall/last-month/en/{page}").status_code == 200
    assert "Players can't see this event" in hall.read("hall")
    assert "Players can't see this event" not in hall.do("hall", event="last-month")
    assert phone.get("/hall/").location == "/hall/last-month/en/"
    assert phone.get("/hall/sample-open/en/").status_code == 404


def test_a_phone_sees_a_result_at_once(hall):
    page = "/hall/sample-open/en/1-round-3.html"
    assert "1F-0F" not in hall.read(page)
    hall.do(*hall.board(3, 9, result="1F-0F"))
    assert "1F-0F" in hall.read(page)


def test_no_request_reaches_outside_the_folder(sample, tmp_path):
    EventFile(sample.folder / "sample-open.abbina").copy_to(tmp_path / "outside.abbina")
    before = set(tmp_path.iterdir())
    for name in ("..%2Foutside", "..%5Coutside", "../outside"):
        assert sample.client.get(f"/event/{name}/1/players").status_code == 404
        assert sample.client.get(f"/hall/{name}/en/").status_code == 404
    assert sample.post("/new", name="Copy", like="../outside").status_code == 404
    assert sample.post("restore", copy="../../outside").status_code == 404
    assert sample.post("settings", copies=str(tmp_path)).status_code == 400
    sample.do("/new", name="../../escape", system="dutch")
    sample.do("import", file=upload("../../list.csv", "Name;Elo\nRossi, Ada;1800\n"))
    assert (sample.folder / "escape.abbina").exists() and set(tmp_path.iterdir()) == before


def test_an_uploaded_event_brings_no_folder_with_it(sample, tmp_path):
    file = EventFile(sample.folder / "sample-open.abbina")
    file.apply(lambda event: settings.change_shared(event, {"copies": str(tmp_path)}))
    sample.do("/open", file=upload("theirs.abbina", sample.get("export/copy").data))
    assert "copies" not in sample.section.settings


def test_an_upload_has_a_limit(folder, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", limits.MEGABYTE)
    refusal = Arbiter(folder).post("/open", file=upload("huge.trf", bytes(2 * limits.MEGABYTE)))
    assert refusal.status_code == 413 and "1 MB" in refusal.text
