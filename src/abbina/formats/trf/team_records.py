"""Writes the records that only a team event has."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.formats.trf.counted import as_counted
from abbina.formats.trf.games import bye_records
from abbina.formats.trf.records import number_list, one_line, points_field
from abbina.formats.trf.restrictions import restriction_records
from abbina.formats.trf.scoring import adjustment_record
from abbina.formats.trf.team_rounds import BYE_CODES, SUMMARY_WIDTH
from abbina.messages import Message
from abbina.model import Result, Team, TeamMatch, Tournament
from abbina.model.rounds import FORFEITS, UNFINISHED
from abbina.model.teams import GAME_POINTS, MATCH_POINTS, MatchScore, line_up

_CODE_OF = {result: code for code, result in BYE_CODES.items()}


def with_winners_named(event: Tournament) -> Tournament:
    """The event with the usual line-up for a team that won by forfeit before it gave one.

    FIDE's checker pays such a match only if the winner's players have their forfeit wins.
    """

    def named(match: TeamMatch) -> TeamMatch:
        if not match.absent or any(match.line_ups):
            return match
        rosters = (() if t in match.absent else event.teams_by_id[t].roster for t in match.teams)
        white, black = (
            line_up(roster, event.format.boards) if roster else () for roster in rosters
        )
        return match._replace(white_line_up=white, black_line_up=black)

    rounds = (replace(round_, matches=tuple(map(named, round_.matches))) for round_ in event.rounds)
    return replace(event, rounds=tuple(rounds))


def players_part(event: Tournament) -> Tournament:
    """The event as the players' records and the heading tell it."""
    if any(not 0 < team.number <= limits.TRF_TEAMS for team in event.teams):
        raise LimitError(Message("trf.too_many_teams", limit=limits.TRF_TEAMS))
    games = event.game_by_game
    if len(games.rounds) > len(event.rounds):
        raise InputError(Message("trf.plays_twice"))
    return replace(
        games,
        planned_rounds=event.planned_rounds,
        scoring=replace(event.scoring, special={}),
        initial_colour=event.initial_colour,
        tiebreaks=event.tiebreaks,
        other_records=event.other_records,
    )


def team_records(event: Tournament, edition: int, ranks: Mapping[int, int] | None) -> Iterator[str]:
    """TRF16 has only the rosters. The later records go with it too, or the event would be lost."""
    rules = event.contest.rules
    yield f"082 {len(event.teams)}"
    yield "352 " + "".join(rules.colours)
    scale = zip(("TW", "TD", "TL"), rules.match_scale, strict=True)
    yield "362 " + "   ".join(name + points_field(points) for name, points in scale)
    standing = as_counted(event)  # a correction for the rating changes only the players' records
    totals = [standing.contest.ledger_of(score).scores() for score in (MATCH_POINTS, GAME_POINTS)]
    if ranks is None:
        first = totals if rules.primary == MATCH_POINTS else totals[::-1]
        order = sorted(event.teams_by_id, key=lambda team: [-total[team] for total in first])
        ranks = {team: rank for rank, team in enumerate(order, 1)}
    sums = {t: " ".join(f"{points_field(s[t]):>6}" for s in totals) for t in event.teams_by_id}
    for team in event.teams:
        name, roster = f"{one_line(team.name):32.32}", number_list(list(team.roster))
        if edition == 16 and event.teams[-1].number == len(event.teams):
            yield f"013 {name}{roster[1:]}".rstrip()
        else:
            strength = team.rating if team.rating and 0 < team.rating <= 9999 else ""
            figures = f"{strength:>6} {sums[team.id]} {ranks.get(team.id, ''):>3}"
            yield f"310 {team.number:3} {name} {_short(team)} {figures} {roster}".rstrip()
    yield from _bye_records(event)
    for line in restriction_records(event):
        in_match_points = line.startswith("250") and rules.primary == MATCH_POINTS
        yield f"250 {line[9:13]}     {line[13:]}" if in_match_points else line
    yield from filter(None, map(adjustment_record, event.adjustments))
    for line in filter(None, map(adjustment_record, event.match_adjustments)):
        yield f"{line[:7]}{line[13:17]}{'':6}{line[17:]}"
    for number, scores in enumerate(event.contest.scores, 1):
        for score in scores:
            yield from _match_records(event, number, score)
    yield from _summaries(standing, sums)


def _short(team: Team) -> str:
    return f"{one_line(team.short_name):5.5}"


def _bye_records(event: Tournament) -> Iterator[str]:
    """Records 240 and 320. A round robin's free round needs neither."""
    out = dict(event.booked)
    for number, round_ in enumerate(event.pairings, 1):
        had = {team: round_.entry(team) for team in event.teams_by_id}
        idle = {team: entry.result for team, entry in had.items() if entry.opponent is None}
        out[number] = {team: bye for team, bye in idle.items() if bye is not Result.REST}
    yield from bye_records(out)
    if event.format.swiss:
        holders = {n: t for n in out for t, bye in out[n].items() if bye is Result.PAIRING_BYE}
        last = max([len(event.rounds), *holders])
        worth = (scale.points(Result.PAIRING_BYE) for scale in event.contest.rules.scales.values())
        listed = (f"{holders.get(number, 0):03}" for number in range(1, last + 1))
        yield " ".join(["320", *map(points_field, worth), *listed])


def _match_records(event: Tournament, number: int, score: MatchScore) -> Iterator[str]:
    match = score.match
    if score.results[0] in FORFEITS:
        yield f"330 {''.join(score.results)} {number:3} {match.white:3} {match.black:3}"
    for team, other, seated in zip(match.teams, match.teams[::-1], match.line_ups, strict=True):
        in_order = tuple(player for player in event.teams_by_id[team].roster if player in seated)
        if seated and (seated != in_order or not match.fielded):
            players = "".join(f" {player:4}" if player else " 0000" for player in seated)
            yield f"300 {number:3} {team:3} {other:3}{players}"


def _summaries(event: Tournament, sums: Mapping[int, str]) -> Iterator[str]:
    """Record 802, the only one that can hold a match without games."""
    ledger = event.contest.ledger_of(GAME_POINTS)
    for team in event.teams:
        cells = []
        for entry, paid in zip(ledger.entries[team.id], ledger.gains[team.id], strict=True):
            points = points_field(Fraction(paid, ledger.point))
            if entry.opponent is None or entry.colour is None:
                cells.append(f"{_CODE_OF.get(entry.result, 'ZPB')}   {points}")
            else:
                shown = "" if entry.result in UNFINISHED else points
                forfeit = "f" * (entry.result in FORFEITS)
                cells.append(f"{entry.opponent:3} {entry.colour.lower()} {shown}{forfeit}")
        rounds = "".join(cell.ljust(SUMMARY_WIDTH) for cell in cells)
        yield f"802 {team.number:3} {_short(team)} {sums[team.id]} {rounds}".rstrip()
