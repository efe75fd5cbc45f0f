"""Whether a section is in FIDE mode, and the action that leaves it."""

from typing import TypeVar

from abbina.errors import InputError
from abbina.event import saved
from abbina.event.change import Change, Edit
from abbina.event.saved import Key
from abbina.event.state import Event, Section
from abbina.messages import Message
from abbina.model.format import DEFAULT_SYSTEM
from abbina.pairing.systems import ALL_SYSTEMS

T = TypeVar("T")


def has_fide_system(section: Section) -> bool:
    """Whether FIDE publishes the section's pairing rules. It has none for a knockout."""
    system = ALL_SYSTEMS.get(section.settings.get("system", DEFAULT_SYSTEM))
    return bool(system and system.fide and not section.format.knockout)


def is_on(section: Section) -> bool:
    """Whether the section is in the mode. One saved before there was a mode never is."""
    return bool(section.get(saved.FIDE_MODE)) and has_fide_system(section) and not left_at(section)


def is_locked(section: Section) -> bool:
    return section.settings.get("fide-lock") == "yes"


def left_at(section: Section) -> int | None:
    """The round at which the mode was left. An undone step counts too, since there's no return."""
    return section.get(saved.FIDE_EXIT) or next(iter(ever(section, saved.FIDE_EXIT)), None)


def ever(section: Section, key: Key[T]) -> list[T]:
    """Every value that a fact has been given, by undone steps too, the latest last."""
    facts = (step.facts.get(section.id, {}).get(key.text) for step in section.event.steps)
    return [key.kind.read(fact) for fact in facts if fact is not None]


def round_now(section: Section) -> int:
    """The round by which something that happens now is dated."""
    return max(section.published, 1)


def status(section: Section) -> Message | None:
    """The mode in a few words; None for a section that it doesn't concern."""
    if number := left_at(section):
        return Message("fide.status.left", round=number)
    if not is_on(section):
        return None
    return Message("fide.status.locked" if is_locked(section) else "fide.status.on")


def stays_left(event: Event) -> list[Message]:
    """What to say after an undo, if the step undone had left the mode."""
    step = event.undone[-1] if event.steps[-1].kind == "undo" else None
    left = (s for s in event.sections if step and saved.FIDE_EXIT.text in step.facts.get(s.id, ()))
    return [Message("fide.stays_left", section=section.name) for section in left]


def leave(section: Section) -> Change:
    """Leave the mode for good."""
    if not is_on(section):
        raise InputError(Message("fide.not_on", section=section.name))
    edit = Edit.of(section)
    edit.put(saved.FIDE_EXIT, round_now(section), said=True)
    return edit.done("leave-mode", Message("fide.did.leave"))
