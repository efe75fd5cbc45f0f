"""What a desk has only when it is started from an icon: a way to quit, and events elsewhere."""

import json
import os
import re
import threading
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from abbina.formats.files import write_bytes
from abbina.messages import Message

LISTED = 10
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")
_SERVICES = {  # by the name of the folder that each one makes
    r"OneDrive( ?-.*)?": "OneDrive",
    r"Dropbox( \(.*\))?|.* Dropbox": "Dropbox",
    r"Google Drive|GoogleDrive-.*|My Drive|Il mio Drive": "Google Drive",
    r"iCloud ?Drive|Mobile Documents": "iCloud",
    r"Nextcloud\d*": "Nextcloud",
}


@dataclass(frozen=True)
class Elsewhere:
    """The latest events that were opened from other folders, which the desk lists with its own.

    The list is a file, so a second start can add to it, and no request need name a path.
    """

    file: Path

    def events(self) -> dict[str, Path]:
        """By name, those that can be reached now. An absent stick's events come back with it."""
        latest = [*self._read().items()][-LISTED:]
        return {name: Path(path) for name, path in latest if os.path.isfile(path)}  # noqa: PTH113 (never raises)

    def add(self, path: Path) -> str:
        """Its name, which never passes to another file: a page that is still open may use it."""
        known = self._read()
        plain = f"{path.stem} ({path.parent.name or path.drive.strip(':')})"
        names = (plain if number == 1 else f"{plain} {number}" for number in count(1))
        own = next((name for name, other in known.items() if Path(other) == path), None)
        name = own or next(name for name in names if name not in known)
        known.pop(name, None)
        write_bytes(self.file, json.dumps(known | {name: str(path)}, indent=1).encode())
        return name

    def _read(self) -> dict[str, str]:
        try:
            return {name: str(path) for name, path in json.loads(self.file.read_bytes()).items()}
        except (OSError, ValueError, AttributeError):  # a double click brings each event back
            return {}


@dataclass(frozen=True)
class Application:
    elsewhere: Elsewhere
    quitting: threading.Event = field(default_factory=threading.Event)


def synchronised(folder: Path) -> list[Message]:
    """A warning, if a service copies this folder's files while they are being written."""
    folder = folder.resolve()
    roots = filter(None, map(os.environ.get, _ONEDRIVE_VARIABLES))
    services = ["OneDrive" for root in roots if folder.is_relative_to(root)] + [
        service
        for pattern, service in _SERVICES.items()
        if any(re.fullmatch(pattern, part, re.IGNORECASE) for part in folder.parts)
    ]
    return [Message("application.synchronised", service=service) for service in services[:1]]
