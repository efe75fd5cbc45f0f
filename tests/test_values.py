"""The model's classes behave as the frozen dataclasses that a program takes them for."""

import pickle
from dataclasses import FrozenInstanceError, fields, replace
from fractions import Fraction

import pytest

import abbina

EVENT = abbina.Tournament((abbina.Player(1, 1, "Rossi, Anna"),))
HASHABLE = (
    EVENT.players[0],
    abbina.Team(1, 1, "Torre"),
    abbina.Details("Open"),
    abbina.Forbidden(frozenset({1, 2})),
    abbina.VirtualPoints(frozenset({1}), Fraction(1), 1, 2),
    abbina.Adjustment(Fraction(1)),
    abbina.crosstable(abbina.rank(EVENT)),
)
UNCOMPARED = {"said_swiss", "rated_as", "speed", "calendar"}


@pytest.mark.parametrize("value", [*HASHABLE, EVENT, abbina.Round(), abbina.Scoring()])
def test_a_value_is_frozen_and_compared_by_its_fields(value):
    assert value == replace(value) == pickle.loads(pickle.dumps(value))
    assert value != tuple(getattr(value, field.name) for field in fields(value))
    for field in fields(value):
        assert (replace(value, **{field.name: object()}) == value) is (field.name in UNCOMPARED)
        with pytest.raises(FrozenInstanceError):
            setattr(value, field.name, None)


def test_equal_values_are_one_in_a_set():
    assert len({*HASHABLE, *map(replace, HASHABLE)}) == len(HASHABLE)


def test_a_value_prints_as_it_is_written():
    printed = "Forbidden(players=frozenset({3}), first_round=2, last_round=None)"
    assert repr(abbina.Forbidden(frozenset({3}), 2)) == printed
