"""Lim, Italo-Swiss, Harkness and Burstein 1998: published examples, and a slow restatement."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from abbina.generator import Rates, play, random_bans, random_players
from abbina.model import Colour, Forbidden, Result, Scoring, Tournament, VirtualPoints
from abbina.pairing import burstein_1998, lim, pair
from abbina.pairing.cards import Cards
from abbina.pairing.places import members
from tests.pairing.naive import greedy as naive
from tests.pairing.sheets import (
    checks_clean,
    entered,
    favourite_wins,
    next_sheet,
    played,
    sheet,
    through_a_file,
    warnings,
    with_games,
)

GREEDY = ["lim", "italo-swiss", "harkness", "burstein-1998"]


def random_event(system, seed):
    random = Random(seed)
    players = random_players(random.randint(4, 13), random, 1800, 2200)
    event = Tournament(
        players,
        system=system,
        planned_rounds=random.randint(3, min(9, len(players))),
        options={"maxi": "yes", "accelerated": "yes"} if seed % 3 == 0 else {},
        baku=seed % 6 == 1,
        scoring=Scoring(Fraction(3), Fraction(1)) if seed % 6 == 2 else Scoring(),
        forbidden=random_bans(players, random.choice((0, 0, 3, 12)), random),
    )
    rates = Rates(forfeits=0.05, half_byes=0.04, withdrawals=0.1, late_entries=0.1)
    return play(event, rates if seed % 2 else Rates(), random)


@pytest.mark.parametrize("system", GREEDY)
def test_every_round_is_that_of_the_slow_restatement(system, seeds=range(80)):
    slowly = getattr(naive, system.replace("-", "_"))
    for seed in seeds:
        event, dead_end = random_event(system, seed)
        if system == "burstein-1998":
            event = burstein_1998.accelerated(event)
        for number, round_ in enumerate(event.rounds, 1):
            pairs, bye = slowly(event.before(number))
            ours = [game[:2] for game in round_.games]
            if system != "italo-swiss":
                ours, pairs = sorted(ours), sorted(pairs)
            assert (ours, round_.pairing_bye) == (pairs, bye), (seed, number)
        assert not dead_end or slowly(event) is None


@pytest.mark.parametrize("system", GREEDY)
def test_an_event_checks_clean_after_a_trip_through_a_file(system):
    for seed in range(12):
        assert checks_clean(through_a_file(random_event(system, seed).tournament)), seed


@pytest.mark.parametrize("system", GREEDY)
def test_forced_pairs_stand_even_against_a_rematch(system):
    event = played(entered(9, system, planned_rounds=5))
    again = event.round(1).games[0][:2]
    bye = event.round(1).games[1].white
    round_ = pair(event, forced=[again, (bye, None)]).round
    assert set(again) in [set(game[:2]) for game in round_.games]
    assert round_.pairing_bye == bye
    assert round_.paired == set(range(1, 10))


EVENTS = {
    ("lim", 10): "1-6 7-2 3-8 9-4 5-10|4-1 2-3 10-7 6-5 8-9|1-2 5-7 8-4 3-10 9-6|"
    "3-1 2-5 7-8 4-6 10-9",
    ("lim", 9): "1-5 6-2 3-7 8-4 bye 9|2-3 9-1 5-8 4-6 bye 7|1-2 5-4 3-9 7-8 bye 6|"
    "2-5 4-1 9-7 6-3 bye 8",
    ("italo-swiss", 8): "1-2 3-4 5-6 7-8|5-3 1-7 2-8 4-6|3-1 4-2 7-5 8-6|1-4 2-3 8-5 6-7",
    ("italo-swiss", 7): "1-2 3-4 5-6 bye 7|7-5 1-3 2-4 bye 6|5-1 2-7 6-3 bye 4|7-1 5-2 4-6 bye 3",
    ("burstein-1998", 10): "1-5 4-2 3-10 9-6 7-8|2-1 5-3 8-4 6-7 10-9|3-6 9-2 1-8 4-5 7-10|"
    "2-3 6-4 7-1 8-9 5-10",
    ("burstein-1998", 9): "1-4 3-2 5-8 7-6 bye 9|2-1 9-3 6-5 4-7 bye 8|1-9 5-2 8-6 3-4 bye 7|"
    "2-6 5-1 9-8 7-3 bye 4",
}


@pytest.mark.parametrize(("system", "count"), EVENTS)
def test_whole_events(system, count):
    event = entered(count, system, planned_rounds=7, options={"accelerated": "yes"})
    sheets = map(sheet, played(event, rounds=4).rounds)
    order = sorted if system == "burstein-1998" else list
    for ours, expected in zip(sheets, EVENTS[system, count].split("|"), strict=True):
        assert order(ours.split()) == order(expected.split())


def apart(event, *pairs):
    return replace(event, forbidden=tuple(Forbidden(frozenset(map(int, both))) for both in pairs))


def lim_choices(event):
    field = lim.field_of(event)
    steps = [step for step in lim.steps(field) if isinstance(step, lim.Choice)]
    return " ".join(f"{step.chooser + 1}-{step.partner + 1}" for step in steps)


def ahead(event, players):
    points = VirtualPoints(frozenset(players), Fraction(1), 1, 9)
    return replace(event, virtual_points=(points,))


@pytest.mark.parametrize(
    ("met", "expected"),
    [
        ("", "1-4 2-5 3-6"),
        ("14", "1-5 2-4 3-6"),
        ("14 15", "1-6 2-4 3-5"),
        ("14 15 16", "1-3 2-5 4-6"),
        ("14 15 16 13", "1-2 3-5 4-6"),
        ("14 15 24", "1-6 2-5 3-4"),
        ("14 15 24 25", "1-6 2-3 4-5"),
        ("14 15 24 25 23", "1-3 2-6 4-5"),
        ("14 15 24 25 23 26", "1-2 3-5 4-6"),
    ],
)
def test_lim_exchanges_as_in_the_handbook(met, expected):
    assert lim_choices(apart(entered(6, "lim", planned_rounds=5), *met.split())) == expected


@pytest.mark.parametrize(
    ("size", "met", "expected"), [(6, "345", "1-6 3-4 2-7 5-8"), (7, "3457", "1-6 3-5 4-7 2-8")]
)
def test_lim_floats_the_second_player_as_in_the_handbook(size, met, expected):
    event = ahead(entered(8, "lim", planned_rounds=5), range(1, size + 1))
    event = apart(event, "12", *(a + b for a in "12" for b in met))
    assert sorted("-".join(sorted(game[::2])) for game in next_sheet(event).split()) == sorted(
        expected.split()
    )


@pytest.mark.parametrize(
    ("upward", "due_black", "expected"),
    [
        (False, 2, "1-2 3-7 4-8 5-9 6-10"),
        (False, 10, "1-10 2-6 3-7 4-8 5-9"),
        (True, 2, "10-2 9-5 8-4 7-3 6-1"),
    ],
)
def test_lim_as_in_de_sio(upward, due_black, expected):
    games = [(n, n + 10) if n == due_black else (n + 10, n) for n in range(1, 11)]
    first = " ".join(f"{w}-{b}:{'10' if (w < b) != upward else '01'}" for w, b in games)
    event = with_games(entered(20, "lim", planned_rounds=5), first)
    assert expected in lim_choices(event)
    assert set(expected.split()) <= set(next_sheet(event).split())


def test_lim_round_one_follows_the_drawn_colour():
    event = entered(40, "lim", planned_rounds=5)
    assert next_sheet(event).startswith("1-21 22-2 3-23 24-4")
    assert next_sheet(replace(event, initial_colour=Colour.BLACK)).endswith("39-19 20-40")


def test_lim_median_rises_with_acceleration():
    event = played(entered(12, "lim", planned_rounds=9, baku=True))
    field = lim.field_of(event)
    median = next(s for s in lim.steps(field) if isinstance(s, lim.Scoregroup) and s.median)
    scores = {field.cards[place].score for place in members(median.residents)}
    assert scores == {field.all_cards.point}


def test_lim_last_round_puts_equal_scores_before_colours():
    event = with_games(entered(6, "lim"), "1-3 2-4 5-6:==", "1-5 2-6 4-3:==")
    assert "1-2" not in lim_choices(replace(event, planned_rounds=4))
    assert "1-2" in lim_choices(replace(event, planned_rounds=3))


def test_lim_maxi_exchanges_for_colour_only_within_100_points():
    first = " ".join(f"{n + 30}-{n}:01" for n in range(1, 30)) + " 30-60"
    event = with_games(entered(60, "lim", planned_rounds=5), first)
    assert lim_choices(event).startswith("1-30 ")
    assert lim_choices(replace(event, options={"maxi": "yes"})).startswith("1-16 ")


@pytest.mark.parametrize(
    ("first", "second"),
    [("1-3 5-2 6-4", [{1, 6}, {5, 3}, {2, 4}]), ("4-1 2-5 6-3", [{2, 6}, {4, 3}, {1, 5}])],
)
def test_harkness_drops_the_middle_player(first, second):
    event = with_games(entered(6, "harkness", planned_rounds=4), first)
    assert [set(game[:2]) for game in pair(event).round.games] == second


def test_harkness_lifts_the_colour_limits_rather_than_fail():
    event = with_games(entered(4, "harkness", planned_rounds=3), "1-3 2-4", "1-4 2-3")
    assert warnings(event) == ["systems.colours_lifted"]


def test_burstein_1998_pairs_top_against_bottom():
    assert next_sheet(entered(8, "burstein-1998", planned_rounds=5)) == "1-8 7-2 3-6 5-4"


def test_burstein_1998_indices():
    event = entered(9, "burstein-1998", planned_rounds=5, options={"accelerated": "yes"})
    event = played(event, rounds=2)
    index = burstein_1998.indices(event, Cards(event)).values()
    assert [i.sonneborn_berger / 4 for i in index] == [1.75, 1.25, 0.5, 0, 1.5, 0, 0, 0, 0.75]
    assert [i.buchholz / 2 for i in index] == [2.5, 2, 2.5, 1.5, 1.5, 2, 2, 2, 1]


def test_burstein_1998_accelerates_a_top_seed_who_missed_round_one():
    event = entered(9, "burstein-1998", planned_rounds=5, options={"accelerated": "yes"})
    event = played(replace(event, booked={1: {2: Result.HALF_BYE}}), favourite_wins)
    assert sheet(event.round(1)) == "1-5 4-3 6-9 8-7"
    (extra,) = burstein_1998.accelerated(event).virtual_points
    assert extra.players == {1, 2, 3, 4, 5}


def test_italo_swiss_infers_its_pointer_from_a_plain_file():
    for seed in range(40):
        event = random_event("italo-swiss", seed).tournament
        event = event.before(len(event.rounds))
        plain = replace(through_a_file(event, plain=True), booked=event.booked)
        if event.rounds:
            assert next_sheet(plain) == next_sheet(event), seed
            assert "systems.pointer_inferred" in warnings(plain)
            assert "systems.pointer_inferred" not in warnings(through_a_file(event))


def test_italo_swiss_ignores_ratings():
    event = played(entered(12, "italo-swiss", planned_rounds=5), rounds=3)
    upside_down = tuple(replace(p, rating=1000 + 50 * p.number) for p in event.players)
    assert next_sheet(replace(event, players=upside_down)) == next_sheet(event)
