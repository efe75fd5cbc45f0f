"""Turns messages into Italian or English, from the gettext catalogues in `locale/`.

The catalogues are read as `.po` text, each on first use: there is nothing to compile, and a
command loads only the words that it says.
"""

import os
import re
import sys
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

LANGUAGES = ("en", "it")

_LOCALE = os.path.join(os.path.dirname(__file__), "locale")  # noqa: PTH118, PTH120 (starts faster)
_WINDOWS_ITALIAN = 0x10
_TERMINAL_HINT = r" \((?:in a terminal|da terminale): [^()]*\)"


def system_language() -> str:
    """The language of the user's locale, or English if that isn't Italian."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(variable):
            return "it" if setting.lower().startswith("it") else "en"
    if sys.platform == "win32":
        import ctypes

        primary = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF
        return "it" if primary == _WINDOWS_ITALIAN else "en"
    return "en"


def translate(code: str, fields: Mapping[str, object], language: str) -> str:
    """The sentence for a code, with its fields filled in."""
    plain, teams, _ = language.partition("@")  # a variant, as in gettext: see `AboutTeams`
    forms = _catalogue(code.partition(".")[0], plain)[code]
    if teams:
        forms = _catalogue("teamwise", plain).get(f"teamwise.for.{code}", forms)
    form = forms[0] if fields.get("count", 1) == 1 else forms[-1]
    return form.format_map({name: say(value, language) for name, value in fields.items()})


def translations(name: str, language: str) -> dict[str, str]:
    """One catalogue keyed by its English, for a library that asks for its phrases that way."""
    english, wanted = _catalogue(name, "en"), _catalogue(name, language)
    return {forms[0]: wanted[code][0] for code, forms in english.items()}


def say(value: object, language: str) -> str:
    """Any field or table cell as words: a message, points, a list of them, or plain text."""
    if type(value) is str or type(value) is int:  # most cells of a large table
        return str(value)
    if value is None:
        return ""
    if type(value) is Fraction:
        return points_text(value, language)
    if isinstance(value, list | tuple):
        *others, last = [say(item, language) for item in value] or [""]
        if not others:
            return last
        separator = "; " if any(", " in item for item in others) else ", "  # as in "Rossi, Anna"
        return translate("common.and", {"first": separator.join(others), "last": last}, language)
    text = getattr(value, "text", None)
    return str(text(language)) if callable(text) else str(value)


def sentence(value: object, language: str) -> str:
    """Errors and warnings start in lower case, for the terminal; a page starts them afresh.

    A page also leaves out their hints for the terminal, such as "(in a terminal: --kind)".
    """
    text = re.sub(_TERMINAL_HINT, "", say(value, language))
    starts_with_file = {"file", "message"} <= set(getattr(value, "fields", ()))
    return text if starts_with_file else text[:1].upper() + text[1:]


def points_text(points: Fraction, language: str) -> str:
    """Points as on a wall chart (3½), or with decimals where halves won't do."""
    if points.denominator == 2:
        halves = points.numerator
        return f"{'-' if halves < 0 else ''}{abs(halves) // 2 or ''}½"
    return decimal_text(points).replace(".", "," if language.startswith("it") else ".")


def decimal_text(number: Fraction) -> str:
    """A number with a decimal point and no trailing zeros, to six places at most."""
    if number.denominator == 1:
        return str(number.numerator)
    return f"{float(number):.6f}".rstrip("0").rstrip(".")


@cache
def _catalogue(name: str, language: str) -> dict[str, list[str]]:
    """Each code of one catalogue, with its singular and, if it has one, its plural."""
    import polib

    if language not in LANGUAGES:
        raise ValueError(f"the language is one of {LANGUAGES}, not {language!r}")
    entries = polib.pofile(f"{_LOCALE}/{language}/{name}.po", encoding="utf-8")
    return {entry.msgid: [*entry.msgstr_plural.values()] or [entry.msgstr] for entry in entries}
