"""Sets of vertices as integers: vertex v is bit v.

A field where nearly everyone may meet everyone is a dense graph. Held this way, a whole row of
it is intersected in one machine loop.
"""

from collections.abc import Iterable
from itertools import compress, count

_FLAGS = bytes.maketrans(b"01", b"\0\1")


def mask_of(vertices: Iterable[int]) -> int:
    listed, mask = list(vertices), 0
    if len(listed) > 200:  # a crowded set is written quicker as binary digits
        digits = bytearray(b"0") * (max(listed) + 1)
        for vertex in listed:
            digits[vertex] = 49
        return int(digits[::-1], 2)
    for vertex in listed:
        mask |= 1 << vertex
    return mask


def members(mask: int) -> list[int]:
    """The vertices of a set, in rising order."""
    if (size := mask.bit_count()) > 16 and 16 * size > mask.bit_length() - (first := lowest(mask)):
        # A crowded set is read quicker from its binary digits.
        return list(compress(count(first), bin(mask >> first)[:1:-1].encode().translate(_FLAGS)))
    vertices = []
    while mask:
        vertex = mask.bit_length() - 1
        vertices.append(vertex)
        mask ^= 1 << vertex
    vertices.reverse()
    return vertices


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def span(start: int, stop: int) -> int:
    """The vertices from `start` up to, but without, `stop`."""
    return (1 << stop) - (1 << start)
