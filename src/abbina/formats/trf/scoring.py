"""The point scale (162, XXS, BB?) and irregular points (299)."""

import re
from collections.abc import Container, Iterator, Mapping
from fractions import Fraction

from abbina import limits
from abbina.formats.trf.records import NO_END, Line, Records, number_list, points_field
from abbina.messages import Message
from abbina.model import Adjustment, Colour, Result, Scoring

# A setting is a result, and whether it is Black's own value for it.
_Setting = tuple[Result, bool]

_NOT_PAIRED = (Result.ZERO_BYE, Result.ABSENT)
_SYMBOLS = {
    "W": (Result.WIN, Result.FORFEIT_WIN, Result.FULL_BYE),
    "D": (Result.DRAW, Result.HALF_BYE),
    "L": (Result.LOSS,),
    "A": (Result.FORFEIT_LOSS, *_NOT_PAIRED),
    "Z": (Result.FORFEIT_LOSS, *_NOT_PAIRED),  # bbpPairings' spelling of A
    "P": (Result.PAIRING_BYE,),
    "X": (Result.ADJOURNED,),
}
_BBP_RECORDS = {
    "BBW": _SYMBOLS["W"],
    "BBD": _SYMBOLS["D"],
    "BBL": _SYMBOLS["L"],
    "BBZ": _NOT_PAIRED,
    "BBF": (Result.FORFEIT_LOSS,),
    "BBU": _SYMBOLS["P"],
}
_JAVAFO_CODES = {
    "WW": (Result.WIN, False),
    "BW": (Result.WIN, True),
    "WD": (Result.DRAW, False),
    "BD": (Result.DRAW, True),
    "WL": (Result.LOSS, False),
    "BL": (Result.LOSS, True),
    "FW": (Result.FORFEIT_WIN, False),
    "FL": (Result.FORFEIT_LOSS, False),
    "FPB": (Result.FULL_BYE, False),
    "HPB": (Result.HALF_BYE, False),
    "ZPB": (Result.ZERO_BYE, False),
    "PAB": (Result.PAIRING_BYE, False),
}
_JAVAFO_SHORTCUTS = {"W": ("WW", "BW", "FW", "FPB"), "D": ("WD", "BD", "HPB")}
_IRREGULAR = {"W": Result.WIN, "D": Result.DRAW, "L": Result.LOSS} | {
    code: Result(code) for code in "FHZ+-U"
}

JAVAFO_CODES = tuple(_JAVAFO_CODES)
SCORING_RECORDS = ("162", "XXS", *_BBP_RECORDS)


def read_scoring(
    records: Records, players: Container[int], last_round: int
) -> tuple[Scoring, tuple[Adjustment, ...]]:
    """Where two records set the same value, the later one holds."""
    values: dict[_Setting, Fraction] = {}
    adjustments = []

    def assign(results: tuple[Result, ...], points: Fraction) -> None:
        for result in results:
            values[result, False] = values[result, True] = points

    for line in records.take(*SCORING_RECORDS):
        if line.code == "162":
            for symbol, points in _pairs(records, line, _SYMBOLS):
                assign(_SYMBOLS[symbol], points)
        elif line.code == "XXS":
            values = _javafo_values({}) | values  # so W=3 leaves the pairing bye at 1
            for code, points in _pairs(records, line, (*_JAVAFO_CODES, *_JAVAFO_SHORTCUTS)):
                codes = _JAVAFO_SHORTCUTS.get(code, (code,))
                values |= _javafo_values(dict.fromkeys(codes, points), defaults=False)
        else:
            assign(_BBP_RECORDS[line.code], records.points(line, line.value))
    for_everyone = 0
    for line in records.take("299"):
        adjustment = read_adjustment(records, line, players, last_round)
        for_everyone += not adjustment.players
        if for_everyone > limits.TRF_GENERAL_BONUSES:
            message = Message("trf.too_many_bonuses", limit=limits.TRF_GENERAL_BONUSES)
            raise records.too_large(line, message)
        if adjustment.result and not adjustment.players and not adjustment.round:
            zero = adjustment.result is Result.ZERO_BYE
            assign(_NOT_PAIRED if zero else (adjustment.result,), adjustment.points)
        else:
            adjustments.append(adjustment)
    return _scale(values), tuple(adjustments)


def javafo_scoring(points: Mapping[str, Fraction]) -> Scoring:
    """The scale that these XXS codes describe."""
    return _scale(_javafo_values(points))


def _javafo_values(
    points: Mapping[str, Fraction], *, defaults: bool = True
) -> dict[_Setting, Fraction]:
    usual = Scoring().values
    values = {setting: usual[setting[0]] for setting in _JAVAFO_CODES.values()} if defaults else {}
    values |= {_JAVAFO_CODES[code]: value for code, value in points.items()}
    if "ZPB" in points:
        values[Result.ABSENT, False] = points["ZPB"]
    return values


def _scale(values: Mapping[_Setting, Fraction]) -> Scoring:
    """The shortest description of these values."""
    games, usual = (Result.WIN, Result.DRAW, Result.LOSS), Scoring().values
    win, draw, loss = (values.get((result, False), usual[result]) for result in games)
    plain = Scoring(win, draw, loss).values
    other = [(*setting, value) for setting, value in values.items() if value != plain[setting[0]]]
    special = {result: value for result, black, value in other if not black}
    with_black = {result: value for result, black, value in other if black and result in games}
    return Scoring(win, draw, loss, special, with_black)


def _pairs(records: Records, line: Line, known: Container[str]) -> Iterator[tuple[str, Fraction]]:
    """Names and points, however they are spaced: `W 3.0`, `W10.0` or `WW=3`."""
    words = re.findall(r"[A-Z]+|[^A-Z\s=]+", line.value.upper())
    for name, points in zip(words[::2], [*words[1::2], ""], strict=False):
        if name not in known:
            raise records.bad_field(line, name, "symbol" if line.code == "162" else "score_code")
        yield name, records.points(line, points)


def read_adjustment(
    records: Records, line: Line, players: Container[int], last_round: int
) -> Adjustment:
    kind = line.columns(5, 5).upper()
    if kind and kind not in _IRREGULAR:
        raise records.bad_field(line, kind, "irregular")
    if line.columns(6, 7) or line.columns(12, 12) or line.columns(23, 23):
        raise records.bad_field(line, line.value, "irregular_columns")
    points = records.points(line, line.columns(13, 18))
    # Round 999 is how other programs ask for points that only the final standings show.
    text = line.columns(19, 22)
    number = last_round if text == str(NO_END) else records.round_number(line, text)
    named = frozenset(records.players(line, line.columns(24), players))
    return Adjustment(points, named or None, number or None, _IRREGULAR.get(kind))


def scoring_records(scoring: Scoring, *, adjourned: bool = False) -> Iterator[str]:
    """Record 162, and 299 for the values that it has no symbol for."""
    values, usual = scoring.values, Scoring().values
    if values == usual and not adjourned:
        return
    # bbpPairings refuses the symbols A and X, so they stand only where they are needed.
    symbols = "WDLP" + "A" * bool(values[Result.ZERO_BYE]) + "X" * adjourned
    said = {result: values[_SYMBOLS[s][0]] for s in symbols for result in _SYMBOLS[s]}
    yield "162  " + "    ".join(s + points_field(values[_SYMBOLS[s][0]]) for s in symbols)
    for result in map(Result, "FHZ+-"):
        if values[result] != said.get(result, 0):
            yield adjustment_record(Adjustment(values[result], result=result))


def adjustment_record(adjustment: Adjustment) -> str:
    """Record 299; empty if it has no type for that result."""
    kinds = {result: code for code, result in _IRREGULAR.items()}
    kind = kinds.get(adjustment.result) if adjustment.result else " "
    if kind is None or adjustment.players == frozenset():
        return ""
    players = number_list(sorted(adjustment.players or ()))
    return f"299 {kind}{points_field(adjustment.points):>12}  {adjustment.round or 0:03}{players}"


def engine_scoring_records(scoring: Scoring) -> Iterator[str]:
    """The scale for TRF16, twice: bbpPairings reads only BB?, and JaVaFo only XXS."""
    usual = Scoring().values
    if scoring.values == usual and not scoring.with_black:
        return
    for code, (result, *_) in _BBP_RECORDS.items():
        if scoring.values[result] != usual[result] or code == "BBU":
            yield f"{code} {points_field(scoring.values[result])}"
    yield "XXS " + " ".join(
        f"{code}={points_field(scoring.points(result, Colour.BLACK if black else None)).strip()}"
        for code, (result, black) in _JAVAFO_CODES.items()
    )
