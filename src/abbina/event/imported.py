"""Going on from a report file, whichever program wrote it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from abbina.event import defaults, imported_matches, rounds, saved, sections, settings
from abbina.event.change import Change, Edit
from abbina.event.fide.log import Compared
from abbina.event.progress import overview
from abbina.event.registry import SETTINGS, settings_from
from abbina.event.saved import EVENT, Ban, Numbering, Record
from abbina.event.saved.values import filled, write_scoring
from abbina.event.state import Event, Section, Side
from abbina.formats.files import FilePath
from abbina.formats.trf.counted import as_counted
from abbina.formats.trf.importing import read_for_import
from abbina.formats.trf.reader import TrfFile
from abbina.messages import Message
from abbina.model import Colour, Result, Round, Team, Tournament
from abbina.model.format import format_of
from abbina.model.options import PREFIX
from abbina.model.settings import Scope
from abbina.pairing import system_of
from abbina.pairing.checking import ready_to_check


def read(path: FilePath, *, system_given: bool = False) -> TrfFile:
    """The file to `add`. Its date chooses the edition of the Dutch, unless it is no Swiss."""
    plain = read_for_import(path, by_date=False)
    if system_given or plain.tournament.apparent_format != format_of(None):
        return plain
    return read_for_import(path)


def add(
    event: Event,
    name: str,
    tournament: Tournament,
    wanted: Mapping[str, str] | None = None,
    *,
    check: bool = True,
) -> Change:
    """A new section that holds a whole tournament. `wanted` settings go over the file's.

    Its rounds are checked against the rules, and what differs is told in the doubts.
    """
    edit, wanted = sections.begin(event, name), dict(wanted or {})
    tournament = as_counted(imported_matches.with_own_ids(tournament))
    stated = wanted.pop("system", None) or tournament.system
    system = system_of(tournament, stated or tournament.apparent_format.system)
    imported_matches.require_kind(tournament, system)
    if not stated and not system.swiss:
        edit.advise("action.taken_for", system=system.title)
    tournament = replace(tournament, system=system.name)
    if tournament.planned_rounds:
        planned = max(tournament.planned_rounds, len(tournament.rounds))
        tournament = replace(tournament, planned_rounds=planned)
    for setting, value in filled(_settings(tournament)).items():
        shared = setting in SETTINGS and SETTINGS[setting].scope is Scope.EVENT
        edit.put(saved.SETTING[setting], value, EVENT if shared and not event.sections else None)
    _put_contents(edit, tournament)
    for about, game in tournament.rated_as.items():
        edit.put(saved.RATING_ONLY[about], game)
    sections.set_up(edit, wanted)
    defaults.save_for_play(edit, edit.section.id)
    summary = Message(
        "action.did.import",
        section=edit.section.name,
        players=len(tournament.players),
        rounds=len(tournament.rounds),
    )
    change = edit.done("section", summary)
    if tournament.format.by_matches:
        imported_matches.require_whole(edit.section, tournament)
    if not tournament.format.teams and any(p.number != p.id for p in edit.section.players):
        edit.advise("action.numbers_closed_up")
    if check and (supplied := _supplied(edit.section, system_stated=bool(stated))):
        edit.advise("fide.supplied", items=supplied)
    doubts = _checked(edit) if check else ()
    # Supplying what the file left unsaid is no intervention.
    return replace(change, warnings=(), doubts=doubts, notices=tuple(edit.notices))


def _supplied(section: Section, *, system_stated: bool) -> list[Message]:
    """The rules that the file leaves unsaid, as the older editions must, and what stands in."""
    names = [] if system_stated else ["system", "points-win", "points-draw", "points-loss"]
    names += ["tiebreaks"] * ("tiebreaks" not in section.settings)
    return [settings.stated(section, name) for name in names if name in section.in_force]


def _settings(tournament: Tournament) -> dict[str, Any]:
    details, colour = tournament.details, tournament.initial_colour
    national = any(player.national_rating for player in tournament.players)
    return {
        **settings_from(details),
        "seeding": details.seeding or ("FIDE" if national else ""),
        "system": tournament.system,
        "rounds": tournament.planned_rounds,
        "acceleration": "baku" if tournament.baku else "",
        "first-colour": colour and ("white" if colour is Colour.WHITE else "black"),
        "tiebreaks": list(tournament.tiebreaks),
        **write_scoring(tournament.scoring),
        **{PREFIX + name: value for name, value in tournament.options.items()},
    }


def _put_contents(edit: Edit, tournament: Tournament) -> None:
    section = edit.section
    records = {id: _record(tournament, one) for id, one in tournament.competitors.items()}
    if tournament.format.by_matches:
        imported_matches.put_rounds(edit, tournament)
    else:
        for number, round_ in enumerate(tournament.rounds, 1):
            edit.put_round(number, round_)
    for id, record in records.items():
        edit.put(section.entrant_key(id), record)
    for team in tournament.teams:
        edit.put(saved.ROSTER[team.id], team.roster)
        edit.put(saved.SHORT_NAME[team.id], team.short_name or None)
        for id in team.roster:
            edit.put(saved.PLAYER[id], _personal(tournament, tournament.by_id[id]))
    edit.put(saved.MATCH_ADJUSTMENTS, tournament.match_adjustments)
    for number, out in tournament.booked.items():
        for player, kind in out.items():
            if not records[player].is_out(number):
                edit.put(saved.BYE[number, player], kind)
    edit.put(saved.NUMBERS, list(records))
    edit.put(saved.NUMBERING, Numbering.DRAW if system_of(tournament).by_lot else Numbering.FILE)
    edit.put(
        saved.BANS, [Ban(f.players, f.first_round, f.last_round) for f in tournament.forbidden]
    )
    edit.put(saved.VIRTUAL, tournament.virtual_points)
    edit.put(saved.ADJUSTMENTS, tournament.adjustments)
    edit.put(saved.REMARKS, tournament.remarks)
    edit.put(saved.OTHER_RECORDS, tournament.other_records)


def _personal(tournament: Tournament, player: Side) -> Record:
    if isinstance(player, Team):
        about = {"federation": player.federation, "club": player.club, "expelled": player.expelled}
        return Record(str(player), player.rating).with_fields(about)
    record = Record.of(player)._replace(estimate=None)
    if player.seeding_rating not in (None, record.seeding(tournament.details.seeding)):
        record = record._replace(estimate=player.seeding_rating)
    return record


def _record(tournament: Tournament, player: Side) -> Record:
    record = _personal(tournament, player)
    # Whoever is absent from some round to the end has withdrawn.
    after = first = max(tournament.planned_rounds or 0, len(tournament.rounds)) + 1
    while tournament.booked.get(first - 1, {}).get(player.id) is Result.ABSENT:
        first -= 1
    if player.withdrawn or first < after:
        return record._replace(withdrawn_from=tournament.next_round if player.withdrawn else first)
    return record


def _checked(edit: Edit) -> tuple[Message, ...]:
    """How the file's rounds depart from the rules. Anything else worth saying becomes a notice."""
    now = edit.section.tournament
    if not now.rounds:
        return ()
    if now.format.swiss and not now.planned_rounds:
        edit.advise("action.rounds_unset")
    checked = ready_to_check(now)
    findings = tuple(
        finding
        for number, round_ in enumerate(checked.pairings, 1)
        for finding in _findings(checked.before(number), round_)
    )
    if not findings:
        edit.advise("action.imported_regular", count=len(now.rounds), system=system_of(now).title)
    playing = overview(edit.section).playing
    gone = [player for player in playing if player.id not in now.pairings[-1].entries]
    if gone and now.next_round <= (now.planned_rounds or 0):
        edit.advise("action.no_shows", count=len(gone), players=gone[:5])
    return findings


def _findings(before: Tournament, round_: Round) -> list[Message]:
    """A Swiss round's findings keep the comparison, so that FIDE's log needn't pair it again."""
    code, said = "action.imported_round", rounds.verdict(before, round_)
    number, plain_swiss = before.next_round, before.format.swiss and not before.format.by_matches
    if not (said and plain_swiss) or said[0].code == "action.unchecked":
        return [Message(code, round=number, finding=finding) for finding in said]
    judged = rounds.vetted(before, round_)
    found = [Compared(code, round=number, finding=finding) for finding in said]
    for one in found:
        one.missing, one.extra = judged.missing, judged.extra
    return [*found]
