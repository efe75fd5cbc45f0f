"""An arbiter's whole use of the two files in `dist/`, under Wine."""

import html
import io
import re
import shutil
import socket
import subprocess
import time
import zipfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urljoin

import requests
from openpyxl import Workbook, load_workbook

from abbina.event import EventFile, exports
from package.downloads import make_installer
from package.tools import BUILD, INSTALLER, PORTABLE, ROOT, files_in, remove, require, say
from package.wine import Computer

NAMES = [f"{surname}, Nicolò" for surname in "Abate Bassi Conti D'Urso Errè Fois Gallo Iuś".split()]  # noqa: SIM905
GAME = (
    '[Event "Open"]\n[White "Abate, Nicolò"]\n[Black "Bassi, Nicolò"]\n[Round "{}"]\n'
    '[Result "0-1"]\n\n1. f3 {{{}}} e5 2. g4 Qh4# 0-1\n\n'
)


def expect(what: str, holds: object) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    say(what)


def wait_for(what: str, look: Callable[[], object], seconds: int = 600) -> None:
    deadline = time.monotonic() + seconds
    while not look():
        if time.monotonic() > deadline:
            raise SystemExit(f"FAILED: waited in vain for {what}")
        time.sleep(0.25)


class Window:
    """A browser without scripts, at the address that a start of abbina has opened."""

    def __init__(self, computer: Computer, *command: object) -> None:
        before = len(computer.visited())
        self.process = computer.start(*command)
        wait_for("the browser", lambda: computer.visited()[before:] or self.process.poll())
        expect("a start opens the browser", computer.visited()[before:])
        self._session = requests.Session()
        self._session.trust_env = False
        self.url = computer.visited()[-1]
        self.origin = urljoin(self.url, "/")
        self.first = self.read(self.url)

    def get(self, path: str) -> requests.Response:
        response = self._session.get(urljoin(self.url, path))
        response.raise_for_status()
        return response

    def read(self, path: str) -> str:
        return html.unescape(self.get(path).text)

    def post(self, path: str, file: tuple[str, bytes] | None = None, **form: str) -> str:
        form["token"] = self.get("/token").json()["token"]
        sent = self._session.post(urljoin(self.url, path), form, files=file and {"file": file})
        if not sent.ok:
            raise SystemExit(f"FAILED: {path}: {re.sub('<[^>]+>', '', sent.text)}")
        self.url = sent.url
        return html.unescape(sent.text)


def rehearse() -> None:
    require("makensis")
    if not (INSTALLER.exists() and PORTABLE.exists()):
        raise SystemExit("Build first: python run.py package windows")
    computer = Computer(BUILD / "rehearsal")
    say("Setting Wine up")
    computer.set_up()
    try:
        Rehearsal(computer).go_through()
    finally:
        computer.shut_down()
    say("All went well.")


class Rehearsal:
    def __init__(self, computer: Computer) -> None:
        self.computer, home = computer, computer.home
        self.installed = home / "AppData/Local/Programs/abbina"
        self.log = home / "AppData/Local/abbina/abbina.log"
        self.shortcut = home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/abbina.lnk"
        self.documents = home / "OneDrive" / "Documenti"
        self.event = self.documents / "abbina" / "citta-di-forli.abbina"
        self.section = f"/event/{self.event.stem}/1/"

    def go_through(self) -> None:
        self.use_stick()
        self.install()
        with ExitStack() as busy:
            with suppress(OSError):  # it is taken already
                busy.enter_context(socket.create_server(("127.0.0.1", 8064)))
            desk = Window(self.computer, self.shortcuts_command())
        expect("a busy port is no error", ":8064/" not in desk.origin)
        expect("the desk names Documents, as moved", self.named(self.event.parent, desk.first))
        expect("and warns of OneDrive", "Pause OneDrive" in desk.first)
        self.play(desk)
        self.export(desk)
        self.advise_and_check(desk)
        self.start_again(desk)
        played = self.event.read_bytes()
        self.upgrade(desk)
        desk = Window(self.computer, *self.double_click(self.event))
        expect("a double click starts the new version", self.named(self.event, desk.first))
        self.uninstall(desk)
        expect("the event is intact, byte for byte", self.event.read_bytes() == played)

    def named(self, path: Path, page: str) -> bool:
        return self.computer.path(path) in page

    def use_stick(self) -> None:
        shutil.unpack_archive(PORTABLE, self.computer.drive / "Chiavetta di Nicolò")
        stick = self.computer.drive / "Chiavetta di Nicolò" / "abbina"
        desk = Window(self.computer, stick / "abbina.exe")
        desk.post("/sample")
        expect("the zip keeps events beside itself", [*stick.glob("events/*.abbina")])
        expect("the page quits it", "abbina has quit" in desk.post("/quit"))
        expect("and its process ends well", desk.process.wait(120) == 0)
        self.computer.shut_down()
        hives = self.computer.registry("user") + self.computer.registry("system")
        expect("the zip leaves nothing in the registry", "abbina" not in hives.lower())
        expect("nor in the user's folders", not [*self.computer.home.rglob("*abbina*")])

    def install(self) -> None:
        self.documents.mkdir(parents=True)
        folders = r"Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders"
        self.computer.set_value(folders, "Personal", self.computer.path(self.documents))
        self.computer.run(INSTALLER, "/S")
        self.computer.shut_down()
        expect("the installer makes a Start menu entry", self.shortcut.exists())
        expect("for this user alone", "abbina" not in self.computer.registry("system").lower())
        held = ("chess.txt", "source/chess-*.tar.gz", "source/abbina-*.tar.gz")
        expect("with licences", all([*self.installed.glob(f"licences/{name}")] for name in held))

    def shortcuts_command(self) -> str:
        """Read out of the shortcut, since Wine's `start` can't follow one."""
        return re.search(rb"C:\\[^\0]+\.exe", self.shortcut.read_bytes())[0].decode("cp1252")

    def double_click(self, file: Path) -> list[object]:
        """The command that is registered for the ending. Wine's own shell misses a user's."""
        user = self.computer.registry("user")
        kind = re.search(r'Classes\\\\\.abbina\].*?@="(.*?)"', user, re.DOTALL)[1]
        key = re.escape(rf"Classes\\{kind}\\shell\\open\\command]")
        command = re.search(key + r'.*?@="\\"(.*?)\\" \\"%1\\""', user, re.DOTALL)[1]
        return [command.encode().decode("unicode_escape"), file]

    def play(self, desk: Window) -> None:
        desk.post("/new", name="Città di Forlì", system="dutch", rounds="3")
        entries, file = Workbook(), io.BytesIO()
        for row in [("Name", "Rating"), *((name, 2000 - 20 * n) for n, name in enumerate(NAMES))]:
            entries.active.append(row)
        entries.save(file)
        desk.post(f"{self.section}import", ("iscrizioni è.xlsx", file.getvalue()))
        desk.post(desk.url)
        for number in (1, 2, 3):
            desk.post(f"{self.section}round/{number}/draft")
            desk.post(f"{self.section}round/{number}/publish")
            for board, game in enumerate(self.saved().round(number).games, 1):
                form = {"game": f"{game.white}-{game.black}", "result": "1-0"}
                desk.post(f"{self.section}round/{number}/board/{board}", **form)
        games = [game for number in (1, 2, 3) for game in self.saved().round(number).games]
        expect("three rounds are played", sum(game.finished for game in games) == 12)

    def saved(self):
        return EventFile(self.event).read().sections[0]

    def export(self, desk: Window) -> None:
        for format in exports.FORMATS:
            data = desk.get(f"{self.section}export/{format}").content
            if format == "xlsx":
                sheets = load_workbook(io.BytesIO(data))
                expect("xlsx has the names", NAMES[-1] in str([[*s.values] for s in sheets]))
            else:
                expect(
                    f"{format} is as on Linux", data == exports.export(self.saved(), format).data
                )
        for path in ("export/site?explained=yes", "packet/zip"):
            with zipfile.ZipFile(io.BytesIO(desk.get(self.section + path).content)) as archive:
                expect(f"{path} is a sound zip", archive.namelist() and not archive.testzip())
        for path in ("standings", "print/standings", "round/3/why?player=1", "hall"):
            desk.get(self.section + path)
        expect("the manual is inside", "<h1" in desk.read("/manual/it/"))

    def advise_and_check(self, desk: Window) -> None:
        desk.post("/advice", expected="10", rounds="3", goal="ranking")
        wait_for("the advisor", lambda: "Refresh" not in desk.get(desk.url).headers)
        plot = re.search(r'src="([^"]+\.svg)"', desk.read(desk.url).partition("<main")[2])[1]
        expect("the desk's advisor draws its plots", "<svg" in desk.read(plot))
        games = "partite.pgn", (ROOT / "samples" / "partite.pgn").read_bytes()
        expect("the desk checks PGN", "partite.pgn" in desk.post("/archive", games))
        many = self.documents / "molte partite è.pgn"
        many.write_text("".join(GAME.format(n, "long " * 2000) for n in range(1, 400)), "utf-8")
        self.share_out("advise", "--players", 10, "--rounds", 3, "--effort", 0.05, code=0)
        self.share_out("pgn", "check", many, code=1)  # the games lack tags
        pair = self.installed / "commands/abbina.cmd", "pair", ROOT / "samples/open.trf"
        paired = self.computer.start("cmd", "/c", *pair, stdout=subprocess.PIPE).communicate()[0]
        expect("the command line pairs", "Pietrangeli, Niccolò" in paired.decode())

    def share_out(self, *command: object, code: int) -> None:
        """The desk does these in threads. As commands, with no console, they start processes."""
        abbina, seen = (self.installed / "program" / "pythonw.exe", "-m", "abbina"), set()
        job = self.computer.start(*abbina, *command, "--workers", 2, stderr=subprocess.PIPE)
        errors = b""
        while job.returncode is None:
            seen.update(self.computer.programs())
            with suppress(subprocess.TimeoutExpired):
                errors = job.communicate(timeout=0.5)[1]
        print(errors.decode(errors="replace"), end="")
        sound = job.returncode == code and b"Traceback" not in errors
        helpers = [line for line in seen if "--multiprocessing-fork" in line]
        expect(f"`abbina {command[0]}` works, with other processes", sound and helpers)
        expect("none with a console", all("pythonw.exe" in line for line in helpers))

    def start_again(self, desk: Window) -> None:
        second = Window(self.computer, self.installed / "abbina.exe")
        expect("a second one finds the desk", second.origin == desk.origin)
        copy = self.computer.home / "Desktop" / "Perché no.abbina"
        copy.write_bytes(desk.get(f"{self.section}export/copy").content)
        third = Window(self.computer, *self.double_click(copy))
        expect("as does an event elsewhere", third.origin == desk.origin)
        expect("which opens where it lies", self.named(copy, third.first))
        expect("both starts end", second.process.wait(120) == third.process.wait(120) == 0)
        expect("the log has no fault", "Traceback" not in self.log.read_text(encoding="utf-8"))
        copy.write_text("not an event")
        self.computer.run(*self.double_click(copy), code=2)  # with no screen, the message is lost
        expect("a failed start is logged", copy.name in self.log.read_text(encoding="utf-8"))

    def upgrade(self, desk: Window) -> None:
        """To a version in which one module has another name, while the desk is running."""
        later = self.computer.folder / "later"
        shutil.copytree(self.installed, later)
        remove(later / "uninstall.exe")
        module = later / "program/site-packages/chess/gaviota.py"
        module.rename(module.with_stem("renamed"))
        make_installer(later, installer := self.computer.folder / "later.exe")
        shutil.copy(self.event, self.installed / "program" / "misplaced.abbina")
        self.computer.run(installer, "/S")
        expect("an upgrade quits the running desk", desk.process.wait(60) == 0)
        differing = _names(self.installed) ^ _names(later)
        expect(
            "and leaves nothing stale", differing == {"uninstall.exe", "program/misplaced.abbina"}
        )

    def uninstall(self, desk: Window) -> None:
        self.computer.run(self.installed / "uninstall.exe", "/S")  # it hands over to a copy
        expect("uninstalling quits the running desk", desk.process.wait(120) == 0)
        subprocess.run(["wineserver", "--wait"], env=self.computer.environment, timeout=600)
        expect("and leaves the user's file", _names(self.installed) == {"program/misplaced.abbina"})
        expect("but no shortcut", not [*self.computer.home.rglob("abbina.lnk")])
        keys = re.findall(r"^\[.*abbina.*\]", self.computer.registry("user"), re.MULTILINE)
        expect("and no key in the registry", not keys)


def _names(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in files_in(folder)}
