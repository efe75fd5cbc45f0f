"""What the desk keeps between two requests: uploads that wait in a preview, and the like."""

import re
import secrets
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, TypeVar

from werkzeug.datastructures import FileStorage
from werkzeug.utils import secure_filename

from abbina.errors import InputError
from abbina.formats.files import access_error
from abbina.messages import Message

T = TypeVar("T")


class Shelf(Generic[T]):
    """The latest few things, each under a ticket that can't be guessed."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._things: dict[str, T] = {}
        self._lock = threading.Lock()

    def put(self, thing: T) -> str:
        ticket = secrets.token_hex(8)
        with self._lock:
            self._things[ticket] = thing
            if len(self._things) > self._size:
                del self._things[next(iter(self._things))]
        return ticket

    def get(self, ticket: str) -> T:
        if (thing := self._things.get(ticket)) is None:
            raise InputError(Message("web.error.expired"))
        return thing

    def renew(self, ticket: str, thing: T) -> None:
        """Put another thing in the place of one that is there."""
        with self._lock:
            self.get(ticket)
            self._things[ticket] = thing

    def take(self, ticket: str) -> T | None:
        with self._lock:
            return self._things.pop(ticket, None)


class Upload:
    """A file on the disk for as long as this object lives. Messages call it by the user's name."""

    def __init__(self, sent: FileStorage) -> None:
        self.name = re.split(r"[/\\]", sent.filename or "")[-1][-100:]
        folder = TemporaryDirectory(prefix="abbina-", ignore_cleanup_errors=True)
        weakref.finalize(self, folder.cleanup)
        self._path = Path(folder.name, secure_filename(self.name) or "upload")
        try:
            sent.save(self._path)
        except OSError as error:
            raise access_error(self, error, writing=True) from error

    def __fspath__(self) -> str:
        return str(self._path)

    def __str__(self) -> str:
        return self.name


def uploads(sent: Sequence[FileStorage]) -> list[Upload]:
    if not any(file.filename for file in sent):
        raise InputError(Message("web.error.no_file"))
    return [Upload(file) for file in sent if file.filename]
