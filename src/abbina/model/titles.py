"""FIDE's titles, as report files and lists spell them."""

from abbina.model.player import TITLES

# FIDE's lists once had these, with "w" before a women's title, or with "f" after it.
OLD_SPELLINGS = {
    **{"g": "GM", "m": "IM", "f": "FM", "c": "CM"},
    **{"wg": "WGM", "wm": "WIM", "wf": "WFM", "wc": "WCM"},
    **{"gf": "WGM", "mf": "WIM", "ff": "WFM", "cf": "WCM"},
}
_SPELLINGS = {title.lower(): title for title in TITLES} | OLD_SPELLINGS | {"igm": "GM"}

# Of FIDE's online arena, arbiters, trainers and national masters. None counts for the seeding.
OTHER_TITLES = frozenset({"AFM", "AIM", "ACM", "AGM", "FA", "IA", "FT", "FI", "NM"})


def fide_title(text: str) -> str | None:
    """The playing title that a text spells, in any case; None if it spells none."""
    return _SPELLINGS.get(text.strip().lower())
