"""The saved format, and its only owner. `docs/event-file.md` describes it: add, never change.

`keys` names every kind of fact, `values` spells each as JSON, `steps` lays them over each other,
and `table` is the SQLite table. The rest of abbina sees typed values under these keys:

    record = section.get(saved.PLAYER[7])
    edit.put(saved.BYE[3, 7], Result.HALF_BYE)
"""

from abbina.event.saved.keys import (
    ADJUSTMENTS,
    BANS,
    BYE,
    DEFAULT,
    DRAFT,
    KINDS,
    LISTED,
    NAME,
    NUMBERING,
    NUMBERS,
    OTHER_RECORDS,
    PLAYER,
    PRESENT,
    RATING_ONLY,
    REMARKS,
    RESULT,
    ROUND,
    SETTING,
    STRUCK_OUT,
    VIRTUAL,
    FactKind,
    Key,
    by_kind,
    key_of,
    personal_keys,
)
from abbina.event.saved.steps import EVENT, Facts, Step, Words
from abbina.event.saved.values import Ban, Draft, Numbering, Presence, Record

__all__ = [
    "ADJUSTMENTS",
    "BANS",
    "BYE",
    "DEFAULT",
    "DRAFT",
    "EVENT",
    "KINDS",
    "LISTED",
    "NAME",
    "NUMBERING",
    "NUMBERS",
    "OTHER_RECORDS",
    "PLAYER",
    "PRESENT",
    "RATING_ONLY",
    "REMARKS",
    "RESULT",
    "ROUND",
    "SETTING",
    "STRUCK_OUT",
    "VIRTUAL",
    "Ban",
    "Draft",
    "FactKind",
    "Facts",
    "Key",
    "Numbering",
    "Presence",
    "Record",
    "Step",
    "Words",
    "by_kind",
    "key_of",
    "personal_keys",
]
