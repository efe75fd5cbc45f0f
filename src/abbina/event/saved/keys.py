"""Every kind of fact, with the spelling of its keys and the type of its values."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeVar

from abbina.event.saved import values
from abbina.event.saved.steps import Facts
from abbina.event.saved.values import (
    Ban,
    Draft,
    LogEntry,
    Numbering,
    Penalty,
    Presence,
    RatingSource,
    Record,
)
from abbina.model import Adjustment, Game, Result, Round, VirtualPoints
from abbina.model.calendar import GameKey, Month, MonthRating
from abbina.model.results import Outcome
from abbina.model.rounds import LineUp

A = TypeVar("A")  # what a fact is about: a player, a round, a game, a setting's name
T = TypeVar("T")  # its value

KINDS: dict[str, "FactKind[Any, Any]"] = {}


class FactKind(Generic[A, T]):
    """The facts whose keys start alike. `kind[about]` is the key of one of them."""

    def __init__(
        self,
        pattern: str,
        write: Callable[[T], object],
        read: Callable[[Any], T],
        *,
        personal: bool = False,  # it is about one player, whose id ends the key
        since: int = 1,  # the format's first version whose readers can't misread a file with it
    ) -> None:
        self.since = since
        self.name, _, self._rest = pattern.partition("/")
        self.write, self.read, self.personal = write, read, personal
        KINDS[self.name] = self

    def __getitem__(self, about: A) -> "Key[T]":
        rest = self._rest % (() if about is None else about)
        return Key(f"{self.name}/{rest}" if rest else self.name, self, about)

    def about(self, rest: str) -> Any:
        """What a fact is about, given its key without the kind's name."""
        return (rest or None) if "%d" not in self._rest else _numbers(rest)


@dataclass(frozen=True)
class Key(Generic[T]):
    text: str
    kind: FactKind[Any, T]
    about: Any


@lru_cache(maxsize=200_000)
def _numbers(text: str) -> int | tuple[int, ...]:
    first, *others = map(int, text.replace("-", "/").split("/"))
    return (first, *others) if others else first


def _same(value: Any) -> Any:
    return value


def _listing(
    name: str, write: Callable[[T], object], read: Callable[[Any], T], since: int = 1
) -> Key[Sequence[T]]:
    """One fact that holds a list. An empty one isn't stored."""
    kind = FactKind[None, Sequence[T]](
        name,
        lambda items: [*map(write, items)] or None,
        lambda fact: tuple(map(read, fact)),
        since=since,
    )
    return kind[None]


NAME = FactKind[None, str]("name", str, str)[None]  # a section without one has been merged away
SETTING = FactKind[str, Any]("setting/%s", _same, _same)
DEFAULT = FactKind[str, Any]("default/%s", _same, _same)

PLAYER = FactKind[int, Record]("player/%d", values.write_record, Record.from_fields, personal=True)
PRESENT = FactKind[int, Presence](
    "present/%d", values.write_presence, values.read_presence, personal=True
)
# A player's last row in each format of entry list.
LISTED = FactKind[int, Mapping[str, Record]](
    "listed/%d",
    lambda rows: {format: row.fields() for format, row in rows.items()},
    lambda fact: {format: Record.from_fields(row) for format, row in fact.items()},
    personal=True,
)
# The entries that the arbiter cancelled, which an import mustn't bring back unasked.
STRUCK_OUT = _listing("struck-out", values.write_record, Record.from_fields)
# A booking, by round and player.
BYE = FactKind[tuple[int, int], Result](
    "bye/%d/%d", values.RESULT_NAMES.__getitem__, values.RESULTS.__getitem__, personal=True
)
NUMBERS: Key[Sequence[int]] = _listing("numbers", int, int)
NUMBERING = FactKind[None, Numbering]("numbering", str, Numbering)[None]
# Players of equal rating, in the order that the arbiter gave them.
EQUALS: Key[Sequence[int]] = _listing("equals", int, int)

ROUND = FactKind[int, Round]("round/%d", values.write_pairing, values.read_pairing)
# These two go by round, White and Black.
RESULT = FactKind[tuple[int, int, int], Outcome](
    "result/%d/%d-%d", values.write_outcome, values.read_outcome
)
RATING_ONLY = FactKind[tuple[int, int, int], Game](
    "rating-only/%d/%d-%d", values.write_game, values.read_game
)
DRAFT = FactKind[None, Draft]("draft", values.write_draft, values.read_draft)[None]

BANS: Key[Sequence[Ban]] = _listing("forbidden", values.write_ban, values.read_ban)
VIRTUAL: Key[Sequence[VirtualPoints]] = _listing(
    "virtual", values.write_virtual_points, values.read_virtual_points
)
ADJUSTMENTS: Key[Sequence[Adjustment]] = _listing(
    "adjustments", values.write_adjustment, values.read_adjustment
)
REMARKS: Key[Sequence[str]] = _listing("remarks", str, str)
OTHER_RECORDS: Key[Sequence[str]] = _listing("other-records", str, str)

# A team's id is never a player's. In a team event the bookings, numbers, pairings, bans and
# adjustments above name teams, and a `RESULT` between two teams is a forfeit of their whole match.
TEAM = FactKind[int, Record](
    "team/%d", values.write_record, Record.from_fields, personal=True, since=2
)
SHORT_NAME = FactKind[int, str]("short-name/%d", str, str, personal=True, since=2)
ROSTER = FactKind[int, Sequence[int]](
    "roster/%d", lambda ids: [*ids] or None, tuple, personal=True, since=2
)
LINE_UP = FactKind[tuple[int, int], LineUp]("line-up/%d/%d", list, tuple, since=2)  # round, team
# A match that is known only by its score, by round and teams.
SCORE = FactKind[tuple[int, int, int], tuple[Fraction, Fraction]](
    "score/%d/%d-%d", values.write_score, values.read_score, since=2
)
# A game of a team match that was played the wrong way round, by the colours that it should have.
TURNED = FactKind[tuple[int, int, int], bool]("turned/%d/%d-%d", bool, bool, since=2)
OF_A_MATCH = RESULT, RATING_ONLY, LINE_UP, SCORE, TURNED  # each key starts with the round
MATCH_ADJUSTMENTS: Key[Sequence[Adjustment]] = _listing(
    "match-adjustments", values.write_adjustment, values.read_adjustment, since=2
)

# An older release would take the rounds of these systems for those of a plain Swiss.
_SYSTEMS_SINCE = {"team-swiss": 2, "team-round-robin": 2, "double-swiss": 2, "double-dutch": 2}

# By the record's field: FIDE's rating, or the national one.
RATING_SOURCE = FactKind[int, Mapping[str, RatingSource]](
    "rating-source/%d", values.write_sources, values.read_sources, personal=True
)
# These serve an event that lasts months. A month's rating goes by month and player.
MONTH_RATING = FactKind[tuple[Month, int], MonthRating](
    "month-rating/%d/%d", values.write_month_rating, values.read_month_rating, personal=True
)
GAME_DAY = FactKind[GameKey, str]("day/%d/%d-%d", str, str)
SENT = FactKind[Month, Mapping[GameKey, Game]]("sent/%d", values.write_sent, values.read_sent)

# For the hand-in packet: whether a forfeit was announced, by round and absentee, and the penalties.
NOTICE = FactKind[tuple[int, int], bool](
    "notice/%d/%d", lambda given: "yes" if given else "no", "yes".__eq__, personal=True
)
PENALTIES = FactKind[int, Sequence[Penalty]](
    "penalties/%d", values.write_penalties, values.read_penalties, personal=True
)

FIDE_MODE = FactKind[None, bool]("fide-mode", bool, bool)[None]  # the section began in it
FIDE_EXIT = FactKind[None, int]("fide-exit", int, int)[None]  # the round; it outlasts an undo
FIDE_LOG: Key[Sequence[LogEntry]] = _listing("fide-log", list, LogEntry._make)


def key_of(text: str) -> Key[Any] | None:
    """The key that is spelt so; None for a later release's, which is passed over."""
    name, _, rest = text.partition("/")
    kind = KINDS.get(name)
    return Key(text, kind, kind.about(rest)) if kind else None


def version_for(facts: Facts) -> int:
    """The oldest version of the format that can hold these facts."""
    kinds = {text.partition("/")[0] for text, fact in facts.items() if fact is not None}
    system = _SYSTEMS_SINCE.get(facts.get(SETTING["system"].text) or "", 1)
    return max([system, *(KINDS[name].since for name in kinds & KINDS.keys())])


def by_kind(facts: Facts) -> Mapping[str, Facts]:
    """The facts by the name of their kind, and then by the rest of their key."""
    groups: dict[str, dict[str, Any]] = defaultdict(dict)
    for key, value in facts.items():
        name, _, rest = key.partition("/")
        groups[name][rest] = value
    return groups


def personal_keys(facts: Facts, ids: Mapping[int, int]) -> Iterator[tuple[Key[Any], Key[Any]]]:
    """The key of each fact about one of these players, and its key under the player's new id."""
    for text in facts:
        start, _, player = text.rpartition("/")
        key = key_of(text)
        if key and key.kind.personal and (new := ids.get(int(player))):
            yield key, key_of(f"{start}/{new}") or key
