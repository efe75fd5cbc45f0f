"""The steps that a file holds, and which of them still count after undoing and redoing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from abbina.messages import Message

# Plain JSON values by key; `None` deletes. docs/event-file.md lists the keys.
Facts = Mapping[str, Any]
EVENT = 0  # in place of a section's id: the facts that all sections share


@dataclass(frozen=True)
class Words:
    """A message as it was worded at the time, so that no later catalogue has to know its code."""

    en: str
    it: str

    @classmethod
    def of(cls, message: Message) -> "Words":
        return cls(*(message.text(language).replace("\n", " ") for language in ("en", "it")))

    def text(self, language: str) -> str:
        return self.it if language.startswith("it") else self.en

    @property
    def message(self) -> Message:
        return Message("saved.words", words=self)


class Step(NamedTuple):
    """One row of the file. An undo or a redo has no facts, and names its `target`."""

    id: int
    time: str  # local, ISO 8601
    kind: str
    section: int
    summary: Words
    warnings: tuple[Words, ...]  # any of these makes the step irregular
    facts: Mapping[int, Facts]
    target: int | None
    effects: tuple[Words, ...] = ()  # all that it did beyond its summary


def standing(steps: Iterable[Step]) -> tuple[list[Step], list[Step]]:
    """The steps in force, and those that can be redone, each with the nearest last."""
    done: list[Step] = []
    undone: list[Step] = []
    for step in steps:
        if step.kind == "undo":
            undone.append(done.pop())
        elif step.kind == "redo":
            done.append(undone.pop())
        else:
            done.append(step)
            undone.clear()
    return done, undone


def replay(steps: Iterable[Step]) -> dict[int, Facts]:
    """Each section's facts after these steps. No rule takes part, so it always comes out alike."""
    sections: dict[int, dict[str, Any]] = {EVENT: {}}
    for step in steps:
        for section, facts in step.facts.items():
            sections.setdefault(section, {}).update(facts)
    return {section: without_deleted(facts) for section, facts in sections.items()}


def without_deleted(facts: Facts) -> Facts:
    return {key: value for key, value in facts.items() if value is not None}
