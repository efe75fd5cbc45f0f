"""The White and Black tags."""

import re
import unicodedata
from functools import lru_cache

from abbina.formats.lists.names import given_names_lead, has_common_given, split
from abbina.messages import Message
from abbina.model.names import same_name, words
from abbina.pgn.boards import is_nobody, may_be
from abbina.pgn.countries import letters
from abbina.pgn.evidence import Evidence
from abbina.pgn.game import BYE, PLAYERS, PgnGame, unknown
from abbina.pgn.people import People, only_initials
from abbina.pgn.rules.unit import WARNING, Fault, guess, rule, safe, unless_equal, value_rule

_WORD = re.compile(r"[^\W\d_]+")
_ACCENTED = re.compile(r"(\w+)'(?!\w)")
_PLAIN_WORD = re.compile(r"\w++(?!')")
_LAST_LETTER = re.compile(r"(?<=[^\W\d_])([^\W\d_A-Za-z])(?:'(?!\w)|(?![\w']))")
_PARTICLE_HYPHEN = re.compile(
    r"(?<![\w'-])(D[aeiou]|Dall?[aeo]?|Degli|Dei|Del|Dell[aeo]|De[nr]|Dos|L[aeio]|V[ao]n)"
    r" ?- ?(?=\w)"
)
_TITLE = re.compile(r"W?[GIFC]M (?=\w\w)")  # before a name
_TWO_CAPITALS = re.compile(r"(?<![\w'.-])([A-Z]{2})(?![\w'-])\.?")
_SHORT_NAMES = ("Ad", "Al", "Bo", "Ed", "Jo", "Ko", "Li", "Mo", "Qi", "Xu", "Ye", "Yi", "Yu")
_BARE_INITIAL = re.compile(r"(?<![\w'-])([^\W\d_])(?![\w'.-])")


def with_apostrophes(text: str, *, any_accent: bool = False) -> str:
    """`Nicolò` as `Nicolo'`. Italian has only grave and acute accents, and only on vowels."""

    if text.isascii():
        return text.replace("`", "'")

    def typed(last: re.Match[str]) -> str:
        letter, *accents = list(unicodedata.normalize("NFD", last[1]))
        italian = letter in "aeiouAEIOU" and accents in (["\u0300"], ["\u0301"])
        return f"{letter}'" if italian or (any_accent and accents and letter.isascii()) else last[0]

    return _LAST_LETTER.sub(typed, re.sub("[’‘`´]", "'", unicodedata.normalize("NFC", text)))


def _spaced(name: str) -> str:
    return ", ".join(filter(None, (" ".join(part.split()) for part in name.split(","))))


def _capitalised(name: str) -> str:
    if name.isascii() and name.istitle():
        return name

    def word(match: re.Match[str]) -> str:
        text = match[0]
        # `Sethuraman,SP` has two initials; `LI, BO` has a name.
        initials = len(text) == 2 and "," in name[: match.start()] and not name.isupper()
        title = not match.start() and _TITLE.match(name)
        if text.isupper() and (initials or title or text in ("II", "III", "IV")):
            return text
        shouts = any(pair.isupper() for pair in map(str.__add__, text, text[1:]))
        return text.capitalize() if shouts else text[0].title() + text[1:]  # McShane stays

    return _WORD.sub(word, unicodedata.normalize("NFC", name))


def _unhyphenated(name: str) -> str:
    surname, comma, given = name.partition(",")
    return _PARTICLE_HYPHEN.sub(r"\1 ", surname) + comma + given


def _with_stops(name: str) -> str:
    surname, comma, given = name.partition(",")
    return surname + comma + _BARE_INITIAL.sub(r"\1.", given)


@lru_cache(maxsize=4096)
def _styled(name: str) -> str:
    return _with_stops(_unhyphenated(_capitalised(with_apostrophes(_spaced(name)))))


@rule(*PLAYERS, repairs="safe, guess")
def name_bye(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    name = game[tag]
    if letters(name) == BYE:
        return unless_equal(name, BYE)
    opponent, win = (game["Black"], "1-0") if tag == "White" else (game["White"], "0-1")
    unplayed = not game.score.moves and game["Result"] not in (win, "1/2-1/2")
    if is_nobody(name) and unplayed and not is_nobody(opponent):
        return guess(BYE, severity=WARNING)
    return None


@rule(*PLAYERS, repairs="safe, guess", needs="players")
def name_official(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    name, match, people = game[tag], facts.match, facts.people
    if name == BYE:
        return None
    entered = match.players[tag] if match else None
    fide_id = entered.fide_id if entered else game[f"{tag}FideId"].strip()
    listed = people.with_id(fide_id) if people else []
    # The FSI's spelling comes first, unless its list doesn't show where the surname ends.
    official = min(listed, key=lambda p: (p.name_guessed, p.from_fide)).name if listed else ""
    known = entered.name if entered else name
    if official and not may_be(known, official):
        return Fault(WARNING, Message("pgn.other_id", name=name, official=official))
    if match and entered:
        fault = _spelling_fault(name, official or entered.name)
        return fault and fault.if_sure(match.sure)
    if official:
        return _spelling_fault(name, official)
    if people and not unknown(name):
        return _list_fault(name, people)
    return _short_name_fault(name, facts.event.cuts_names)


@lru_cache(maxsize=4096)
def _short_name_fault(name: str, among_cut_names: bool) -> Fault | None:
    if only_initials(name):
        return Fault(WARNING, Message("pgn.only_initial"))
    given = name.partition(",")[2].strip()
    if not given.rstrip(".").isalpha() or given.isupper():
        return None
    # Databases cut a given name to as many letters as tell two namesakes apart.
    short = len(given) <= 3 if among_cut_names else len(given) <= 2 and given not in _SHORT_NAMES
    cut = given.endswith(".") or (short and not has_common_given(name))
    return Fault(WARNING, Message("pgn.cut_name")) if cut else None


def _spelling_fault(name: str, official: str) -> Fault | None:
    ours = _styled(name)
    # FIDE's list drops final accents, and an official name without a comma can't place ours.
    accented = {word.lower() for word in _ACCENTED.findall(ours)}
    right = _PLAIN_WORD.sub(
        lambda word: word[0] + "'" * (word[0].lower() in accented), _styled(official)
    )
    spellings = {with_apostrophes(one, any_accent=True).lower() for one in (right, ours)}
    if len(spellings) == 1 or unknown(official):
        return None
    return None if "," not in official and same_name(name, official) else safe(right)


@lru_cache(maxsize=4096)
def _list_fault(name: str, people: People) -> Fault | None:
    found = people.named(name) or people.abbreviated(name)
    if any(person.name_guessed and letters(person.name) == letters(name) for person in found):
        return None
    found = [person for person in found if not person.from_fide] or found
    faults = [_spelling_fault(name, person.name) for person in found]
    if not all(faults):
        return None
    if faults and faults[0] and len({letters(person.name) for person in found}) == 1:
        return faults[0].if_sure(False)
    similar = sorted({person.name for person in found})[:3] or people.suggestions(name)
    if similar:
        names = "; ".join(map(_styled, similar))
        return Fault(WARNING, Message("pgn.similar_names", name=name, names=names))
    return Fault(WARNING, Message("pgn.not_listed", name=name))


@rule(*PLAYERS, repairs="safe, guess")
def name_format(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    value = typed = game[tag]
    if "," not in value:
        # The entry list knows where the surname is, and capitals show it until they are repaired.
        entered = facts.match.players[tag] if facts.match else None
        if entered and same_name(value, entered.name):
            return _format_fault(value, entered.name, False)
        if same_name(value, game.typed_names.get(tag, "")):
            typed = game.typed_names[tag]
    return _format_fault(value, typed, facts.event.given_first)


@lru_cache(maxsize=4096)
def _format_fault(value: str, typed: str, given_first: bool | None) -> Fault | None:
    if value == BYE:
        return None
    name = _spaced(value)
    if is_nobody(value):
        return Fault(why=Message("pgn.no_name"))
    if name != value:
        return safe(name)
    if title := _TITLE.match(name):
        return guess(name[title.end() :])
    if "," in name:
        return None
    if " " not in name or re.search("[0-9]", name):
        return Fault(why=Message("pgn.no_given_name", name=name))
    likely = _with_comma(typed, given_first) or _with_comma(name, given_first)
    return guess(_styled(likely)) if likely else Fault(why=Message("pgn.no_comma", name=name))


def _with_comma(name: str, given_first: bool | None) -> str | None:
    """The name as "Surname, Given", if it or the event's other names show which comes first."""
    parts = words(name)
    initial_first, initial_last = (len("".join(end)) == 1 for end in (parts[:1], parts[-1:]))
    own = initial_first if initial_first != initial_last else given_names_lead([name])
    order = given_first if own is None else own
    forms = {split(name, given_first=way)[0] for way in (True, False) if order in (None, way)}
    return next((form for form in forms if "," in form), None) if len(forms) == 1 else None


@value_rule(*PLAYERS, repairs="safe, guess")
def name_accent(value: str) -> Fault | None:
    if fault := unless_equal(value, with_apostrophes(value)):
        return fault
    foreign = with_apostrophes(value, any_accent=True)
    return None if foreign == value else guess(foreign, severity=WARNING)


@value_rule(*PLAYERS, repairs="safe, guess")
def name_case(value: str) -> Fault | None:
    if is_nobody(value):
        return None
    if fault := unless_equal(value, _capitalised(value)):
        return fault

    def spelt_out(capitals: re.Match[str]) -> str:
        """`AL` as a name, and `SP` as two initials."""
        text = capitals[1]
        if text in ("II", "IV"):
            return capitals[0]
        return text.title() if text.title() in _SHORT_NAMES else f"{text[0]}. {text[1]}."

    surname, comma, given = value.partition(",")
    name = surname + comma + _TWO_CAPITALS.sub(spelt_out, given)
    return None if name == value else guess(name)


@value_rule(*PLAYERS, repairs="safe")
def name_hyphen(value: str) -> Fault | None:
    return unless_equal(value, _unhyphenated(value))


@value_rule(*PLAYERS, repairs="safe")
def name_initial(value: str) -> Fault | None:
    return unless_equal(value, _with_stops(value))
