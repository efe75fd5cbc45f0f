"""The checks that every change passes, whichever action, page or command made it.

Each looks at a section before and after. It raises `InputError` for what can't be, and yields
what is only doubtful. It judges what has changed, so that an older file with a fault
can still be worked on.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from abbina import limits
from abbina.errors import AbbinaError, InputError
from abbina.event import homes, line_ups, roster, saved, setting_checks
from abbina.event.change import Change
from abbina.event.effects import effects
from abbina.event.fide.review import graded
from abbina.event.saved import EVENT, Record
from abbina.event.state import Event, Section
from abbina.messages import Message, for_teams
from abbina.model import Tournament
from abbina.pairing import pair


def reviewed(event: Event, change: Change) -> Change:
    """The change as it may be saved: checked, graded, and with all its effects named."""
    if not change.facts:
        return change
    after, doubts = event.with_facts(change.facts), list(change.doubts)
    for new in after.sections:
        if new.id in change.facts or EVENT in change.facts:
            old = event.find_section(new.id)
            for check in (_same_bracket, _entries, _age_bands, _rosters, setting_checks.check):
                doubts += check(old, new)
    found = effects(event, after, change)
    change = replace(
        change,
        doubts=tuple(dict.fromkeys(doubts)),
        effects=(*change.effects, *(effect.message for effect in found)),
        erases=any(effect.erases for effect in found),
    )
    change = graded(event, after, change)
    section = after.find_section(change.section)
    return _for_teams(change) if section and section.format.teams else change


def _for_teams(change: Change) -> Change:
    return replace(
        change,
        summary=for_teams(change.summary),
        warnings=tuple(map(for_teams, change.warnings)),
        notices=tuple(map(for_teams, change.notices)),
        effects=tuple(map(for_teams, change.effects)),
    )


def _same_bracket(old: Section | None, new: Section) -> Iterator[Message]:
    """In a knockout, nothing may change who has gone on to play."""

    def meetings(tournament: Tournament) -> object:
        try:
            return {frozenset(game.players) for game in pair(tournament).round.games}
        except AbbinaError:
            return None

    if old and old.format.knockout and not old.agrees(new, saved.ROUND, saved.RESULT):
        for later in range(2, min(old.published, new.published) + 1):
            was, earlier = old.tournament.before(later), new.tournament.rounds[: later - 1]
            if was.rounds != earlier and meetings(was) != meetings(replace(was, rounds=earlier)):
                raise InputError(Message("action.bracket_changes", round=later))
    yield from ()


def _rosters(old: Section | None, new: Section) -> Iterator[Message]:
    """A roster should keep within the reserves, and be in an order in which it may play."""

    def faults(section: Section) -> Iterator[Message]:
        reserves = section.settings.get("reserves", limits.PLAYERS)
        for team in section.teams:
            if len(team.roster) > section.tournament.format.boards + reserves:
                yield Message("matches.many_reserves", team=team.name, limit=reserves)
            yield from line_ups.breaches(section, team, team.roster)

    kinds = saved.ROSTER, saved.PLAYER, saved.SETTING
    if new.format.teams and not (old and old.agrees(new, *kinds)):
        known = set(map(str, faults(old))) if old else set()
        yield from (fault for fault in faults(new) if str(fault) not in known)


def _age_bands(old: Section | None, new: Section) -> Iterator[Message]:
    """In a youth championship, a player should be in the section of their age group."""
    if old and not old.agrees(new, saved.PLAYER) and (found := [*homes.strays(new)]):
        known = set(map(str, homes.strays(old)))
        yield from (stray for stray in found if str(stray) not in known)


def _entries(old: Section | None, new: Section) -> Iterator[Message]:
    """A player should be in the event once, and within their section's band of ratings."""
    if old and old.agrees(new, saved.PLAYER, saved.SETTING):
        return
    holders = defaultdict(list)
    for section in new.event.sections:
        for id, record in section.records.items():
            for number in record.ids:
                holders[number].append((section, id))
    former, outside = old.tournament.by_id if old else {}, []
    for player in new.players:
        was = old.records.get(player.id, Record()) if old else Record()
        for number in sorted(new.records[player.id].ids - was.ids):
            (section, first), *others = holders[number]
            if others and (section.id, first) == (new.id, player.id):
                section, first = others[0]
            if others and (section.id, first) != (new.id, player.id):
                two = sorted([(new.name, str(player)), (section.name, str(section.player(first)))])
                names = [Message("action.player_in", section=s, player=p) for s, p in two]
                yield Message("action.shared_id", id=number[1], players=names)
        known = former.get(player.id)
        was_outside = old and known and not roster.fits(old, known.strength)
        if not roster.fits(new, player.strength) and not was_outside:
            outside.append(player)
    if outside:
        yield Message("action.outside_band", player=outside, count=len(outside), section=new.name)
