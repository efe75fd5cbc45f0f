"""People's names: tidied, and split into "Surname, Given"."""

import re
from collections.abc import Iterable

from abbina.formats.lists.vocabulary import ALSO_NAMES, GIVEN_NAMES, PARTICLES
from abbina.model.names import APOSTROPHES, key, words

_TYPED_ACCENT = re.compile(r"(?<=[^\W\d]{2})([aeiou])'(?![^\W\d])")  # Nicolo', but not De' Rossi
_GRAVE = dict(zip("aeiou", "àèìòù", strict=True))


def tidy(text: str) -> str:
    """A surname or a given name with ordinary capitals, apostrophes and accents."""
    text = re.sub(APOSTROPHES, "'", text).strip(" ,*")
    text = text.title() if text.islower() else text
    text = " ".join(word.title() if word.isupper() else word for word in text.split())
    text = re.sub(r"\bMc[a-z]", lambda start: "Mc" + start[0][2].upper(), text)
    return _TYPED_ACCENT.sub(lambda vowel: _GRAVE[vowel[1]], text)


def joined(surname: str, given: str) -> str:
    return ", ".join(part for part in (tidy(surname), tidy(given)) if part)


def has_common_given(name: str) -> bool:
    """Whether the part after the comma starts with a well-known given name."""
    return not GIVEN_NAMES.isdisjoint(words(name.partition(",")[2])[:1])


def given_names_lead(names: Iterable[str]) -> bool | None:
    """Whether a column of whole names is written "Mario Rossi". None if nothing shows it."""
    votes = sum(order_votes(names))
    return votes > 0 if votes else None


def order_votes(names: Iterable[str]) -> list[int]:
    """A vote for each name that doesn't show its own order: 1 given name first, -1 last, or 0."""
    votes = []
    for name in names:
        parts = words(name)
        if len(parts) > 1 and "," not in name and not _by_capitals(name.split()):
            vote = (parts[0] in GIVEN_NAMES) - (parts[-1] in GIVEN_NAMES)
            votes += [] if parts[-1].isdigit() else [vote or -(parts[0] in PARTICLES - ALSO_NAMES)]
    return votes


def split(text: str, *, given_first: bool = False) -> tuple[str, bool]:
    """A whole name as "Surname, Given", and whether the place of the comma is a guess."""
    if "," in text:
        surname, _, given = text.partition(",")
        return joined(surname, given), False
    parts = text.split()
    if name := _by_capitals(parts):
        return name, False
    if len(parts) < 2 or any(map(str.isdigit, text)):  # "Player 12" has no surname
        return tidy(text), False
    plain = [key(part) for part in parts]
    if given_first:
        cut = 1
        while cut < len(parts) - 1 and (plain[cut] in GIVEN_NAMES or len(plain[cut]) == 1):
            cut += 1
        surnames, givens = parts[cut:], parts[:cut]
    else:
        places = [at for at in range(1, len(parts)) if plain[at - 1] not in PARTICLES]
        # An initial goes with the given names: "Alderton Neville R", "Catterall M Rupert".
        last = max((at for at, part in enumerate(parts) if not _is_initial(part)), default=0)
        starts = (at for at in places if plain[at] in GIVEN_NAMES or _is_initial(parts[at]))
        cut = min(next(starts, len(parts)), last if last in places else len(parts) - 1)
        surnames, givens = parts[:cut], parts[cut:]
    is_plain = [word for word in plain if word in GIVEN_NAMES] == [key(givens[0])]
    particles = PARTICLES if is_plain else PARTICLES - ALSO_NAMES
    choices = sum(word not in particles for word in plain) - 1
    guessed = choices > 1 or (len(parts) > 2 and (text.isupper() or key(surnames[-1]) in PARTICLES))
    return joined(" ".join(surnames), " ".join(givens)), guessed


def split_like(name: str, model: str) -> str | None:
    """The name with its own accents and the model's comma, if the two have the same letters."""
    if key(name) != key(model):
        return None
    parts, surname = name.replace(",", " ").split(), key(model.partition(",")[0])
    for cut in range(1, len(parts)):
        if key(" ".join(parts[:cut])) == surname:
            return f"{' '.join(parts[:cut])}, {' '.join(parts[cut:])}"
    return None


def _is_initial(word: str) -> bool:
    return len(word.strip(".")) == 1 and word.isupper()


def _by_capitals(parts: list[str]) -> str:
    """ "DE ROSSI Anna" and "Anna DE ROSSI" show their surname."""
    capitals = [part.isupper() and len(part.strip(".")) > 1 for part in parts]
    count = sum(capitals)
    if not 0 < count < len(parts):
        return ""
    if all(capitals[:count]):
        return joined(" ".join(parts[:count]), " ".join(parts[count:]))
    if all(capitals[-count:]):
        return joined(" ".join(parts[-count:]), " ".join(parts[:-count]))
    return ""
