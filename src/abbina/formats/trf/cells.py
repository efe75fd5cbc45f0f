"""One round of one player in record 001: ten columns, such as `  12 w 1  ` or `0000 - H  `."""

from functools import cache, lru_cache

from abbina.model import Entry, Result
from abbina.model.rounds import FORFEITS

_WITH_OPPONENT = {code: Result(code) for code in "1=0WDL+-*X"} | {
    " ": Result.PENDING,
    "½": Result.DRAW,
    "?": Result.ADJOURNED,
}
# TRF06 had no letters for byes, and wrote an ordinary result against nobody.
_ALONE = {
    **dict.fromkeys("U+1W", Result.PAIRING_BYE),
    **dict.fromkeys("H=½D", Result.HALF_BYE),
    **dict.fromkeys("Z-0LA", Result.ZERO_BYE),
    "F": Result.FULL_BYE,
    " ": Result.ABSENT,
}
SYMBOLS = frozenset(_WITH_OPPONENT | _ALONE)
_HALF_POINTS = {"1": 2, "W": 2, "=": 1, "D": 1, "0": 0, "L": 0}

# What may follow the opponent's four columns, in capitals.
GAME_ENDINGS = {
    f" {colour} {code}  ": result for colour in "WB- " for code, result in _WITH_OPPONENT.items()
}
BYE_ENDINGS = {
    f" {colour} {code}  ": result
    for colour in "WB- "
    for code, result in _ALONE.items()
    if colour in "- " or code in "UHZF+-"  # with a colour and a score, the opponent got lost
}


@lru_cache(maxsize=1000)
def bye_in(cell: str) -> Result | None:
    """What a cell without an opponent says; None if it is no such cell."""
    return None if cell[:4].strip(" 0") else BYE_ENDINGS.get(cell[4:])


@cache
def outcome(first: str, second: str) -> tuple[bool, Result, Result, bool] | None:
    """The game that two cells with these endings describe; None if there is no such game.

    That is whether the first has White, White's result, Black's, and whether colours are given.
    """
    if first not in GAME_ENDINGS or second not in GAME_ENDINGS:
        return None
    one, other = GAME_ENDINGS[first], GAME_ENDINGS[second]
    # A game may give out less than a point, but never more (FIDE's check-list, items 13 and 14).
    if one in _HALF_POINTS and other in _HALF_POINTS:
        legal = _HALF_POINTS[one] + _HALF_POINTS[other] <= 2
    elif one in FORFEITS and other in FORFEITS:
        legal = Result.FORFEIT_LOSS in (one, other)
    else:
        legal = one is other
    if not legal:
        return None
    colours = (first[1] + second[1]).replace(" ", "-")
    known = colours[0] != colours[1]
    if colours in ("BW", "B-", "-W"):
        return False, other, one, known
    return True, one, other, known


def cell_text(entry: Entry, adjourned: str = " ") -> str:
    """The first eight columns. Only TRF 2026 has a symbol for an `adjourned` game."""
    result, opponent, colour = entry
    if opponent is None:
        return f"0000 - {result if result in 'UFH+' else 'Z'}"
    symbol = {Result.ADJOURNED: adjourned, Result.PENDING: " "}.get(result, result)
    return f"{opponent:4} {(colour or '-').lower()} {symbol}"
