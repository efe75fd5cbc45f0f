"""Guesses what each column holds: from its heading, else from its cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from abbina.formats.lists import values, vocabulary
from abbina.model.names import key, words

_FIDE = "(fide|int|internazionale|international|i)"
_NATIONAL = "(fsi|nat|naz|nazionale|national|italia|ita|n|ecf|uscf)"
_RATING = "(elo|rating|rtg|rat|rtng|grade|punteggio|punteggioelo|puntielo)"
_ID = "(id|no|n|nr|num|numero|number|code|codice|cod|codiceid|idnumber|identificativo|ident|ref)"
_WHO = "((del)?(giocatore|giocatrice|atleta|partecipante|iscritto)|players?|participant|entrant)"
_SURNAME = "(cognome|surname|lastname|familyname|nachname|last)"
_GIVEN = "(firstnames?|givennames?|forenames?|christianname|vorname|first|given)"
_NAME = f"(nome|name|{_GIVEN})"

# A whole heading, as letters and digits alone. The first that fits wins. The German ones are
# Swiss-Manager's.
_HEADINGS = {
    "surname": f"{_WHO}?{_SURNAME}{_WHO}?",
    "given": f"{_WHO}?{_GIVEN}",
    "name": f"{_WHO}?(nome|name|nominativo|fullname|nomecompleto){_WHO}?|{_WHO}|giocatori"
    f"|{_WHO}?(name)?({_SURNAME}(e|and)?{_NAME}|{_NAME}(e|and)?{_SURNAME}){_WHO}?",
    "start_number": "sno|startno|startingno|startnumber|startrank|startingrank|seed",
    "birth": "data(di)?nasc(ita)?|nascita|nat[oa]a?il|ddn"
    "|born|dob|bday|birth(day|date)?|dateofbirth|geburt(sdatum)?",
    "birth_year": "anno((di)?nasc(ita)?)?|yob|birthyear|year(ofbirth)?",
    "sex": "sesso|sex|genere|gender|mf|fm|g|s|sx",
    "fide_id": f"fide{_ID}|{_ID}fide|fin|idfidefin|fideidfin|finfide",
    "national_id": f"{_NATIONAL}{_ID}|{_ID}(fsi|nat|naz|nazionale|national)|ident(nr)?|idno",
    "rapid": f"{_RATING}?(fide)?(rapid|rpd|semilampo)(fide)?{_RATING}?",
    "blitz": f"{_RATING}?(fide)?(blitz|blz|lampo)(fide)?{_RATING}?",
    "fide_rating": f"{_FIDE}(std|standard)?{_RATING}|{_RATING}{_FIDE}(std|standard)?",
    "national_rating": f"({_NATIONAL}|local|club){_RATING}|{_RATING}{_NATIONAL}",
    "rating": f"{_RATING}(std|standard)?|(std|standard){_RATING}?|elorating",
    "k_factor": "k|kcoeff|kfactor|kfide|kelofidestd",
    "title": "(fide)?(titolo|title|titel|tit)(fide)?",
    "category": "cat|categ|(categoria|category|cat)(fsi|naz|nazionale|titolo)?|titolocat(egoria)?",
    "federation": "fed|feder|federazione|federation|fidefed(eration)?|naz|nazione|nazionalita"
    "|nation|nationality|country|paese",
    "region": "pr|prov|provincia|province|prov(incia)?(di)?residenza|provnaz|county",
    "club": "(nome)?(circolo|club|klub|societa|associazione|asd)(name|attuale|city)?",
    "section": "torneo|sezione|sez|section|tournament|open|girone|gruppo|group|division",
    "email": "(indirizzo)?e?mail(address)?|postaelettronica",
    "membership": "annoultimotesseramento|tesseramento|tesserat[oa]|membership|member",
    "fee": "quota|quotaiscrizione|pagat[oa]|pagamento|versato|importo|fee|entryfee|paid",
    "notes": "not[ae]|notes|annotazioni|osservazioni|commenti|richieste|comments?|remarks?|byes?"
    "|stato|status",
}

# Words within a longer heading, such as a form's question. An empty field stops the search.
_KEYWORDS = (
    ("email", r"\be ?mail|\bmail\b"),
    ("", r"genitor|parent|guardian|tutore|accompagn|emergenc|\buser|utente|privacy|consen"),
    ("", r"luogo|comune|place|\bcity|fiscale|precedent|ultimo|\bgames|partite|^k |\bvar|\bdiff"),
    ("", r"\bmedi[oa]\b|\bav(g|erage)|perf|chess com|lichess|online|change|telefon|phone"),
    ("notes", r"\bnot(e|es)\b|\bbyes?\b|richiest|request|comment"),
    ("birth", r"nascita|\bbirth|\bdob\b|\bnat[oa] il\b"),
    ("rapid", r"(?=.*\b(elo|rating)\b).*\b(rapid|semilampo)"),
    ("blitz", r"(?=.*\b(elo|rating)\b).*\b(blitz|lampo)"),
    ("rating", r"(?=.*\b(elo|rating)\b)(?=.*\bfide).*\b(fsi|italia|nazionale|national)"),
    ("fide_rating", r"(?=.*\b(elo|rating)\b).*\bfide"),
    ("national_rating", r"(?=.*\b(elo|rating)\b).*\b(fsi|italia|nazionale|national|ecf)"),
    (
        "section",
        r"^(?!data|date)(?=.*\b(qual|scel|which|cho)).*(torneo|tournament)|sezione|section",
    ),
    ("rating", r"\b(elo|rating)\b"),
    ("title", r"\b(titolo|title)\b"),
    ("category", r"\bcategoria\b"),
    ("federation", r"federazione|federation|nazionalita|nationality|\bcountry"),
    ("fide_id", r"(?=.*\b(id|cod\w*|num\w*|tessera)\b).*\bfide"),
    ("national_id", r"(?=.*\b(id|cod\w*|num\w*|n)\b).*\b(fsi|national)"),
    ("membership", r"\btesserat"),
    ("region", r"\bprov"),
    ("club", r"^(?!.*\b(id|cod\w*|num\w*)\b).*\b(circolo|club|societa)\b"),
    ("fee", r"\b(quota|fee|pagato|paid)\b"),
    ("", r"scuola|school|squadra|team|\btorneo|tournament|event"),
    ("name", r"(?=.*\b(cognome|surname)\b).*\b(nome|name)\b|full name|nominativo"),
    ("surname", r"\b(cognome|surname|last name|family name)\b"),
    ("given", r"\b(first|given) name"),
    ("name", r"\b(nome|name)\b"),
    ("sex", r"\b(sesso|sex|gender|genere)\b"),
)

FIELDS = (*_HEADINGS, "short_name")
NAME_FIELDS = ("name", "surname")

_NAME_HEADING = re.compile("|".join(_HEADINGS[field] for field in NAME_FIELDS))
_SHORT_NAME = re.compile(r"\w\. ?\w")  # "A. De Rossi"


@lru_cache(maxsize=4096)
def _by_heading(heading: str) -> tuple[str, bool]:
    """The field that a heading names, and whether it is that field's very name."""
    if len(heading) > 200:
        return "", False
    for text in (heading, re.sub(r"[(\[].*", "", heading)):
        letters = key(text)
        for field, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, letters) and (text == heading or field != "rating"):
                return field, True
    text = " ".join(words(heading))
    return next((field for field, pattern in _KEYWORDS if re.search(pattern, text)), ""), False


def heading_count(cells: Sequence[str]) -> int:
    """How many fields a row names, if it could be the header: one that names the players."""
    guesses = [_by_heading(cell) for cell in cells if cell]
    fields = {field for field, _ in guesses} - {""}
    if fields.isdisjoint(NAME_FIELDS) or any(re.fullmatch(r"\d{4,}", cell) for cell in cells):
        return 0
    return len(fields) if len(fields) > 1 or any(exact for _, exact in guesses) else 0


def repeats_headings(cells: Sequence[str]) -> bool:
    """Whether a row among the players is a header. Stricter and quicker than `heading_count`."""
    keys = (key(cell) for cell in cells if 3 < len(cell) < 40)
    if not any(map(_NAME_HEADING.fullmatch, keys)):
        return False
    # John Last, an FM of Leeds Chess Club, is no header.
    exact = sum(len(cell) > 2 and _by_heading(cell)[1] for cell in cells)
    return exact > 1 and heading_count(cells) > 1


def layout(headings: Sequence[str]) -> str:
    """Which program wrote a table."""
    keys = set(map(key, headings))
    if {"nominativo", "idfsi", "kitalia"} <= keys:
        return "fsi"
    if {"name", "idfide", "elofide", "idnat"} <= keys:
        return "vega"
    if "idno" in keys and keys & {"rtgnat", "fideno"}:
        return "national"
    return "swiss-manager" if keys & {"sno", "irtg", "rtgi", "fideident"} else "sheet"


def guess_fields(
    headings: Sequence[str], columns: Sequence[Sequence[str]], chosen: Mapping[int, str]
) -> list[str]:
    """A field for each column, given its cells that aren't empty. `chosen` overrules."""
    fields = [chosen.get(at, "") for at in range(len(columns))]
    free = [at for at in range(len(columns)) if at not in chosen]

    def offer(at: int, field: str) -> None:
        if field == "name" and "name" in fields and _mostly(columns[at], _SHORT_NAME.match):
            field = "short_name"
        if not fields[at] and (field == "notes" or field not in fields):
            fields[at] = field

    def drawbacks(at: int) -> tuple[bool, ...]:
        """Of two columns with one meaning, the one without these is read."""
        abridged = _mostly(columns[at], _SHORT_NAME.match)
        return not columns[at], not _by_heading(headings[at])[1], abridged

    for at in sorted(free, key=drawbacks):
        field = _by_heading(headings[at])[0]
        if field == "category" and _mostly(columns[at], re.compile("(?i)(open )?[a-e]$").match):
            field = "section"
        if field != "sex" or len(headings[at]) > 2 or _mostly(columns[at], _is_sex):
            offer(at, field)
    for at in free:
        if not fields[at]:
            offer(at, _by_cells(headings[at], columns[at], fields, headless=not any(headings)))
    if "name" in fields:
        _settle_names(fields, chosen)
    return fields


def _settle_names(fields: list[str], chosen: Mapping[int, str]) -> None:
    """Beside "Cognome", "Nome" is the given name; beside "First name", "Name" is the surname."""
    at = fields.index("name")
    if at in chosen:
        return
    if "surname" in fields and "given" not in fields:
        fields[at] = "given"
    elif "given" in fields:
        fields[at] = "" if "surname" in fields else "surname"


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(cell)) for cell in cells) > 0.7 * len(cells)


def _is_sex(text: str) -> bool:
    return key(text) in ("m", "f", "w")


def _is_title(text: str) -> bool:
    titled = key(text) in vocabulary.TITLES or key(text) in vocabulary.OTHER_TITLES
    return titled or text.upper() in ("CM", "NC", "1N", "2N", "3N")


def _is_rating(text: str) -> bool:
    return re.fullmatch(r"[12]\.?\d{3}|\d{3}", text) is not None


def look_like_ratings(cells: Sequence[str]) -> bool:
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
    if vague in ("id", "tessera", "tesserafsi", "ntessera", "codice") or headless:
        if vague in ("", "id") and _mostly(cells, re.compile(r"\d{7,10}$").match):
            return "fide_id"
        if _mostly(cells, re.compile(r"\d{5,6}$").match):
            return "national_id"
    if heading:
        strength = vague in ("punti", "points", "forza", "strength", "ranking")
        return "rating" if strength and look_like_ratings(cells) else ""
    if _mostly(cells, _is_sex):
        return "sex"
    if _mostly(cells, _is_title):
        return "title"
    return _without_header(cells, taken) if headless else ""


def _without_header(cells: Sequence[str], taken: list[str]) -> str:
    if _mostly(cells, re.compile(r"\d+[-/.]\d+[-/.]\d+$").match):
        return "birth"
    if _mostly(cells, _is_rating):
        years = len(cells) > 4 and not look_like_ratings(cells)
        return "birth_year" if years or "rating" in taken else "rating"
    if _mostly(cells, re.compile(r"\S+@\S+$").match):
        return "email"
    if _mostly(cells, re.compile("[A-Z]{3}$").match):
        return "federation"
    if not _mostly(cells, re.compile(r"[^\W\d][^\d\s]*( [^\d\s]+){0,4}$").match):
        return ""
    if "name" in taken:
        return ""
    if "surname" in taken or "given" in taken:
        return "given" if "surname" in taken else "surname"
    known = sum(key(cell) in vocabulary.GIVEN_NAMES for cell in cells)
    if _mostly(cells, lambda cell: " " in cell):
        return "name"
    return "given" if 3 * known > len(cells) else "surname"
