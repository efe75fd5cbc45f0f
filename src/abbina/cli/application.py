"""The desk as an application: what its icon, or a double click on an event, starts.

It has no console, so it speaks through the browser, a message box and a log.
"""

import argparse
import faulthandler
import logging
import os
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn
from urllib.parse import quote, urlencode

from abbina import __version__
from abbina.errors import AbbinaError, InputError
from abbina.language import system_language
from abbina.messages import Message

if TYPE_CHECKING:
    from abbina.web.application import Application

FAILED = 2  # the launcher explains any exit code but this and 0
_LOG_BYTES = 1_000_000
_PATIENCE = 120  # seconds: a first start from a slow stick, under a virus scanner's eye
_WINDOWS_WARNING_IN_FRONT = 0x10030


class Instance:
    """The one desk of a user, or of a stick. Starts find each other by locks in its data folder."""

    def __init__(self, data: Path) -> None:
        from filelock import FileLock

        self.data = data
        self._changing = FileLock(data / "starting.lock", timeout=_PATIENCE)
        self._running = FileLock(data / "running.lock")  # the system frees it after a crash too
        self._address, self._quit = data / "address", data / "quit"

    def open(self, folder: Path, file: Path | None) -> None:
        """Show the desk. If none is running, become it until it is quit."""
        from abbina.web.application import Application, Elsewhere

        application = Application(Elsewhere(self.data / "elsewhere.json"))
        with self._changing:
            folder.mkdir(parents=True, exist_ok=True)
            then = f"&{urlencode({'then': _page_of(file, folder, application)})}" if file else ""
            if first := self._claim():
                self._start(folder, application)
            address = self._address.read_text(encoding="ascii") + then
        if not first:
            _browse(address)
            return
        # Some browsers don't return until they are closed.
        threading.Thread(target=_browse, args=[address], daemon=True).start()
        while not (application.quitting.wait(0.5) or self._quit.exists()):
            pass
        with self._changing:  # a start in this moment waits, and then becomes the desk
            time.sleep(1)  # for the last page, and for any result that is being saved
            self.close()
        logging.info("quit")

    def close(self) -> None:
        self._running.release()

    def quit(self) -> None:
        """For the installer: returns once no desk is running."""
        self._quit.touch()
        with self._running.acquire(timeout=20):
            self._quit.unlink(missing_ok=True)

    def _claim(self) -> bool:
        with suppress(TimeoutError):
            self._running.acquire(blocking=False)
        return self._running.is_locked

    def _start(self, folder: Path, application: "Application") -> None:
        from abbina.web.guard import LOOPBACK
        from abbina.web.server import Server

        self._quit.unlink(missing_ok=True)
        try:
            server = Server(folder, system_language(), None, application=application)
        except InputError:  # Windows can reserve all the usual ports at once
            server = Server(folder, system_language(), 0, application=application)
        server.start()
        self._address.touch(0o600)  # always with the key: the hall may be switched on later
        address = f"http://{LOOPBACK}:{server.port}/?key={server.guard.secret}"
        self._address.write_text(address, encoding="ascii")
        logging.info("abbina %s serves %s on port %s", __version__, folder, server.port)


def _page_of(file: Path, folder: Path, application: "Application") -> str:
    """An event is opened where it lies, unless results would be lost there or spoil a backup."""
    from abbina.event import EventFile
    from abbina.web.folder import ENDING, Folder

    file, own = file.resolve(), Folder(folder)
    event = EventFile(file)
    event.read()  # says what is wrong with it, before it is listed
    if file.parent.samefile(folder) and file.suffix == ENDING:
        return f"/opened/{quote(file.stem, safe='')}"
    # Mail programs and zips open a file from a folder that they empty later.
    passing = file.is_relative_to(Path(tempfile.gettempdir()).resolve())
    passing |= "INetCache" in file.parts
    if passing or file.parent.name.endswith("-copies") or not os.access(file, os.W_OK):
        return f"/opened/{own.adopt(file.stem, event)}?copy"
    return f"/opened/{quote(application.elsewhere.add(file), safe='')}"


def _browse(address: str) -> None:
    if not webbrowser.open(address):
        tell(Message("application.no_browser", url=address))


def tell(message: Message) -> None:
    text = message.text(system_language())
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "abbina", _WINDOWS_WARNING_IN_FRONT)
    else:
        print(text)


def _keep_log(log: Path) -> None:
    """Whatever would go to a console's error stream, a crash of Python itself included."""
    log.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):  # there is none yet, or a running desk holds it
        if log.stat().st_size > _LOG_BYTES:
            log.replace(log.with_suffix(".old.log"))
    sys.stderr = log.open("a", buffering=1, encoding="utf-8", errors="replace")
    faulthandler.enable()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")


def _places(portable: Path | None) -> tuple[Path, Path]:
    """The folder of events, and that of rating lists, locks and the log."""
    if portable:
        return portable.resolve() / "events", portable.resolve() / "data"
    from platformdirs import user_documents_path

    from abbina.formats.lists.index import data_folder

    return user_documents_path() / "abbina", data_folder()


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", help="an event to open")
    parser.add_argument("--in", dest="start", default=".", help="where a relative path starts")
    parser.add_argument("--portable", type=Path, help="keep everything under this folder")
    parser.add_argument("--quit", action="store_true", help="end the running desk")
    options, _ = parser.parse_known_args(arguments)  # of several files dropped, the first opens
    log = Path(tempfile.gettempdir(), "abbina.log")
    try:
        folder, data = _places(options.portable)
        _keep_log(data / log.name)
        log = data / log.name
        os.environ.update(ABBINA_DATA=str(data), MPLCONFIGDIR=str(data / "fonts"))
        if options.quit:
            Instance(data).quit()
        else:
            with closing(Instance(data)) as instance:  # before a failure's message is shown
                instance.open(folder, Path(options.start, options.file) if options.file else None)
    except Exception as error:
        if not logging.root.handlers:  # the data folder is what failed
            _keep_log(log)
        logging.exception("abbina %s couldn't start", __version__)
        if not options.quit:  # the installer says it in its own words, or is silent
            tell(Message("application.failed", reason=_reason(error), log=str(log)))
        return FAILED
    return 0


def _reason(error: Exception) -> Message:
    if isinstance(error, AbbinaError):
        return error.message
    if isinstance(error, TimeoutError):
        return Message("application.stuck")
    if isinstance(error, OSError) and error.filename:
        return Message("application.no_folder", path=str(error.filename), reason=error.strerror)
    return Message("application.damaged", reason=f"{type(error).__name__}: {error}")


def run() -> NoReturn:
    os._exit(main(sys.argv[1:]))  # an orderly exit would wait for the advisor's simulations


if __name__ == "__main__":
    run()
