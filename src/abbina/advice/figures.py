"""A metric's values as text, with the language's own decimal sign."""

from fractions import Fraction

from abbina.advice.intervals import Estimate
from abbina.advice.metrics import AMOUNT, CHANCE, METRICS, RATING, SHARE
from abbina.messages import Message
from abbina.reports.cells import decimal

_PLACES = {CHANCE: 0, SHARE: 1, RATING: 0, AMOUNT: 2}
_WIDEST = 0.35  # an interval wider than this doesn't bear a single figure


def in_percent(metric: str) -> bool:
    return METRICS[metric].kind in (CHANCE, SHARE)


def number(metric: str, value: float, *, signed: bool = False, finer: int = 0) -> Message | str:
    value *= 100 if in_percent(metric) else 1
    if places := _PLACES[METRICS[metric].kind] + finer:
        return decimal(round(Fraction(value), places), places, signed=signed)
    return f"{round(value):+}" if signed and round(value) else str(round(value))


def figure(metric: str, estimate: Estimate) -> Message:
    """Such as "41% (33–49)"."""
    rare = METRICS[metric].kind == CHANCE and estimate.high < 0.03
    mean, low, high = (number(metric, value, finer=rare) for value in estimate)
    unit = "%" if in_percent(metric) else ""
    return Message("advice.figure", mean=mean, low=low, high=high, unit=unit)


def tenths(share: Estimate) -> int | None:
    """The nearest number of times in 10, or None if too few events were played to name one."""
    return round(10 * share.mean) if share.high - share.low <= _WIDEST else None


def times_in_ten(share: Estimate) -> Message:
    """Such as "7 times in 10", or "between 4 and 9 times in 10". It never says never or always."""
    if (count := tenths(share)) is None:
        low, high = round(10 * share.low), round(10 * share.high)
        return Message("advice.times.between", low=low, high=high)
    if count in (0, 10):
        return Message("advice.times.over_nine" if count else "advice.times.under_one")
    return Message("advice.times.exactly", count=count)


def change(metric: str, difference: Estimate) -> Message:
    """Such as "+1.2% ± 0.5", with a further decimal where rounding would blur the verdict."""
    step = 10 ** -_PLACES[METRICS[metric].kind] / (100 if in_percent(metric) else 1)
    size, margin = abs(difference.mean), difference.margin
    finer = int(margin < 3 * step or abs(size - margin) < step)
    return Message(
        "advice.change",
        mean=number(metric, difference.mean, signed=True, finer=finer),
        margin=number(metric, difference.margin, finer=finer),
        unit="%" if in_percent(metric) else "",
    )
