"""The result of a play-off, which is kept as pairing numbers in the order of finishing."""

from collections.abc import Sequence

from abbina.event import saved
from abbina.event.change import Change, Edit
from abbina.event.state import Section
from abbina.messages import Message

_RESULT = saved.SETTING["option-play-off"]


def finish(section: Section) -> list[int]:
    """The ids of those who have played off, the best first."""
    by_number = {str(number): id for number, id in enumerate(section.numbers, 1)}
    numbers = (number.lstrip("0") for number in (section.get(_RESULT) or "").split(","))
    return [by_number[number] for number in numbers if number in by_number]


def record(section: Section, order: Sequence[int], *, afresh: bool = False) -> Change:
    """Record how these players finished. Others' play-offs stay, unless it is done `afresh`."""
    edit, named = Edit.of(section), [section.player(id) for id in order]
    kept = [] if afresh else [id for id in finish(section) if id not in order]
    _put(edit, [*kept, *order], section.numbers, said=not (afresh and order))
    code = "action.did.play_off" if order else "action.did.no_play_off"
    return edit.done("settings", Message(code, players=named))


def follow_numbers(edit: Edit, numbers: Sequence[int]) -> None:
    """Keep the result with the same people, who are about to get these numbers."""
    _put(edit, [id for id in finish(edit.section) if id in numbers], numbers, said=True)


def lapse(edit: Edit) -> None:
    """Play goes on, so a play-off held before it can't decide the final standings."""
    if players := list(map(edit.section.player, finish(edit.section))):
        edit.put(_RESULT, None)
        edit.tell(Message("effect.play_off_lapsed", players=players), _RESULT)


def _put(edit: Edit, order: Sequence[int], numbers: Sequence[int], *, said: bool) -> None:
    edit.put(_RESULT, ",".join(str(numbers.index(id) + 1) for id in order) or None, said=said)
