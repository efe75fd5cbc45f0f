"""Prizes that are shares of the takings: what each comes to, and what is left of the fund."""

from dataclasses import replace
from fractions import Fraction

from abbina.errors import InputError
from abbina.messages import Message
from abbina.standings.prize_rules import PrizeList, PrizeRules


def fund(rules: PrizeRules) -> Fraction:
    """The part of the takings that is paid out, in whole cents."""
    if rules.takings is None:
        raise InputError(Message("prizes.no_takings"))
    return rounded_down(rules.takings * rules.fund / 100, Fraction(1, 100))


def promised(rules: PrizeRules) -> Fraction:
    """What all the shares come to, before any rounding. They needn't make up the whole fund."""
    return fund(rules) * sum(share for prizes in rules.lists for share in prizes.shares) / 100


def amount(rules: PrizeRules, share: Fraction) -> Fraction:
    """Rounded down, so that only the floor can take the total past the fund."""
    return max(rounded_down(fund(rules) * share / 100, rules.round_to), rules.floor)


def in_money(rules: PrizeRules) -> PrizeRules:
    """The same rules, with `money` beside every list's `shares`."""

    def priced(prizes: PrizeList) -> PrizeList:
        money = tuple(amount(rules, share) for share in prizes.shares)
        return replace(prizes, money=money) if money else prizes

    return replace(rules, lists=tuple(map(priced, rules.lists))) if rules.by_shares else rules


def rounded_down(money: Fraction, step: Fraction) -> Fraction:
    return money // step * step
