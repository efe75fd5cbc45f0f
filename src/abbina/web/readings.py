"""The mender's readings of a game, made ready to be replayed and chosen."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from abbina.web.chessboards import Replay, replay

if TYPE_CHECKING:
    from abbina.pgn.mend import GameReading, Mended


class ShownReading(NamedTuple):
    reading: "GameReading"
    replay: Replay
    changed: set[int]  # the half-moves that differ from the sheet, from 0
    at: int  # how many half-moves the board shows at first
    tied: bool


def readings_of(
    mended: "Mended", written: Sequence[str], language: str, tags: Mapping[str, str] | None = None
) -> list[ShownReading]:
    shown = []
    for index, reading in enumerate(mended.readings):
        unread = written[len(written) - reading.unread :]
        changed = {change.ply for change in reading.changes if change.move}
        at = min([len(reading.moves), *(change.ply + 1 for change in reading.changes)])
        played = replay(reading.moves, language, unread, tags)
        shown.append(ShownReading(reading, played, changed, at, index < mended.tied))
    return shown
