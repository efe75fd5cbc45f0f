"""All that follows when players or teams come into a section or leave it, by whichever action."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.event import forbidden, numbering, saved
from abbina.event.change import Edit
from abbina.event.progress import require_coming_round
from abbina.event.saved import Record
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Result


def enrol(
    edit: Edit, records: Sequence[Record], from_round: int | None = None, *, said: bool = False
) -> list[int]:
    """Add players to a change, with their numbers and their missed rounds. Returns their ids."""
    section = edit.section
    if not records:
        return []
    if section.format.teams:
        raise InputError(Message("matches.player_needs_team"))
    new = _put_players(edit, section, records, section.highest_id + 1, said=said)
    _admit(edit, section, new, from_round)
    return new


def enrol_teams(
    edit: Edit,
    teams: Sequence[tuple[Record, Sequence[Record]]],
    from_round: int | None = None,
    *,
    said: bool = False,
) -> list[int]:
    """The same for teams, each with its players in board order. Returns the teams' ids."""
    section = edit.section
    if not teams:
        return []
    if len(section.entrants) + len(teams) > limits.TEAMS:
        raise LimitError(Message("matches.too_many_teams", limit=limits.TEAMS))
    new = dict(enumerate(teams, section.highest_id + 1))
    people = [person for _, members in teams for person in members]
    ids = iter(_put_players(edit, section, people, max(new) + 1))
    for id, (record, members) in new.items():
        edit.put(saved.TEAM[id], record, said=said)
        edit.put(saved.ROSTER[id], [next(ids) for _ in members])
    _admit(edit, section, list(new), from_round)
    return list(new)


def join(edit: Edit, team: int, records: Sequence[Record], *, said: bool = False) -> list[int]:
    """Add players to the end of a team's roster. Returns their ids."""
    section = edit.section
    new = _put_players(edit, section, records, section.highest_id + 1, said=said)
    edit.put(saved.ROSTER[team], [*section.team(team).roster, *new])
    if new and has_played(section, team):
        edit.warn("matches.roster_afterwards", team=section.team(team))
    return new


def _put_players(
    edit: Edit, section: Section, records: Sequence[Record], first_id: int, *, said: bool = False
) -> list[int]:
    if len(section.records) + len(records) > limits.PLAYERS:
        raise LimitError(Message("action.too_many_players", limit=limits.PLAYERS))
    for id, record in enumerate(records, first_id):
        edit.put(saved.PLAYER[id], record, said=said)
    return list(range(first_id, first_id + len(records)))


def _admit(edit: Edit, section: Section, new: Sequence[int], from_round: int | None) -> None:
    """Give new competitors their numbers, and their due for the rounds that they miss."""
    numbering.require_open_field(section)
    if from_round is not None:
        require_coming_round(section, from_round)
    half = section.in_force["late-entry"] == "half"  # C.04.2, 2.4
    for number in range(1, from_round or section.published + 1):
        if number > section.published:
            for id in new:
                edit.put(saved.BYE[number, id], Result.HALF_BYE if half else Result.ABSENT)
        elif half:
            pairing = section.all(saved.ROUND)[number]
            byes = {**pairing.byes, **dict.fromkeys(new, Result.HALF_BYE)}
            edit.put(saved.ROUND[number], replace(pairing, byes=byes))
    numbering.fit_in(edit, new)
    forbidden.follow_members(edit)


def strike_out(edit: Edit, players: Iterable[int], *, said: bool = False) -> None:
    """Take players or teams, and every mention of them, out of a change's section."""
    section, gone = edit.section, set(players)
    for player in gone:
        who = section.competitor(player) if player in section.entrants else section.player(player)
        if has_played(section, player):
            code = "action.has_played" if player in section.entrants else "matches.was_fielded"
            raise InputError(Message(code, player=who))
    for team in section.teams:
        edit.put(saved.ROSTER[team.id], [player for player in team.roster if player not in gone])
    only_members = section.format.teams and gone.isdisjoint(section.entrants)
    if not only_members:
        numbering.require_open_field(section)
    numbering.give(edit, [player for player in section.numbers if player not in gone])
    forbidden.release(edit, gone)
    for key, _ in saved.personal_keys(section.facts, {player: player for player in gone}):
        edit.put(key, None, said=said)
    for number, pairing in section.all(saved.ROUND).items():
        if gone & pairing.byes.keys():
            byes = {player: bye for player, bye in pairing.byes.items() if player not in gone}
            edit.put(saved.ROUND[number], replace(pairing, byes=byes))
    virtual = (replace(v, players=v.players - gone) for v in section.get(saved.VIRTUAL) or ())
    edit.put(saved.VIRTUAL, [given for given in virtual if given.players])
    for scores in (saved.ADJUSTMENTS, saved.MATCH_ADJUSTMENTS):
        points = section.get(scores) or ()
        left = (replace(given, players=given.players and given.players - gone) for given in points)
        edit.put(scores, [given for given in left if given.players != frozenset()])
    if only_members:
        numbering.follow_ratings(edit, section)
    else:
        edit.put(saved.DRAFT, None)


def after_corrections(edit: Edit, old: Section) -> None:
    """Add to a change what follows from its corrected ratings, names or clubs."""
    forbidden.follow_members(edit)
    numbering.follow_ratings(edit, old)


def has_played(section: Section, player: int) -> bool:
    """Whether a competitor has been paired, or a team's player has been in a line-up."""
    fielded = any(player in line_up for line_up in section.all(saved.LINE_UP).values())
    return fielded or any(round_.was_paired(player) for round_ in section.tournament.pairings)


def fits(section: Section, rating: int | None) -> bool:
    """Whether a rating is inside the section's band."""
    band = section.settings
    return bool(band.get("min-rating", 0) <= (rating or 0) <= band.get("max-rating", 9999))


def require_free_ids(section: Section, record: Record, former: Record | None = None) -> None:
    """Nobody is entered twice in one section. Ids that the `former` record had aren't checked."""
    wanted = record.ids - former.ids if former else record.ids
    for id, other in section.records.items() if wanted else ():
        for _, number in wanted & other.ids:
            raise InputError(Message("action.id_taken", id=number, player=section.player(id)))
