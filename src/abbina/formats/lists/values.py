"""One cell's text as a value. Each reader raises ValueError for text that is no such value."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from abbina.formats.lists import vocabulary
from abbina.model.names import key

EXCEL_DAY_ZERO = date(1899, 12, 30)

_NUMBER = re.compile(r"(\d{1,3}(?:[.,' ’]\d{3})+|\d{1,12})(?:[.,]0+)?", re.ASCII)
_EXPONENT = re.compile(r"(\d)(?:[.,](\d{1,11}))?e\+?(\d{1,2})", re.ASCII | re.IGNORECASE)
_BEFORE_ID = re.compile(r"(?i)^(.*/profile/|((id|fin|fide|fsi|n)\b\W*)+)")
# Not a mark that makes it another kind of rating than its column's.
_AFTER_RATING = re.compile(r"(?i)(?<=\d) ?(\*|\(?(?!fsi|naz|ita|rap|bli|lam)[a-z]{1,5}\.?\)?)$")
_TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*")
_DATE_PART = re.compile(r"[0-9]+|[a-z]{3,}")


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


def section(text: str) -> str:
    """`Open A`, `torneo a` and `A` are all section A."""
    name = re.sub(r"(?i)^((open|torneo|sezione|sez|section|girone|gruppo|group)\b\W*)+", "", text)
    letter = re.match(r"""(\w)["'”]?(\s*$|\s*[(:–-])""", name)
    return letter[1].upper() if letter else name or text


def month_comes_first(texts: Iterable[str]) -> bool | None:
    """Whether a column's dates are American. None if they could be read either way."""
    votes, open_to_doubt = 0, False
    for text in texts:
        if match := re.match(r"(\d\d?)\D(\d\d?)\D\d", text):
            first, second = int(match[1]), int(match[2])
            votes += (second > 12) - (first > 12)
            open_to_doubt |= first != second
    return None if open_to_doubt and not votes else votes > 0


def birth(text: str, *, month_first: bool = False) -> str:
    """A date of birth as "YYYY/MM/DD", or "YYYY" where only the year is known."""
    if is_nothing(text) or not key(text).strip("0"):
        return ""
    year, month, day = _date_parts(_TIME.sub("", text), month_first)
    today = date.today()
    if year < 100:  # nobody plays before the age of three
        year += 2000 if year + 2000 <= today.year - 3 else 1900
    if not 1900 < year <= today.year:
        raise ValueError(text)
    if not month or not day:
        return str(year)
    born = date(year, month, day)
    if year == 1905:  # a year typed in a cell that the spreadsheet shows as a date
        return birth(str((born - EXCEL_DAY_ZERO).days))
    return f"{born:%Y/%m/%d}"


def _date_parts(text: str, month_first: bool) -> tuple[int, int, int]:
    """Year, month and day, with 0 for a part that is missing."""
    if re.fullmatch(r"[12][.,' ]\d{3}|\d+[.,]0+", text):
        text = str(whole_number(text))
    parts = _DATE_PART.findall(text.lower())
    numbers = [part for part in parts if part.isdigit()]
    months = [int(vocabulary.MONTHS[p[:3]]) for p in parts if p[:3].isalpha() and _is_month(p)]
    if any(len(number) > 8 for number in numbers):
        raise ValueError(text)
    if months and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return int(year), months[-1], int(day)
    if len(numbers) == 1 and (len(parts) == 1 or len(numbers[0]) == 4):
        return _run_of_digits(numbers[0])
    if len(parts) != 3 or len(numbers) != 3:
        raise ValueError(text)
    first, second, third = map(int, numbers)
    if len(numbers[0]) == 4:
        return first, second, third
    if len(numbers[2]) not in (2, 4):
        raise ValueError(text)
    return (third, first, second) if month_first else (third, second, first)


def _is_month(word: str) -> bool:
    return word[:3] in vocabulary.MONTHS


def _run_of_digits(digits: str) -> tuple[int, int, int]:
    number = int(digits)
    if len(digits) == 4 and 1900 <= number <= 2100:
        return number, 0, 0
    if len(digits) == 5:  # a spreadsheet's count of days
        day = EXCEL_DAY_ZERO + timedelta(number)
        return day.year, day.month, day.day
    if len(digits) == 8 and digits[:2] in ("19", "20") and int(digits[4:6]) <= 12:
        return number // 10000, number // 100 % 100, number % 100
    if len(digits) in (7, 8):  # ddmmyyyy, which a spreadsheet strips of its first zero
        return number % 10000, number // 10000 % 100, number // 1000000
    raise ValueError(digits)
