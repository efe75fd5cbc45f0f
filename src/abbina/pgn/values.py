"""What a result, a round, a date or a closing remark means, however it was typed."""

import datetime
import re

from abbina.model.results import Outcome, read_result
from abbina.model.rounds import FORFEITS, UNFINISHED, Result
from abbina.pgn.memo import memo

DRAW = "1/2-1/2"
DOUBLE_FORFEIT = "0-0"
WINS = ("1-0", "0-1")
RESULTS = (*WINS, DRAW, "*")

_POINTS = (
    dict.fromkeys((Result.WIN, Result.UNRATED_WIN, Result.FORFEIT_WIN), "1")
    | dict.fromkeys((Result.DRAW, Result.UNRATED_DRAW), "1/2")
    | dict.fromkeys((Result.LOSS, Result.UNRATED_LOSS, Result.FORFEIT_LOSS), "0")
)

_DATE = re.compile(r"([0-9]{4})\.([0-9]{2}|\?\?)\.([0-9]{2}|\?\?)")
_ROUND = re.compile(r"\s*0*([1-9][0-9]{0,3})(?![0-9])")

ON_TIME = re.compile(
    r"(?im)time forfeit|on time|^\W*(?:time|tempo)\W*$|flag f[ae]ll|out of time"
    r"|(?:per|al) (?:il )?tempo|tempo scaduto|bandierina"
)
BREAKS_OFF = re.compile(
    r"(?i)illeg+ib|unreadable|incomplet|resto del formulario|mancano.* mosse|mosse mancanti"
    r"|non (?:\w+ )?(?:trascritt|registrat|ricostruibil)|not recorded|moves.* missing|missing moves"
)

_MISREAD = re.compile(
    r"""\ufffd|â€|[Â-Å][¡-¿ŒœŠšŸŽžƒˆ˜–-™]  # UTF-8 that was encoded twice
    |[a-z][ÂÃŠŽŸŒ]|[A-Z][ŠŽŸŒ][a-z]  # a capital that stands for a small letter
    |[A-Za-z](?:[^\w\x00-\x7f’‘´·–\u0300-\u036f][a-z]|[¡¿•]|[…—](?!\w))  # a symbol in a word
    |[A-Za-z][¢-¦¨¬¯±³¶¸¹¼-¾÷‚†‡ˆ‰˜]|[¢-¦¨¬¯±³¶¸¹¼-¾÷†‡ˆ‰˜][a-z]  # or at either end of one""",
    re.VERBOSE,
)


def misread(value: str) -> bool:
    """Whether it has codes or symbols in the place of letters, as a wrong encoding leaves."""
    return not value.isprintable() or (not value.isascii() and bool(_MISREAD.search(value)))


def pgn_result(outcome: Outcome) -> str | None:
    """One of `RESULTS`, or `DOUBLE_FORFEIT`, or None where PGN can't say it, as for ½-0."""
    if not UNFINISHED.isdisjoint(outcome):
        return "*"
    text = "-".join(_POINTS[result] for result in outcome)
    return text if text in (*RESULTS, DOUBLE_FORFEIT) else None


@memo
def plain_result(text: str) -> str | None:
    """The `pgn_result` that a text spells, or None for text that is no result."""
    outcome = read_result(text if text.strip(" ?") else "*")
    return outcome and pgn_result(outcome)


@memo
def marks_forfeit(text: str) -> bool:
    outcome = read_result(text)
    return bool(outcome and outcome[0] in FORFEITS) or plain_result(text) == DOUBLE_FORFEIT


@memo
def round_number(text: str) -> int | None:
    """The round, without any board number."""
    number = _ROUND.match(text)
    return int(number[1]) if number else None


@memo
def known_part(date: str) -> str:
    """As much of a real date as is known: `2004.08.23`, `2004.08`, `2004` or nothing."""
    if not is_date(date):
        return ""
    known = date.partition(".?")[0]
    year, month, day = map(int, [*known.split("."), "1", "1"][:3])
    try:
        datetime.date(year, month, day)
    except ValueError:
        return ""
    return known


@memo
def is_date(text: str) -> bool:
    """Whether it has the form of a date. It may still not be in the calendar."""
    return bool(_DATE.fullmatch(text))


@memo
def is_day(date: str) -> bool:
    return len(known_part(date)) == len("yyyy.mm.dd")


def agree(first: str, second: str) -> bool:
    """Whether two dates can be the same day, as far as they are known."""
    return all(a == b for a, b in zip(known_part(first), known_part(second), strict=False))


def year_of(date: str) -> int | None:
    year = re.search(r"[0-9]{4}", date)
    return int(year[0]) if year else None
