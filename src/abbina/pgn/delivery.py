"""Other people's files in an archivist's hands: what has been decided, and what that comes to."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.pgn.context import Context
from abbina.pgn.corrections import CORRECTED_TAGS, LASTING, Correction, table_of
from abbina.pgn.cutter import joined
from abbina.pgn.findings import Finding, Findings, Repair, Severity
from abbina.pgn.fix import Guess, Repaired, repair_pgn
from abbina.pgn.game import PgnGame
from abbina.pgn.reader import PgnData, PgnFiles
from abbina.pgn.workers import replayed
from abbina.pgn.writer import game_text

_UNREADABLE = ("moves.legal", "file.syntax")  # the only faults of theirs that a repair leaves
_MISWRITTEN = ("date.format", "date.valid", "eventdate.format", "round.format")
# These guesses look at the value alone, so they are as right in the next file.
_LASTING_GUESSES = ("site.country", "site.comune", "site.frazione", "name.format", "name.case")


class DeliveredGame(NamedTuple):
    """A game that couldn't be replayed as it came, or that the archivist has opened to correct."""

    file: int  # among the delivery's files, from 0
    original: PgnGame
    now: PgnGame

    @property
    def fault(self) -> Message | None:
        spot = self.now.broken or self.now.score.illegal or self.now.score.broken
        return spot and spot.why

    @property
    def came_broken(self) -> bool:
        return not self.original.readable

    @property
    def changed(self) -> bool:
        return self.now.text != self.original.text

    def with_result(self, result: str) -> str:
        """Its text with another result, both in the tag and after the moves."""
        tags, score = self.now.tags | {"Result": result}, replace(self.now.score, closing=result)
        return game_text(replace(self.now, tags=tags, score=score), hints=True)


class FaultyValue(NamedTuple):
    table: str
    value: str
    games: int  # that have the value
    severity: Severity
    faults: list[Message]


@dataclass(frozen=True)
class Delivery:
    files: Sequence[PgnData]
    context: Context
    opened: Sequence[DeliveredGame]
    accepted: frozenset[str] = field(default_factory=frozenset)  # the ids of guesses

    @classmethod
    def of(cls, files: Sequence[PgnData], context: Context) -> "Delivery":
        files = _named_apart(files)
        games = ((index, game) for index, file in enumerate(files) for game in _replayed(file))
        broken = [DeliveredGame(index, game, game) for index, game in games if not game.readable]
        return cls(files, context, broken)

    def key(self, number: int) -> str:
        """What names a game of the archive file for good, however corrections reorder that."""
        return _key(*self.repaired.origins[number - 1])

    def opening(self, key: str) -> tuple["Delivery", int]:
        """With this game among the opened ones, and its place there."""
        for place, one in enumerate(self.opened):
            if _key(one.original.file, one.original.number) == key:
                return self, place
        for index, file in enumerate(self.files):
            for game in PgnFiles([file], None):
                if _key(game.file, game.number) == key:
                    (played,) = replayed([game], respell=False)
                    opened = [*self.opened, DeliveredGame(index, played, played)]
                    return replace(self, opened=opened), len(self.opened)
        raise KeyError(key)

    def faults_of(self, game: DeliveredGame) -> list[Finding]:
        """What is still wrong with a game."""
        key = _key(game.original.file, game.original.number)
        return [one for one in self.repaired.remaining if self.key(one.game) == key]

    def with_text(self, index: int, text: str) -> "Delivery":
        """With other text for one of the opened games."""
        old = self.opened[index]
        game, *more = _replayed(PgnData(old.original.file, text.encode()))
        if more:
            raise InputError(Message("archive.one_game"))
        opened = [old._replace(now=game) if one is old else one for one in self.opened]
        return replace(self, opened=opened)

    @property
    def archive(self) -> bytes:
        return self._made[0]

    @property
    def repaired(self) -> Repaired:
        return self._made[1]

    @cached_property
    def guesses(self) -> list[list[Guess]]:
        return offered_guesses(self.repaired, self._mended_files, self.context)

    @cached_property
    def values(self) -> Counter[tuple[str, str]]:
        """How many games of the archive file have each value, by its table."""
        games = PgnFiles([PgnData("", self.archive)], None) if self.archive else ()
        pairs = (
            {(table_of(t), game[t]) for t in CORRECTED_TAGS if t in game.tags} for game in games
        )
        return Counter(pair for of_game in pairs for pair in of_game)

    @property
    def corrected(self) -> Counter[Correction]:
        """The corrections that were made, and in how many games."""
        made = (*self.repaired.repairs, *self.repaired.consequences)
        return Counter(
            Correction(table_of(one.tag), str(fields["wrong"]), str(fields["right"]))
            for one in made
            if one.rule == "file.corrected" and one.tag
            for fields in [one.why.fields]
        )

    @property
    def lasting_guesses(self) -> list[Correction]:
        """The accepted guesses that are worth remembering."""
        made = (f for guess in self.repaired.guesses if guess.accepted for f in guess.findings)
        found = (
            Correction(table_of(one.tag), one.found, one.expected)
            for one in made
            if one.rule in _LASTING_GUESSES and one.tag and one.found and one.expected
        )
        return list(dict.fromkeys(found))

    @property
    def faulty_values(self) -> list[FaultyValue]:
        """What remains wrong with a value, once for all its games, with the errors first."""
        faults: dict[tuple[str, str], list[Finding]] = {}
        for one in filter(_of_a_value, self._remaining()):
            faults.setdefault((table_of(one.tag or ""), one.found or ""), []).append(one)
        found = []
        for key, findings in faults.items():
            worst = min((one.severity for one in findings), key=list(Severity).index)
            whys = list({one.why.code: one.why for one in findings}.values())
            found.append(FaultyValue(*key, self.values[key], worst, whys))
        return sorted(found, key=lambda one: (list(Severity).index(one.severity), -one.games))

    @property
    def other_faults(self) -> Findings:
        """Those that no correction, guess or mending is offered for: each game must be opened."""
        others = Findings()
        for one in self._remaining():
            if not _of_a_value(one) and one.repair is not Repair.GUESS:
                others.add(one)
        return others

    def _remaining(self) -> Iterator[Finding]:
        """A broken game's tags are repaired once it is mended, so their faults can wait."""
        remaining = self.repaired.remaining
        broken = {one.game for one in remaining if one.rule in _UNREADABLE}
        return (one for one in remaining if one.game not in broken)

    @cached_property
    def _made(self) -> tuple[bytes, Repaired]:
        output = BytesIO()
        repaired = repair_pgn(self._mended_files, output, self.context, accept=self.accepted)
        return output.getvalue(), repaired

    @cached_property
    def _mended_files(self) -> list[PgnData]:
        texts: dict[int, dict[int, str]] = {}
        for index, original, now in self.opened:
            if now.text != original.text:
                texts.setdefault(index, {})[original.number] = now.text
        files = enumerate(self.files)
        return [_rewritten(file, texts[index]) if index in texts else file for index, file in files]


def offered_guesses(
    repaired: Repaired,
    files: Sequence[PgnData],
    context: Context,
    tags: Mapping[str, str] | None = None,
) -> list[list[Guess]]:
    """The guesses, like with like. One may lead to another, so only accepting all shows all."""
    if not repaired.guesses:
        return []
    alike: dict[str, dict[str, Guess]] = {}
    everything = repair_pgn(files, BytesIO(), context, accept=True, tags=tags)
    for guess in (*everything.guesses, *repaired.guesses):
        alike.setdefault(guess.finding.why.code, {})[guess.id] = guess
    return [list(group.values()) for group in alike.values()]


def _key(file: str, number: int) -> str:
    return f"{number}:{file}"


def _named_apart(files: Sequence[PgnData]) -> list[PgnData]:
    """A game is known by its file's name, and two folders may each have a `games.pgn`."""
    named: dict[str, PgnData] = {}
    for file in files:
        name = file.name
        while name in named:
            name = f"{name} ({len(named) + 1})"
        named[name] = PgnData(name, file.data)
    return list(named.values())


def _of_a_value(finding: Finding) -> bool:
    named = table_of(finding.tag or "") in LASTING or finding.rule in _MISWRITTEN
    return named and finding.found is not None


def _replayed(file: PgnData) -> Iterator[PgnGame]:
    return replayed(PgnFiles([file], None), respell=False)


def _rewritten(file: PgnData, texts: Mapping[int, str]) -> PgnData:
    """The file with other texts for some games, by their numbers."""
    games = PgnFiles([file], None)
    whole = joined(texts.get(game.number, game.text) for game in games)
    return PgnData(file.name, whole.replace("\n", games.newline).encode())
