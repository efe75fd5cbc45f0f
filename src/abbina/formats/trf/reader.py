"""Reads a report file of any dialect. No record states the version, and real files mix them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from abbina import limits
from abbina.formats.files import FilePath, read_bytes, too_large
from abbina.formats.text import decode
from abbina.formats.trf import heading
from abbina.formats.trf.boards import in_board_order
from abbina.formats.trf.games import read_rounds
from abbina.formats.trf.players import PlayerLine, read_rows, with_national_records
from abbina.formats.trf.points_column import other_reading
from abbina.formats.trf.records import OUR_COMMENT, Records
from abbina.formats.trf.restrictions import read_forbidden, read_virtual_points
from abbina.formats.trf.scoring import SCORING_RECORDS, read_scoring
from abbina.formats.trf.type_code import (
    EventType,
    date_under_old_rules,
    is_team_code,
    type_of_event,
    type_of_team_event,
)
from abbina.messages import Message
from abbina.model import Tournament
from abbina.model.format import format_of
from abbina.model.ledger import Ledger


class TrfFile(NamedTuple):
    tournament: Tournament
    warnings: tuple[Message, ...]


def read_trf(path: FilePath, *, by_date: bool = True) -> TrfFile:
    """Read a file. Raises `InputError`, naming the line, if it can't be used.

    A player's id is their pairing number in the file. An event from before February 2026 that names
    no edition of the Dutch rules gets those of 2017, with a warning. A caller that has no use for
    the file's choice of rules sets `by_date` to false, and hears nothing about them.
    """
    return parse_trf(read_bytes(path, limits.TRF_BYTES), path, by_date=by_date)


def parse_trf(data: bytes | str, name: FilePath = "TRF", *, by_date: bool = True) -> TrfFile:
    """Read the content of a file, as `read_trf` does. `name` stands for it in messages."""
    if len(data) > limits.TRF_BYTES:
        raise too_large(name, limits.TRF_BYTES)
    text = data if isinstance(data, str) else decode(data)
    return read_records(Records(text, name), by_date=by_date)


def read_records(records: Records, *, by_date: bool) -> TrfFile:
    scale_stated = bool(records.peek(*SCORING_RECORDS, "299"))
    type_line = next((line for line in reversed(records.peek("192")) if line.value), None)
    totals = records.peek("310")
    tournament, ledger, rows, kind = standard_records(records)
    if comments := records.take(OUR_COMMENT):
        from abbina.formats.trf.comments import with_comments

        tournament = with_comments(records, tournament, comments)
    if tournament.format.teams:  # the teams' totals are tested, and not the players'
        from abbina.formats.trf.teams import compare_totals

        compare_totals(records, totals, tournament)
        rows = {}
    if reading := other_reading(records, tournament, ledger, rows, scale_stated=scale_stated):
        tournament = in_board_order(reading, reading.ledger)
    if type_line and tournament.system is None:
        records.keep(type_line)
        if by_date:
            records.warn(type_line, Message("trf.unknown_type", type=type_line.value[:40]))
    tournament = heading.without_system_named(tournament)
    if by_date and kind.dutch_of_the_day and tournament.system == kind.system:
        tournament = _with_rules_of_the_day(records, tournament)
    return TrfFile(replace(tournament, other_records=records.rest()), tuple(records.warnings))


class Reading(NamedTuple):
    tournament: Tournament
    ledger: Ledger
    rows: Mapping[int, PlayerLine]
    kind: EventType


def standard_records(records: Records) -> Reading:
    """What the file says without our own comments, and with nothing inferred."""
    rows = read_rows(records)
    details = heading.read_details(records)
    kind = _kind_of(records, details.description)
    format = format_of(kind.system)
    _count_players(records, rows)
    planned = heading.read_planned_rounds(records)
    colour, seeded_by_lines = heading.read_start(records)
    players = {n: rows[n].player for n in (rows if seeded_by_lines else sorted(rows))}
    if not seeded_by_lines and max(players, default=0) > len(players):
        missing = next(number for number in range(1, len(players) + 1) if number not in players)
        records.warn(None, Message("trf.missing_number", number=missing))
    if national := details.national_federation:
        players = with_national_records(records, players, national, details.seeding)
    tournament = Tournament(
        players=tuple(players.values()),
        planned_rounds=planned,
        system=kind.system,
        options=kind.options,
        initial_colour=colour,
        baku=kind.baku,
        tiebreaks=heading.read_tiebreaks(records),
        details=details,
        said_swiss=kind.said_swiss,
    )
    if format.teams:
        from abbina.formats.trf.teams import read_team_event

        tournament = read_team_event(records, rows, tournament)
    else:
        tournament = _with_games(records, rows, tournament)
    if planned and len(tournament.rounds) > planned:
        fields = {"rounds": len(tournament.rounds), "planned": planned}
        records.warn(None, Message("trf.more_rounds", **fields))
    if format.games > 1:
        from abbina.formats.trf.double_rounds import match_rounds

        tournament = match_rounds(records, rows, tournament)
    ledger = tournament.ledger
    return Reading(in_board_order(tournament, ledger), ledger, rows, kind)


def _with_games(records: Records, rows: Mapping[int, PlayerLine], event: Tournament) -> Tournament:
    """An individual event with its rounds, and with the records that name its players."""
    rounds, booked = read_rounds(records, rows, one_bye=not event.format.knockout)
    scoring, adjustments = read_scoring(records, rows, max(event.planned_rounds or 1, len(rounds)))
    return replace(
        event,
        rounds=tuple(rounds),
        booked=booked,
        scoring=scoring,
        forbidden=read_forbidden(records, rows),
        virtual_points=read_virtual_points(records, rows),
        adjustments=adjustments,
    )


def _kind_of(records: Records, description: str) -> EventType:
    """A roster alone (013) doesn't make a team event: individual events use it for clubs."""
    lines, code = records.peek("192"), records.text("192")
    said = is_team_code(code or description * bool(records.peek("013")))
    if not (said or records.peek("310")):
        return type_of_event(code, description)
    kind = type_of_team_event(code, description)
    if kind is None:
        raise records.error(lines[-1], Message("trf.unknown_team_type", type=code[:40]))
    if code.upper().startswith("CUSTOM_TEAM_SWISS"):
        records.warn(lines[-1], Message("trf.custom_team_swiss"))
    return kind


def _count_players(records: Records, rows: Mapping[int, PlayerLine]) -> None:
    """Record 062 is often wrong, but too few players can mean that the file was cut short."""
    stated = records.text("062").partition(" ")[0]
    records.take("072")
    if not rows and stated != "0" and not records.peek("310"):
        raise records.error(None, Message("trf.no_players"))
    if stated.isdecimal() and len(stated) < 6 and int(stated) > len(rows):
        records.warn(None, Message("trf.fewer_players", stated=int(stated), found=len(rows)))


def _with_rules_of_the_day(records: Records, tournament: Tournament) -> Tournament:
    if date := date_under_old_rules(tournament.details):
        records.warn(None, Message("trf.rules_by_date", date=date))
        return replace(tournament, system="dutch-2017")
    return tournament
