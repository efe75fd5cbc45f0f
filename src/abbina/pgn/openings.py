"""ECO codes by position: Lichess's, as cross-referenced by the OCN catalogue (CC BY 4.0)."""

import re
from collections.abc import Iterator

from abbina.pgn.tables import package_table

CODE = re.compile(r"[A-E][0-9]{2}")
DEEPEST_PLY = 36  # no position in the catalogue comes later


def openings() -> Iterator[tuple[str, str]]:
    """Each known position's EPD, and its code."""
    lines = package_table("ocn", "data/ocn-1.lichess-xref.tsv", "ocn1", "lichess_eco", "match_kind")
    codes = {line: code for line, code, match in lines if match == "exact"}
    positions = package_table("ocn", "data/ocn-1.positions.tsv", "ocn1", "epd")
    return ((epd, codes[line]) for line, epd in positions if line in codes)
