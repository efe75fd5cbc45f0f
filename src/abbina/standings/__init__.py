"""Standings by FIDE's tie-break regulations (C.07). Article numbers are those of March 2026."""

from abbina.standings.codes import CODES, TEAM_CODES, Tiebreak, parse_tiebreak, ranking_order
from abbina.standings.order import default_order
from abbina.standings.ranking import Standing, Standings, rank
from abbina.standings.settings import EDITIONS, OPTIONS, settled

__all__ = [
    "CODES",
    "EDITIONS",
    "OPTIONS",
    "TEAM_CODES",
    "Standing",
    "Standings",
    "Tiebreak",
    "default_order",
    "parse_tiebreak",
    "rank",
    "ranking_order",
    "settled",
]
