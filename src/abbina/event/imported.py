"""Going on from a report file, whichever program wrote it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from abbina.event import defaults, results, rounds, sections
from abbina.event import facts as stored
from abbina.event.change import Change, Edit
from abbina.event.history import EVENT
from abbina.event.report import COUNTED
from abbina.event.settings import SETTINGS
from abbina.event.state import Event
from abbina.formats.files import FilePath
from abbina.formats.trf import read_trf
from abbina.formats.trf.reader import TrfFile
from abbina.messages import Message
from abbina.model import Colour, Game, Player, Result, Tournament
from abbina.model.format import format_of
from abbina.pairing import system_of
from abbina.pairing.checking import ready_to_check

_COUNTED = re.compile(
    COUNTED.format(round=r"(\d{1,3})", white=r"(\d{1,4})", black=r"(\d{1,4})", result=r"(\S+)")
)


def read(path: FilePath, *, system_given: bool = False) -> TrfFile:
    """The file to `add`. Its date chooses the edition of the Dutch, unless it is no Swiss."""
    plain = read_trf(path, by_date=False)
    if system_given or plain.tournament.apparent_format != format_of(None):
        return plain
    return read_trf(path)


def add(
    event: Event,
    name: str,
    tournament: Tournament,
    wanted: Mapping[str, str] | None = None,
    *,
    check: bool = True,
) -> Change:
    """A new section that holds a whole tournament. `wanted` settings go over the file's.

    Its rounds are checked against the rules, and what differs is told in the notices.
    """
    edit, wanted = sections.begin(event, name), dict(wanted or {})
    tournament, rating_only = _as_counted(tournament.with_numbers_as_ids())
    stated = wanted.pop("system", None) or tournament.system
    system = system_of(tournament, stated or tournament.apparent_format.system)
    if not stated and not system.swiss:
        edit.advise("action.taken_for", system=system.title)
    tournament = replace(tournament, system=system.name)
    if tournament.planned_rounds:
        planned = max(tournament.planned_rounds, len(tournament.rounds))
        tournament = replace(tournament, planned_rounds=planned)
    for setting, value in stored.filled(_settings(tournament)).items():
        shared = setting in SETTINGS and SETTINGS[setting].shared and not event.sections
        edit.update({f"setting/{setting}": value}, EVENT if shared else None)
    edit.update({**stored.filled(_contents(tournament)), **rating_only})
    sections.set_up(edit, wanted)
    edit.update(defaults.for_play(edit.section))
    summary = Message(
        "action.did.import",
        section=edit.section.name,
        players=len(tournament.players),
        rounds=len(tournament.rounds),
    )
    change = edit.done("section", summary)
    notices = _checked(edit) if check else []
    if any(player.number != player.id for player in edit.section.players):
        notices.append(Message("action.numbers_closed_up"))
    # Supplying what the file left unsaid is no intervention.
    return replace(change, warnings=(), notices=(*change.notices, *notices))


def _settings(tournament: Tournament) -> dict[str, Any]:
    details, colour = tournament.details, tournament.initial_colour
    national = any(player.national_rating for player in tournament.players)
    return {
        "name": details.name,
        "city": details.city,
        "federation": details.federation,
        "start": details.start_date,
        "end": details.end_date,
        "round-dates": list(details.round_dates),
        "arbiter": details.chief_arbiter,
        "deputies": list(details.deputy_arbiters),
        "time-control": details.time_control,
        "time-control-code": details.time_control_code,
        "description": details.description,
        "national-federation": details.national_federation,
        "seeding": details.seeding or ("FIDE" if national else ""),
        "system": tournament.system,
        "rounds": tournament.planned_rounds,
        "acceleration": "baku" if tournament.baku else "",
        "first-colour": colour and ("white" if colour is Colour.WHITE else "black"),
        "tiebreaks": list(tournament.tiebreaks),
        **stored.scoring_facts(tournament.scoring),
        **{f"option-{name}": value for name, value in tournament.options.items()},
    }


def _contents(tournament: Tournament) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "numbers": [player.id for player in tournament.players],
        "numbering": "draw" if system_of(tournament).by_lot else "file",
        "forbidden": [stored.forbidden_fact(rule) for rule in tournament.forbidden],
        "virtual": [stored.virtual_points_fact(given) for given in tournament.virtual_points],
        "adjustments": [stored.adjustment_fact(given) for given in tournament.adjustments],
        "remarks": list(tournament.remarks),
        "other-records": list(tournament.other_records),
    }
    facts |= {f"player/{p.id}": _record(tournament, p) for p in tournament.players}
    for number, round_ in enumerate(tournament.rounds, 1):
        facts |= stored.round_facts(number, round_)
    for number, out in tournament.booked.items():
        for player, kind in out.items():
            if number < facts[f"player/{player}"].get("withdrawn_from", number + 1):
                facts[f"bye/{number}/{player}"] = stored.RESULT_NAMES[kind]
    return facts


def _record(tournament: Tournament, player: Player) -> dict[str, Any]:
    record = {"name": "", **stored.player_fact(replace(player, seeding_rating=None))}
    by_method = stored.seeding_from(record, tournament.details.seeding, None)
    if player.seeding_rating not in (None, by_method):
        record["estimate"] = player.seeding_rating
    # Whoever is absent from some round to the end has withdrawn.
    after = first = max(tournament.planned_rounds or 0, len(tournament.rounds)) + 1
    while tournament.booked.get(first - 1, {}).get(player.id) is Result.ABSENT:
        first -= 1
    if player.withdrawn or first < after:
        record["withdrawn_from"] = tournament.next_round if player.withdrawn else first
    return record


def _as_counted(tournament: Tournament) -> tuple[Tournament, dict[str, Any]]:
    """The reverse of `report.for_rating`: the event's own results, and the rating-only facts."""
    played, remarks, facts = list(tournament.rounds), [], {}
    for remark in tournament.remarks:
        found = _COUNTED.fullmatch(remark)
        outcome = found and results.OUTCOMES.get(found[4].replace("1/2", "½"))
        number, white, black = map(int, found.groups()[:3]) if found else (0, 0, 0)
        games = list(played[number - 1].games) if 1 <= number <= len(played) else []
        boards = [index for index, game in enumerate(games) if {*game[:2]} == {white, black}]
        if not outcome or not boards:
            remarks.append(remark)
            continue
        rated = games[boards[0]]
        games[boards[0]] = counted = Game(white, black, *outcome, rated.table)
        played[number - 1] = replace(played[number - 1], games=tuple(games))
        facts[f"rating-only/{stored.game_key(number, counted)}"] = stored.game_fact(rated)
    return replace(tournament, rounds=tuple(played), remarks=tuple(remarks)), facts


def _checked(edit: Edit) -> list[Message]:
    now, found = edit.section.tournament, []
    if not now.rounds:
        return []
    if system_of(now).swiss and not now.planned_rounds:
        found.append(Message("action.rounds_unset"))
    checked = ready_to_check(now)
    findings = [
        Message("action.imported_round", round=number, finding=finding)
        for number, round_ in enumerate(checked.rounds, 1)
        for finding in rounds.verdict(checked.before(number), round_)
    ]
    regular = Message("action.imported_regular", count=len(now.rounds), system=system_of(now).title)
    found += findings or [regular]
    playing = rounds.overview(edit.section).playing
    gone = [player for player in playing if player.id not in now.rounds[-1].entries]
    if gone and now.next_round <= (now.planned_rounds or 0):
        found.append(Message("action.no_shows", count=len(gone), players=gone[:5]))
    return found
