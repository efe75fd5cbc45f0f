"""The file as a whole, and each game's form."""

import re
from functools import lru_cache

from abbina.messages import Message
from abbina.model import plain_letters
from abbina.model.names import words
from abbina.pgn.corrections import CORRECTED_TAGS, table_of
from abbina.pgn.countries import letters
from abbina.pgn.evidence import Evidence
from abbina.pgn.findings import Repair
from abbina.pgn.game import BYE, SEVEN_TAGS, PgnGame, unknown
from abbina.pgn.rules.unit import ERROR, NOTE, WARNING, Fault, Phase, rule, safe
from abbina.pgn.values import RESULTS, misread, plain_result, round_number

_NO_ROUND = 10_000  # sorts last


@rule(*CORRECTED_TAGS, repairs="safe", needs="corrections", fsi=False, phase=Phase.FIRST)
def file_corrected(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if tag not in game.tags or not (
        right := facts.corrections.get(table_of(tag), {}).get(game[tag])
    ):
        return None
    return safe(right, Message("pgn.corrected", wrong=game[tag], right=right), WARNING)


@rule(repairs="safe", fsi=False, phase=Phase.FIRST)
def file_set(game: PgnGame, tag: str, facts: Evidence) -> list[Fault]:
    return [_setting(name, value) for name, value in facts.settings.items() if game[name] != value]


def _setting(tag: str, value: str) -> Fault:
    why = Message("pgn.set" if value else "pgn.unset", tag=tag, value=value)
    return Fault(NOTE, why, Repair.SAFE, action=lambda game: safe(value).mend(game, tag))


@rule(*SEVEN_TAGS, repairs="safe", fsi=False, phase=Phase.EARLY)
def file_tags(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if tag in game.tags or (tag == "Result" and "Results" in game.tags):
        return None
    if misspelt := next((name for name in game.tags if name.lower() == tag.lower()), None):
        return safe(game[misspelt])._replace(action=lambda game: game.tags.pop(misspelt))
    closing = plain_result(game.score.closing) if tag == "Result" else None
    return safe(closing if closing and closing in RESULTS else SEVEN_TAGS[tag])


@rule(repairs="none", fsi=False)
def file_encoding(game: PgnGame, tag: str, facts: Evidence) -> list[Fault] | None:
    if not misread(" ".join(game.tags.values())):
        return None
    why = Message("pgn.misread")
    return [Fault(why=why, tag=name) for name, value in game.tags.items() if misread(value)]


@rule(repairs="safe", fsi=False)
def file_syntax(game: PgnGame, tag: str, facts: Evidence) -> list[Fault]:
    score = game.score
    broken = game.broken, None if score.illegal else score.broken  # mending the slip rewrites it
    faults = [Fault(why=why, line=line) for line, why in filter(None, broken)]
    for line, why in (*game.untidy, *score.untidy):
        severity = WARNING if why.code in ("pgn.stray", "pgn.spelling") else ERROR
        faults.append(Fault(severity, why, Repair.SAFE, action=_rewrite, line=line))
    return faults


def _rewrite(game: PgnGame) -> None:
    """There's nothing more to do: the writer writes only proper PGN."""
    game.untidy, game.score.untidy = [], []


@rule(repairs="safe", phase=Phase.SEQUENCE)
def file_order(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    previous = facts.previous
    if previous is None or (before := sort_key(previous)) <= (after := sort_key(game)):
        return None
    if before[0] == after[0]:
        # The standard doesn't say whether spaces and apostrophes count, nor where `bye` goes.
        first, second = previous["White"], game["White"]
        orders = zip(_readings(first), _readings(second), strict=True)
        if BYE in (first, second) or any(one <= other for one, other in orders):
            return None
    return Fault(repair=Repair.SAFE)


def sort_key(game: PgnGame) -> tuple[int, str, str]:
    surname, _, given = game["White"].partition(",")
    return round_number(game["Round"]) or _NO_ROUND, letters(surname), letters(given)


@lru_cache(maxsize=4096)
def _readings(name: str) -> list[list[str]]:
    plain = plain_letters(name)
    forms = plain, plain.replace("'", ""), plain.replace(" ", ""), re.sub("['-]", " ", plain)
    return [[plain], words(name), *(form.split(",") for form in forms)]


@rule(repairs="none", fsi=False, phase=Phase.SEQUENCE)
def file_duplicate(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if facts.match or unknown(game["White"]) or not game.score.moves:
        return None
    key = hash((facts.event.number, game["Round"], game["White"], game["Black"], *game.score.moves))
    first = facts.seen_before(key, game)
    return first and Fault(WARNING, Message("pgn.duplicate", file=first[0], game=first[1]))
