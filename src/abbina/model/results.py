"""A game's result as text: the one spelling that abbina writes, and all those that it reads."""

import re
from collections.abc import Mapping
from functools import lru_cache

from abbina.model.rounds import Result

Outcome = tuple[Result, Result]  # White's and Black's

_PLAYED = ("1-0", "½-½", "0-1", "½-0", "0-½", "0-0")
_RATED = {"1": Result.WIN, "½": Result.DRAW, "0": Result.LOSS}
_UNRATED = {"1": Result.UNRATED_WIN, "½": Result.UNRATED_DRAW, "0": Result.UNRATED_LOSS}

# Every result that a game may have. F is a forfeit, U counts but isn't rated, * is none yet.
OUTCOMES: Mapping[str, Outcome] = {
    **{text: (_RATED[text[0]], _RATED[text[2]]) for text in _PLAYED},
    "1F-0F": (Result.FORFEIT_WIN, Result.FORFEIT_LOSS),
    "0F-1F": (Result.FORFEIT_LOSS, Result.FORFEIT_WIN),
    "0F-0F": (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS),
    **{f"{text[0]}U-{text[2]}U": (_UNRATED[text[0]], _UNRATED[text[2]]) for text in _PLAYED},
    "ADJ": (Result.ADJOURNED, Result.ADJOURNED),
    "*": (Result.PENDING, Result.PENDING),
}
_WRITTEN = {outcome: text for text, outcome in OUTCOMES.items()}

# Other spellings, in capitals, without spaces, and with one kind of dash and of half.
_SPELLINGS = {
    "½-½": "= ½ =-= ½½ X DRAW PATTA",
    "1F-0F": "+- +/- +-- 1-0F 1F-0 1-0F. 1-0FF 1-0(F) 1F",
    "0F-1F": "-+ -/+ --+ 0-1F 0F-1 0-1F. 0-1FF 0-1(F)",
    "0F-0F": "-- -/- --- 0-0F 0F-0 0-0F. 0-0FF 0-0(F)",
    "ADJ": "ADJOURNED SOSPESA",
    "*": "NONE",
}
_READ = {
    **OUTCOMES,
    **{other: OUTCOMES[text] for text, others in _SPELLINGS.items() for other in others.split()},
}


@lru_cache(maxsize=1000)
def read_result(text: str) -> Outcome | None:
    """White's and Black's result in any spelling, such as "0.5:0.5"; None if it is no result."""
    squeezed = re.sub("[–—−:]", "-", "".join(text.upper().split()))
    whole = re.sub(r"(?<=[01])[.,]0", "", squeezed)
    return _READ.get(re.sub(r"1[/⁄]2|0?[.,]5", "½", whole))


def result_text(outcome: Outcome) -> str:
    """The spelling of a result that abbina writes."""
    return _WRITTEN.get(outcome) or "-".join(outcome)
