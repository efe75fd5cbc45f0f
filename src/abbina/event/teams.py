"""Entering and correcting teams and their rosters. Teams and players are passed by id.

Byes, withdrawals, bans, numbers and pairing by hand are the players' own actions, given a team.
"""

from collections.abc import Mapping, Sequence

from abbina.errors import InputError
from abbina.event import line_ups, players, roster, saved
from abbina.event.change import Change, Edit
from abbina.event.saved import Record
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Team, Tournament, names, values

FIELDS = ("name", "club", "federation", "rating", "table", "note")


def find(section: Section | Tournament, typed: str) -> Team:
    """The team with this pairing number, or the only one that these words of a name fit."""
    everyone = section.teams
    if typed.isascii() and typed.isdigit():
        found = [team for team in everyone if str(team.number) == typed.lstrip("0")]
    else:
        found = [team for team in everyone if names.words(team.name) == names.words(typed)]
        found = found or [team for team in everyone if _begins_words(typed, team.name)]
    if len(found) == 1:
        return found[0]
    if not found:
        raise InputError(Message("matches.no_team", name=typed, last=len(everyone)))
    listed = "; ".join(f"{team.number} {team}" for team in found[:6])
    raise InputError(Message("matches.which_team", name=typed, teams=listed))


def called(section: Section, name: str) -> int | None:
    """The id of the team with this very name, whatever its capitals, accents and punctuation."""
    records = section.entrants.items()
    return next((id for id, one in records if name_key(one.name) == name_key(name)), None)


def name_key(name: str) -> str:
    """What two spellings of a team's name share. Its digits count: "Fermi 1" isn't "Fermi 2"."""
    return names.key(name) or name


def add(
    section: Section,
    fields: Mapping[str, str],
    members: Sequence[str] = (),
    from_round: int | None = None,
) -> Change:
    """Enter a team, with its players' names in board order, from the next round unless told."""
    section.require_teams()
    edit = Edit.of(section)
    people = [players.typed_record(section, Record(), {"name": name}) for name in members]
    entry = _record(section, None, fields), people
    (id,) = roster.enrol_teams(edit, [entry], from_round, said=True)
    team = edit.section.team(id)
    if from_round is None:
        players.advise_seating(edit, team)
    return edit.done("add", Message("matches.did.add", team=team, number=team.number))


def edit(section: Section, team: int, fields: Mapping[str, str]) -> Change:
    """Correct some of a team's `FIELDS`, at any time; blank clears one."""
    who, work = section.team(team), Edit.of(section)
    old, new = section.entrants[team], _record(section, team, fields)
    work.put(saved.TEAM[team], new, said=True)
    roster.after_corrections(work, section)
    changes = players.differences(old, new)
    return work.done("edit", Message("action.did.edit", player=who, fields=changes))


def remove(section: Section, team: int) -> Change:
    """Strike out a team and its players. One that has been paired can only be withdrawn."""
    who, work = section.team(team), Edit.of(section)
    roster.strike_out(work, [team, *who.roster])
    return work.done("remove", Message("action.did.remove", player=who))


def reorder(section: Section, team: int, order: Sequence[int]) -> Change:
    """Put a team's players in this board order. Published rounds keep their line-ups."""
    who, work = section.team(team), Edit.of(section)
    if sorted(order) != sorted(who.roster):
        raise InputError(Message("matches.order_incomplete", team=who, count=len(who.roster)))
    work.put(saved.ROSTER[team], order, said=True)
    if roster.has_played(section, team):
        work.warn("matches.roster_afterwards", team=who)
    roster.after_corrections(work, section)
    said = line_ups.in_words(section, who, tuple(order))
    return work.done("roster", Message("matches.did.roster", roster=said))


def _begins_words(typed: str, name: str) -> bool:
    wanted, words = names.words(typed), names.words(name)
    return bool(wanted) and all(
        part in words if len(part) < 3 else any(word.startswith(part) for word in words)
        for part in wanted
    )


def _record(section: Section, team: int | None, typed: Mapping[str, str]) -> Record:
    for field in typed.keys() - FIELDS:
        known = ", ".join(FIELDS)
        raise InputError(Message("matches.no_field", name=values.one_line(field), known=known))
    record = players.typed_record(section, section.entrants[team] if team else Record(), typed)
    if called(section, record.name) not in (None, team):
        raise InputError(Message("matches.name_taken", team=record.name))
    return record
