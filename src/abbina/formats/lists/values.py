"""One cell's text as a value. Each reader raises ValueError for text that is no such value."""

import re
from datetime import date, timedelta
from functools import lru_cache

from abbina.formats.lists import vocabulary
from abbina.model import dates
from abbina.model.dates import Order
from abbina.model.names import key

EXCEL_DAY_ZERO = date(1899, 12, 30)

_NUMBER = re.compile(r"(\d{1,3}(?:[.,' ’]\d{3})+|\d{1,12})(?:[.,]0+)?", re.ASCII)
_EXPONENT = re.compile(r"(\d)(?:[.,](\d{1,11}))?e\+?(\d{1,2})", re.ASCII | re.IGNORECASE)
_BEFORE_ID = re.compile(r"(?i)^(.*/profile/|((id|fin|fide|fsi|n)\b\W*)+)")
# Not a mark that makes it another kind of rating than its column's.
_AFTER_RATING = re.compile(r"(?i)(?<=\d) ?(\*|\(?(?!fsi|naz|ita|rap|bli|lam)[a-z]{1,5}\.?\)?)$")
# A weekday before a month's name, or a place after the year.
_BESIDE_DATE = re.compile(r"^[^\W\d]{3,}\W+(?=[^:]*[^\W\d]{3})|(?<=\d{4})[ ,]\D+$")
_YEAR_ALONE = re.compile(
    r"\D*(?:00?\W\d\d?\W|\d\d?\W00?\W|00\d\d)?((?:19|20)\d\d)\D*"
    r"|(\d{4})(?:\W?\d\d\W?00|\W00\W\d\d|\W0\W0)"
)


def is_nothing(text: str) -> bool:
    return not (letters := key(text)) or letters in vocabulary.NOTHING


def whole_number(text: str) -> int:
    """1956, also as 1.956, 1,956, 1956.0 or 1.956E+03."""
    text = text.lstrip("'+")
    if match := _NUMBER.fullmatch(text):
        return int(re.sub(r"\D", "", match[1]))
    # A spreadsheet's 9.99E+07 has lost digits, so it counts only when all of them are there.
    if (match := _EXPONENT.fullmatch(text)) and len(match[2] or "") >= int(match[3]):
        return round(float(text.replace(",", ".")))
    raise ValueError(text)


def rating(text: str) -> int | None:
    """A rating, with or without a mark such as `1850*` or `1850 (FIDE)`."""
    if is_nothing(text):
        return None
    number = whole_number(_AFTER_RATING.sub("", text))
    if number and not 100 <= number <= 3500:
        raise ValueError(text)
    return number or None


def k_factor(text: str) -> int | None:
    number = 0 if is_nothing(text) else whole_number(text)
    if number > 99:
        raise ValueError(text)
    return number or None


def fide_id(text: str) -> str:
    if is_nothing(text):
        return ""
    return str(whole_number(_BEFORE_ID.sub("", text)) or "")


def national_id(text: str) -> str:
    """Some federations put letters in their ids."""
    if re.fullmatch(r"(?i)(?=.*[a-z])(?=.*[0-9]{2})([a-z]{1,3}-)?[a-z0-9]{3,15}", text):
        return text.upper()
    return fide_id(text)


def sex(text: str) -> str:
    if letters := vocabulary.SEXES.get(key(text)):
        return letters
    if is_nothing(text):
        return ""
    raise ValueError(text)


def federation(text: str) -> str:
    letters = key(text)
    if code := vocabulary.FEDERATIONS.get(letters):
        return code
    if is_nothing(text):
        return ""
    if re.fullmatch("[a-z]{3}", letters):
        return letters.upper()
    raise ValueError(text)


def club(text: str) -> str:
    """A club's name. The FSI's list has only a code, which tells a reader nothing."""
    return "" if is_nothing(text) or _NUMBER.fullmatch(text) else text


def membership(text: str) -> int | None:
    """The last year of membership. A plain "yes" is this year."""
    if key(text) in ("si", "s", "yes", "y", "x", "ok", "true", "vero"):
        return date.today().year
    if is_nothing(text) or key(text) in vocabulary.NO:
        return None
    if years := re.findall(r"\b(?:19|20)\d\d\b", re.sub(r"^([12])\D(?=\d{3}$)", r"\1", text)):
        return int(max(years))
    raise ValueError(text)


def section_name(text: str) -> str:
    """`Open A`, `torneo a` and `A` are all section A."""
    name = re.sub(r"(?i)^((open|torneo|sezione|sez|section|girone|gruppo|group)\b\W*)+", "", text)
    letter = re.match(r"""(\w)["'”]?(\s*$|\s*[(:–-])""", name)
    return letter[1].upper() if letter else name or text


@lru_cache(maxsize=2**16)  # a rating list has each day many times
def birth(text: str, *, month_first: bool = False) -> str:
    """A date of birth as "YYYY/MM/DD", or "YYYY" where only the year is known."""
    if is_nothing(text) or not key(text).strip("0"):
        return ""
    if re.fullmatch(r"[12][.,' ]\d{3}|\d+[.,]0+", text):
        text = str(whole_number(text))
    today = date.today()
    latest = today.year - 3  # nobody plays before the age of three
    day = _day(text, Order.MONTH_FIRST if month_first else Order.DAY_FIRST, latest)
    year = day.year if day else _year_alone(text, latest)
    if not 1900 < year <= today.year:
        raise ValueError(text)
    if day and year == 1905:  # a year typed in a cell that the spreadsheet shows as a date
        return birth(str((day - EXCEL_DAY_ZERO).days))
    return dates.stored(day) if day else str(year)


def _day(text: str, order: Order, latest_year: int) -> date | None:
    """The day in the column's order, or in another only if the text itself shows that one."""
    if re.fullmatch("[0-9]{5}", text):  # a spreadsheet's count of days
        return EXCEL_DAY_ZERO + timedelta(int(text))
    if re.fullmatch("[0-9]{7}", text):  # ddmmyyyy, which a spreadsheet strips of its first zero
        text = f"0{text}"
    found = dates.readings(_BESIDE_DATE.sub("", text), latest_year)
    shown = re.match(r"\d{4}|[^:]*[^\W\d]{3}", text)  # by a year in front, or a month's name
    return found.get(order) or (next(iter(found.values()), None) if shown else None)


def _year_alone(text: str, latest_year: int) -> int:
    """The year of a date whose day is missing or zero, such as 1982/00/00, 00.00.82 or 00001982."""
    if match := re.fullmatch(r"00\W\d\d\W(\d\d)", text):
        return latest_year - (latest_year - int(match[1])) % 100
    if match := _YEAR_ALONE.fullmatch(text):
        return int(match[1] or match[2])
    raise ValueError(text)
