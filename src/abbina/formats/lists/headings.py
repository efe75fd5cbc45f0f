"""What a column's heading says that it holds, and which row is the header."""

import re
from collections.abc import Sequence
from functools import lru_cache

from abbina.model.names import key, words

_FIDE = "(fide|int|internazionale|international|i)"
_NATIONAL = "(fsi|nat|naz|nazionale|national|italia|ita|n|ecf|uscf)"
_RATING = "(elo|rating|rtg|rat|rtng|grade|punteggio|punteggioelo|puntielo|реит|реитинг)"
_ID = (
    "(id|no|n|nr|num|numero|number|code|codice|cod|codiceid|idnumber|identificativo|ident|ref"
    "|kenn|kennung|codigo)"
)
_WHO = (
    "((del)?(giocatore|giocatrice|atleta|partecipante|iscritto)|players?|participant|entrant"
    "|attendee|spieler(in)?|teilnehmer(in)?|jugador|jogador|joueur)"
)
_SURNAME = (
    "(cognome|surname|lastname|familyname|last|lname|nachname|familienname|apellidos?|sobrenome"
    "|apelido)"
)
_GIVEN = "(firstnames?|givennames?|forenames?|christianname|vorname|prenom|first|given|fname)"
_AND = "(e|and|und|y|et)?"
_NAME = f"(nome|name|nombre|nom|{_GIVEN})"
# "Name" in the other languages of chess-results.com.
_NAME_ABROAD = "nombre|nom|naam|namn|navn|nimi|nazwisko|jmeno|meno|ime|nume|nev|isim|имя|ονομα"

# A whole heading, as letters and digits alone. The first that fits wins. Those in other languages
# than Italian and English are Swiss-Manager's and chess-results.com's.
_HEADINGS = {
    "surname": f"{_WHO}?({_SURNAME}|name(last|family)(name)?){_WHO}?",
    "given": f"{_WHO}?({_GIVEN}|name(first|given)(name)?){_WHO}?",
    "name": f"{_WHO}?(nome|name|nominativo|fullname|nom(br)?ecompleto){_WHO}?|{_WHO}|giocatori"
    f"|{_NAME_ABROAD}"
    f"|{_WHO}?(name)?({_SURNAME}{_AND}{_NAME}|{_NAME}{_AND}{_SURNAME}){_WHO}?",
    "start_number": "sno|startno|startingno|startnumber|startrank|startingrank|seed|snr|noini",
    "birth": "data(di)?nasc(ita)?|nascita|nat[oa]a?il|ddn"
    "|born|dob|bday|birth(day|date)?|dateofbirth|geburt(sdatum|stag)?|gebdat(um)?"
    "|(fecha|data|date)?(de)?(nacimiento|nascimento|naissance)",
    "birth_year": "anno((di)?nasc(ita)?)?|yob|birthyear|year(ofbirth)?|jahrgang|geburtsjahr",
    "sex": "sesso|sex|genere|gender|mf|fm|g|s|sx|sexo|sexe|geschlecht|пол",
    "fide_id": f"fide{_ID}|{_ID}fide|fin|idfidefin|fideidfin|finfide",
    "national_id": f"{_NATIONAL}{_ID}|{_ID}(fsi|nat|naz|nazionale|national)|ident(nr)?|idno",
    "rapid": f"{_RATING}?(fide)?(rapid|rpd|semilampo)(fide)?{_RATING}?",
    "blitz": f"{_RATING}?(fide)?(blitz|blz|lampo)(fide)?{_RATING}?",
    "fide_rating": f"{_FIDE}(std|standard)?{_RATING}|{_RATING}{_FIDE}(std|standard)?",
    "national_rating": f"({_NATIONAL}|local|club){_RATING}|{_RATING}{_NATIONAL}|dwz|nwz",
    "rating": f"{_RATING}(std|standard)?|(std|standard){_RATING}?|elorating",
    "k_factor": "k|kcoeff|kfactor|kfide|kelofidestd",
    "title": "(fide)?(titolo|title|titel|titulo|titre|tit)(fide)?",
    "category": "cat|categ|(categoria|category|cat)(fsi|naz|nazionale|titolo)?|titolocat(egoria)?",
    "federation": "fed|feder|federazione|federation|fidefed(eration)?|naz|nazione|nazionalita"
    "|nation|nationality|country|paese"
    "|land|pais|pays|federacion|federacao|foderation|фед",
    "region": "pr|prov|provincia|province|prov(incia)?(di)?residenza|provnaz|county|bdld|bld",
    "club": "(nome)?(circolo|club|klub|societa|associazione|asd)(name|attuale|city)?"
    "|(clube?|klubb?|verein|kulup|клуб)"
    "(ort|citta|ciudad|cidade|ville|plaats|miasto|misto|mesto|grad|sehir|город)?",
    "section": "torneo|sezione|sez|section|tournament|open|girone|gruppo|group|division"
    "|gruppe|turnier",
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
    ("id", r"(?=.*\b(id|cod\w*|num\w*|tessera)\b)(?=.*\bfide).*\b(fsi|naz|national|ecf|uscf)"),
    ("fide_id", r"(?=.*\b(id|cod\w*|num\w*|tessera)\b).*\bfide"),
    ("national_id", r"(?=.*\b(id|cod\w*|num\w*|n)\b).*\b(fsi|national)"),
    ("membership", r"\btesserat"),
    ("region", r"\bprov"),
    ("club", r"^(?!.*\b(id|cod\w*|num\w*)\b).*\b(circolo|club|societa)\b"),
    ("fee", r"\b(quota|fee|pagato|paid)\b"),
    ("", r"scuola|school|squadra|team|middle|nick|\btorneo|tournament|event"),
    ("name", r"(?=.*\b(cognome|surname)\b).*\b(nome|name)\b|full name|nominativo"),
    ("name", r"(?=.*\b(first|given)\b)(?=.*\b(last|family)\b).*\bname"),
    ("surname", r"\b(cognome|surname|nachname|apellidos?|(last|family) ?name|name last)\b"),
    ("given", r"\b((first|given) ?name|name first|vorname)"),
    ("name", r"\b(nome|name)\b"),
    ("sex", r"\b(sesso|sex|gender|genere)\b"),
)

# Whole names in a stated order, each with whether the given name comes first.
WHOLE_NAMES = {"surname_given": False, "given_surname": True}
FIELDS = (*WHOLE_NAMES, *_HEADINGS, "id", "short_name")  # `id` is FIDE's or the national one
NAME_FIELDS = ("name", "surname", *WHOLE_NAMES)

_NAME_HEADING = re.compile("|".join(_HEADINGS[field] for field in ("name", "surname")))


@lru_cache(maxsize=4096)
def by_heading(heading: str) -> tuple[str, bool]:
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


def is_about_something_else(heading: str) -> bool:
    """Whether the heading names what no entry needs, such as a parent or a performance."""
    text = " ".join(words(heading[:200]))
    return any(re.search(pattern, text) for field, pattern in _KEYWORDS if not field)


def exact_count(cells: Sequence[str]) -> int:
    """How many different fields a row calls by their very names."""
    return len({by_heading(cell) for cell in cells if len(cell) > 2 and by_heading(cell)[1]})


def heading_count(cells: Sequence[str]) -> int:
    """How many fields a row names, if it could be the header: one that names the players."""
    guesses = [by_heading(cell) for cell in cells if cell]
    fields = {field for field, _ in guesses} - {""}
    if fields.isdisjoint(NAME_FIELDS) or any(re.fullmatch(r"\d{4,}", cell) for cell in cells):
        return 0
    return len(fields) if len(fields) > 1 or any(exact for _, exact in guesses) else 0


def repeats_headings(cells: Sequence[str]) -> bool:
    """Whether a row among the players is a header. Stricter and quicker than `heading_count`."""
    keys = (key(cell) for cell in cells if 2 < len(cell) < 40)
    if not any(map(_NAME_HEADING.fullmatch, keys)):
        return False
    # John Last, an FM of Leeds Chess Club, is no header.
    return exact_count(cells) > 1 and heading_count(cells) > 1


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


def has_chess_results_shape(headings: Sequence[str]) -> bool:
    """Whether a blank heading for the title stands before the name, and a federation after it."""
    fields = [by_heading(heading)[0] for heading in headings]
    at = fields.index("name") if "name" in fields else 0
    return at > 1 and not headings[at - 1] and "federation" in fields[at:]
