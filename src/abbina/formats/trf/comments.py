"""What the standard records can't say, as `### abbina SUBJECT JSON` comments.

    ### abbina system "lim"
    ### abbina details.name "Open\\n2026" for 5f0c2a91

A comment never overrules an edit. One that replaces what a record says ends with a checksum of
the replaced value, and is ignored if the record no longer says that.
"""

import json
import re
from dataclasses import replace
from typing import Any, TypeVar

from abbina import limits
from abbina.formats.trf.records import OUR_COMMENT, Line, Records
from abbina.formats.trf.round_facts import (
    ROUND_FACTS,
    round_facts,
    with_round_count,
    with_round_fact,
)
from abbina.formats.trf.values import NAMES, field_types, plain, typed
from abbina.messages import Message
from abbina.model import Details, Player, Team, Tournament

_Part = TypeVar("_Part", Tournament, Details, Player, Team)

_SETTINGS, _DETAILS, _PERSONAL = NAMES[Tournament], NAMES[Details], NAMES[Player]
_BLANK = {
    Tournament: Tournament(),
    Details: Details(),
    Player: Player(0, 0, ""),
    Team: Team(0, 0, ""),
}


def comment_lines(wanted: Tournament, found: Tournament) -> list[str]:
    """The comments that a file needs, given what was `found` in its standard records."""
    lines = _differences("", wanted, found, _SETTINGS)
    lines += _differences("details.", wanted.details, found.details, _DETAILS)
    for player in wanted.players:
        if player != (read := found.by_id[player.id]):
            lines += _differences(f"player.{player.id}.", player, read, _PERSONAL)
    for team, as_read in zip(wanted.teams, found.teams, strict=False):
        lines += _differences(f"team.{team.id}.", team, as_read, NAMES[Team])
    if len(wanted.rounds) != len(found.rounds):
        lines.append(_line("rounds", len(wanted.rounds)))
        found = with_round_count(found, len(wanted.rounds))
    for number in sorted({*range(1, wanted.next_round), *wanted.booked}):
        for name, value in round_facts(wanted, found, number):
            if value:
                lines.append(_line(f"round.{number}.{name}", value))
    return lines + [_line("remark", remark) for remark in wanted.remarks]


def _line(subject: str, value: object, replaced: str = "") -> str:
    text = json.dumps(plain(value), ensure_ascii=False)
    if not text.isprintable():
        text = json.dumps(plain(value))
    return f"{OUR_COMMENT}{subject} {text}{replaced}"


def _differences(prefix: str, wanted: _Part, found: _Part, names: list[str]) -> list[str]:
    lines = []
    for name in names:
        value, read = getattr(wanted, name), getattr(found, name)
        if value != read:
            replaced = "" if _is_blank(found, name) else f" for {_fingerprint(read)}"
            lines.append(_line(prefix + name, value, replaced))
    return lines


def _is_blank(part: _Part, name: str) -> bool:
    return bool(getattr(part, name) == getattr(_BLANK[type(part)], name))


def _fingerprint(value: object) -> str:
    from zlib import crc32  # few comments replace anything

    return f"{crc32(json.dumps(plain(value), sort_keys=True).encode()):08x}"


def is_known(comment: str) -> bool:
    """False for a person's comment that only starts like ours, or a later release's."""
    match comment.removeprefix(OUR_COMMENT).partition(" ")[0].split("."):
        case [name]:
            return name in (*_SETTINGS, "rounds", "remark")
        case ["details", name]:
            return name in _DETAILS
        case ["player", number, name] if _is_number(number):
            return name in _PERSONAL
        case ["team", number, name] if _is_number(number):
            return name in NAMES[Team]
        case ["round", number, name] if _is_number(number):
            return name in ROUND_FACTS
    return False


def _is_number(text: str) -> bool:
    return re.fullmatch("[1-9][0-9]{0,3}", text) is not None


def with_comments(records: Records, tournament: Tournament, lines: list[Line]) -> Tournament:
    """The event with everything that its comments add."""
    draft, seen = _Draft(tournament), set()
    for line in lines:
        if not is_known(line.text):
            records.keep(line)
            continue
        subject, _, text = line.text.removeprefix(OUR_COMMENT).partition(" ")
        if subject in seen and subject != "remark":
            raise records.error(line, Message("trf.bad_comment"))
        seen.add(subject)
        try:
            value, end = json.JSONDecoder().raw_decode(text)
            if not draft.take(subject.split("."), value, text[end:].removeprefix(" for ")):
                records.warn(line, Message("trf.comment_overruled"))
        except (ValueError, TypeError, LookupError, RecursionError):
            raise records.error(line, Message("trf.bad_comment")) from None
    return draft.finished()


class _Draft:
    """An event while its comments are being applied."""

    def __init__(self, tournament: Tournament) -> None:
        self.event = tournament
        self.players = dict(tournament.by_id)
        self.teams = dict(tournament.teams_by_id)
        self.remarks: list[str] = []

    def take(self, subject: list[str], value: Any, replaced: str) -> bool:
        """Apply one comment, unless the record that it refines has been edited."""
        event, name = self.event, subject[-1]
        if subject == ["remark"]:
            self.remarks.append(typed(value, str))
        elif subject == ["rounds"]:
            self.event = with_round_count(event, _round_number(value, least=0))
        elif subject[0] == "round":
            self.event = with_round_fact(event, _round_number(int(subject[1])), name, value)
        elif subject[0] == "player":
            player = _changed(self.players[int(subject[1])], name, value, replaced)
            if player:
                self.players[player.id] = player
            return player is not None
        elif subject[0] == "team":
            team = _changed(self.teams[int(subject[1])], name, value, replaced)
            if team:
                self.teams[team.id] = team
            return team is not None
        elif subject[0] == "details":
            details = _changed(event.details, name, value, replaced)
            self.event = replace(event, details=details or event.details)
            return details is not None
        else:
            changed = _changed(event, name, value, replaced)
            self.event = _sound(changed, event) if changed else event
            return changed is not None
        return True

    def finished(self) -> Tournament:
        players, teams = tuple(self.players.values()), tuple(self.teams.values())
        return replace(self.event, players=players, teams=teams, remarks=tuple(self.remarks))


def _changed(part: _Part, name: str, value: Any, replaced: str) -> _Part | None:
    new = typed(value, field_types(type(part))[name])
    if replaced != ("" if _is_blank(part, name) else _fingerprint(getattr(part, name))):
        return None
    return replace(part, **{name: new})


def _round_number(value: Any, least: int = 1) -> int:
    if not least <= typed(value, int) <= limits.ROUNDS:
        raise ValueError(value)
    return int(value)


def _sound(event: Tournament, was: Tournament) -> Tournament:
    """The settings may name only players and rounds that can exist."""
    if (event.format.teams, event.format.games) != (was.format.teams, was.format.games):
        raise ValueError  # the records have been read as those of another kind of event
    groups = [ban.players for ban in event.forbidden]
    groups += [given.players for given in event.virtual_points]
    groups += [
        given.players or frozenset() for given in event.adjustments + event.match_adjustments
    ]
    if not all(group <= event.competitors.keys() for group in groups):
        raise KeyError
    for given in event.virtual_points:
        _round_number(given.first_round)
    _round_number(event.planned_rounds or 0, least=0)
    return event
