"""SQLite files: telling a saved event from a report file, and the address that opens one."""

# Most commands load this module, and `pathlib` is slow to import.
# ruff: noqa: PTH113, PTH123

import os
import re
from contextlib import suppress

from abbina.formats.files import FilePath

EVENT_ENDING = ".abbina"


def is_database(path: FilePath) -> bool:
    """Whether the file is an SQLite database, as a saved event is, whatever its name."""
    return _first_bytes(path) == b"SQLite format 3\0"


def is_saved_event(path: FilePath) -> bool:
    """Whether to open the file as a saved event, whole or damaged, and not as a report file."""
    start = _first_bytes(path)
    named_so = start is not None and os.fspath(path).lower().endswith(EVENT_ENDING)
    return is_database(path) or (named_so and not re.match(rb"\W*[0-9X]{3}|###", start or b""))


def _first_bytes(path: FilePath) -> bytes | None:
    """The start of a plain file. A pipe isn't read, since that would use it up."""
    with suppress(OSError):  # whoever opens it next says why
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.read(16)
    return None


def sqlite_address(path: FilePath, mode: str) -> str:
    from pathlib import Path

    address = Path(path).absolute().as_uri()
    if not address.startswith("file:///"):  # a Windows share; SQLite wants no host here
        address = address.replace("file://", "file:////", 1)
    return f"{address}?mode={mode}"
