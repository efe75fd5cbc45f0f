"""A section's prizes: who wins them, and what other sections pay from the same fund."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from fractions import Fraction

from abbina.errors import InputError
from abbina.event.state import Section
from abbina.formats.prizes import parse_prize_rules
from abbina.standings import Standings, rank
from abbina.standings.prize_fund import in_money
from abbina.standings.prize_rules import PrizeRules
from abbina.standings.prizes import Allotment, allot


def allot_in(section: Section, standings: Standings, rules: PrizeRules) -> Allotment:
    """Unless the rules name a year, ages are counted in that of the section's groups."""
    year = rules.year or section.settings.get("age-year")
    return allot(standings, replace(rules, year=year), date.today().year, *section.board_prize_rule)


def paid_elsewhere(section: Section, rules: PrizeRules) -> dict[str, Fraction]:
    """What the shares pay in each other section that has the same takings and fund, by name."""
    paid = {}
    for other in section.event.sections if rules.by_shares else ():
        if other.id != section.id and other.prize_rules:
            theirs = parse_prize_rules(other.prize_rules)
            if theirs.by_shares and (theirs.takings, theirs.fund) == (rules.takings, rules.fund):
                paid[other.name] = _paid(other, theirs)
    return paid


def _paid(section: Section, rules: PrizeRules) -> Fraction:
    """Until a section has winners, all its shares are set aside."""
    if section.published:
        with suppress(InputError):  # its own page says why
            return allot_in(section, rank(section.tournament), rules).paid_in_shares
    lists = in_money(rules).lists
    return sum((money for one in lists if one.shares for money in one.money), Fraction(0))
