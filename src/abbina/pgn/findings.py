"""What a check or a repair reports."""

from array import array
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import NamedTuple

from abbina.messages import Message

_MISSING = "pgn.missing"
_NAMED_GAMES = 500
_DONE = {  # the repairs that the fault's own sentence doesn't describe
    **dict.fromkeys(
        (f"pgn.letters.{code}" for code in ("it", "fr", "de", "nl")), "pgn.done.letters"
    ),
    "pgn.stray": "pgn.done.stray",
    "pgn.rule.moves.comment": "pgn.done.comments",
    "pgn.rule.moves.variation": "pgn.done.variations",
    "pgn.wrong_flag": "pgn.done.wrong_flag",
    "pgn.on_time": "pgn.done.on_time",
    "pgn.breaks_off": "pgn.done.breaks_off",
}


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Repair(StrEnum):
    SAFE = "safe"  # there is one right answer
    GUESS = "guess"  # likely, so made only on request
    NONE = "none"  # it takes a person


@dataclass(frozen=True, slots=True)
class GameName:
    """A game as people know it."""

    round: str
    white: str
    black: str

    def text(self, language: str) -> str:
        return Message("pgn.game_name", **asdict(self)).text(language)


class Finding(NamedTuple):
    """One fault in one game. Games count from 1 in each file."""

    file: str
    game: int
    line: int
    tag: str | None
    rule: str
    severity: Severity
    repair: Repair
    why: Message
    found: str | None = None  # the tag's value; None if the game lacks the tag
    expected: str | None = None  # what a repair makes of it; empty if it removes the tag
    about: GameName | None = None  # None if it concerns the whole event

    @property
    def message(self) -> Message:
        """What is wrong and, where that is known, what it should be."""
        message = self.why
        if self.tag and self.found is not None:
            message = Message("pgn.in_tag", tag=self.tag, value=self.found, why=message)
        elif self.tag:
            message = Message("pgn.without_tag", tag=self.tag, why=message)
        if not self.expected:
            return message
        code = "pgn.should_be" if self.repair is Repair.SAFE else "pgn.probably"
        return Message(code, fault=message, value=self.expected)

    @property
    def change(self) -> Message:
        """The repair, told as done."""
        if done := _DONE.get(self.why.code):
            return Message(done, **self.why.fields)
        if self.expected is None:
            return Message("pgn.mended", why=self.why)
        code = (
            "pgn.added" if self.found is None else "pgn.changed" if self.expected else "pgn.removed"
        )
        return Message(code, tag=self.tag, old=self.found, new=self.expected)


@dataclass(slots=True)
class Group:
    """The same fault in several games of one file."""

    first: Finding
    games: int = 1
    alike: bool = True  # all have the values that `first` shows
    names: list[GameName] = field(default_factory=list)  # of the first few hundred of its games
    numbers: list[int] = field(default_factory=list)  # of the same games, in their file

    @property
    def message(self) -> Message:
        """What is wrong with the first game, or how many games are missing."""
        if not self.tallies_missing:
            return self._as_example(self.first.message)
        rounds = list(dict.fromkeys(name.round for name in self.names))
        where = Message("pgn.of_rounds", rounds=rounds, count=len(rounds))
        return Message("pgn.missing_games", count=self.games, rounds=where)

    @property
    def change(self) -> Message:
        """The repair of the first game, told as done."""
        return self._as_example(self.first.change)

    def _as_example(self, first: Message) -> Message:
        """The same, adding that the other games have their own values where they do."""
        own = self.first.expected and not self.alike
        return Message("pgn.each_its_own", first=first) if own else first

    @property
    def tallies_missing(self) -> bool:
        return self.first.why.code == _MISSING and self.games > 1

    @property
    def about(self) -> GameName | None:
        """The first game that has the fault, unless the message itself names the players."""
        return None if "white" in self.first.why.fields else self.first.about


class Findings:
    """Findings in the order of the games. A fault that recurs is stored once."""

    def __init__(self) -> None:
        self._faults: list[Finding] = []  # the first of each
        self._fault_index: dict[Hashable, int] = {}
        self._value_index: dict[tuple[str | None, str | None, str | None], int] = {}
        self._name_index: dict[GameName | None, int] = {}
        self._rows = array("I")  # for each finding: fault, values, name, game and line

    def add(self, finding: Finding) -> None:
        file, game, line, tag, rule, severity, repair, why, found, expected, about = finding
        key = file, rule, severity, repair, why.code, *why.fields.values()
        fault = self._fault_index.setdefault(key, len(self._faults))
        if fault == len(self._faults):
            self._faults.append(finding)
        index = self._value_index.setdefault((tag, found, expected), len(self._value_index))
        name = self._name_index.setdefault(about, len(self._name_index))
        self._rows.fromlist([fault, index, name, game, line])

    def __len__(self) -> int:
        return len(self._rows) // 5

    def __iter__(self) -> Iterator[Finding]:
        values, names, rows = list(self._value_index), list(self._name_index), iter(self._rows)
        for fault, index, name, game, line in zip(rows, rows, rows, rows, rows, strict=True):
            first, (tag, found, expected) = self._faults[fault], values[index]
            kind = first.rule, first.severity, first.repair, first.why
            yield Finding(first.file, game, line, tag, *kind, found, expected, names[name])

    def count(self, severity: Severity | None = None, repair: Repair | None = None) -> int:
        wanted = [
            severity in (None, f.severity) and repair in (None, f.repair) for f in self._faults
        ]
        return sum(map(wanted.__getitem__, self._rows[::5]))

    @property
    def mendable(self) -> bool:
        """Whether some game has a move that can't be read or played."""
        return any(f.rule == "moves.legal" or f.why.code == "pgn.not_a_move" for f in self._faults)

    def groups(self) -> list[Group]:
        """One entry for each fault, however many games have it, with the worst first."""
        groups: dict[Hashable, Group] = {}
        latest: dict[Hashable, Hashable] = {}
        faults = list(map(_fault, self._faults))
        repairable = {
            _fault(first._replace(repair=Repair.NONE)): first
            for first in reversed(self._faults)
            if first.repair is not Repair.NONE
        }
        for index, finding in zip(self._rows[::5], self, strict=True):
            lead, fault, game = finding, faults[index], (finding.game, finding.about)
            if (twin := repairable.get(fault)) and _held_back(finding, twin):
                lead, fault = twin, _fault(twin)
            key = _group_key(lead, fault)
            group = groups.get(key) or groups.setdefault(key, Group(lead, games=0))
            group.alike = group.alike and _values(group.first) == _values(finding)
            if latest.get(key) != game:
                latest[key] = game
                group.games += 1
                if finding.about and (group.games <= _NAMED_GAMES or key == _MISSING):
                    group.names.append(finding.about)
                    group.numbers.append(finding.game)
        return sorted(groups.values(), key=lambda group: gravity(group.first))

    def changes(self) -> list[Group]:
        """The groups of some repairs, with each change told once."""
        return told_once(self.groups())


def told_once(groups: Iterable[Group]) -> list[Group]:
    """Several rules may share in one change to a tag. They become one entry, naming them all."""
    told: dict[Hashable, Group] = {}
    for group in groups:
        first = group.first
        key = first.file, first.game, first.line, first.change, group.games, *group.numbers
        if (same := told.setdefault(key, group)) is not group:
            same.first = same.first._replace(rule=f"{same.first.rule}, {first.rule}")
            same.alike &= group.alike
    return list(told.values())


def gravity(finding: Finding) -> tuple[int, bool, bool, int]:
    """A key that puts errors first, and among them wrong moves and results, then missing games."""
    return (
        list(Severity).index(finding.severity),
        not _needs_scoresheet(finding),
        finding.rule != "board.missing",
        -list(Repair).index(finding.repair),
    )


def _needs_scoresheet(finding: Finding) -> bool:
    of_the_game = finding.tag in (None, "Result") and finding.rule != "board.missing"
    return of_the_game and (finding.severity, finding.repair) == (Severity.ERROR, Repair.NONE)


def _held_back(finding: Finding, repairable: Finding) -> bool:
    """Whether it is the same fault, in a game that gets no repairs because it can't be read."""
    return finding.tag != "Result" and (finding.expected is None) == (repairable.expected is None)


def _group_key(finding: Finding, fault: Hashable) -> Hashable:
    """The missing games are one group, and a game whose scoresheet is needed stands alone."""
    if finding.why.code == _MISSING:
        return _MISSING
    return fault, _needs_scoresheet(finding) and finding.game


def _values(finding: Finding) -> tuple[Message, str | None, str | None]:
    return finding.why, finding.found, finding.expected


def _fault(finding: Finding) -> Hashable:
    """Faults of one rule are told apart by what their sentences mention, a `game` excepted."""
    mentioned = [value for name, value in finding.why.fields.items() if name != "game"]
    kind = finding.rule, finding.severity, finding.repair, finding.why.code
    return finding.file, *kind, *mentioned
