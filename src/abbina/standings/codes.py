"""Tie-break codes and their modifiers, as in C.07 and in TRF records 202 and 212."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.messages import Message

PLAY_OFF = "OTHER_PLAYOFF"
LOTS = "OTHER_LOTS"
KNOCKOUT = "KO"
OTHER = "OTHER"  # any other tie-break of the organiser's own

# Each tie-break, with the modifiers that it takes.
_MODIFIERS = {
    "PTS": "",
    "DE": "P",
    "BH": "CMP",
    "FB": "CMP",
    "AOB": "FP",
    "SB": "CMP",
    "KS": "L",
    "PS": "C",
    "WIN": "",
    "WON": "",
    "BPG": "",
    "BWG": "",
    "REP": "",
    "STD": "",
    "ARO": "CMU",
    "TPR": "U",
    "PTP": "U",
    "APRO": "U",
    "APPO": "U",
    "RTNG": "RU",
    "TPN": "R",
    KNOCKOUT: "",
    PLAY_OFF: "",
    LOTS: "",
}
CODES = tuple(name for name in _MODIFIERS if name != KNOCKOUT)
RATING_BASED = frozenset(name for name, letters in _MODIFIERS.items() if "U" in letters)

# Articles 12 and 13. An extended SB names the opponent's score, then the points taken.
EXTENDED_SB = ("EMMSB", "EMGSB", "EGMSB", "EGGSB")
BOARD_STEPS = {  # what follows an extended direct encounter, between two teams
    "EDE": (),
    "EDEBT": ("BC", "TBR"),
    "EDEBB": ("BC", "BBE"),
    "EDET": ("TBR",),
    "EDEB": ("BBE",),
}
TEAM_PLACINGS = (*BOARD_STEPS, "TBR", "BBE")
TEAM_SCORES = ("MPTS", "GPTS", "MPvGP")
_OF_TEAMS = {
    **dict.fromkeys(TEAM_SCORES, ""),
    **dict.fromkeys(EXTENDED_SB, "CMP"),
    **dict.fromkeys(BOARD_STEPS, "P"),
    "SSSC": "FPK",
    **dict.fromkeys(("BC", "TBR", "BBE"), ""),
}
TEAM_CODES = tuple(_OF_TEAMS)
_MODIFIERS |= _OF_TEAMS
_IN_EITHER_SCORE = ("PTS", "DE", "BH", "FB", "AOB", "SB", "KS", "PS", "WIN", "WON", "STD")

_MODIFIER = r"[CM][1-9]|K[1-9][0-9]?|L[+-][0-9]{1,2}|L[0-9]{1,2}|U[0-9]{1,4}|V202[46]|[PFR]"
_EXAMPLES = {"C": "/C1", "M": "/M1", "L": "/L+1", "U": "/U1400", "K": "/K4"}


class Tiebreak(NamedTuple):
    """One item of a ranking order."""

    code: str  # as it was asked for
    name: str
    modifiers: tuple[str, ...] = ()
    low_cuts: int = 0
    high_cuts: int = 0
    koya_percent: int = 50
    koya_shift: int = 0  # in half-points
    unrated_rating: int | None = None
    edition: int | None = None
    score: str = ""  # "MP" or "GP" where the code names one of a team's scores
    divisor: int | None = None

    @property
    def of_teams(self) -> bool:
        return bool(self.score) or self.name in _OF_TEAMS

    @property
    def forfeits_played(self) -> bool:
        return "P" in self.modifiers

    @property
    def fore(self) -> bool:
        return self.name == "FB" or "F" in self.modifiers

    @property
    def is_placing(self) -> bool:
        """Its value is a place within a tied group, or 0 where it separates nobody."""
        return self.name in ("DE", PLAY_OFF, LOTS, *TEAM_PLACINGS)

    @property
    def lower_first(self) -> bool:
        return (self.is_placing or self.name in ("TPN", "BC")) != ("R" in self.modifiers)

    @property
    def title(self) -> Message:
        """The name in words, modifiers included."""
        title = Message(f"standings.name.{self.name}")
        if self.score and self.name not in _OF_TEAMS:
            title = Message(f"standings.in_score.{self.score}", title=title)
        for modifier in self.modifiers:
            code = f"standings.modifier.{modifier[0]}"
            if modifier[0] == "L" and modifier[1].isdigit():
                code = "standings.modifier.percent"
            title = Message(code, title=title, number=modifier[1:])
        return title


@lru_cache(maxsize=256)
def parse_tiebreak(code: str) -> Tiebreak:
    """Read one code, such as `BH/C1` or `bh-c1`. Raises `InputError` for an unknown one."""
    text = code.upper()
    if text.startswith("OTHER_") and text not in _MODIFIERS:
        return Tiebreak(code, OTHER)
    name, *modifiers = re.split(r"/|-(?![0-9])", text)
    name, colon, score = name.partition(":")
    name = {"GE": "REP", "MPVGP": "MPvGP"}.get(name, name)
    if name not in _MODIFIERS:
        known_codes = {"known": CODES, "teams": TEAM_CODES}
        raise InputError(Message("standings.unknown_code", code=code[:40], **known_codes))
    if colon and (score not in ("MP", "GP") or name not in _IN_EITHER_SCORE):
        raise InputError(Message("standings.bad_score", code=code[:40], known=_IN_EITHER_SCORE))
    if name in ("MPTS", "GPTS", *EXTENDED_SB):
        score = name.removeprefix("E")[0] + "P"
    tiebreak = Tiebreak(code, name, tuple(modifiers), score=score)
    kinds = [modifier[:1].replace("M", "C") for modifier in modifiers]
    for modifier in modifiers:
        known = re.fullmatch(_MODIFIER, modifier) and modifier[0] in _MODIFIERS[name] + "V"
        if not known or len(set(kinds)) < len(kinds):
            allowed = [_EXAMPLES.get(letter, f"/{letter}") for letter in _MODIFIERS[name]]
            problem = "standings.bad_modifier" if allowed else "standings.no_modifier"
            raise InputError(Message(problem, code=code[:40], name=name, allowed=allowed))
        tiebreak = _modified(tiebreak, modifier[0], modifier[1:])
    return tiebreak


def _modified(tiebreak: Tiebreak, letter: str, number: str) -> Tiebreak:
    match letter:
        case "C":
            return tiebreak._replace(low_cuts=int(number))
        case "M":
            return tiebreak._replace(low_cuts=int(number), high_cuts=int(number))
        case "L" if number.isdigit():
            return tiebreak._replace(koya_percent=int(number))
        case "L":
            return tiebreak._replace(koya_shift=int(number))
        case "U":
            return tiebreak._replace(unrated_rating=int(number))
        case "K":
            return tiebreak._replace(divisor=int(number))
        case "V":
            return tiebreak._replace(edition=int(number))
    return tiebreak


def parse_order(codes: str | Iterable[str]) -> list[Tiebreak]:
    """Read a list of codes, or text in which commas, semicolons or spaces separate them."""
    listed = re.findall(r"[^\s,;]+", codes) if isinstance(codes, str) else list(codes)
    if not 0 < len(listed) <= limits.TIEBREAKS:
        raise InputError(Message("standings.order_length", limit=limits.TIEBREAKS))
    return [parse_tiebreak(code) for code in listed]


def ranking_order(codes: str | Iterable[str]) -> tuple[str, ...]:
    """A checked order for `Tournament.tiebreaks`. Points come first unless it places them."""
    order = parse_order(codes)
    points = () if places_points(order) else ("PTS",)
    spelt = (re.sub(r"-(?![0-9])", "/", t.code.upper()).replace("MPVGP", "MPvGP") for t in order)
    return (*points, *spelt)


def places_points(order: Iterable[Tiebreak]) -> bool:
    """Whether the order says where the score comes: by PTS, or by both of a team's scores."""
    scores = {t.score for t in order if t.name in ("PTS", "MPTS", "GPTS")}
    return "" in scores or len(scores) == 2
