"""Finds the slips in a scoresheet that doesn't make a legal game, and proposes readings of it."""

from abbina.pgn.mend.files import MendedGame, accepted_text, mend_pgn
from abbina.pgn.mend.readings import Amendment, GameReading, Mended, mend_moves

__all__ = [
    "Amendment",
    "GameReading",
    "Mended",
    "MendedGame",
    "accepted_text",
    "mend_moves",
    "mend_pgn",
]
