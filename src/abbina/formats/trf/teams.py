"""Reads a team event: its teams (310, 013), its rules (320, 352, 362) and what names teams."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from abbina import limits
from abbina.formats.trf.counted import as_counted
from abbina.formats.trf.players import PlayerLine
from abbina.formats.trf.records import Line, Records
from abbina.formats.trf.restrictions import read_forbidden, read_virtual_points
from abbina.formats.trf.scoring import read_adjustment, read_scoring
from abbina.formats.trf.team_rounds import TeamChart
from abbina.messages import Message
from abbina.model import Adjustment, Result, Team, Tournament
from abbina.model.teams import GAME_POINTS, MATCH_POINTS, TeamRules

_TOTALS = {MATCH_POINTS: (55, 60), GAME_POINTS: (62, 67)}  # their columns in record 310


def read_team_event(
    records: Records, rows: Mapping[int, PlayerLine], event: Tournament
) -> Tournament:
    """The event, of which only the heading and the players have been read, with all the rest."""
    teams = _read_teams(records, rows)
    records.take("082", "801")
    irregular = records.take("299")
    scoring, _ = read_scoring(records, (), 0)
    chart = TeamChart(records, rows, teams)
    options = {**event.options, **_board_options(records, chart), **_match_points(records)}
    options |= _bye_value(records, TeamRules.of(options, scoring))
    rules = TeamRules.of(options, scoring)
    records.unknown_number = "trf.no_team"
    rounds, booked = chart.rounds(rules, round_robin=event.format.round_robin)
    records.rewrite("250", lambda line: _in_one_column(line, rules.primary))
    last = max(event.planned_rounds or 1, len(rounds))
    return replace(
        event,
        teams=tuple(teams.values()),
        rounds=tuple(rounds),
        booked=booked,
        options=options,
        scoring=scoring,
        forbidden=read_forbidden(records, teams),
        virtual_points=read_virtual_points(records, teams),
        adjustments=_adjustments(records, irregular, teams, last, (13, 18)),
        match_adjustments=_adjustments(records, irregular, teams, last, (7, 12)),
    )


def _read_teams(records: Records, rows: Mapping[int, PlayerLine]) -> dict[int, Team]:
    """By number. The old record 013 has none, so its lines are numbered in their order."""
    new, old = records.take("310"), records.take("013")
    if len(old) > limits.TRF_TEAMS:
        raise records.too_large(old[-1], Message("trf.too_many_teams", limit=limits.TRF_TEAMS))
    teams: dict[int, Team] = {}
    lines: dict[int, Line] = {}
    listed: dict[int, Team] = {}
    for position, line in enumerate(new or old, 1):
        if new:
            number = records.whole(line, line.columns(5, 8), "team")
            if not number:
                raise records.bad_field(line, line.columns(5, 8), "team")
            roster = tuple(records.players(line, line.columns(73), rows))
            rating = round(records.points(line, line.columns(47, 54) or "0")) or None
            team = Team(number, number, line.columns(9, 40), roster, line.columns(42, 46), rating)
        else:
            roster = tuple(records.players(line, line.columns(37), rows))
            team = Team(position, position, line.columns(5, 36), roster)
        if team.id in teams:
            fields = {"number": team.id, "first": lines[team.id].number}
            raise records.error(line, Message("trf.repeated_team", **fields))
        for player in roster:
            if player in listed:
                message = Message("trf.two_rosters", number=player, team=listed[player])
                raise records.error(line, message)
            listed[player] = team
        teams[team.id], lines[team.id] = team, line
    if not teams and records.text("082") != "0":
        raise records.error(None, Message("trf.no_teams"))
    return dict(sorted(teams.items()))


def _board_options(records: Records, chart: TeamChart) -> dict[str, str]:
    """The boards and their colours: as record 352 has them, or else as the games show."""
    colours = chart.apparent_colours() if not records.peek("352") else ""
    for line in records.take("352"):
        colours = line.value.upper().replace(" ", "")
        if not re.fullmatch("[WB]+", colours):
            raise records.bad_field(line, line.value, "board_colours")
    if len(colours) > limits.BOARDS:
        raise records.error(None, Message("trf.too_many_boards", limit=limits.BOARDS))
    options = {"boards": str(len(colours))} if colours else {}
    return (
        options
        if ("WB" * len(colours)).startswith(colours)
        else options | {"board-colours": colours}
    )


def _match_points(records: Records) -> dict[str, str]:
    scale = {"TW": "2", "TD": "1", "TL": "0"}
    for line in records.take("362"):
        words = re.findall(r"[A-Z]+|[^A-Z\s]+", line.value.upper())
        for name, points in zip(words[::2], [*words[1::2], ""], strict=False):
            if name not in scale:
                raise records.bad_field(line, name, "match_symbol")
            scale[name] = _plain(records, line, points)
    stated = " ".join(scale.values())
    return {} if stated == "2 1 0" else {"match-points": stated}


def _bye_value(records: Records, rules: TeamRules) -> dict[str, str]:
    usual = [f"{float(scale.points(Result.PAIRING_BYE)):g}" for scale in rules.scales.values()]
    stated = usual
    for line in records.peek("320"):
        texts = line.columns(5, 8), line.columns(10, 13)
        stated = [_plain(records, line, text or u) for text, u in zip(texts, usual, strict=True)]
    return {} if stated == usual else {"team-bye": " ".join(stated)}


def _plain(records: Records, line: Line, text: str) -> str:
    """Points as an option has them."""
    points = records.points(line, text)
    if not 0 <= points < 100 or 10 % points.denominator:
        raise records.bad_field(line, text, "points")
    return f"{float(points):g}"


def _in_one_column(line: Line, primary: str) -> str:
    """Record 250 as an individual event has it. Some programs fill the other score's columns."""
    both = [line.columns(5, 8), line.columns(10, 13)]
    if primary == GAME_POINTS:
        both.reverse()
    points = next((text for text in both if text.strip("0.,")), "0")
    return f"250      {points:>4}{line.text[13:]}"


def _adjustments(
    records: Records,
    lines: list[Line],
    teams: Mapping[int, Team],
    last_round: int,
    columns: tuple[int, int],
) -> tuple[Adjustment, ...]:
    """What records 299 give in one of the two scores."""
    if len(lines) > limits.TRF_TEAM_BONUSES:
        message = Message("trf.too_many_team_bonuses", limit=limits.TRF_TEAM_BONUSES)
        raise records.too_large(lines[-1], message)
    given = (
        read_adjustment(
            records,
            Line(line.number, f"{line.text[:6]:12}{line.columns(*columns):>6}{line.text[18:]}"),
            teams,
            last_round,
        )
        for line in lines
        if line.columns(*columns)
    )
    return tuple(each for each in given if each.points or each.result)


def compare_totals(records: Records, lines: list[Line], event: Tournament) -> None:
    """The results that counted decide the scores. Record 310's own totals only test them."""
    event = as_counted(event)
    scores = {score: event.contest.ledger_of(score).scores() for score in _TOTALS}
    for line in lines:
        team = event.teams_by_id[int(line.columns(5, 8))]
        for score, columns in _TOTALS.items():
            written, total = line.columns(*columns), scores[score][team.id]
            if written and abs(records.points(line, written) - total) > Fraction(1, 20):
                fields = {"team": team, "written": written, "score": total}
                records.warn(line, Message(f"trf.stale_total.{score.lower()}", **fields))
                return  # one is enough to have the file looked at
