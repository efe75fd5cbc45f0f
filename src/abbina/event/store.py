"""The event's file: an SQLite table to which steps are only ever added, and one of typed games.

It uses a rollback journal, not a write-ahead log, so that between two steps the one file is the
whole event. A step is on the disk before `apply` returns.
"""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from abbina.errors import FileAccessError, InputError
from abbina.event import saved
from abbina.event.change import Change, NeedsConfirmation, StaleError, WarningLevel
from abbina.event.prepared import PreparedAction
from abbina.event.saved import Step, Words, scoresheets, table
from abbina.event.saved.scoresheets import Scoresheets, SheetEdit
from abbina.event.state import Event, Section
from abbina.formats.databases import EVENT_ENDING, is_saved_event, sqlite_address
from abbina.formats.files import FilePath, access_error, clear_drafts, drafting, require_good_name
from abbina.messages import Message, located

PATIENCE = 30  # seconds to wait for another program's step

Action = Callable[[Event], Change]

_REFUSALS = {sqlite3.SQLITE_READONLY: "saved.read_only", sqlite3.SQLITE_FULL: "saved.disk_full"}


class EventFile:
    """Holds nothing open between calls, and may be shared by threads.

    Keep one for each file: it then reads only the steps that are new.
    """

    def __init__(self, path: FilePath) -> None:
        self.path = Path(path)
        self._known = Event()
        self._sheets = Scoresheets()

    @classmethod
    def create(
        cls, path: FilePath, action: Action, *, agreed: WarningLevel | None = None
    ) -> tuple["EventFile", Change]:
        """A new file whose first step is `action`, usually `sections.add`. It replaces nothing."""
        require_good_name(path)
        file, change = cls(path), _reviewed(Event(), action)
        if not file.path.absolute().parent.is_dir():
            raise access_error(path, FileNotFoundError(), writing=True)
        if agreed and change.level > agreed and not is_saved_event(path):
            raise NeedsConfirmation(change, 0)
        exists = InputError(located(Message("saved.exists"), path))
        try:
            with file._transaction(write=True, create=True) as database:
                if not table.is_blank(database):
                    raise exists
                table.lay_out(database)
                _append(database, 1, change)
        except InputError as error:
            with suppress(OSError):
                if file.path.stat().st_size:
                    raise exists from error
                file.path.unlink()
            raise
        return file, change

    @classmethod
    def new(cls, path: FilePath, settings: Mapping[str, str], section: str = "A") -> "EventFile":
        """A new event of one section, with its settings as they are typed."""
        from abbina.event import sections

        return cls.create(path, lambda event: sections.add(event, section, settings))[0]

    def read(self) -> Event:
        """The event as it stands. While nothing has changed, the same object comes back."""
        with self._transaction() as database:
            return self._load(database)

    def preview(self, action: Action) -> Change:
        """What an action would do to the latest data, with all its effects. Nothing is saved."""
        event = self.read()
        return _naming_games(_reviewed(event, action), event, self.scoresheets)

    def apply(
        self,
        action: Action,
        *,
        seen: int | None = None,
        confirmed: bool = False,
        agreed: WarningLevel | None = None,
    ) -> Change:
        """Run an action on the latest data, and save it whole or not at all.

        `seen` is the revision that the user was looking at: if a later step changed what this one
        changes, `StaleError` is raised. An action that is irregular, or erases the arbiter's own
        work, raises `NeedsConfirmation` unless it is `confirmed`.

        A program that can ask its user gives `agreed` instead: the highest warning level that has
        been answered. Without it, FIDE mode's cautions hold nothing up, unless the mode is locked.
        """
        with self._transaction(write=True) as database:
            event = self._load(database)
            change = _reviewed(event, action)
            if not change.facts:
                return change
            if scoresheets.exist(database):
                change = _naming_games(change, event, lambda: self._load_sheets(database))
            if seen is not None:
                _require_untouched(event, change, seen)
            if change.level > agreed if agreed else change.needs_confirming and not confirmed:
                raise NeedsConfirmation(change, event.revision)
            _append(database, event.revision + 1, change)
        if change.keep_copy:
            failures = self._keep_copies(event.with_facts(change.facts).section(change.section))
            return replace(change, notices=change.notices + failures)
        return change

    def do(
        self,
        action: Callable[..., Change],
        *arguments: object,
        section: str | None = None,
        confirmed: bool = False,
        **options: object,
    ) -> Change:
        """Apply an action to a section by name, or to the only one, with its further arguments."""
        return self.apply(
            lambda event: action(event.section(section), *arguments, **options), confirmed=confirmed
        )

    def undo(self, *, seen: int | None = None, confirmed: bool = False) -> Step:
        """Take back the last step in force, in whichever section, and return it.

        If a typed game would lose its board, this must be `confirmed`, as for `apply`.
        """
        return self._turn("undo", seen, confirmed)

    def redo(self, *, seen: int | None = None, confirmed: bool = False) -> Step:
        return self._turn("redo", seen, confirmed)

    def scoresheets(self) -> Scoresheets:
        """The typed games. They are no steps: typing changes neither `read` nor the revision."""
        with self._transaction() as database:
            return self._load_sheets(database)

    def save_sheets(self, edits: Sequence[SheetEdit]) -> Scoresheets:
        """Save all of these or, if another typist has changed one of the games, none."""
        with self._transaction(write=True) as database:
            self._load(database)  # a newer release's file is not written to
            sheets = self._load_sheets(database)
            for edit in edits:
                typing = sheets[edit.game]
                if typing.sheet == edit.sheet:  # also a request that is sent twice
                    continue
                if typing.version != edit.seen:
                    raise StaleError(Message("sheets.stale"))
                if edit.sheet is not None or typing.can(edit.kind):
                    stroke = scoresheets.stroke_for(sheets, edit)
                    scoresheets.insert(database, [stroke])
                    sheets = sheets.with_strokes([stroke])
        return sheets

    def copy_to(self, path: FilePath) -> None:
        """Write a whole copy of the event, even while another program is using it."""
        if Path(path).resolve() == self.path.resolve():
            raise InputError(located(Message("saved.overwrites_event"), path))
        _write_copy(path, self.read().steps, self.scoresheets())

    @property
    def copies_folder(self) -> Path:
        return self.path.parent / f"{self.path.stem}-copies"

    def copies(self) -> list[Path]:
        """The event's dated copies, the newest first."""
        return event_files(self.copies_folder)

    def _turn(self, kind: str, seen: int | None, confirmed: bool) -> Step:
        with self._transaction(write=True) as database:
            event = self._load(database)
            if seen is not None and seen != event.revision:
                raise _stale(event.steps[-1])
            steps = event.done[1:] if kind == "undo" else event.undone  # the first made the event
            if not steps:
                raise InputError(Message(f"saved.nothing_to_{kind}"))
            step = steps[-1]
            change = Change(kind, Message(f"saved.did_{kind}", step=step.summary), step.section)
            if scoresheets.exist(database):
                after = Event(event.done[:-1] if kind == "undo" else [*event.done, step])
                change = _naming_games(change, event, lambda: self._load_sheets(database), after)
            if change.erases and not confirmed:
                raise NeedsConfirmation(change, event.revision)
            _append(database, event.revision + 1, change, step.id)
        return step

    def _keep_copies(self, section: Section) -> tuple[Message, ...]:
        """The step is already safe, so a copy that fails is only a notice."""
        failures = []
        label = re.sub(r"\W+", "-", f"{section.name[:30]} round {section.published}")
        name = f"{self.path.stem}-{datetime.now():%Y-%m-%d-%H%M%S}-{label}.abbina"
        with suppress(OSError):
            self.copies_folder.mkdir(exist_ok=True)
        second = section.settings.get("copies")
        for folder in [self.copies_folder, *([self.path.parent / second] if second else [])]:
            try:
                with self._transaction(write=True) as database:  # so no other copy is under way
                    clear_drafts(
                        folder, rf"{re.escape(self.path.stem)}-\d{{4}}-\d\d-\d\d-\d{{6}}-.*"
                    )
                    steps, sheets = self._load(database).steps, self._load_sheets(database)
                    _write_copy(folder / name, steps, sheets)
            except InputError:
                failures.append(Message("saved.no_copy", folder=str(folder)))
        return tuple(failures)

    def _rescue(self) -> None:
        """The file no longer holds all that was read from it, so memory may be the only copy."""
        steps = self._known.steps
        if not steps:
            return
        when = datetime.fromisoformat(steps[-1].time)
        path = self.copies_folder / f"{self.path.stem}-{when:%Y-%m-%d-%H%M%S}-rescued.abbina"
        with suppress(OSError, InputError):
            self.copies_folder.mkdir(exist_ok=True)
            if not path.exists():
                _write_copy(path, steps, self._sheets)

    @contextmanager
    def _transaction(
        self, *, write: bool = False, create: bool = False
    ) -> Iterator[sqlite3.Connection]:
        # Never open the file by other means: on POSIX, closing it drops every thread's locks.
        address = sqlite_address(self.path, "rwc" if create else "rw")
        try:
            with closing(
                sqlite3.connect(address, uri=True, timeout=PATIENCE, isolation_level=None)
            ) as database:
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute("PRAGMA fullfsync = ON")
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield database
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise self._explain(error, create) from error

    def _explain(self, error: sqlite3.Error, creating: bool) -> InputError:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            return self._damaged() if is_saved_event(self.path) else self._not_an_event()
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
            return self._damaged()
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return FileAccessError(located(Message("saved.busy", seconds=PATIENCE), self.path))
        if not creating and not os.path.lexists(self.path):
            self._rescue()
            return access_error(self.path, FileNotFoundError())
        if code in _REFUSALS:
            return FileAccessError(located(Message(_REFUSALS[code]), self.path))
        return access_error(self.path, OSError(str(error)), writing=True)

    def _not_an_event(self) -> InputError:
        self._rescue()
        return InputError(located(Message("saved.not_an_event"), self.path))

    def _damaged(self) -> InputError:
        self._rescue()
        folder, copies = str(self.copies_folder), self.copies()
        if not copies:
            return InputError(located(Message("common.damaged_no_copy", folder=folder), self.path))
        message = Message("saved.damaged", folder=folder, newest=copies[0].name)
        return InputError(located(message, self.path))

    def _load(self, database: sqlite3.Connection) -> Event:
        version = table.version(database)
        if version is None:
            raise self._damaged() if table.is_blank(database) else self._not_an_event()
        if version > table.FORMAT_VERSION:
            self._rescue()
            newer = Message("saved.newer", version=version, known=table.FORMAT_VERSION)
            raise InputError(located(newer, self.path))
        event = self._known
        try:
            new = table.steps_from(database, event.revision)
            if event.steps and new[:1] != [event.steps[-1]]:  # a copy has taken the file's place
                self._rescue()
                event = Event(table.steps_from(database, 0))
            elif new := [step for step in new if step.id > event.revision]:
                event = event.with_steps(new)
            if not 0 < event.revision == len(event.steps):
                raise ValueError("a step is missing")
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise self._damaged() from error
        self._known = event
        return event

    def _load_sheets(self, database: sqlite3.Connection) -> Scoresheets:
        try:
            self._sheets = sheets = scoresheets.load(database, self._sheets)
        except (ValueError, TypeError) as error:
            raise self._damaged() from error
        return sheets


def event_files(folder: Path) -> list[Path]:
    """The saved events in a folder, the last one changed first."""
    files = [p for p in folder.glob(f"*{EVENT_ENDING}") if p.is_file() and not p.is_symlink()]
    return sorted(files, key=lambda path: path.stat().st_mtime, reverse=True)


def _write_copy(path: FilePath, steps: Sequence[Step], sheets: Scoresheets) -> None:
    """From steps that passed their checksums, so that no copy inherits later damage."""
    try:
        with drafting(path) as draft, closing(sqlite3.connect(draft)) as copy, copy:
            copy.execute("BEGIN")
            table.lay_out(copy)
            for step in steps:
                table.insert(copy, step)
            scoresheets.insert(copy, sheets.strokes())
    except sqlite3.Error as error:
        raise access_error(path, OSError(str(error)), writing=True) from error


def _append(
    database: sqlite3.Connection, id: int, change: Change, target: int | None = None
) -> None:
    time = datetime.now().astimezone().isoformat(timespec="milliseconds")
    summary, kind, section = Words.of(change.summary), change.kind, change.section
    grave = (one.message for one in change.cautions if one.level is WarningLevel.LEAVE_MODE)
    irregular = *grave, *change.warnings
    warnings, effects = (tuple(map(Words.of, said)) for said in (irregular, change.effects))
    step = Step(id, time, kind, section, summary, warnings, change.facts, target, effects)
    table.insert(database, step)


def _reviewed(event: Event, action: Action) -> Change:
    from abbina.event.guard import reviewed  # slow to import, and reading does without it

    return action(event) if isinstance(action, PreparedAction) else reviewed(event, action(event))


def _naming_games(
    change: Change, event: Event, sheets: Callable[[], Scoresheets], after: Event | None = None
) -> Change:
    """The change, with an effect for each typed game that it drops."""
    from abbina.event.typed_games import dropped

    lost = tuple(dropped(event, after or event.with_facts(change.facts), sheets))
    return replace(change, effects=change.effects + lost, erases=True) if lost else change


def _require_untouched(event: Event, change: Change, seen: int) -> None:
    needed = {(section, key) for section, facts in change.facts.items() for key in facts}
    needed |= {(change.section, key.text) for key in change.relies_on}
    if change.kind != "draft" and saved.DRAFT not in change.relies_on:
        needed.discard((change.section, saved.DRAFT.text))  # outdating it overwrites nothing
    if change.kind != "renumber":  # nor does keeping the numbers in order
        needed = {(section, key) for section, key in needed if key != saved.NUMBERS.text}
    if not 0 <= seen <= event.revision:
        raise _stale(event.steps[-1])
    for step in reversed(event.steps[seen:]):
        touched = event.steps[step.target - 1].facts if step.target else step.facts
        if any((section, key) in needed for section, facts in touched.items() for key in facts):
            raise _stale(step)


def _stale(step: Step) -> StaleError:
    return StaleError(Message("saved.stale", step=step.summary))
