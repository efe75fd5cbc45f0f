"""The keys of a TOML table that say who belongs. Each is a field of `Membership`."""

from abbina.formats.toml_values import Expected, Readers, as_choice, as_count, as_texts, as_whole
from abbina.standings.membership import BANDS


def _band(value: object) -> str:
    """U12 may be written 12, and S50 may be written 50 or "50+"."""
    word = str(value).upper().replace(" ", "").removesuffix("+")
    for name in BANDS:
        if word in (name, name[1:]):
            return name
    raise Expected("band")


OF_MEMBERSHIP: Readers = {
    "rating_min": as_count,
    "rating_max": as_whole,
    "unrated": as_choice("unrated", {"true": True, "false": False, "only": "only"}),
    "under": as_whole,
    "over": as_whole,
    "band": _band,
    "sex": as_choice("sex", {"w": "w", "f": "w", "m": "m"}),
    "category": as_texts,
    "club": as_texts,
    "region": as_texts,
    "federation": as_texts,
}
