"""Guesses what each column holds: from its heading, else from its cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from abbina.formats.lists import values, vocabulary
from abbina.formats.lists.headings import NAME_FIELDS, WHOLE_NAMES, by_heading
from abbina.model.names import key, words
from abbina.model.titles import OTHER_TITLES, read_title

_SHORT_NAME = re.compile(r"\w\. ?\w")  # "A. De Rossi"
# A ticket shop's export has these people's columns beside the player's.
_SOMEONE_ELSE = re.compile(
    r"buyer|purchas|payer|billing|booker|customer|contact|holder|captain|coach|acquirent|pagant"
    r"|fattur|referent|intestat|client|responsabil|capitan|istruttor|kaufer|besteller"
)
_SCHOOL = re.compile(
    "(nome|denominazione|nameof)?(della|dell|the)?"
    "(scuola|istituto(scolastico|comprensivo)?|school|schule)(o?(scuola|istituto))?"
    "(name|frequentat[ao]|(di)?(appartenenza|provenienza))?"
)
_LIKE_NAME = re.compile(r"[^\W\d][^\d\s@]*( [^\d\s]+){0,4}$")


def guess_fields(
    headings: Sequence[str], columns: Sequence[Sequence[str]], chosen: Mapping[int, str]
) -> list[str]:
    """A field for each column, given its cells that aren't empty. `chosen` overrules."""
    fields = [chosen.get(at, "") for at in range(len(columns))]
    free = [at for at in range(len(columns)) if at not in chosen]

    def offer(at: int, field: str) -> None:
        if field == "name" and "name" in fields and _mostly(columns[at], _SHORT_NAME.match):
            field = "short_name"
        taken = {"name" if other in WHOLE_NAMES else other for other in fields}
        if not fields[at] and (field == "notes" or field not in taken):
            fields[at] = field

    def drawbacks(at: int) -> tuple[bool, ...]:
        """Of two columns with one meaning, the one without these is read."""
        abridged = _mostly(columns[at], _SHORT_NAME.match)
        another = bool(_SOMEONE_ELSE.search(" ".join(words(headings[at]))))
        return not columns[at], another, not by_heading(headings[at])[1], abridged

    for at in sorted(free, key=drawbacks):
        field = by_heading(headings[at])[0]
        if field == "category" and _mostly(columns[at], re.compile("(?i)(open )?[a-e]$").match):
            field = "section"
        if field != "sex" or len(headings[at]) > 2 or _mostly(columns[at], _is_sex):
            offer(at, field)
    _school_as_club(fields, free, headings, columns)
    for at in free:
        if not fields[at]:
            offer(at, _by_cells(headings[at], columns[at], fields, headless=not any(headings)))
    if any(headings) and set(fields).isdisjoint(NAME_FIELDS):  # an unknown language
        unknown = [at for at in free if not by_heading(headings[at])[0]]
        unknown = [at for at in unknown if not looks_like(columns[at])]
        for at in sorted(unknown, key=lambda at: "," not in "".join(columns[at])):
            offer(at, _name_by_cells(columns[at], fields))
    if "name" in fields:
        _settle_names(fields, chosen, columns)
    return fields


def _school_as_club(
    fields: list[str], free: list[int], headings: Sequence[str], columns: Sequence[Sequence[str]]
) -> None:
    """Children play for their school, unless the sheet gives them a club too."""
    named = (at for at in free if _SCHOOL.fullmatch(key(headings[at].partition("(")[0])))
    school = next((at for at in named if any(len(cell) > 3 for cell in columns[at])), None)
    clubs = [at for at, field in enumerate(fields) if field == "club"]
    if school is not None and not any(columns[at] or at not in free for at in clubs):
        for at in clubs:
            fields[at] = ""
        fields[school] = "club"


def _settle_names(
    fields: list[str], chosen: Mapping[int, str], columns: Sequence[Sequence[str]]
) -> None:
    """Beside "Cognome", "Nome" is the given name; beside "First name", "Name" is the surname."""
    at = fields.index("name")
    if at in chosen:
        return
    halves = [other for other, field in enumerate(fields) if field in ("surname", "given")]
    if len(halves) == 2:
        fields[at] = ""
    elif halves:
        half = {word for cell in columns[halves[0]] for word in words(cell)}
        if _mostly(columns[at], lambda cell: " " in cell and not half.isdisjoint(words(cell))):
            fields[halves[0]] = ""  # the whole names hold this half too
        else:
            fields[at] = "given" if "surname" in fields else "surname"


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(cell)) for cell in cells) > 0.7 * len(cells)


def _is_sex(text: str) -> bool:
    return key(text) in ("m", "f", "w")


def _is_title(text: str) -> bool:
    titled = read_title(text) is not None or key(text) in OTHER_TITLES
    return titled or text.upper() in ("NC", "1N", "2N", "3N")


def _is_rating(text: str) -> bool:
    return re.fullmatch(r"[12]\.?\d{3}|\d{3}", text) is not None


def _look_like_ratings(cells: Sequence[str]) -> bool:
    """Numbers of a rating's size, and not all of them years of birth."""
    years = all("1925" < cell < "2030" for cell in cells)
    return _mostly([cell for cell in cells if cell != "0"], _is_rating) and not years


def _by_cells(heading: str, cells: Sequence[str], taken: list[str], *, headless: bool) -> str:
    """For a column whose heading is missing, or as vague as "ID" or "FIDE"."""
    cells = [cell for cell in cells if not values.is_nothing(cell)]
    vague = key(heading)
    if vague in ("fide", "fsi"):
        kind = "rating" if _mostly(cells, _is_rating) else "id"
        return f"{'fide' if vague == 'fide' else 'national'}_{kind}"
    if vague in ("fidefsi", "fsifide", "fideofsi", "fsiofide"):
        return "rating" if _mostly(cells, _is_rating) else "id"
    if vague in ("id", "codice", "code") and _mostly(cells, re.compile(r"\d{5,10}$").match):
        return "national_id" if "fide_id" in taken else "id"
    if vague in ("tessera", "tesserafsi", "ntessera") or headless:
        if headless and _mostly(cells, re.compile(r"\d{7,10}$").match):
            return "fide_id"
        if _mostly(cells, re.compile(r"\d{5,6}$").match):
            return "national_id"
    if heading:
        strength = vague in ("punti", "points", "forza", "strength", "ranking")
        return "rating" if strength and _look_like_ratings(cells) else ""
    if _mostly(cells, _is_sex):
        return "sex"
    if _mostly(cells, _is_title):
        return "title"
    return _without_header(cells, taken) if headless else ""


def _without_header(cells: Sequence[str], taken: list[str]) -> str:
    if _mostly(cells, re.compile(r"\d+[-/.]\d+[-/.]\d+$").match):
        return "birth"
    if _mostly(cells, _is_rating):
        years = len(cells) > 4 and not _look_like_ratings(cells)
        return "birth_year" if years or "rating" in taken else "rating"
    if _mostly(cells, re.compile(r"\S+@\S+$").match):
        return "email"
    if _mostly(cells, re.compile("[A-Z]{3}$").match):
        return "federation"
    return _name_by_cells(cells, taken)


def looks_like(cells: Sequence[str]) -> str:
    """The field that a column seems to hold, going by its cells alone."""
    cells = [cell for cell in cells if not values.is_nothing(cell)]
    tests: dict[str, Callable[[str], object]] = {
        "fide_id": re.compile(r"[1-9]\d{5,8}$").match,
        "birth": lambda cell: _is_birth(cell) and not cell.isdigit(),
        "sex": _is_sex,
        "title": _is_title,
        "federation": lambda cell: len(cell) > 2 and key(cell) in vocabulary.FEDERATIONS,
    }
    if _look_like_ratings(cells):
        return "rating"
    return next((field for field, test in tests.items() if _mostly(cells, test)), "")


def _is_birth(text: str) -> bool:
    """Not the day of an entry or a payment, which is recent."""
    try:
        return "0" < values.birth(text) < str(date.today().year - 2)
    except ValueError:
        return False


def _name_by_cells(cells: Sequence[str], taken: list[str]) -> str:
    if "name" in taken or not _mostly(cells, _LIKE_NAME.match):
        return ""
    if "surname" in taken or "given" in taken:
        return "given" if "surname" in taken else "surname"
    known = sum(key(cell) in vocabulary.GIVEN_NAMES for cell in cells)
    if _mostly(cells, lambda cell: " " in cell):
        return "name"
    return "given" if 3 * known > len(cells) else "surname"
