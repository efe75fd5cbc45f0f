"""Repairs PGN files, and merges them into one."""

import difflib
import os
import re
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import IO, BinaryIO

from abbina import limits
from abbina.errors import InputError
from abbina.formats.files import FilePath, access_error, replacing, same_file
from abbina.messages import Message, located
from abbina.pgn.context import Context
from abbina.pgn.cutter import mark_before
from abbina.pgn.findings import Finding, Findings, GameName, Group, Repair, Severity
from abbina.pgn.game import PgnGame, tag_named
from abbina.pgn.inspector import Inspector, Ruling
from abbina.pgn.reader import PgnData, PgnFiles
from abbina.pgn.spool import Spool, Spooled
from abbina.pgn.workers import Progress, replayed
from abbina.pgn.writer import game_text, tag_order

_EACH_GAMES_OWN = ("fen", "variant", "result")  # the moves are read with them, before any is set
_MOST_PASSES = 10  # two are usual; this only rules out an endless loop


@dataclass
class Guess:
    """A likely repair. Give its `id` in `accept` to have it made."""

    id: str
    accepted: bool
    findings: Findings = field(default_factory=Findings)  # one for each game that it concerns

    @property
    def finding(self) -> Finding:
        return next(iter(self.findings))

    @property
    def games(self) -> int:
        return len(self.findings)

    @property
    def group(self) -> Group:
        alike = len({(each.found, each.expected) for each in self.findings}) == 1
        return Group(self.finding, self.games, alike)


@dataclass
class Repaired:
    """`remaining` points into the new file, and the rest into the old ones."""

    games: int = 0  # in the new file
    plies: int = 0
    repairs: Findings = field(default_factory=Findings)  # the safe ones
    guesses: list[Guess] = field(default_factory=list)  # accepted or not
    remaining: Findings = field(default_factory=Findings)
    rescheduled: list[Message] = field(default_factory=list)
    consequences: Findings = field(default_factory=Findings)  # made only because of a guess
    origins: list[tuple[str, int]] = field(default_factory=list)  # each game's old file and number
    left_out: list[GameName] = field(default_factory=list)  # the double forfeits

    def archivist_note(self, language: str = "it") -> str:
        """The note on rescheduled games that goes with the file, or nothing if there are none."""
        lines = [Message("pgn.note_heading"), *self.rescheduled] if self.rescheduled else []
        return "".join(f"{line.text(language)}\n" for line in lines)


def repair_pgn(
    files: Iterable[FilePath | PgnData],
    output: FilePath | BinaryIO,
    context: Context | None = None,
    *,
    accept: bool | Collection[str] = False,
    tags: Mapping[str, str] | None = None,
    diff: Callable[[str], object] | None = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> Repaired:
    """Write the games of `files` to `output`, repaired and sorted, in UTF-8.

    `accept` is True for all guesses, or the ids of some from an earlier run on the same files.
    `tags` are set in every game; an empty value removes the tag. `diff` is given a unified diff
    of each game that changes. `workers` is as for `check_pgn`.
    """
    files, context = list(files), context or Context()
    name = os.fspath(output) if isinstance(output, str | os.PathLike) else ""
    if name:
        inputs = [file for file in files if not isinstance(file, PgnData)]
        refuse_overwriting(name, [*inputs, *context.players, context.places])
    accepts = (lambda guess: accept) if isinstance(accept, bool) else set(accept).__contains__
    inspector = Inspector(context, _settings(tags or {}))
    sources, repairer = PgnFiles(files, context.encoding), _Repairer(inspector, diff)
    target = replacing(output) if isinstance(output, str | os.PathLike) else nullcontext(output)
    try:
        with SpooledTemporaryFile(16 * limits.MEGABYTE) as scratch:
            games = replayed(
                sources, respell=True, workers=workers, survey=inspector.survey, progress=progress
            )
            spool = repairer.settle(games, scratch)
            if accept:
                spool = repairer.guess(spool, scratch, accepts)
            with target as file, TemporaryDirectory(prefix="abbina-") as folder:
                with (draft := Path(folder, "draft.pgn")).open("w+b") as copy:
                    report = repairer.write(spool, copy, name, sources.newline)
                    copy.seek(0)
                    shutil.copyfileobj(copy, file)
                if report.games and not report.remaining.count(Severity.ERROR):
                    for finding in _errors_in(draft, context, inspector, workers):
                        report.remaining.add(finding._replace(file=name, repair=Repair.NONE))
            return report
    except BrokenPipeError:
        raise
    except OSError as error:
        raise access_error(name, error, writing=True) from error


def _errors_in(path: Path, context: Context, first: Inspector, workers: int) -> Iterator[Finding]:
    """What a check finds in the new file, which has the last word on whether it is clean.

    The repair may have looked away, as from a tag that the user wanted removed.
    """
    inspector, written = Inspector(context), PgnFiles([path], None)
    inspector.facts.people = first.facts.people  # the lists are too long to read twice
    for game in replayed(written, respell=False, workers=workers, survey=inspector.survey):
        findings = (ruling.finding for ruling in inspector.judge(game))
        yield from (finding for finding in findings if finding.severity is Severity.ERROR)


def refuse_overwriting(output: FilePath, inputs: Iterable[FilePath | None]) -> None:
    if any(path and same_file(output, path) for path in inputs):
        raise InputError(located(Message("pgn.overwrites_input"), output))


def _settings(tags: Mapping[str, str]) -> dict[str, str]:
    for tag, value in tags.items():
        own = tag.lower() in _EACH_GAMES_OWN or (tag.lower() == "eco" and value.strip())
        if own or not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", tag) or not value.isprintable():
            raise InputError(Message("pgn.bad_setting", setting=f"{tag}={value}"))
    return {tag_named(tag): value.strip() for tag, value in tags.items()}


class _Repairer:
    def __init__(self, inspector: Inspector, diff: Callable[[str], object] | None) -> None:
        self._inspector, self._diff = inspector, diff
        self._guesses: dict[str, Guess] = {}
        self._report = Repaired()
        self._guessing = False
        self._offered: set[str] = set()

    def settle(self, games: Iterable[PgnGame], scratch: IO[bytes]) -> Spool:
        """Repair the games again and again, until a pass changes no tag and no game comes or goes.

        Repairs alter what the games say together: which are of one event, its dates, its kind.
        That may call for further repairs, which must not be left for a second run to find.
        """
        for number in range(_MOST_PASSES):
            spool = Spool(scratch)
            changes = sum(self._repair(game, spool, again=number > 0) for game in games)
            if not changes:
                break
            self._inspector.survey(spool.games())
            games = spool.games()
        return spool

    def guess(self, spool: Spool, scratch: IO[bytes], accepts: Callable[[str], bool]) -> Spool:
        """The games with the accepted guesses made.

        Every safe repair is made by now, so any further one rests on a guess and is told as such.
        """
        if not any(map(accepts, self._offered)):
            return spool
        self._inspector.accepts, self._guessing = accepts, True
        self._inspector.survey(spool.games())
        return self.settle(spool.games(), scratch)

    def write(self, spool: Spool, file: BinaryIO, name: str, newline: str) -> Repaired:
        report, line = self._report, 1
        for game, left in spool:
            text = game_text(game) if game.readable else game.text
            self._show_diff(game, text)
            mark = mark_before(text)
            file.write(f"{mark}{text}\n\n".replace("\n", newline).encode())
            report.games += 1
            report.origins.append((game.file, game.number))
            report.plies += len(game.score.moves)
            line += mark.count("\n")
            self._leave(game, left, name, line)
            line += text.count("\n") + 2
        report.guesses = sorted(self._guesses.values(), key=lambda guess: guess.finding[:3])
        return report

    def _repair(self, game: PgnGame, spool: Spool, *, again: bool) -> bool:
        """Put a game in the spool, with the forfeits that it brings. True if that is a change."""
        facts, tags = self._inspector.facts, dict(game.tags)
        judged = game if game.readable else deepcopy(game)
        rulings = self._inspector.judge(judged)
        forfeits, judged.forfeits = judged.forfeits, []
        changed = bool(game.tags != tags or game.dropped or forfeits)
        made = [ruling for ruling in rulings if ruling.repaired]
        self._offered.update(ruling.guess for ruling in rulings if ruling.guess)
        if changed or (not again and (not self._guessing or any(each.guess for each in made))):
            for ruling in made:
                if ruling.finding.rule != "file.set" or not (again or self._guessing):
                    self._record(ruling)
        if game.dropped:
            self._report.left_out.append(game.name)
            self._show_diff(game, "")
        else:
            left = [ruling for ruling in rulings if not ruling.repaired]
            spool.add(Spooled(game, left), facts.event, judged)
        for tags in forfeits:
            forfeit = PgnGame(game.file, game.number, game.line, tags=tags)
            forfeit.score.closing = tags["Result"]
            self._inspector.judge(forfeit)  # puts its tags in the archive's style
            spool.add(Spooled(forfeit, []), facts.event, forfeit)
        return changed

    def _record(self, ruling: Ruling) -> None:
        finding, repaired, guess = ruling
        if guess:
            self._guesses.setdefault(guess, Guess(guess, repaired)).findings.add(finding)
        elif repaired and self._guessing:
            self._report.consequences.add(finding._replace(repair=Repair.GUESS))
        elif repaired:
            self._report.repairs.add(finding)

    def _leave(self, game: PgnGame, left: list[Ruling], file: str, line: int) -> None:
        """Report what is still wrong with the game that was just written at this line."""
        report = self._report
        for ruling in sorted(left, key=lambda ruling: _new_line(game, ruling.finding)):
            self._record(ruling)
            finding = ruling.finding
            report.remaining.add(
                finding._replace(
                    file=file,
                    game=report.games,
                    line=line + _new_line(game, finding),
                    found=game.tags.get(finding.tag or ""),
                )
            )
            if finding.rule == "date.rescheduled":
                note = Message("pgn.note_line", event=game["Event"], game=finding.why)
                report.rescheduled.append(note)

    def _show_diff(self, game: PgnGame, text: str) -> None:
        if self._diff and text != game.text:
            old, new = (each.split("\n") if each else [] for each in (game.text, text))
            label = f"{game.file}:{game.line}"
            self._diff("\n".join(difflib.unified_diff(old, new, label, label, lineterm="")))


def _new_line(game: PgnGame, finding: Finding) -> int:
    """Counted from the start of the game, as it is written."""
    if not game.readable:
        return max(0, finding.line - game.line)
    tags = tag_order(game)
    if finding.tag in tags:
        return tags.index(finding.tag)
    return len(tags) + 1 if finding.line > game.line and not finding.tag else 0
