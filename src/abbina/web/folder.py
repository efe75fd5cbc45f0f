"""The folder of events. A request names an event, never a path."""

import os
import sys
from itertools import count
from pathlib import Path

from abbina.errors import InputError
from abbina.event import Change, EventFile
from abbina.event.change import WarningLevel
from abbina.event.store import Action, event_files
from abbina.formats.databases import EVENT_ENDING
from abbina.formats.files import FilePath, access_error, file_stem
from abbina.messages import Message
from abbina.web.application import Elsewhere

ENDING = EVENT_ENDING
_WINDOWS_REMOVABLE = 2


class NoSuchPage(InputError):
    def __init__(self) -> None:
        super().__init__(Message("web.error.not_found"))


class Folder:
    def __init__(self, path: FilePath, elsewhere: Elsewhere | None = None) -> None:
        self.path = Path(path).absolute()
        self._elsewhere = elsewhere
        self._files: dict[str, EventFile] = {}
        if not self.path.is_dir():
            raise access_error(path, FileNotFoundError(), writing=True)

    def names(self) -> list[str]:
        """The events' file names without their ending, the last one changed first."""
        return list(self._paths())

    def elsewhere(self) -> dict[str, Path]:
        """The events that a double click has opened in other folders."""
        return self._elsewhere.events() if self._elsewhere else {}

    def _paths(self) -> dict[str, Path]:
        own = {path.stem: path for path in event_files(self.path)}
        return dict(reversed(self.elsewhere().items())) | own

    def file(self, name: str) -> EventFile:
        if name not in self._files:
            if (path := self._paths().get(name)) is None:
                raise NoSuchPage
            self._files.setdefault(name, EventFile(path))
        return self._files[name]

    def changed(self, name: str) -> float:
        """When, in seconds since the epoch."""
        try:
            return self.file(name).path.stat().st_mtime
        except OSError as error:
            raise NoSuchPage from error

    def create(
        self, title: str, action: Action, agreed: WarningLevel | None = None
    ) -> tuple[str, Change]:
        path = self.free_path(title)
        return path.stem, EventFile.create(path, action, agreed=agreed)[1]

    def adopt(self, title: str, source: EventFile) -> str:
        """Copy an event into the folder, under a name of its own."""
        path = self.free_path(title)
        source.copy_to(path)
        return path.stem

    def copies(self, name: str) -> dict[str, EventFile]:
        """An event's dated copies by name, the newest first."""
        return {path.stem: EventFile(path) for path in self.file(name).copies()}

    def free_path(self, title: str, ending: str = ENDING) -> Path:
        stem = file_stem(title)
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(path for name in names if not (path := self.path / f"{name}{ending}").exists())


def removable_drives() -> list[str]:
    """The only places outside the folder that the desk may choose for the dated copies."""
    if sys.platform == "win32":
        import ctypes
        from string import ascii_uppercase

        drive_type = ctypes.windll.kernel32.GetDriveTypeW
        roots = (f"{letter}:\\" for letter in ascii_uppercase)
        return [root for root in roots if drive_type(root) == _WINDOWS_REMOVABLE]
    patterns = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*")
    found = (path for pattern in patterns for path in Path("/").glob(pattern))
    return [str(path) for path in found if os.path.ismount(path)]
