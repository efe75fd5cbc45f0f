"""Pairing numbers. They are always stored, so that opening an event never works them out anew."""

import random
from collections.abc import Sequence
from dataclasses import replace

from abbina.errors import InputError
from abbina.event import play_off, saved
from abbina.event.change import Change, Edit
from abbina.event.fide import mode
from abbina.event.saved import Numbering
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Player, initial_order, plain_letters
from abbina.standings.settings import own_values

_VALUES = saved.SETTING["option-tiebreak-values"]
FREEZE = 4  # once this round is paired (C.04.2, 2.3)


def renumber(section: Section, order: Sequence[int] | None = None) -> Change:
    """Number by rating, title and name or, with `order`, as typed in after a draw."""
    edit = _numbered(section, order)
    if order and section.format.swiss and not section.format.teams and mode.is_on(section):
        _keep_equals(edit)
    return edit.done("renumber", Message("action.did.renumber"))


def _numbered(section: Section, order: Sequence[int] | None) -> Edit:
    if order is not None and sorted(order) != sorted(section.entrants):
        raise InputError(Message("action.order_incomplete", count=len(section.entrants)))
    require_open_field(section)
    if section.published >= FREEZE:
        raise InputError(Message("action.numbers_frozen"))
    edit = Edit.of(section)
    give(edit, order or _by_rating(section), said=True)
    edit.put(saved.NUMBERING, Numbering.RATING if order is None else Numbering.DRAW)
    if section.published:
        edit.warn("action.renumbered", round=section.published)
    return edit


def _keep_equals(edit: Edit) -> None:
    """An order that only exchanges equals is still one by rating, and outlasts a renumbering."""
    section = edit.section
    usual = _usual_order(section)
    if [p.strength for p in section.players] == [p.strength for p in usual]:
        moved = {p.strength for p, q in zip(section.players, usual, strict=True) if p.id != q.id}
        edit.put(saved.EQUALS, [p.id for p in section.players if p.strength in moved])
        edit.put(saved.NUMBERING, Numbering.RATING)


def draw(section: Section, seed: int | None = None) -> Change:
    """Number by lot. The same seed gives the same draw."""
    seed = random.SystemRandom().randrange(10**6) if seed is None else seed
    order = _by_rating(section)
    random.Random(seed).shuffle(order)
    return _numbered(section, order).done("renumber", Message("action.did.draw", seed=seed))


def give(edit: Edit, order: Sequence[int], *, said: bool = False) -> None:
    play_off.follow_numbers(edit, order)
    _follow_with_values(edit, order)
    edit.put(saved.NUMBERS, order, said=said)


def _follow_with_values(edit: Edit, order: Sequence[int]) -> None:
    """Typed tie-break values go by pairing number, and must stay with the same people."""
    if typed := edit.section.get(_VALUES):
        was = dict(enumerate(edit.section.numbers, 1))
        now = {id: number for number, id in enumerate(order, 1)}
        given = ((was.get(int(n), 0), value) for n, value in own_values(typed))
        kept = ",".join(f"{now[id]}={value}" for id, value in given if id in now)
        edit.put(_VALUES, kept or None, said=True)


def fit_in(edit: Edit, new: Sequence[int]) -> None:
    """New entries go where their ratings put them, or last after a draw; the rest keep order."""
    order = list(edit.section.numbers)
    give(edit, [*order, *new])
    if edit.section.get(saved.NUMBERING) is not Numbering.DRAW:
        late = set(new)
        for place, player in enumerate(_by_rating(edit.section)):
            if player in late:
                order.insert(place, player)
        give(edit, order)


def follow_ratings(edit: Edit, old: Section) -> None:
    """Before round 1 the numbers follow the ratings, unless a draw or a file gave them.

    Later they only change on request, so the arbiter is told when they have fallen out of order.
    """
    section = edit.section
    source, order = section.get(saved.NUMBERING) or Numbering.RATING, _by_rating(section)
    if source is Numbering.RATING and not section.published:
        give(edit, order)
    elif source is Numbering.DRAW or order in (list(section.numbers), _by_rating(old)):
        return
    elif section.published >= FREEZE:
        edit.advise("action.numbers_stay")
    elif section.format.swiss or not section.published:
        edit.advise("action.may_renumber")


def require_open_field(section: Section) -> None:
    """A round robin's or a knockout's schedule is made from its numbers."""
    if section.published and not section.format.swiss:
        raise InputError(Message("action.schedule_fixed"))


def _by_rating(section: Section) -> list[int]:
    if section.format.teams:
        teams = sorted(section.teams, key=lambda t: (-(t.strength or 0), plain_letters(t.name)))
        return [team.id for team in teams]
    chosen = {id: place for place, id in enumerate(section.get(saved.EQUALS) or ())}

    def place(player: Player) -> tuple[int, int]:
        return -(player.strength or 0), chosen.get(player.id, len(chosen))

    return [player.id for player in sorted(_usual_order(section), key=place)]


def _usual_order(section: Section) -> list[Player]:
    """By rating and title, then by name or by the order of entry (C.04.2, 2.2)."""
    as_entered = sorted(section.players, key=lambda player: player.id)
    if section.settings.get("equal-ratings") == "entry":
        as_entered = [replace(player, name="") for player in as_entered]
    return initial_order(as_entered)
