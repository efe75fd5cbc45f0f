"""Reading a file within a limit, and writing one whole or not at all. A refusal becomes advice."""

# Every command loads this module, and `pathlib` is slow to import.
# ruff: noqa: PTH100, PTH105, PTH108, PTH110, PTH112, PTH113, PTH118, PTH121, PTH123, PTH204, PTH208

import errno
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import BinaryIO

from abbina import limits
from abbina.errors import AbbinaError, FileAccessError, LimitError
from abbina.messages import Message, located
from abbina.model import plain_letters

FilePath = str | os.PathLike[str]

ON_WINDOWS = os.name == "nt"
_NOT_IN_WINDOWS_NAMES = '<>:"|?*'
_WINDOWS_DEVICES = r"con|prn|aux|nul|(com|lpt)\d"
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)  # seconds
_ABANDONED = 3600  # seconds, after which no other program can still be writing a draft


def access_error(path: FilePath, error: OSError, *, writing: bool = False) -> FileAccessError:
    """An operating system's refusal, as advice."""
    if not os.fspath(path):
        return FileAccessError(Message("common.no_name"))
    if _has_bad_name(path):
        cause = Message("common.bad_name", signs=" ".join(_NOT_IN_WINDOWS_NAMES))
    elif isinstance(error, FileNotFoundError):
        cause = Message("common.no_folder" if writing else "common.no_file")
    elif os.path.isdir(path):
        cause = Message("common.is_folder")
    elif writing and _folder_is_locked(path):
        cause = Message("common.locked_folder")
    else:
        code = "common.cannot_write" if writing else "common.cannot_read"
        cause = Message(code, reason=error.strerror or str(error))
    return FileAccessError(located(cause, path))


def _folder_is_locked(path: FilePath) -> bool:
    """Whether no file can be made beside this one. On Windows, only trying will tell."""
    try:
        open(trial := _draft_name(path), "xb").close()
        os.unlink(trial)
    except OSError as error:
        return error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
    return False


def require_good_name(path: FilePath) -> None:
    """Windows would hide `Open: A.trf` inside a file `Open`, and lose it on a USB stick."""
    if _has_bad_name(path):
        raise access_error(path, OSError())


def _has_bad_name(path: FilePath) -> bool:
    after_drive = os.path.splitdrive(path)[1]
    return ON_WINDOWS and any(sign in after_drive for sign in _NOT_IN_WINDOWS_NAMES)


def file_stem(title: str) -> str:
    """A file name that every system, and an HTTP header, takes as it is."""
    stem = "-".join(re.findall("[a-z0-9]+", plain_letters(title)))[:60] or "event"
    return f"{stem}-event" if re.fullmatch(_WINDOWS_DEVICES, stem) else stem


def too_large(path: FilePath, limit: int) -> LimitError:
    return LimitError(located(Message("common.too_large", limit=limit // limits.MEGABYTE), path))


@contextmanager
def about_file(path: FilePath) -> Iterator[None]:
    """Name this file in any error from the rules, which know nothing of files."""
    try:
        yield
    except AbbinaError as error:
        error.message = located(error.message, path)
        error.args = (error.message,)
        raise


def read_bytes(path: FilePath, limit: int) -> bytes:
    """A whole file, unless it holds more than `limit` bytes."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise access_error(path, error) from error
    if len(data) > limit:
        raise too_large(path, limit)
    return data


def same_file(first: FilePath, second: FilePath) -> bool:
    try:
        return os.path.samefile(first, second)
    except OSError:
        return False


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is complete and on disk."""
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe can't be replaced
        with _writing(path), open(path, "wb") as device:
            yield device
    else:
        with drafting(path) as draft, open(draft, "xb") as file:
            yield file


@contextmanager
def drafting(path: FilePath) -> Iterator[str]:
    """The name of a new file, which takes the place of `path` if no error is raised."""
    require_good_name(path)
    folder, name = os.path.split(path)
    _clear_abandoned(os.path.abspath(folder), name)
    draft = _draft_name(path)
    try:
        with _writing(path):
            yield draft
            _put_in_place(draft, path)
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _draft_name(path: FilePath) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}.{os.urandom(4).hex()}.tmp")


def clear_drafts(folder: FilePath, pattern: str) -> None:
    """Delete the drafts that a killed program left of the files whose names fit the pattern."""
    for draft, name in _drafts(folder).items():
        if re.fullmatch(pattern, name):
            with suppress(OSError):
                os.unlink(draft)


def _clear_abandoned(folder: str, name: str) -> None:
    for draft, of in _drafts_that_hour(folder, time.time() // _ABANDONED).items():
        with suppress(OSError):
            if of == name and time.time() - os.path.getmtime(draft) > _ABANDONED:
                os.unlink(draft)


@lru_cache(maxsize=8)
def _drafts_that_hour(folder: str, hour: float) -> dict[str, str]:
    """One listing serves thousands of writes, since no newer draft can be abandoned yet."""
    return _drafts(folder)


def _drafts(folder: FilePath) -> dict[str, str]:
    """The path of each draft in the folder, with the name of the file that it was to be."""
    try:
        names = [name for name in os.listdir(folder) if ".tmp" in name]
    except OSError:
        return {}
    found = (re.fullmatch(r"\.(.+)\.[0-9a-f]{8}\.tmp(-journal)?", name) for name in names)
    return {os.path.join(folder, draft[0]): draft[1] for draft in found if draft}


def _put_in_place(draft: str, path: FilePath) -> None:
    """Windows refuses while a virus scanner or OneDrive has either file open, so wait a moment."""
    for pause in (*(_PAUSES if ON_WINDOWS else ()), None):
        try:
            with open(draft, "rb+") as file:
                os.fsync(file.fileno())
            os.replace(draft, path)
            return
        except PermissionError:
            if pause is None:
                raise
            time.sleep(pause)


@contextmanager
def _writing(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise access_error(path, error, writing=True) from error


def write_bytes(path: FilePath, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
