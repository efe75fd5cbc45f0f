"""Taking in the secretary's list of teams, or a newer copy of it."""

from collections.abc import Sequence
from dataclasses import replace

from abbina.errors import InputError
from abbina.event import entries, rating_sources, roster, saved, teams
from abbina.event.change import Change, Edit
from abbina.event.entry_matches import Entered
from abbina.event.entry_sections import called
from abbina.event.saved import Record
from abbina.event.state import Section
from abbina.formats import lists
from abbina.formats.files import FilePath
from abbina.formats.lists import Entrant, RatingIndex
from abbina.formats.lists.team_list import ListedTeam, TeamList, read_team_list
from abbina.messages import Message, located
from abbina.model import names
from abbina.reports.table import Column, Table

_FORMAT = "teams"  # under which a player's last row is remembered


def read(
    section: Section, path: FilePath, index: RatingIndex, sheet: str | None = None
) -> TeamList:
    """A list of teams, its players checked against the rating lists and completed from them."""
    section.require_teams()
    speed = rating_sources.speed(section)
    found = read_team_list(path, sheet=sheet, speed=speed)
    completed = lists.complete(found.entries, index, speed=speed, year=entries.year(section))
    return found._replace(entries=completed)


def merge(section: Section, found: TeamList) -> Change:
    """Enter the new teams and players, and update the known ones where the list has changed.

    Nobody is removed. Until a team has been paired, its roster follows the list's order.
    """
    section.require_teams()
    edit, doubts, new = Edit.of(section), found.entries.all_warnings(), []
    listed = _of_this_section(edit, found)
    for team, members in listed:
        if id := teams.called(section, team.name):
            doubts += _update(edit, id, members)
        else:
            new.append((team, members))
    records = [
        (Record(team.name, club=team.club), [entries.record_of(section, one) for one in members])
        for team, members in new
    ]
    for id, (_, members) in zip(roster.enrol_teams(edit, records), new, strict=True):
        _remember(edit, section, edit.section.get(saved.ROSTER[id]) or (), members)
    roster.after_corrections(edit, section)
    named = {teams.name_key(team.name) for team, _ in listed}
    if left := [team for team in section.teams if teams.name_key(team.name) not in named]:
        doubts.append(Message("matches.list.not_listed", teams=left[:10], count=len(left)))
    joined = len(edit.section.records) - len(section.records)
    summary = Message("matches.did.import", teams=len(new), players=joined)
    return replace(edit.done("entries", summary), doubts=tuple(doubts))


def preview_table(found: TeamList) -> Table:
    """The teams as they were read."""
    rows = tuple(
        (team.name, team.club, "; ".join(_shown(one) for one in members))
        for team, members in zip(found.teams, found.members(), strict=True)
    )
    columns = (
        Column("name", Message("matches.team")),
        Column("club", Message("matches.club")),
        Column("players", Message("matches.roster")),
    )
    return Table(found.entries.file, columns, rows).without_blanks()


def _shown(entrant: Entrant) -> str:
    player = entrant.player
    about = " ".join(str(one) for one in (player.category, player.strength) if one)
    return f"{player.name} ({about})" if about else player.name


def _of_this_section(edit: Edit, found: TeamList) -> list[tuple[ListedTeam, list[Entrant]]]:
    """The teams with their players. A list that names several sections gives only this one's."""
    section, named = edit.section, found.entries.sections
    listed = list(zip(found.teams, found.members(), strict=True))
    if len(named) > 1:
        homes = {name: called(section.event, name) for name in named}
        ours = {name for name, home in homes.items() if home and home.id == section.id}
        if not ours:
            several = Message("matches.list.sections", sections=named, section=section.name)
            raise InputError(located(several, found.entries.file))
        listed = [(team, [m for m in members if m.section in ours]) for team, members in listed]
        listed = [(team, members) for team, members in listed if members]
        edit.advise("matches.list.other_sections", sections=sorted({*named} - ours))
    for team, members in listed:
        for at, one in enumerate(members):
            if any(_same_row(one, earlier) for earlier in members[:at]):
                twice = Message("matches.list.twice", player=one.player.name, team=team.name)
                raise InputError(located(twice, found.entries.file, one.line))
    return listed


def _same_row(one: Entrant, other: Entrant) -> bool:
    first, second = one.player, other.player
    about = (first.birth, first.fide_id) == (second.birth, second.fide_id)
    return about and names.same_name(first.name, second.name)


def _update(edit: Edit, id: int, members: Sequence[Entrant]) -> list[Message]:
    """Bring a known team up to date, and return what the arbiter should look at."""
    section = edit.section
    team = section.team(id)
    free = [Entered(section, section.player(player)) for player in team.roster]
    order: list[int] = []
    for entrant in members:
        if known := next((one for one in free if _is(one, entrant)), None):
            free.remove(known)
            entries.update(edit, known, entrant, (), _FORMAT)
            order.append(known.player.id)
        else:
            order += roster.join(edit, id, [entries.record_of(section, entrant)])
            _remember(edit, section, order[-1:], [entrant])
    if not roster.has_played(section, id) and members:
        edit.put(saved.ROSTER[id], [*order, *(one.player.id for one in free)])
    gone = [one.player for one in free if members]
    return [Message("matches.list.not_on_roster", players=gone, team=team)] if gone else []


def _is(known: Entered, entrant: Entrant) -> bool:
    """Whether a row is this player's: by an id, or by the name that they have or were listed by."""
    record, row = known.section.records[known.player.id], Record.of(entrant.player)
    spellings = record.name, known.listed.get(_FORMAT, record).name
    return bool(record.ids & row.ids) or any(names.same_name(row.name, one) for one in spellings)


def _remember(edit: Edit, section: Section, ids: Sequence[int], rows: Sequence[Entrant]) -> None:
    for id, entrant in zip(ids, rows, strict=True):
        edit.put(saved.LISTED[id], {_FORMAT: entries.record_of(section, entrant)})
