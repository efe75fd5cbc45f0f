"""FIDE's titles, as report files, rating lists and entry sheets spell them."""

from functools import lru_cache

from abbina.model.names import key

# The letters of old FIDE lists and report files, and the names in English and Italian.
_SPELLINGS = {
    "GM": "g igm gmi grandmaster grandemaestro",
    "IM": "m mi internationalmaster maestrointernazionale",
    "WGM": "wg gf gmf womangrandmaster",
    "FM": "f mf fidemaster maestrofide",
    "WIM": "wm mif wmi womaninternationalmaster",
    "CM": "c candidatemaster",
    "WFM": "wf ff mff wmf womanfidemaster",
    "WCM": "wc cf cmf womancandidatemaster",
}
_TITLES = {
    spelling: title
    for title, others in _SPELLINGS.items()
    for spelling in (title.lower(), *others.split())
}

# Of FIDE's online arena, arbiters, trainers and national masters. None counts for the seeding.
OTHER_TITLES = frozenset({"afm", "aim", "acm", "agm", "fa", "ia", "ft", "fi", "nm", "wnm"})


@lru_cache(maxsize=1000)
def read_title(text: str, sex: str = "") -> str | None:
    """The FIDE title that a text spells, or None. In Italy, M and CM may be categories instead.

    Old FIDE files write a woman's IM title as `mf`, but Italians write Maestro FIDE as `MF`.
    """
    if text.strip() == "mf" and sex != "m":
        return "WIM"
    return _TITLES.get(key(text))
