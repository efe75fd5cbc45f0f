"""ECO, WhiteElo, BlackElo and PlyCount."""

import re

from abbina.messages import Message
from abbina.pgn.boards import rating
from abbina.pgn.evidence import Evidence
from abbina.pgn.game import PgnGame, unknown
from abbina.pgn.openings import CODE
from abbina.pgn.rules.unit import WARNING, Fault, guess, rule, safe, unless_equal, value_rule

_RATINGS = ("WhiteElo", "BlackElo")
_SUBLINE = re.compile(r"(?i)\s*([A-E][0-9]{2})(?![0-9])\s*\S")


@rule("ECO", repairs="safe")
def eco_no_moves(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    return safe("") if tag in game.tags and game.readable and not game.score.moves else None


@value_rule("ECO", repairs="safe")
def eco_subline(value: str) -> Fault | None:
    code = _SUBLINE.match(value)
    return safe(code[1].upper()) if code else None


@rule("ECO", repairs="safe, guess")
def eco_format(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    value = game[tag]
    if CODE.fullmatch(code := value.strip().upper()):
        return unless_equal(value, code)
    if unknown(value):
        return None
    return guess(game.score.opening) if game.score.opening else Fault()


@rule("ECO", repairs="guess")
def eco_missing(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    """Only a game that was replayed from the usual position has an `opening`."""
    return guess(game.score.opening) if game.score.opening and unknown(game[tag]) else None


@rule(*_RATINGS, repairs="safe, guess", needs="players")
def elo_source(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    side, value, match, people = tag[:5], game[tag].strip(), facts.match, facts.people
    if match:
        player = match.players[side]
        official = player and rating(player)
        if official and value != str(official):
            return safe(str(official), Message("pgn.official_rating")).if_sure(match.sure)
        return None
    if not people:
        return None
    # A list is of some other month, so it may only fill a gap or replace a national rating.
    listed = people.with_id(game[f"{side}FideId"].strip()) or people.named(game[side])
    if len({person.fide_id or person.national_id for person in listed}) != 1:
        return None
    listed = sorted(listed, key=lambda person: not person.from_fide)
    national = [str(person.national_rating) for person in listed if person.national_rating]
    best = [*(str(person.standard) for person in listed if person.standard), *national]
    if best and value != best[0] and (_no_rating(value) or value in national):
        return guess(best[0], severity=WARNING)
    return None


@value_rule(*_RATINGS, repairs="safe")
def elo_unknown(value: str) -> Fault | None:
    if _no_rating(value):
        return safe("")
    if re.fullmatch("[0-9]{3,4}", value.strip()):
        return unless_equal(value, value.strip())
    return Fault(why=Message("pgn.no_rating", value=value))


def _no_rating(value: str) -> bool:
    return not re.search("[1-9]", value)


@rule("PlyCount", repairs="safe")
def plycount_value(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    plies = len(game.score.moves)
    if not game.readable or (not plies and tag not in game.tags):
        return None
    return unless_equal(game[tag], str(plies))
