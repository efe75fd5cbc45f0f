"""What depends on the kind of event. Where that was only inferred, these rules only warn."""

import re

from abbina.messages import Message
from abbina.pgn.context import Kind
from abbina.pgn.countries import (
    ARGUABLE,
    HOME_NATIONS,
    ITALY,
    VANISHED,
    country_of_team,
    valid_code,
)
from abbina.pgn.events import says_teams
from abbina.pgn.evidence import Evidence
from abbina.pgn.game import PLAYERS, PgnGame, unknown
from abbina.pgn.rules.unit import NOTE, WARNING, Fault, Phase, guess, rule, safe

_TWO_CODES = re.compile(r"\s*([A-Za-z]{3})\s*[-–/ ]\s*([A-Za-z]{3})\s*")
_FIRST = (ITALY, "SMR")
_BOARDS_IN_A_MATCH = 10


@rule(repairs="none", fsi=False, phase=Phase.SEQUENCE)
def file_kind(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if facts.event.given_kind or facts.seen_before(facts.event, game):
        return None
    return Fault(NOTE, Message(f"pgn.inferred.{facts.event.kind}"))


@rule("Event", repairs="guess", needs="kind")
def event_teams(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    name = game[tag]
    if facts.event.kind is Kind.INDIVIDUAL or unknown(name) or says_teams(name):
        return None
    year = re.search(r" [0-9]{4}(?:-[0-9]{2})?$|$", name)
    end = year.start() if year else len(name)
    return guess(f"{name[:end]} a squadre{name[end:]}", severity=WARNING)


@rule("Round", repairs="safe, guess", needs="kind")
def round_board(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    number, *more = parts = game[tag].split(".")
    if not all(part.isdecimal() and len(part) < 6 for part in parts):
        return None
    given = facts.event.given_kind
    if facts.event.kind is not Kind.NATIONAL_TEAMS:
        knockout = "k.o" in game["EventType"].lower()  # there, 2.1 is match 2, game 1
        return safe(number).if_sure(given and not knockout) if more else None
    if len(more) > 1:
        return guess(f"{number}.{more[-1]}").if_sure(given)
    if more:
        in_hall = int(more[0]) > _BOARDS_IN_A_MATCH
        return Fault(WARNING, Message("pgn.hall_board")) if in_hall else None
    board = game["Board"].strip().lstrip("0")
    if board in map(str, range(1, _BOARDS_IN_A_MATCH + 1)):
        return safe(f"{number}.{board}", severity=WARNING).if_sure(given)
    return Fault(WARNING)


@rule("Annotator", repairs="safe, guess", needs="kind")
def annotator_teams(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if facts.event.kind is not Kind.NATIONAL_TEAMS:
        return None
    given = facts.event.given_kind
    pair = _TWO_CODES.fullmatch(game[tag])
    written = [code.upper() for code in pair.groups()] if pair else []
    codes = [code if code in VANISHED else valid_code(code) for code in written]
    if pair and all(codes):
        right = "-".join(filter(None, codes))
        doubtful = set(written) & {*HOME_NATIONS, *ARGUABLE}  # GBR no longer says who played
        return None if right == game[tag] else (guess if doubtful else safe)(right).if_sure(given)
    teams = [
        country_of_team(game[f"{side}Team"]) or valid_code(game[f"{side}TeamCountry"])
        for side in PLAYERS
    ]
    if all(teams):
        ordered = sorted(filter(None, teams), key=lambda code: code not in _FIRST)
        return guess("-".join(ordered)).if_sure(given)
    return Fault().if_sure(given)


@rule("Annotator", repairs="safe, guess", needs="kind")
def annotator_order(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    first, _, second = game[tag].partition("-")
    if facts.event.kind is not Kind.NATIONAL_TEAMS or len(first) != 3:
        return None
    if second in _FIRST and first not in _FIRST:
        return safe(f"{second}-{first}").if_sure(facts.event.given_kind)
    return None
