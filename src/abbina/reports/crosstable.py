"""Every game of every player, in the order of the standings. Opponents are named by their row."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache

from abbina.language import points_text
from abbina.messages import Message
from abbina.model import Entry, Result, Tournament
from abbina.model.rounds import FORFEITS, UNFINISHED
from abbina.rating.change import rating_reports
from abbina.rating.speed import Speed, pace_of, too_strong
from abbina.reports.cells import Filled, column, decimal, filled_table
from abbina.reports.pairings import result_text
from abbina.reports.standings import heading, legend, player_columns, status_notes, value_columns
from abbina.reports.table import Cell, Column, Table
from abbina.standings import Standings
from abbina.standings.settings import event_year


def crosstable(standings: Standings, *, details: bool = True, grid: bool = False) -> Table:
    """A column for each round or, with `grid`, for each opponent, as a round robin is shown.

    Without `details` it is for programs: plain numbers, and the same cells in every language.
    """
    tournament = standings.tournament
    players = [*(row.player for row in standings.rows), *standings.unranked]
    row_of = {player.id: number for number, player in enumerate(players, 1)}
    blank: list[Cell] = [None] * len(standings.unranked)
    teams = tournament.format.teams
    ratings = [] if teams else list(_rating_columns(tournament, list(row_of), details))
    filled: list[Filled] = [
        (column("row", numeric=True), list(row_of.values())),
        (column("rank", numeric=True), [*(row.rank for row in standings.rows), *blank]),
        *player_columns(players, details=details),
        *(_by_opponent if grid else _by_round)(tournament, row_of, details),
        *((head, [*cells, *blank]) for head, cells in value_columns(standings, details=details)),
        *ratings,
    ]
    notes = [*status_notes(standings)]
    if details:
        key = "standings.grid_key" if grid else "standings.key"
        if teams:
            key = "standings.grid_key_teams" if grid else "standings.key_teams"
        notes += [Message(key), *legend(standings)]
        if grid and tournament.cycles > 1:
            notes.append(Message("paper.cycles_key"))
        if ratings:
            notes += [Message("standings.rating_key"), *_late_corrections(tournament)]
            notes += _pace_notes(tournament)
        if any(head.key == "first_rating" for head, _ in ratings):
            notes.append(Message("rating.first_key"))
        if not teams and any(p.rating and not p.k_factor for p in tournament.players):
            notes.append(Message("standings.guessed_k"))
    return filled_table(heading(standings, "crosstable"), filled, notes, players)


def _pace_notes(tournament: Tournament) -> Iterator[Message]:
    speed, minutes = pace_of(tournament)
    if speed is not Speed.STANDARD:
        yield Message(f"rating.pace.{speed or 'none'}")
    elif minutes and any((p.rating or 0) >= too_strong(minutes) for p in tournament.players):
        yield Message("rating.pace.short", rating=too_strong(minutes))


def _late_corrections(tournament: Tournament) -> Iterator[Message]:
    for number, rated in enumerate(tournament.as_rated.rounds if tournament.rated_as else (), 1):
        for counted, game in zip(tournament.round(number).games, rated.games, strict=True):
            if game != counted:
                white, black = (tournament.by_id[player] for player in game.players)
                fields = {"white": white, "black": black, "result": result_text(game)}
                yield Message("standings.rated_as", round=number, **fields)


def _by_round(tournament: Tournament, row_of: Mapping[int, int], details: bool) -> Iterator[Filled]:
    for number in range(1, tournament.next_round):
        cells = [_round_cell(tournament, row_of, player, number) for player in row_of]
        if not details:  # "b" is Black in English, and White in Italian
            cells = [cell.text("en") if isinstance(cell, Message) else cell for cell in cells]
        yield Column(f"R{number}", Message("standings.round", round=number), numeric=True), cells


def _round_cell(
    tournament: Tournament, row_of: Mapping[int, int], player: int, number: int
) -> Cell:
    entry = tournament.pairings[number - 1].entry(player)
    if entry.opponent is not None:
        result = _result(tournament, player, number, entry)
        return Message(f"standings.game.{entry.colour}", row=row_of[entry.opponent], result=result)
    points = _scored(tournament, player, number)
    if entry.result in (Result.ABSENT, Result.REST):
        return points or "-"
    kind = "pairing" if entry.result is Result.PAIRING_BYE else "other"
    return Message(f"standings.bye.{kind}", points=points)


def _by_opponent(
    tournament: Tournament, row_of: Mapping[int, int], details: bool
) -> Iterator[Filled]:
    between = "/" if details else " "  # people would read "1 ½" as one number
    results = {(player, player): ["X"] for player in row_of}
    for number, round_ in enumerate(tournament.pairings, 1):
        for player, entry in round_.entries.items():
            if entry.opponent is not None:
                result = _result(tournament, player, number, entry)
                results.setdefault((player, entry.opponent), []).append(result)
    for opponent, number in row_of.items():
        cells = [between.join(results.get((player, opponent), ())) or None for player in row_of]
        yield Column(str(number), str(number), numeric=True), cells


def _result(tournament: Tournament, player: int, number: int, entry: Entry) -> str:
    if entry.result in UNFINISHED:
        return "*"
    if entry.result in FORFEITS:
        return entry.result.value
    return _points(*_scored(tournament, player, number).as_integer_ratio())


def _scored(tournament: Tournament, player: int, number: int) -> Fraction:
    """A team's match is shown by its game points, whichever score ranks."""
    if not tournament.format.teams:
        return tournament.points(player, number)
    ledger = tournament.contest.ledger_of("GP")
    return Fraction(ledger.paid[number - 1][player], ledger.point)


@lru_cache  # thousands of games pay the same few values, and a Fraction is slow to hash
def _points(numerator: int, denominator: int) -> str:
    return points_text(Fraction(numerator, denominator), "en")


def _rating_columns(
    tournament: Tournament, players: Sequence[int], details: bool
) -> Iterator[Filled]:
    if details and not any(player.rating for player in tournament.players):
        return
    by_id = rating_reports(tournament, event_year(tournament) or date.today().year)
    reports = [by_id[player] for player in players]
    yield column("performance", numeric=True), [report.performance for report in reports]
    if details:
        factors: list[Cell] = [f"{r.k_factor}?" if r.k_guessed else r.k_factor for r in reports]
        changes = [None if r.change is None else decimal(r.change, 1, signed=True) for r in reports]
        yield column("k", numeric=True), factors
        yield column("rating_change", numeric=True), changes
    else:
        yield column("k", numeric=True), [report.k_factor for report in reports]
        yield column("k_guessed", numeric=True), [r.k_factor and int(r.k_guessed) for r in reports]
        yield column("rating_change", numeric=True), [report.change for report in reports]
    if any(report.first_rating for report in reports):
        first = Column("first_rating", Message("rating.column.first"), numeric=True)
        yield first, [report.first_rating for report in reports]
