"""Bytes as text. This is the one place where a file's encoding is worked out."""

from collections.abc import Callable, Iterator
from math import inf

from abbina import limits
from abbina.formats.files import FilePath, read_bytes

# Left to choose freely, the library takes Italian accents for Polish ones.
_ENCODINGS = ["utf_8", "cp1252", "latin_1", "utf_16", "utf_16_le", "utf_16_be"]
_PIECE_BYTES = 256 * 1024


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, as Windows-1252 ("ANSI") or as UTF-16 ("Unicode")."""
    from charset_normalizer import from_bytes

    # Latin-1 fits any bytes, so there is always a best reading. Names and moves are in no
    # language, and looking for one makes the library prefer Latin-1, which lacks Š and €.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, language_threshold=inf)
    return str(found.best())


def read_settings(path: FilePath) -> str:
    """The text of a file of rules or settings, all of which have the same limit of size."""
    return decode(read_bytes(path, limits.SETTINGS_BYTES))


def pieces(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """A long file in pieces that each end with a whole letter, and so can be decoded alone."""
    held = b""
    while piece := read(_PIECE_BYTES):
        while (piece[-1] > 127 or len(piece) % 2) and len(piece) < _PIECE_BYTES + 1000:
            if not (more := read(1)):
                break
            piece += more
        # A short last piece stays with the one before it: a few bytes could be in any encoding.
        if held and len(piece) >= _PIECE_BYTES:
            yield held
            held = b""
        held += piece
    if held:
        yield held
