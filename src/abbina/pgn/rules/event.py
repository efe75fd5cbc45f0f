"""The Event tag."""

import re
from functools import lru_cache

from abbina.messages import Message
from abbina.model.names import same_name
from abbina.pgn.countries import country_named, letters
from abbina.pgn.evidence import Evidence
from abbina.pgn.game import PgnGame, unknown
from abbina.pgn.memo import memo
from abbina.pgn.numerals import ordinal, roman
from abbina.pgn.places import Gazetteer, site_parts
from abbina.pgn.rules.unit import (
    WARNING,
    Fault,
    Phase,
    guess,
    rule,
    safe,
    unless_equal,
    value_rule,
)
from abbina.pgn.values import year_of

_MARK = r"(?: ?[°ºª^]|(?i:st|nd|rd|th|(?:esi)?m[oa])\b)"
_NO_EDITION = (  # what is counted or ranked, where the number isn't the event's
    r"(?! ?(?i:categ|cat\b|divis|turn[oi]|round|serie|min|anniv|centen|(?:ore|hours?|anni|years?"
    r"|giorni|days?|torri|nazioni|regioni|province|comuni|valli|laghi|terre|caselle|case)\b))"
)
_OF_AN_EVENT = (  # what an edition's number may stand before, however it is written
    r"(?= (?i:edi[zt]ion|ed\.|memorial|torneo|tournament|open|festival|trofeo|trophy|coppa|cup\b"
    r"|c\.to|camp|champ|interna[zt]|week.?end|rapid|blitz|(?:semi)?lampo|grand? pr|meeting))"
)
_DAY = re.compile(  # `1° Maggio` and `25 Aprile` are days, but `3° Maggio Scacchistico` is not
    r"(?i)\b(?:1 ?[°º]|[0-9]{1,2}) (?:gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto"
    r"|settembre|ottobre|novembre|dicembre)\b"
)
_EDITION = re.compile(
    rf"0?([1-9][0-9]?|[1-3][0-9]{{2}})(?:({_MARK})|[oa.]?(?= )|\.(?=[A-Z]))(?> ?){_NO_EDITION}"
)
_LATER_EDITION = re.compile(
    rf"(?<= )([1-9][0-9]?)(?:{_MARK}{_NO_EDITION}|[oa]{_OF_AN_EVENT}|(?= (?i:edi[zt]ion))"
    r"|(?:(?<=[Ee]dizione .)|(?<=[Ee]dizione ..)|(?<=[Ee]d\. .)|(?<=[Ee]d\. ..))(?![\w/-]))"
)
_EDITION_IN_WORDS = re.compile(rf"\b[^\W\d]+{_OF_AN_EVENT}")
_SEASON = re.compile(
    r"(?<![\w/.-])((?:1[89]|20)?[0-9]{2}) ?[-/–] ?((?:1[89]|20)?[0-9]{2})(?![\w/-]|\.[0-9])"
)
_MONTH = re.compile(
    r"(?i) (?:gen|jan|feb|mar|apr|ma[gy]|giu|ju[nl]|lug|ago|aug|se[tp]|o[tc]t|nov|d[ie]c|anni)"
)
_CHAPTER = re.compile(
    r"(?i)(?:round|turno|runde|ronda|game|partita|board|scacchiera|chapter|capitolo)"
    r" ?[0-9]+(?:\.[0-9]+)* ?(?:[:|]|[-–] |$)"
)
_UNDER = re.compile(r"(?i)\b(?:under|u\.?)[ -]?([0-9]{1,2})(?=[fm]?\b)")
_BEFORE_A_TOWN = re.compile(r"\b(?:(di|of) |(?:ad?|in|del|della) |d(?:ell)?['’])?(?=\w)")
_CITY_OF = re.compile(r"(?i)\bcitt(?:à|á|a\u0300|a['’`]?) ?d(?:i |ell['’]|ella |['’])")


@rule("Event", repairs="safe, guess", phase=Phase.EARLY)
def event_name(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    value = game[tag]
    if unknown(value) or _is_chapter(value, game):
        why = None if unknown(value) else Message("pgn.chapter")
        for other in (game["BroadcastName"], game["StudyName"], value.rpartition(":")[0]):
            name = " ".join(other.replace("|", " ").split())
            if not (unknown(name) or _is_chapter(name, game)):
                return guess(name, why)
        return Fault(why=why)
    tidy = " ".join(value.split())
    return None if tidy == value else safe(tidy, Message("pgn.spaces"), WARNING)


def _is_chapter(name: str, game: PgnGame) -> bool:
    """Whether it names one round or game, as Lichess does where the boards sent no name."""
    if _CHAPTER.match(name):
        return True
    last = name.rpartition(":")[2].strip()
    if last and last == game["ChapterName"] and name != game["StudyName"]:
        return True
    white, versus, black = last.replace(" vs ", " - ").partition(" - ")
    return bool(versus) and same_name(white, game["White"]) and same_name(black, game["Black"])


@value_rule("Event", repairs="safe, guess", phase=Phase.EARLY)
def event_roman(value: str) -> Fault | None:
    if marked := re.match(r"([IVXLC]+) ?[°ºª^]", value):
        return safe(f"{marked[1]} {value[marked.end() :].lstrip()}".strip())
    if not _DAY.match(value) and (edition := _EDITION.match(value)):
        name = f"{roman(int(edition[1]))} {value[edition.end() :]}".strip()
        return safe(name) if edition[2] else guess(name, severity=WARNING)
    name = _LATER_EDITION.sub(
        lambda later: later[0] if _DAY.match(value, later.start()) else roman(int(later[1])), value
    )
    name = _EDITION_IN_WORDS.sub(lambda word: roman(ordinal(word[0])) or word[0], name)
    return None if name == value else guess(name, severity=WARNING)


@value_rule("Event", repairs="safe, guess", phase=Phase.EARLY)
def event_campionato(value: str) -> Fault | None:
    if fault := unless_equal(value, re.sub(r"(?i)\b(?:campionato|camp\.to)\b", "C.to", value)):
        return fault
    name = re.sub(r"(?i)\b(?:camp(?:ion)?\.(?!ti\b) ?|c/?to\b\.? ?)", "C.to ", value).rstrip()
    if name != value.rstrip():
        return guess(name, severity=WARNING)
    # The standard has no short form of the plural, and the words after it would have to change.
    plural = re.search(r"(?i)\bcampionati\b", value)
    return Fault(WARNING, Message("pgn.campionati")) if plural else None


@value_rule("Event", repairs="safe", phase=Phase.EARLY)
def event_under(value: str) -> Fault | None:
    if not _UNDER.search(value) and re.search(r"(?i)\b(?:giovanil[ei]|youth|junior)", value):
        return Fault(WARNING)
    return unless_equal(value, _UNDER.sub(r"U\1", value))


@rule("Event", repairs="safe, guess", needs="places", phase=Phase.EARLY)
def event_place(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    return _place_fault(game[tag], site_parts(game["Site"]).place, facts.places)


@lru_cache(maxsize=1000)
def _place_fault(name: str, site: str, places: Gazetteer) -> Fault | None:
    towns = {letters(town) for town in site.split(" - ") if not country_named(town)} - {""}

    def town_end(start: int, *, anywhere: bool) -> int | None:
        """Where the longest name of a town that starts here ends."""
        for word in reversed(list(re.finditer(r"\w+", name[start : start + 60]))):
            town = name[start : start + word.end()]
            if letters(town) in towns or (
                anywhere and (places.comuni(town) or places.frazione(town))
            ):
                return start + word.end()
        return None

    if city_of := _CITY_OF.search(name):
        end = town_end(city_of.end(), anywhere=True)
        closing = end is not None and not name[end:].strip(" '\"”»)")
        if end is None:  # a town that no table has: take it to be one word
            end = city_of.end() + len(name[city_of.end() :].partition(" ")[0])
        rest = _without(name, city_of.start(), end)
        return (safe if closing else guess)(rest) if rest else Fault()
    for word in _BEFORE_A_TOWN.finditer(name):
        of_any_town = word[1] and not towns and name[word.end()].isupper()
        if end := town_end(word.end(), anywhere=bool(of_any_town)):
            rest = _without(name, word.start(), end)
            joined = "-" in (name[end : end + 1], name[: word.start()][-1:])  # as in Praga-Brno
            return guess(rest, severity=WARNING) if rest and not joined else Fault(WARNING)
    return None


def _without(name: str, start: int, end: int) -> str:
    """The name with a part cut out, or nothing if no word would be left."""
    before, after = name[:start].rstrip(' -–,(“«"'), name[end:].lstrip(" ,)”»\"'")
    rest = f"{before} {after}".strip(" -–")
    return rest if re.search(r"(?![IVXLC]+\b)\b[^\W\d]{3}|C\.to", rest) else ""


@rule("Event", repairs="guess", fsi=False)
def event_spelling(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    better = facts.event.better_titles.get(game[tag])
    return guess(better, severity=WARNING) if better else None


@rule("Event", repairs="safe, guess")
def event_season(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    name, years = game[tag], facts.event.years
    for season in _seasons_in(name):
        first, second = map(int, season.groups())
        if (first + 1) % 100 != second % 100 or (_MONTH.match(name, season.end()) and first < 100):
            continue
        if first < 100:  # the century comes from the dates
            year = year_of(game["Date"]) or year_of(game["EventDate"]) or 0
            if (year - first) % 100 > 1 or not year:
                return Fault(WARNING)
            first = year - (year - first) % 100
        return unless_equal(name, f"{name[: season.start()]}{_season(first)}{name[season.end() :]}")
    if len(years) == 2 and max(years) - min(years) == 1 and not unknown(name):
        bare = re.sub(rf" ?\b(?:{min(years)}|{max(years)})\b", "", name)
        return guess(f"{bare} {_season(min(years))}".strip(), severity=WARNING)
    return None


@memo
def _seasons_in(name: str) -> list[re.Match[str]]:
    return list(_SEASON.finditer(name))


def _season(first: int) -> str:
    return f"{first}-{(first + 1) % 100:02}"


@rule("Event", repairs="none", needs="facts")
def event_women(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if not facts.boards or re.search(r"(?i)femminil|donn[ae]|women|girl|ladies|\bw\b", game[tag]):
        return None
    only_women = all(player.sex == "w" for player in facts.boards.tournament.players)
    return Fault(WARNING, Message("pgn.only_women")) if only_women else None


@rule("Event", repairs="none", needs="facts")
def event_section(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    section = game["Section"].lower().split()
    return Fault(WARNING) if section and section[-1] not in game[tag].lower().split() else None
