"""All that a change does beyond its summary, found by comparing the event before and after.

The question that the arbiter is asked, the history and the report file's remarks all show these
lines. Every kind of fact has its describer here, so an action can't change one unseen.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from abbina.event import forbidden, line_ups, players, saved, settings
from abbina.event.board_effects import Effect, named, of_draft, of_round, players_of
from abbina.event.change import Change
from abbina.event.saved import EVENT, FactKind, Key, Numbering
from abbina.event.state import Event, Section
from abbina.messages import Message
from abbina.model.calendar import GameKey, Month, month_text
from abbina.model.dates import day_first
from abbina.rating.periods import as_listed, game_day
from abbina.reports.pairings import bye_name, score_text


class Comparison(NamedTuple):
    """One section before and after a change, with the keys of the facts that the change names."""

    old: Section
    new: Section
    named: frozenset[str]


def effects(before: Event, after: Event, change: Change) -> list[Effect]:
    """The effects in every section. A new section has none: its making says it all."""
    found = []
    for old in before.sections:
        facts = [*change.facts.get(old.id, ())]
        if old is before.sections[0]:
            facts += change.facts.get(EVENT, ())
        places = change.in_summary | change.in_effects
        said = frozenset(key for section, key in places if section in (old.id, EVENT))
        new = after.find_section(old.id)
        own = _of_section(Comparison(old, new, said), facts) if new else _of_merged(old, after)
        for effect in _merged(own):
            if len(before.sections) > 1 and old.id != change.section:
                there = Message("effect.in_section", section=old.name, effect=effect.message)
                effect = effect._replace(message=there)
            found.append(effect)
    return found


def _of_section(both: Comparison, facts: list[str]) -> Iterator[Effect]:
    changed: dict[FactKind[Any, Any], list[Key[Any]]] = defaultdict(list)
    for key in filter(None, map(saved.key_of, facts)):
        changed[key.kind].append(key)
    in_rounds = (key for kind in _OF_ROUNDS for key in changed.pop(kind, ()))
    unnamed = (key for key in in_rounds if key.text not in both.named)
    for number in sorted({k.about if k.kind is saved.ROUND else k.about[0] for k in unnamed}):
        yield from of_round(both.old, both.new, number, both.named)
    if changed.pop(saved.DRAFT.kind, None):
        yield from of_draft(both.old, both.new, said=saved.DRAFT.text in both.named)
    for kind, keys in changed.items():
        for key in keys:
            describe = _DESCRIBERS[kind]
            if describe and key.text not in both.named and not _went(both, key):
                yield from map(Effect, describe(both.old, both.new, key.about))


def _merged(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The same effects, with one line for all the players to whom the same thing happens."""
    lines: dict[tuple[str, str], list[Effect]] = defaultdict(list)
    for effect in effects:
        rest = {name: value for name, value in effect.message.fields.items() if name != "player"}
        lines[effect.message.code, repr(rest)].append(effect)
    for (code, _), (first, *others) in lines.items():
        if "player" in first.message.fields and others:
            who = [effect.message.fields["player"] for effect in (first, *others)]
            first = first._replace(message=Message(code, **{**first.message.fields, "player": who}))
        yield first


def _went(both: Comparison, key: Key[Any]) -> bool:
    """Whether the fact only follows a player out of the section."""
    if not key.kind.personal or key.kind in (saved.PLAYER, saved.TEAM):
        return False
    player = key.about[-1] if isinstance(key.about, tuple) else key.about
    return player not in both.new.records and player not in both.new.entrants


def _of_merged(old: Section, after: Event) -> Iterator[Effect]:
    """What is lost with a section whose players have joined another."""
    if old.prize_rules and all(other.prize_rules != old.prize_rules for other in after.sections):
        yield Effect(Message("effect.prizes_lost"), erases=True)
    if old.draft and old.draft.by_hand:
        yield Effect(Message("effect.hand_changes_lost", round=1), erases=True)


def _player(old: Section, new: Section, id: int) -> Iterator[Message]:
    was, now = (one.records.get(id) or one.entrants.get(id) for one in (old, new))
    if was is None or now is None:
        code = "effect.removed" if was else "effect.entered"
        yield Message(code, player=named((old if was else new).tournament, id))
        return
    player = named(old.tournament, id)
    if changes := players.differences(was, now):
        yield Message("action.player_change", player=player, changes=changes)
    if now.withdrawn_from != was.withdrawn_from:
        code = "effect.withdrawn" if now.withdrawn_from else "effect.back"
        yield Message(code, player=player, round=now.withdrawn_from)
    if now.expelled != was.expelled:
        yield Message("effect.expelled" if now.expelled else "effect.readmitted", player=player)


def _presence(old: Section, new: Section, id: int) -> Iterator[Message]:
    if (id in old.present) != (id in new.present):
        code = "effect.present" if id in new.present else "effect.not_present"
        yield Message(code, player=named(new.tournament, id))


def _booking(old: Section, new: Section, about: tuple[int, int]) -> Iterator[Message]:
    (number, id), now = about, new.get(saved.BYE[about])
    bye = now or old.get(saved.BYE[about])
    if bye and number > new.published:  # in a published round, the round itself tells
        code = "effect.booked" if now else "effect.unbooked"
        yield Message(code, player=new.competitor(id), round=number, bye=bye_name(bye))


def _numbers(old: Section, new: Section, _: None) -> Iterator[Message]:
    sources = {old.get(saved.NUMBERING), new.get(saved.NUMBERING)}
    if not new.published and sources <= {None, Numbering.RATING}:
        return  # until round 1 they simply follow the ratings
    was = {id: number for number, id in enumerate(old.numbers, 1)}
    moved = [number for number, id in enumerate(new.numbers, 1) if was.get(id, number) != number]
    if moved:
        yield Message("effect.renumbered", count=len(moved), first=moved[0])


def _bans(old: Section, new: Section, _: None) -> Iterator[Message]:
    was, now = ([forbidden.in_words(one, ban) for ban in one.bans] for one in (old, new))
    yield from (Message("effect.ban_gone", ban=ban) for ban in was if ban not in now)
    yield from (Message("effect.ban", ban=ban) for ban in now if ban not in was)


def _adjustments(old: Section, new: Section, _: None) -> Iterator[Message]:
    now = *new.tournament.adjustments, *new.tournament.match_adjustments
    for given in (*old.tournament.adjustments, *old.tournament.match_adjustments):
        if given not in now and (gone := {*(given.players or ())} - new.entrants.keys()):
            who = list(map(old.competitor, sorted(gone)))
            yield Message("effect.points_gone", players=who, points=given.points)


def _roster(old: Section, new: Section, id: int) -> Iterator[Message]:
    """Those who join at the end, or leave, have lines of their own."""
    team, was = new.team(id), old.get(saved.ROSTER[id]) or ()
    stayed = tuple(player for player in was if player in team.roster)
    if team.roster[: len(stayed)] != stayed:
        yield Message("matches.effect.roster", roster=line_ups.in_words(new, team, team.roster))


def _line_up(old: Section, new: Section, about: tuple[int, int]) -> Iterator[Message]:
    """Line-ups come with their matches, and the usual ones go with them unmentioned."""
    team, was = old.team(about[1]), old.get(saved.LINE_UP[about])
    if was and was != line_ups.usual(old, team):
        said = line_ups.in_words(old, team, was)
        yield Message("matches.effect.line_up_gone", round=about[0], line_up=said)


def _score(old: Section, new: Section, about: tuple[int, int, int]) -> Iterator[Message]:
    was, now = (one.get(saved.SCORE[about]) for one in (old, new))
    game = players_of(old.tournament, *about[1:])
    old_text, new_text = (score_text(score) if score else "–" for score in (was, now))
    yield Message("matches.effect.score", round=about[0], game=game, old=old_text, new=new_text)


def _setting(old: Section, new: Section, name: str) -> Iterator[Message]:
    if old.settings.get(name) != new.settings.get(name):
        yield from settings.changes(old, new, name)


def _default(old: Section, new: Section, name: str) -> Iterator[Message]:
    """Saving a default for the first time changes nothing that the arbiter could see."""
    if name in old.in_force and name in new.in_force and name not in new.settings:
        yield from settings.changes(old, new, name)


def _month_rating(old: Section, new: Section, about: tuple[Month, int]) -> Iterator[Message]:
    month, id = about
    if id in old.records:
        was, now = (as_listed(one.tournament, id, month) for one in (old, new))
        if changes := players.differences(saved.Record.of(was), saved.Record.of(now)):
            yield Message("long.effect.rating", player=now, month=month_text(month), what=changes)


def _game_day(old: Section, new: Section, key: GameKey) -> Iterator[Message]:
    day, both = game_day(new.tournament, *key), list(map(new.player, key[1:]))
    yield Message("long.did.day", round=key[0], players=both, day=day_first(day or "–"))


def _sent(old: Section, new: Section, month: Month) -> Iterator[Message]:
    yield Message(
        "long.did.send", month=month_text(month), count=len(new.get(saved.SENT[month]) or ())
    )


def _notice(old: Section, new: Section, about: tuple[int, int]) -> Iterator[Message]:
    yield Message("packet.effect.notice", round=about[0])


def _penalties(old: Section, new: Section, _: int) -> Iterator[Message]:
    """Effects may reach the report file, which is published: so no name, and no reason."""
    yield Message("packet.effect.penalties")


def _name(old: Section, new: Section, _: None) -> Iterator[Message]:
    yield Message("action.did.rename", old=old.name, new=new.name)


_OF_ROUNDS = saved.ROUND, saved.RESULT, saved.RATING_ONLY, saved.TURNED
_DESCRIBERS: Mapping[
    FactKind[Any, Any], Callable[[Section, Section, Any], Iterator[Message]] | None
]
_DESCRIBERS = {
    saved.NAME.kind: _name,
    saved.SETTING: _setting,
    saved.DEFAULT: _default,
    saved.PLAYER: _player,
    saved.TEAM: _player,
    saved.ROSTER: _roster,
    saved.LINE_UP: _line_up,
    saved.SCORE: _score,
    saved.MATCH_ADJUSTMENTS.kind: _adjustments,
    saved.PRESENT: _presence,
    saved.BYE: _booking,
    saved.NUMBERS.kind: _numbers,
    saved.BANS.kind: _bans,
    saved.ADJUSTMENTS.kind: _adjustments,
    saved.MONTH_RATING: _month_rating,
    saved.GAME_DAY: _game_day,
    saved.SENT: _sent,
    saved.NOTICE: _notice,
    saved.PENALTIES: _penalties,
    # These only remember where other facts came from.
    saved.LISTED: None,
    saved.RATING_SOURCE: None,
    saved.STRUCK_OUT.kind: None,
    saved.NUMBERING.kind: None,
    saved.EQUALS.kind: None,
    # FIDE mode's own, which its cautions tell of.
    saved.FIDE_MODE.kind: None,
    saved.FIDE_EXIT.kind: None,
    saved.FIDE_LOG.kind: None,
    # These come with a report file, and then change only when a player is removed.
    saved.SHORT_NAME: None,
    saved.VIRTUAL.kind: None,
    saved.REMARKS.kind: None,
    saved.OTHER_RECORDS.kind: None,
}
