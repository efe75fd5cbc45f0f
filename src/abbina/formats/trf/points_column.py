"""The points column of record 001. The results decide the scores; the column only tests them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from abbina.formats.trf.players import PlayerLine
from abbina.formats.trf.records import Records
from abbina.messages import Message
from abbina.model import Result, Round, Scoring, Tournament
from abbina.model.ledger import Ledger

_STALE_SHOWN = 5
_USUAL_SCALES = (("1", "1/2", "0"), ("3", "1", "0"), ("2", "1", "0"), ("3", "2", "1"))


def other_reading(
    records: Records,
    tournament: Tournament,
    ledger: Ledger,
    rows: Mapping[int, PlayerLine],
    *,
    scale_stated: bool,
) -> Tournament | None:
    """The event as the column explains it, if it does. If nothing explains the column, warn.

    `ledger` is that of the standard records. Our own comments are counted only if it doesn't fit.
    """
    stale = any(_stale(tournament, ledger, rows)) and [*_stale(tournament, tournament.ledger, rows)]
    if not stale:
        return None
    # One odd line is a slip. It takes two to suggest another point scale.
    for reading, message in _readings(tournament, not scale_stated and len(stale) > 1):
        first = stale[0]
        fits = _fits(reading, first, float(reading.score(first.player.id)))  # the cheap test first
        if fits and not any(_stale(reading, reading.ledger, rows)):
            records.warn(None, message)
            return reading
    for row in stale[:_STALE_SHOWN]:
        player, score = row.player, tournament.score(row.player.id)
        fields = {"number": player.number, "written": row.points, "score": score}
        records.warn(row.line, Message("trf.stale_points", player=player, **fields))
    if len(stale) > _STALE_SHOWN:
        records.warn(None, Message("trf.more_stale_points", count=len(stale) - _STALE_SHOWN))
    return None


def _readings(tournament: Tournament, any_scale: bool) -> Iterator[tuple[Tournament, Message]]:
    # "Every round" in record 299 can also mean one bonus that counts from the start.
    once = tuple(
        replace(given, round=1) if given.result is None and given.round is None else given
        for given in tournament.adjustments
    )
    if once != tournament.adjustments:
        yield replace(tournament, adjustments=once), Message("trf.bonus_once")
    if not tournament.format.swiss:
        rounds = tuple(map(_with_free_round, tournament.rounds))
        yield replace(tournament, rounds=rounds), Message("trf.bye_is_free_round")
    for scale in _USUAL_SCALES if any_scale else ():
        win, draw, loss = map(Fraction, scale)
        for bye in (win, draw):
            scoring = Scoring(win, draw, loss, {} if bye == win else {Result.PAIRING_BYE: bye})
            message = Message("trf.scale_inferred", win=win, draw=draw, loss=loss, bye=bye)
            yield replace(tournament, scoring=scoring), message


def _with_free_round(round_: Round) -> Round:
    free = {p: Result.REST for p, result in round_.byes.items() if result is Result.PAIRING_BYE}
    return replace(round_, byes={**round_.byes, **free})


def _stale(
    tournament: Tournament, ledger: Ledger, rows: Mapping[int, PlayerLine]
) -> Iterator[PlayerLine]:
    scores, point = ledger.after[-1], ledger.point
    return (row for p, row in rows.items() if not _fits(tournament, row, scores[p] / point))


def _fits(tournament: Tournament, row: PlayerLine, score: float) -> bool:
    try:
        written = float(row.points.replace(",", "."))
    except ValueError:
        return True  # a blank says nothing
    rounding = 0.051 if -9.95 < written < 99.95 else 0.51  # the column has four characters
    return abs(written - score) <= rounding or any(
        abs(written - score - extra) <= rounding for extra in _allowances(tournament, row.player.id)
    )


def _allowances(tournament: Tournament, player: int) -> Iterator[Fraction]:
    """What some programs add to the column, or leave out of it."""
    ahead = Fraction(0)
    for _, out in sorted(tournament.booked.items()):
        if player in out:
            ahead += tournament.scoring.points(out[player])
            yield ahead
    last = tournament.rounds[-1] if tournament.rounds else None
    if last and not last.finished:
        yield -tournament.points(player, len(tournament.rounds))
    if tournament.adjustments:
        numbers = range(1, tournament.next_round)
        yield -sum((tournament.bonus(player, number) for number in numbers), Fraction(0))
