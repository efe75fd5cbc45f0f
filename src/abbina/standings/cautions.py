"""Warnings about tie-breaks that are wrong for the event, and about what had to be assumed."""

from collections.abc import Iterator, Sequence

from abbina.messages import Message
from abbina.model import Format, Tournament
from abbina.model.calendar import month_text
from abbina.rating.periods import is_long
from abbina.standings.codes import (
    BOARD_STEPS,
    KNOCKOUT,
    LOTS,
    OTHER,
    PLAY_OFF,
    RATING_BASED,
    Tiebreak,
)
from abbina.standings.rating_based import is_dropped
from abbina.standings.sheet import Measure, Sheet

BUCHHOLZ = ("BH", "FB", "AOB", "SSSC")


def cautions(
    tournament: Tournament, sheet: Sheet, order: Sequence[Tiebreak], measures: Sequence[Measure]
) -> Iterator[Message]:
    affected: dict[str, list[str]] = {}
    for tiebreak in order:
        for reason in _reasons(tournament.format, sheet, tiebreak):
            affected.setdefault(reason, []).append(tiebreak.code)
        if tournament.format.teams:
            for reason in _of_boards(tournament, order, tiebreak):
                affected.setdefault(reason, []).append(tiebreak.code)
    unrated = sum(not player.rating for player in tournament.competitors.values())
    for reason, codes in affected.items():
        yield Message(f"standings.caution.{reason}", codes=codes, count=len(codes), unrated=unrated)

    if (codes := [t.code for t in order if t.name in RATING_BASED]) and is_long(tournament):
        yield Message("long.rating_ties", codes=codes, which=_which_ratings(sheet))
    date = tournament.details.first_day
    if date and date < "2023/09/01" and any(t.name in (*BUCHHOLZ, "SB") for t in order):
        yield Message("standings.before_2023")
    for tiebreak, measure in zip(order, measures, strict=True):
        if tiebreak.name == PLAY_OFF:
            placed = {p for p, tally in measure.tallies.items() if tally.value}
            players = tournament.competitors.values()
            idle = [
                p for p in players if p.number in sheet.settings.play_off and p.id not in placed
            ]
            if idle:
                yield Message("standings.play_off_not_tied", players=idle, count=len(idle))


def _of_boards(event: Tournament, order: Sequence[Tiebreak], tiebreak: Tiebreak) -> Iterator[str]:
    by_boards = tiebreak.name in ("BC", "TBR", "BBE") or BOARD_STEPS.get(tiebreak.name)
    if by_boards and any(match.score for round_ in event.rounds for match in round_.matches):
        yield "no_boards"
    if tiebreak.name == "BC":
        rules = event.contest.rules
        scores = {"PTS": rules.primary, "MPvGP": rules.secondary, "GPTS": "GP"}
        earlier = (t for t in order[: order.index(tiebreak)] if t.name in scores)
        if all((t.score or scores[t.name]) != "GP" for t in earlier):
            yield "board_count_too_early"


def _which_ratings(sheet: Sheet) -> Message:
    if sheet.ratings and sheet.ratings.month:
        return Message("long.which.month", month=month_text(sheet.ratings.month))
    return Message(
        "long.which.each" if sheet.ratings and sheet.ratings.by_game else "long.which.first"
    )


def _reasons(format: Format, sheet: Sheet, tiebreak: Tiebreak) -> Iterator[str]:
    name = tiebreak.name
    if name in BUCHHOLZ and format.round_robin:
        yield "buchholz_in_round_robin"
    if name in (*BUCHHOLZ, "SB", "KS", "PS") and format.knockout:
        yield "scores_in_knockout"
    if name == KNOCKOUT and not format.knockout:
        yield "no_knockout"
    if name == "KS" and not sheet.fixed_schedule:
        yield "koya_in_swiss"
    if name == "PS" and format.round_robin:
        yield "progressive_in_round_robin"
    if is_dropped(sheet, tiebreak):
        yield "unrated"
    if name in ("STD", "TPN", "RTNG") and (tiebreak.edition or sheet.settings.edition) < 2026:
        yield "not_in_edition"
    if name == OTHER and not sheet.settings.own_values:
        yield "organisers_own"
    if name == LOTS and not sheet.settings.lots:
        yield "no_seed"
