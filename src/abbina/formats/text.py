"""Bytes as text. This is the one place where a file's encoding is worked out."""

from collections.abc import Callable, Iterator

# Left to choose freely, the library takes Italian accents for Polish ones.
_ENCODINGS = ["utf_8", "cp1252", "latin_1", "utf_16", "utf_16_le"]
_PIECE_BYTES = 256 * 1024


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, as Windows-1252 ("ANSI") or as UTF-16 ("Unicode")."""
    from charset_normalizer import from_bytes

    # Latin-1 fits any bytes, so there is always a best reading.
    return str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf")).best())


def pieces(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """A long file in pieces that each end with a whole letter, and so can be decoded alone."""
    while piece := read(_PIECE_BYTES):
        while (piece[-1] > 127 or len(piece) % 2) and len(piece) < _PIECE_BYTES + 1000:
            if not (more := read(1)):
                break
            piece += more
        yield piece
