"""A Windows computer, as far as Wine can be one, with nothing of this user's in it."""

import os
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

from package.runtime import WINDOWS_PYTHON
from package.tools import call, emptied, require

USER = "Nicolò"  # so that every path has an accent


class Computer:
    def __init__(self, folder: Path) -> None:
        require("wine", "ld")
        self.folder = folder
        self.drive = folder / "prefix" / "drive_c"
        self.home = self.drive / "users" / USER
        self._visited = folder / "visited"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d",
            "ABBINA_FIDE_LIST": "nowhere",
        }

    def set_up(self) -> None:
        """A clean Windows 10, whose browser only notes the addresses that it is given."""
        emptied(self.folder)
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        for link in [path for path in self.home.iterdir() if path.is_symlink()]:
            link.unlink()  # Wine points Documents, Desktop and the like to the home folder
            link.mkdir()
        browser = self.folder / "browser"
        browser.write_text(f'#!/bin/sh\nprintf "%s\\n" "$1" >> "{self._visited}"\n')
        browser.chmod(0o755)
        self._visited.touch()
        self.set_value(r"Software\Wine\WineBrowser", "Browsers", str(browser))
        # Windows 10 has Microsoft's C library. Wine 8's own lacks functions that numpy calls.
        self.set_value(r"Software\Wine\DllOverrides", "ucrtbase", "native,builtin")
        self.shut_down()
        system = self.drive / "windows" / "system32"
        shutil.copy(WINDOWS_PYTHON / "ucrtbase.dll", system)
        # It also has this DLL, from which Rust code takes random bytes. Wine 8 has only a twin.
        if not (primitives := system / "bcryptprimitives.dll").exists():
            exports = self.folder / "exports.def"
            exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            call("ld", "-m", "i386pep", "--shared", "--entry", 0, "-o", primitives, exports)

    def shut_down(self) -> None:
        """End every program of this computer, and write its registry to the disk."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment)

    def start(self, *command: object, **options) -> subprocess.Popen:
        words = [self.path(word) if isinstance(word, Path) else str(word) for word in command]
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        settings = {"env": self.environment, "cwd": self.folder} | quiet | options
        return subprocess.Popen(["wine", *words], **settings)

    def run(self, *command: object, code: int = 0) -> None:
        if (ended := self.start(*command).wait(900)) != code:
            raise SystemExit(f"FAILED: {command} ended with {ended}, not {code}.")

    def path(self, path: Path) -> str:
        if path.is_relative_to(self.drive):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive)))
        return str(PureWindowsPath("Z:/", path))

    def set_value(self, key: str, name: str, text: str) -> None:
        self.run("reg", "add", rf"HKCU\{key}", "/v", name, "/d", text, "/f")

    def registry(self, hive: str) -> str:
        """The `user` or the `system` one, as of the last shutdown."""
        return (self.drive.parent / f"{hive}.reg").read_text(encoding="utf-8")

    def visited(self) -> list[str]:
        return self._visited.read_text().splitlines()

    def programs(self) -> list[str]:
        """The command line of each program that is running on this computer."""
        mark, found = f"WINEPREFIX={self.drive.parent}\0".encode(), []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                line = (process / "cmdline").read_bytes()
                if b".exe" in line and mark in (process / "environ").read_bytes():
                    found.append(line.decode(errors="replace").replace("\0", " "))
            except OSError:
                continue  # it has just ended
        return found
