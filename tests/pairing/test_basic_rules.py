"""FIDE's basic rules (C.04.1), in every Swiss system, on random messy events."""

from dataclasses import replace
from random import Random

import pytest

from abbina.errors import NoLegalPairing
from abbina.generator import Rates, play, random_players
from abbina.model import Forbidden, Result, Tournament
from abbina.pairing import SYSTEMS, pair
from abbina.pairing.checking import boards
from tests.pairing.events import messy_event, positions
from tests.pairing.naive.common import Field

SWISS = [name for name, system in SYSTEMS.items() if system.swiss]
LAST_ROUND_EXCEPTION = {"dutch", "dutch-2017", "lim"}


def within_colour_limits(event, player):
    colours = "".join(entry.colour for entry in event.card(player) if entry.played)
    balance = colours.count("W") - colours.count("B")
    return abs(balance) <= 2 and colours[-3:] not in ("WWW", "BBB")


def assert_legal(event, system):
    round_, warnings = pair(event, system)
    field = Field(event)
    placed = [player for board in boards(round_) for player in board if player]
    assert sorted(placed) == sorted(card.id for card in field.players)
    for white, black, *_ in round_.games:
        assert black not in field.cards[white].met
        assert not any({white, black} <= group.players for group in event.forbidden)
    if bye := round_.pairing_bye:
        results = {entry.result for entry in event.card(bye)}
        assert not results & {Result.PAIRING_BYE, Result.FORFEIT_WIN}
        assert system == "dutch-2017" or Result.FULL_BYE not in results
    excused = field.last_round and system in LAST_ROUND_EXCEPTION
    if not (excused or system == "italo-swiss" or (system == "harkness" and warnings)):
        after = event.with_round(round_)
        for player in placed:
            assert within_colour_limits(after, player) or not within_colour_limits(event, player)
    return round_


@pytest.mark.parametrize("system", SWISS)
def test_every_round_is_legal_and_repeatable(system):
    for seed in range(16):
        event = messy_event(seed, system, most=40)
        for number, recorded in enumerate(event.rounds, 1):
            assert boards(assert_legal(event.before(number), system)) == boards(recorded)


@pytest.mark.parametrize("system", SWISS)
def test_a_round_is_refused_only_if_none_is_legal(system):
    refused = 0
    for seed in range(150):
        event = positions(messy_event(seed, system, most=7))[-1]
        try:
            pair(event, system)
        except NoLegalPairing as error:
            refused += 1
            field = Field(event)
            assert not field.pairable(frozenset(field.players))
            assert not field.bye_takers(field.players)
            assert f"round {event.next_round}" in str(error)
    assert refused


@pytest.mark.parametrize("system", SWISS)
def test_any_system_can_continue_an_event_begun_by_another(system):
    for seed, begun_by in enumerate(SWISS):
        start = Tournament(random_players(25, Random(seed)), (), 7, begun_by)
        event = play(start, Rates(forfeits=0.05, half_byes=0.05), Random(seed)).tournament
        assert_legal(replace(event.before(5), system=system), system)


@pytest.mark.parametrize("system", SWISS)
def test_big_clubs_that_may_not_meet(system):
    clubs = tuple(Forbidden(frozenset(range(first, first + 90))) for first in (1, 91, 181))
    start = Tournament(random_players(301, Random(1)), (), 4, system, forbidden=clubs)
    event = play(start, Rates(), Random(1)).tournament
    assert_legal(event.before(4), system)
