"""Fetches FIDE's combined rating list. Nothing else connects, and this only when asked."""

import os
import zipfile
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from urllib.request import Request, urlopen

from abbina import __version__, limits
from abbina.errors import InputError
from abbina.formats.files import too_large
from abbina.formats.lists.index import RatingIndex
from abbina.formats.lists.store import LoadedList, Progress
from abbina.messages import Message

_FIDE = "https://ratings.fide.com/download/players_list.zip"
_FETCHING = 0.5  # its share of the progress; the rest is for loading
_PATIENCE = 30  # seconds of silence
_MOST_BYTES = 512 * limits.MEGABYTE
_CHUNK = 256 * 1024


def address() -> str:
    """Where the list is fetched from. `ABBINA_FIDE_LIST` names another place, should it move."""
    return os.environ.get("ABBINA_FIDE_LIST") or _FIDE


def download(index: RatingIndex, progress: Progress) -> LoadedList:
    """The list, once it has arrived whole and been loaded. Until then the old one stays."""
    url = address()
    if not url.startswith(("https://", "http://")):
        raise InputError(Message("rating.download.bad_address", address=url))
    with TemporaryDirectory(prefix="abbina-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "players_list.zip")
        try:
            with path.open("wb") as file:
                whole = _fetch(url, file, progress)
        except (OSError, HTTPException, ValueError) as error:
            reason = str(getattr(error, "reason", error))
            raise InputError(Message("rating.download.failed", address=url, why=reason)) from error
        # A hotel's login page is no archive, and neither is one that has lost its end.
        if not whole or not zipfile.is_zipfile(path):
            raise InputError(Message("rating.download.cut", address=url))
        return index.load(path, progress=lambda x: progress(_FETCHING + (1 - _FETCHING) * x))


def _fetch(url: str, file: BinaryIO, progress: Progress) -> bool:
    """Whether as much arrived as the server announced."""
    request = Request(url, headers={"User-Agent": f"abbina/{__version__}"})
    with urlopen(request, timeout=_PATIENCE) as reply:
        size = int(reply.headers.get("Content-Length") or 0)
        while max(size, file.tell()) <= _MOST_BYTES:
            if not file.write(reply.read1(_CHUNK)):
                return file.tell() >= size
            progress(_FETCHING * file.tell() / size if size else 0)
    raise too_large(url, _MOST_BYTES)
