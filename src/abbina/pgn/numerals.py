"""The number of an edition or a round, in Roman numerals and in words."""

_NUMERALS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}

# Italian ordinals without their last vowel, from the first to the nineteenth.
_ITALIAN = """prim second terz quart quint sest settim ottav non decim undicesim dodicesim
    tredicesim quattordicesim quindicesim sedicesim diciassettesim diciottesim diciannovesim"""
_TENS = "venti trenta quaranta cinquanta sessanta settanta ottanta novanta"
_UNITS = "esim unesim duesim treesim quattresim cinquesim seiesim settesim ottesim novesim"
_ENGLISH = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""

_STEMS = {stem: number for number, stem in enumerate(_ITALIAN.split(), 1)} | {
    (ten[:-1] if unit[0] in "eou" else ten) + unit: 10 * tens + units
    for tens, ten in enumerate(_TENS.split(), 2)
    for units, unit in enumerate(_UNITS.split())
}
_ORDINALS = {stem + vowel: number for stem, number in _STEMS.items() for vowel in "oa"} | {
    word: number for number, word in enumerate(_ENGLISH.split(), 1)
}


def roman(number: int) -> str:
    """The number in Roman numerals, or nothing for 0."""
    numeral = ""
    for symbol, worth in _NUMERALS.items():
        times, number = divmod(number, worth)
        numeral += symbol * times
    return numeral


def ordinal(word: str) -> int:
    """The number that `Terzo`, `ventunesima` or `Third` stands for, or 0 for any other word."""
    return _ORDINALS.get(word.lower(), 0)
