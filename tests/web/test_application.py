"""The desk when an icon or a double click on an event starts it."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE
from urllib.parse import urlencode, urljoin
from urllib.request import urlopen

import pytest

from abbina.event import EventFile
from abbina.web.app import create_app
from abbina.web.application import LISTED, Application, Elsewhere, synchronised
from abbina.web.guard import FROM_NETWORK, Guard
from abbina.web.server import USUAL_PORTS
from tests.corpus import ROOT
from tests.web.arbiter import words

# The real start, which prints where it would open a browser or a message box.
START = """
import webbrowser
from sys import stdin
from abbina.cli import application
webbrowser.open = lambda url: print(url, flush=True) or True
application.tell = lambda message: print(ascii(message.text("en")), flush=True) or stdin.read()
application.run()
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "temporary").mkdir()
    settings = {"PYTHONPATH": str(ROOT / "src"), "TMPDIR": str(tmp_path / "temporary")}
    started = []

    def run(*arguments):
        command = [sys.executable, "-c", START, "--portable", tmp_path / "stick", *arguments]
        environment = os.environ | settings | {"LANGUAGE": "en"}
        started.append(subprocess.Popen(command, stdin=PIPE, stdout=PIPE, env=environment))
        return started[-1], started[-1].stdout.readline().decode().strip()

    yield run
    for process in started:
        process.kill()
        with process:  # closes its pipes, and waits
            pass


def page(url, form=None):
    with urlopen(url, form and urlencode(form).encode()) as response:
        return response.read().decode()


def event_in(abbina, folder):
    folder.mkdir(parents=True, exist_ok=True)
    assert abbina("new", folder / "Città.abbina", "--rounds", 5).code == 0
    return folder / "Città.abbina"


def test_later_starts_use_the_first_desk_until_it_is_quit(start, abbina, tmp_path):
    on_desktop = event_in(abbina, tmp_path / "Scrivania di Nicolò")
    from_mail = event_in(abbina, tmp_path / "temporary" / "attachments")
    with ExitStack() as busy:
        for port in USUAL_PORTS:
            with suppress(OSError):
                busy.enter_context(socket.create_server(("127.0.0.1", port)))
        first, address = start()
    assert str(tmp_path / "stick" / "events") in page(address)

    second, opened = start("--in", on_desktop.parent, on_desktop.name)
    assert second.wait() == 0 and opened.startswith(address)
    assert f"is saved in {on_desktop}" in page(opened)
    assert "working on a copy" in page(start(from_mail)[1])
    assert [path.name for path in (tmp_path / "stick" / "events").iterdir()] == ["citta.abbina"]

    token = page(urljoin(address, "/token")).split('"')[3]
    assert "abbina has quit" in page(urljoin(address, "/quit"), {"token": token})
    assert first.wait(20) == 0


def test_a_start_follows_a_failure_or_a_crash_and_the_installer_can_end_it(start, tmp_path):
    (in_the_way := tmp_path / "stick" / "data" / "address").mkdir(parents=True)
    assert "couldn't open" in start()[1]  # and its message stays on the screen
    assert "Traceback" in in_the_way.with_name("abbina.log").read_text(encoding="utf-8")
    in_the_way.rmdir()
    crashed, old = start()
    crashed.kill()
    crashed.wait()
    desk, address = start()
    assert address != old and "Quit" in page(address)
    assert start("--quit")[0].wait(20) == desk.wait(20) == 0


def test_a_start_that_cannot_write_says_why_and_still_leaves_a_log(start, tmp_path):
    (tmp_path / "stick").mkdir()
    (tmp_path / "stick" / "data").touch()
    process, said = start()
    process.communicate()  # which closes the message
    assert process.returncode == 2 and "can't use" in said and "abbina.log" in said
    assert "FileExistsError" in (tmp_path / "temporary" / "abbina.log").read_text(encoding="utf-8")


@pytest.fixture
def application(tmp_path):
    return Application(Elsewhere(tmp_path / "elsewhere.json"))


def test_an_event_elsewhere_is_listed_and_changed_in_place(application, abbina, folder, tmp_path):
    own, other = event_in(abbina, folder), event_in(abbina, tmp_path / "Desktop")
    guard = Guard()
    client = create_app(folder, guard=guard, application=application).test_client()
    name = application.elsewhere.add(other)
    client.post(f"/event/{name}/1/add", data={"token": guard.token, "name": "Rossi, Anna"})
    assert [len(EventFile(path).read().sections[0].entrants) for path in (own, other)] == [0, 1]
    assert str(other) in words(client.get("/"))
    other.unlink()
    assert str(other) not in words(client.get("/"))


def test_each_event_elsewhere_keeps_a_name_of_its_own(application, tmp_path):
    application.elsewhere.file.write_text("[damaged")
    paths = [tmp_path / str(year) / "open" / "a.abbina" for year in range(LISTED + 1)]
    for path in paths:
        path.parent.mkdir(parents=True)
        path.touch()
    names = [application.elsewhere.add(path) for path in paths]
    assert len(set(names)) == len(paths) and application.elsewhere.add(paths[3]) == names[3]
    assert application.elsewhere.events() == dict(zip(names[1:], paths[1:], strict=True))


def test_only_the_applications_own_computer_can_quit(application, arbiter, folder):
    assert "Quit" not in arbiter.read("/") and arbiter.post("/quit").status_code == 404
    guard = Guard(("192.168.1.20",))
    client = create_app(folder, guard=guard, application=application).test_client()
    assert client.get(f"/?key={guard.secret}&then=//other.example").location == "/"
    assert "The hall is open" in words(client.get("/quit"))
    phone = {"environ_overrides": {FROM_NETWORK: True}}
    assert "Quit" not in words(client.get("/", **phone))
    assert client.post("/quit", data={"token": guard.token}, **phone).status_code == 404
    assert client.post("/quit").status_code == 403
    assert not application.quitting.is_set()


@pytest.mark.parametrize(
    ("path", "service"),
    [
        ("OneDrive/Documenti/abbina", "OneDrive"),
        ("OneDrive - Circolo/Documents/abbina", "OneDrive"),
        ("renamed/abbina", "OneDrive"),
        ("Dropbox (Personal)/tornei", "Dropbox"),
        ("Il mio Drive/tornei", "Google Drive"),
        ("Documents/Not on OneDrive", None),
    ],
)
def test_a_synchronised_folder_is_named(application, monkeypatch, tmp_path, path, service):
    monkeypatch.setenv("OneDrive", str(tmp_path / "renamed"))
    folder = Path(tmp_path, path)
    folder.mkdir(parents=True)
    assert [one.fields["service"] for one in synchronised(folder)] == ([service] if service else [])
    first_page = words(create_app(folder, application=application).test_client().get("/"))
    assert (f"Pause {service}" in first_page) == bool(service)
