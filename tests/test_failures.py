"""A failure names its true cause: a full disk, a locked folder, a damaged file."""

import errno
import os
import re
import sqlite3
import urllib.error
import urllib.request

import pytest

from abbina.formats import files
from tests.corpus import ROOT
from tests.web.serving import serving


@pytest.fixture
def event(abbina, tmp_path):
    """An event with one dated copy."""
    path = tmp_path / "open.abbina"
    assert abbina("new", path, "--from", ROOT / "samples" / "open.trf").code == 0
    assert abbina("pair", path).code == 0
    return path


@pytest.mark.parametrize("left", [b"", b"SQLite for", bytes(4096)], ids=["empty", "cut", "zeroed"])
@pytest.mark.parametrize("command", ["standings", "pair", "history", "check"])
def test_a_ruined_event_is_called_damaged_and_leads_to_its_copies(abbina, event, left, command):
    event.write_bytes(left)
    ran = abbina(command, event)
    assert ran.code == 2 and "damaged" in ran.err and "open-copies" in ran.err
    assert event.read_bytes() == left


def test_a_damaged_event_without_copies_says_that_there_are_none(abbina, tmp_path):
    (tmp_path / "new.abbina").touch()
    assert "holds no copy" in abbina("standings", tmp_path / "new.abbina").err


def test_a_report_file_reads_whatever_its_name(abbina, tmp_path):
    (tmp_path / "odd.abbina").write_bytes((ROOT / "samples" / "open.trf").read_bytes())
    assert abbina("standings", tmp_path / "odd.abbina").code == 0


@pytest.mark.parametrize("command", ["new locked/x.abbina", "export open.abbina -o locked/x.trf"])
def test_a_folder_that_cannot_be_written_to_is_called_so(abbina, event, monkeypatch, command):
    """The tests may run as root, whom no permission stops, so the refusal is staged."""
    connect = sqlite3.connect

    def refusing_open(path, mode):
        if "locked" in os.fspath(path):
            raise PermissionError(errno.EACCES, "Permission denied")
        return open(path, mode)  # noqa: PTH123

    def refusing_connect(address, **options):
        return connect(address.replace("/locked/", "/nowhere/"), **options)

    monkeypatch.chdir(event.parent)
    (event.parent / "locked").mkdir()
    monkeypatch.setattr(files, "open", refusing_open, raising=False)
    monkeypatch.setattr(sqlite3, "connect", refusing_connect)
    ran = abbina(*command.split())
    assert ran.code == 2 and "folder can't be written to" in ran.err and "space" not in ran.err


def test_what_a_kill_left_of_a_dated_copy_is_cleared(abbina, event):
    copies = event.parent / "open-copies"
    half = ".open-2026-10-03-101500-A-round-1.abbina.0a1b2c3d.tmp"
    others = [".open-b-2026-10-03-101500-A-round-1.abbina.0a1b2c3d.tmp", "notes.tmp"]
    for name in (half, f"{half}-journal", *others):
        (copies / name).write_bytes(b"half")
    assert abbina("undo", event).code == abbina("pair", event).code == 0
    assert {path.name for path in copies.iterdir() if ".tmp" in path.name} == set(others)


def test_what_a_kill_left_of_any_file_is_cleared_once_it_is_old(abbina, event, monkeypatch):
    monkeypatch.chdir(event.parent)
    old, other = ".open (1).trf.0a1b2c3d.tmp", ".b.trf.0a1b2c3d.tmp"
    in_use = ".open (1).trf.ffffffff.tmp"
    for name in (old, other, in_use):
        (event.parent / name).write_bytes(b"half")
    for name in (old, other):
        os.utime(name, (10**9, 10**9))
    assert abbina("export", event, "-o", "open (1).trf").code == 0
    assert {path.name for path in event.parent.glob(".*.tmp")} == {other, in_use}


def test_the_desk_on_a_full_disk_says_what_the_commands_say(event):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("another process's limits can be set only on Linux")

    def refusal(request):
        with pytest.raises(urllib.error.HTTPError) as refused:
            urllib.request.urlopen(request)
        return refused.value.code, "free space" in refused.value.read().decode()

    with serving(event.parent) as (address, server):
        page = urllib.request.urlopen(address).read().decode()
        token = re.search(r'name="token" value="([^"]+)"', page)[1]
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (100, 100))
        assert refusal(f"{address}event/open/1/export/xlsx") == (503, True)
        for size in (5_000, 3_000_000):
            part = "--cut\r\nContent-Disposition: form-data; name="
            form = f'{part}"token"\r\n\r\n{token}\r\n{part}"file"; filename="a.trf"\r\n\r\n'
            body = f"{form}{'x' * size}\r\n--cut--\r\n".encode()
            kind = {"Content-Type": "multipart/form-data; boundary=cut"}
            assert refusal(urllib.request.Request(f"{address}open", body, kind)) == (503, True)
        assert urllib.request.urlopen(f"{address}event/open/1/standings").status == 200


def test_notes_that_are_too_long_may_still_have_several_lines(abbina, event):
    ran = abbina("set", event, "report-notes=" + "A line.\n" * 2000)
    assert ran.code == 2 and "10000 characters" in ran.err and "one line" not in ran.err
