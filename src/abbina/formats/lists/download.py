"""Fetches FIDE's combined rating list. Nothing else connects, and this only when asked."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from abbina import __version__, limits
from abbina.errors import InputError
from abbina.formats.files import access_error, too_large
from abbina.formats.lists.index import RatingIndex
from abbina.formats.lists.store import LoadedList, Progress
from abbina.messages import Message, located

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
    path = Path("players_list.zip")
    with ExitStack() as stack:
        try:
            folder = TemporaryDirectory(prefix="abbina-", ignore_cleanup_errors=True)
            path = stack.enter_context(folder) / path
            with path.open("wb") as file:
                file.writelines(_fetch(url, progress))
        except OSError as error:
            raise access_error(path, error, writing=True) from error
        # A hotel's login page is no archive, and neither is one that has lost its end.
        if not zipfile.is_zipfile(path):
            raise _not_whole(url)
        try:
            return index.load(path, progress=lambda x: progress(_FETCHING + (1 - _FETCHING) * x))
        except InputError as error:
            if error.message == located(Message("lists.damaged"), path):
                raise _not_whole(url) from error
            raise


def _fetch(url: str, progress: Progress) -> Iterator[bytes]:
    """The file piece by piece. The caller writes it, so no full disk passes for a bad network."""
    try:
        request = Request(url, headers={"User-Agent": f"abbina/{__version__}"})
        with urlopen(request, timeout=_PATIENCE) as reply:
            size, arrived = int(reply.headers.get("Content-Length") or 0), 0
            while max(size, arrived) <= _MOST_BYTES and (piece := reply.read1(_CHUNK)):
                yield piece
                arrived += len(piece)
                progress(_FETCHING * arrived / size if size else 0)
    except (OSError, HTTPException, ValueError) as error:
        reason = str(getattr(error, "reason", error)).strip()
        raise InputError(Message("rating.download.failed", address=url, why=reason)) from error
    if max(size, arrived) > _MOST_BYTES:
        raise too_large(url, _MOST_BYTES)
    if arrived < size:
        raise _not_whole(url)


def _not_whole(url: str) -> InputError:
    return InputError(Message("rating.download.cut", address=url))
