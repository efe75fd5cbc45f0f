"""Writes TRF 2026 or TRF16, so that other programs accept it and abbina reads it back the same."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.formats.trf import heading, restrictions, scoring
from abbina.formats.trf.cells import cell_text
from abbina.formats.trf.comments import comment_lines, is_known
from abbina.formats.trf.double_rounds import game_rounds
from abbina.formats.trf.games import bye_records
from abbina.formats.trf.players import national_record, player_columns
from abbina.formats.trf.reader import standard_records
from abbina.formats.trf.records import (
    EDITIONS,
    OUR_COMMENT,
    Records,
    one_line,
    points_field,
    record_code,
)
from abbina.formats.trf.team_records import players_part, team_records, with_winners_named
from abbina.formats.trf.type_code import event_type, is_team_code, type_code
from abbina.messages import Message
from abbina.model import Entry, Result, Round, Tournament
from abbina.model.rounds import FORFEITS

# What the reader acts on. A line that is only passed on must not start like one of these.
_MEANINGFUL = {
    *({f"{code:03}" for code in range(12, 223, 10)} - {"082", "182"}),  # the event's records
    *("001", "240", "250", "260", "299", "310", "XXA", "XXC", "XXP", "XXR", "XXZ", "TNR"),
    *scoring.SCORING_RECORDS,
}
_OF_TEAMS = {"013", "082", "300", "320", "330", "352", "362", "801", "802"}


def report_lines(
    tournament: Tournament, edition: int, ranks: Mapping[int, int] | None
) -> list[str]:
    if edition not in EDITIONS:
        raise InputError(Message("trf.no_edition", edition=edition, known=EDITIONS))
    if any(not 0 < player.number <= limits.PLAYERS for player in tournament.players):
        raise LimitError(Message("trf.too_many_players", limit=limits.PLAYERS))
    if ranks is not None:
        ranks = {c.number: ranks[id] for id, c in tournament.competitors.items() if id in ranks}
    tournament = heading.with_system_named(tournament.with_numbers_as_ids())
    lines = list(_records(tournament, edition, ranks))
    lines += _passed_on(tournament, type_written=any(line.startswith("192") for line in lines))
    # Reading the records back shows exactly what they leave unsaid.
    found = standard_records(Records("\n".join(lines), "TRF")).tournament
    return lines + comment_lines(tournament, found)


def _records(event: Tournament, edition: int, ranks: Mapping[int, int] | None) -> Iterator[str]:
    games, code = event, type_code(event)
    if event.format.teams:
        event = with_winners_named(event)
        games = players_part(event)
    elif event.format.games > 1:
        games = game_rounds(event)
    scores = (games if event.format.teams else event).ledger.scores()
    players = _player_records(games, scores, None if event.format.teams else ranks, edition)
    if edition == 2026:
        yield from _records_2026(games, players, code)
    else:
        yield from _records_16(games, players)
        if event.format.by_matches:  # nothing else would say how to read the file
            yield f"192 {code}"
    if event.format.teams:
        yield from team_records(event, edition, ranks)


def _records_2026(
    tournament: Tournament, players: Iterable[str], code: str | None
) -> Iterator[str]:
    settings = [*heading.detail_records(tournament), *heading.setting_records(tournament)]
    adjourned = any(Result.ADJOURNED in g.results for r in tournament.rounds for g in r.games)
    settings += scoring.scoring_records(tournament.scoring, adjourned=adjourned)
    if code:
        settings.append(f"192 {code}")
    if "182" not in map(record_code, tournament.other_records):
        settings.append(heading.PROGRAM)
    yield from sorted(settings, key=record_code)
    yield from players
    if federation := heading.national_federation(tournament):
        yield from filter(None, (national_record(p, federation) for p in tournament.players))
    yield from bye_records(tournament.booked)
    yield from restrictions.restriction_records(tournament)
    yield from filter(None, map(scoring.adjustment_record, tournament.adjustments))


def _records_16(tournament: Tournament, players: Iterable[str]) -> Iterator[str]:
    yield from heading.detail_records(tournament)
    yield from heading.engine_setting_records(tournament)
    yield from scoring.engine_scoring_records(tournament.scoring)
    yield from players
    yield from restrictions.engine_restriction_records(tournament)


def _player_records(
    tournament: Tournament,
    scores: Mapping[int, Fraction],
    ranks: Mapping[int, int] | None,
    edition: int,
) -> Iterator[str]:
    if list(tournament.by_id) != list(range(1, len(tournament.players) + 1)):
        yield "XXC rank"
    if ranks is None:
        by_points = sorted(tournament.by_id, key=lambda player: -scores[player])
        ranks = {player: rank for rank, player in enumerate(by_points, 1)}
    # Engines look for the next round's byes in its cell, and JaVaFo in the points too.
    finished = tournament.next_round > (tournament.planned_rounds or limits.ROUNDS)
    out = {} if finished else tournament.booked.get(tournament.next_round, {})
    adjourned = "?" if edition == 2026 else " "
    for player in tournament.players:
        card, ahead = [_entry(round_, player.id) for round_ in tournament.rounds], Fraction(0)
        if player.id in out:
            card.append(Entry(out[player.id]))
            ahead = tournament.scoring.points(out[player.id])
        points = points_field(scores[player.id] + ahead)
        cells = "".join(f"  {cell_text(entry, adjourned)}" for entry in card)
        yield f"{player_columns(player)} {points} {ranks.get(player.id, ''):>4}{cells}"


def _entry(round_: Round, player: int) -> Entry:
    """A forfeit that came without colours is given none."""
    entry = round_.entry(player)
    unknown = entry.result in FORFEITS and round_.colourless & {player, entry.opponent}
    return entry._replace(colour=None) if unknown else entry


def _passed_on(tournament: Tournament, *, type_written: bool) -> Iterator[str]:
    """Other programs' records. One that would change the event is turned into a comment."""
    details = tournament.details
    national = {details.national_federation, details.federation.upper()} - {""}
    ours = _MEANINGFUL | national | (_OF_TEAMS if tournament.format.teams else set())
    for record in tournament.other_records:
        line = record.strip() if record.replace("\t", " ").isprintable() else one_line(record)
        code, value = record_code(line), line[3:].strip()
        if code == "192" and not event_type(value) and not is_team_code(value):
            if not type_written:
                yield line
        elif code in ours or (code == OUR_COMMENT and is_known(line)):
            yield f"### > {line}"
        elif line:
            yield line
