"""The result of a play-off, which is kept as pairing numbers in the order of finishing."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import dropwhile

from abbina.errors import InputError
from abbina.event import saved
from abbina.event.change import Change, Edit
from abbina.event.progress import is_over
from abbina.event.state import Section
from abbina.messages import Message
from abbina.standings import Standing, Standings, Tiebreak, default_order, rank
from abbina.standings.codes import KNOCKOUT, LOTS, PLAY_OFF

_SCORES = ("PTS", KNOCKOUT)
_RESULT = saved.SETTING["option-play-off"]


def finish(section: Section) -> list[int]:
    """The ids of those who have played off, the best first."""
    by_number = {str(number): id for number, id in enumerate(section.numbers, 1)}
    numbers = (number.lstrip("0") for number in (section.get(_RESULT) or "").split(","))
    return [by_number[number] for number in numbers if number in by_number]


def level_groups(standings: Standings) -> list[list[Standing]]:
    """Those who may play off: level on points or, in a knockout, out at the same stage."""
    at = next(n for n, item in enumerate(standings.order) if item.name in _SCORES)
    groups: dict[object, list[Standing]] = defaultdict(list)
    for row in standings.rows:
        groups[row.values[at]].append(row)
    return [rows for rows in groups.values() if len(rows) > 1]


def tiebreaks(standings: Standings) -> list[Tiebreak]:
    """The tie-breaks that a play-off can be put before."""
    return [item for item in standings.order if item.name not in (*_SCORES, PLAY_OFF, LOTS)]


def counts_before(standings: Standings) -> str:
    """The code of the tie-break that follows the play-off; empty if the play-off comes last."""
    later = list(dropwhile(lambda item: item.name != PLAY_OFF, standings.order))
    return next((item.code for item in tiebreaks(standings) if item in later), "")


def record(section: Section, order: Sequence[int], before: str | None = None) -> Change:
    """Record how these players finished. The play-offs of others stay.

    `before` moves the section's play-offs in front of that tie-break or, if empty, behind all.
    """
    edit, named, now = (
        Edit.of(section),
        list(map(section.competitor, order)),
        rank(section.tournament),
    )
    if not is_over(section):
        raise InputError(Message("ties.later"))
    if len(set(order)) != len(order) or len(order) < 2:
        raise InputError(Message("ties.error.players"))
    if not any(set(order) <= {row.player.id for row in rows} for rows in level_groups(now)):
        raise InputError(Message("ties.error.not_level", players=named))
    if before is not None and before != counts_before(now):
        edit.put(saved.SETTING["tiebreaks"], _order_with_play_off(section, before))
    kept = [id for id in finish(section) if id not in order]
    _put(edit, [*kept, *order], section.numbers)
    ranks = rank(edit.section.tournament).ranks
    if list(order) != sorted(order, key=ranks.__getitem__):
        raise InputError(Message("ties.error.overruled"))
    return edit.done("settings", Message("action.did.play_off", players=named))


def clear(section: Section) -> Change:
    edit = Edit.of(section)
    _put(edit, [], section.numbers)
    return edit.done("settings", Message("action.did.no_play_off"))


def follow_numbers(edit: Edit, numbers: Sequence[int]) -> None:
    """Keep the result with the same people, who are about to get these numbers."""
    _put(edit, [id for id in finish(edit.section) if id in numbers], numbers)


def lapse(edit: Edit) -> None:
    """Play goes on, so a play-off held before it can't decide the final standings."""
    if players := list(map(edit.section.competitor, finish(edit.section))):
        edit.put(_RESULT, None)
        edit.tell(Message("effect.play_off_lapsed", players=players), _RESULT)


def _order_with_play_off(section: Section, before: str) -> list[str]:
    """The section's ranking order. A play-off that it doesn't name comes last."""
    now = section.tournament
    codes = [code for code in now.tiebreaks or default_order(now) if code != PLAY_OFF]
    if before and before not in codes:
        raise InputError(Message("ties.error.no_tiebreak", code=before[:40]))
    at = codes.index(before) if before else len(codes)
    return [*codes[:at], *([PLAY_OFF] if before else []), *codes[at:]]


def _put(edit: Edit, order: Sequence[int], numbers: Sequence[int]) -> None:
    edit.put(_RESULT, ",".join(str(numbers.index(id) + 1) for id in order) or None, said=True)
