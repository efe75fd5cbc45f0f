"""A change as FIDE mode has it saved: graded, logged, and with the leaving of the mode recorded."""

from collections.abc import Sequence
from dataclasses import replace

from abbina.errors import InputError
from abbina.event import saved
from abbina.event.change import Caution, Change, Edit, WarningLevel
from abbina.event.fide import grades, log, mode
from abbina.event.state import Event, Section
from abbina.messages import Message


def graded(before: Event, after: Event, change: Change) -> Change:
    """The change with its cautions and the mode's own facts. Raises `InputError` under the lock."""
    edit, cautions, doubts = Edit(after, saved.EVENT), [], list(change.doubts)
    for new in after.sections:
        if new.id in change.facts or saved.EVENT in change.facts:
            old = before.find_section(new.id)
            found = _of_change(edit, old, new, change) if old else _of_new(edit, new, change)
            if any(caution.level is WarningLevel.LEAVE_MODE for caution in found):
                doubts.append(_leave(edit, old or new, new, found))
            cautions += found
    own = edit.facts
    facts = {id: {**change.facts.get(id, {}), **own.get(id, {})} for id in (*change.facts, *own)}
    section = before.find_section(change.section)
    return replace(
        change,
        facts=facts,
        cautions=tuple(dict.fromkeys(cautions)),
        doubts=tuple(doubts),
        warned=grades.of_warnings(change) if section and mode.is_on(section) else change.warned,
    )


def _of_new(edit: Edit, new: Section, change: Change) -> list[Caution]:
    if mode.has_fide_system(new) or not new.published:
        edit.put(saved.FIDE_MODE, True, new.id)
    if number := log.exit_in_file(new):
        edit.put(saved.FIDE_EXIT, number, new.id)
    if number or not mode.has_fide_system(new):
        return []
    entries = list(log.of_import(new, change))
    if entries:
        edit.put(saved.FIDE_LOG, entries, new.id)
    return [*grades.of_entries(entries), *_forbidden([*grades.forbidden_rules(new)])]


def _of_change(edit: Edit, old: Section, new: Section, change: Change) -> list[Caution]:
    if not mode.is_on(old):
        if mode.is_on(new) and old.published:  # rounds paired outside the mode can't enter it
            edit.put(saved.FIDE_MODE, None, new.id)
        entering = mode.is_on(new) and not old.published
        return _forbidden([*grades.forbidden_rules(new)]) if entering else []
    if mode.left_at(new):
        return _forbidden([Message("fide.asked_to_leave")])
    if not mode.is_on(new) and not old.published and not mode.is_locked(new):
        return []  # until round 1 the system is still being chosen
    faults = list(grades.forbidden_changes(old, new, change))
    if not faults and not mode.is_on(new):
        faults.append(Message("fide.other_system"))
    if faults:
        return _forbidden(faults)
    entries = list(log.of_change(old, new, change))
    if (whole := [*log.still_true(old, new), *entries]) != [*log.kept(old)]:
        edit.put(saved.FIDE_LOG, whole, new.id)
    return [*grades.of_entries(entries), *grades.of_play(old, new)]


def _forbidden(faults: Sequence[Message]) -> list[Caution]:
    return [Caution(WarningLevel.LEAVE_MODE, fault) for fault in faults]


def _leave(edit: Edit, old: Section, new: Section, found: Sequence[Caution]) -> Message:
    """Record the leaving, and return what is said once it is saved."""
    if mode.is_locked(new):
        reasons = [one.message for one in found if one.level is WarningLevel.LEAVE_MODE]
        raise InputError(Message("fide.locked", section=new.name, reason=reasons[0]))
    edit.put(saved.FIDE_EXIT, mode.round_now(old), new.id)
    return Message("fide.left", section=new.name, round=mode.round_now(old))
