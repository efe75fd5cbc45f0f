"""Round robin and knockout."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from abbina.errors import InputError, NoLegalPairing
from abbina.generator import Rates, play
from abbina.model import Result
from abbina.pairing import pair
from abbina.pairing.knockout import bracket, with_stages
from abbina.pairing.round_robin.remaining import longest_schedule
from abbina.standings import rank
from tests.pairing.naive import knockout as naive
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


def finished(event, rates=None, seed=0):
    return play(event, rates or Rates(), Random(seed)).tournament


def round_robin(count, **options):
    return entered(count, "round-robin", options=options)


def knockout(count, **options):
    return entered(count, "knockout", options={k.replace("_", "-"): v for k, v in options.items()})


def without(event, *players):
    return replace(event, booked={event.next_round: dict.fromkeys(players, Result.ABSENT)})


@pytest.mark.parametrize(
    ("event", "table"),
    [
        (round_robin(6), "1-6 2-5 3-4|6-4 5-3 1-2|2-6 3-1 4-5|6-5 1-4 2-3|3-6 4-2 5-1"),
        (round_robin(3), "2-3|1-2|3-1"),
        (round_robin(2, cycles="3"), "1-2|2-1|1-2"),
        (round_robin(4, cycles="2"), "1-4 2-3|2-4 3-1|4-3 1-2|4-1 3-2|3-4 2-1|4-2 1-3"),
        (round_robin(4, cycles="2", swap="no"), "1-4 2-3|4-3 1-2|2-4 3-1|4-1 3-2|3-4 2-1|4-2 1-3"),
    ],
)
def test_berger_tables(event, table):
    assert "|".join(map(sheet, finished(event).rounds)) == table


@pytest.mark.parametrize("cycles", [1, 2, 3, 4])
def test_everyone_meets_once_a_cycle_and_never_has_a_colour_thrice(cycles):
    for count in range(3, 17):
        event = finished(round_robin(count, cycles=str(cycles)))
        assert len(event.rounds) == event.schedule_length
        for player in event.by_id:
            games = [entry for entry in event.card(player) if entry.opponent]
            others = dict.fromkeys(event.by_id.keys() - {player}, cycles)
            assert Counter(entry.opponent for entry in games) == others
            colours = "".join(entry.colour for entry in games)
            assert "WWW" not in colours and "BBB" not in colours, (count, player)


def test_a_leaver_keeps_his_place_in_the_schedule():
    round_ = pair(without(round_robin(5), 2)).round
    assert round_.games[0][:4] == (2, 5, Result.FORFEIT_LOSS, Result.FORFEIT_WIN)
    assert round_.byes == {1: Result.REST}


@pytest.mark.parametrize("count", [5, 8, 11])
@pytest.mark.parametrize("done", [1, 2, 4])
def test_a_round_robin_numbered_by_rating_still_finishes(count, done):
    event = played(round_robin(count), rounds=done)
    shuffled = Random(count).sample(event.players, count)
    event = replace(event, players=tuple(replace(p, number=n) for n, p in enumerate(shuffled, 1)))
    assert done == 1 or warnings(event) == ["systems.seats_inferred"]
    games = [frozenset(game[:2]) for round_ in finished(event).rounds for game in round_.games]
    assert len(set(games)) == len(games) == count * (count - 1) // 2


def test_a_round_robin_begun_without_a_table_is_completed():
    event = with_games(round_robin(8), "1-2 3-4 5-6 7-8", "2-3 4-1 6-7 8-5")
    assert warnings(event) == ["systems.no_table"]
    assert len({frozenset(g[:2]) for r in finished(event).rounds for g in r.games}) == 28


def test_a_completion_that_the_lot_misses_is_found():
    # Each six still have two triangles and three games across, which mustn't share a round.
    edges = {}
    for place in range(180):
        start, across = place - place % 3, place + (3 if place % 6 < 3 else -3)
        edges[place] = (7 << start) ^ 1 << place | 1 << across
    for left in (3, 2, 1):
        pairs, rounds = longest_schedule(edges, left)
        assert rounds == left
        assert sorted(place for both in pairs for place in both) == list(range(180))
        for a, b in pairs:
            assert edges[a] >> b & 1
            edges[a], edges[b] = edges[a] ^ 1 << b, edges[b] ^ 1 << a


def can_fill(players, games, rounds, waiting=()):
    """Whether so many whole rounds can be made of these games, by trying every way."""
    if not waiting:
        return not rounds or can_fill(players, games, rounds - 1, players)
    options = (game for game in games if min(waiting) in game and game <= waiting)
    return any(can_fill(players, games - {game}, rounds, waiting - game) for game in options)


def test_after_swiss_rounds_a_dead_end_is_unavoidable_and_announced_at_once():
    stopped = 0
    for seed in range(60):
        count = 6 + seed % 2 * 2
        swiss = entered(count, "dutch", planned_rounds=1 + seed // 2 % (count - 3))
        swiss = finished(swiss, Rates(forfeits=0.1, half_byes=0.1), seed)
        event = replace(swiss, system="round-robin", planned_rounds=None, booked={})
        whole, dead_end = play(event, Rates(), Random(seed))
        met = {frozenset(game[:2]) for round_ in swiss.rounds for game in round_.games}
        added = whole.rounds[len(swiss.rounds) :]
        games = {frozenset(game[:2]) for round_ in added for game in round_.games}
        assert len(games - met) == len(added) * count // 2, seed
        lacking = set(map(frozenset, combinations(event.by_id, 2))) - met
        assert bool(dead_end) != can_fill(set(event.by_id), lacking, count - event.next_round), seed
        if added:
            assert ("systems.dead_end" in warnings(event)) == bool(dead_end), seed
            stopped += bool(dead_end)
    assert stopped


def test_the_warning_names_the_last_round_that_can_be_paired():
    event = with_games(round_robin(6), "1-4 2-5", "5-1 6-2 4-3", "1-6 2-4 3-5")
    dead_end, missed = map(str, pair(event).warnings[1:])
    assert "run to round 5" in dead_end and "beyond round 4" in dead_end
    assert "one game short" in missed


def test_two_who_missed_round_one_are_in_the_inferred_draw():
    event = with_games(round_robin(8), "1-4 2-5 3-6")
    assert warnings(event) == ["systems.seats_inferred", "systems.games_missed"]
    assert all(len(round_.paired) == 8 for round_ in finished(event).rounds[1:])


def test_without_a_table_the_arbiter_may_impose_a_way_out_of_a_dead_end():
    event = with_games(round_robin(6), "1-4 2-5 3-6", "5-1 6-2 4-3", "1-6 2-4 3-5")
    games = pair(event, forced=[(1, 4)]).round.games
    assert sorted(sorted(game[:2]) for game in games) == [[1, 4], [2, 3], [5, 6]]


def test_a_dead_end_blames_no_colours():
    event = with_games(round_robin(6), "1-4:+- 2-5:+- 3-6:+-", "5-1 6-2 4-3", "1-6 2-4 3-5")
    with pytest.raises(NoLegalPairing, match=r"ruled out by games already played\)"):
        pair(event)


@pytest.mark.parametrize(
    "first_cycle",
    [
        ("4-1 2-3", "4-3 2-1", "2-4 3-1"),  # the table's games, with other colours
        ("1-2 3-4", "1-3 2-4", "1-4 2-3"),
        ("1-2 3-4 5-6 7-8", "2-3 4-1 6-7 8-5"),  # no table
    ],
)
def test_return_games_reverse_the_colours_that_were_played(first_cycle):
    count = 2 * len(first_cycle[0].split())
    event = finished(with_games(round_robin(count, cycles="2"), *first_cycle))
    assert len({game[:2] for r in event.rounds for game in r.games}) == count * (count - 1)


@pytest.mark.parametrize(
    "event",
    [
        *(round_robin(count, cycles=cycles) for count in (2, 7, 8) for cycles in "123"),
        *(knockout(count, third_place="yes") for count in (2, 3, 5, 6, 11, 16)),
        *(knockout(count, stages="1,A", final="4,2") for count in (5, 6, 13)),
    ],
)
def test_an_event_checks_clean_after_a_trip_through_a_file(event):
    for seed in range(8):
        whole = finished(event, Rates(draws=0.6, forfeits=0.1, double_forfeits=0.05), seed)
        assert checks_clean(through_a_file(whole)), seed
        with pytest.raises(InputError, match="is finished"):
            pair(through_a_file(whole))
        assert rank(whole).final


@pytest.mark.parametrize("event", [round_robin(6), knockout(8)])
def test_a_pair_outside_the_schedule_is_refused(event):
    with pytest.raises(InputError, match="the schedule is fixed"):
        pair(event, forced=[(1, 2)])


@pytest.mark.parametrize(
    "event", [round_robin(4, cycles="0"), round_robin(4, swap="2"), knockout(8, final="A,2")]
)
def test_a_bad_option_is_refused_at_once(event):
    with pytest.raises(InputError, match="can't be used"):
        pair(event)


def test_the_bracket_keeps_the_best_seeds_apart():
    assert next_sheet(knockout(16)) == "1-16 9-8 4-13 12-5 2-15 10-7 3-14 11-6"
    for count in range(2, 35):
        event = knockout(count, stages="1")
        rounds = bracket(played(event, favourite_wins, (count - 1).bit_length()))
        assert sum(bool(tie.match) for row in rounds for tie in row) == count - 1
        assert all(sum(t.players) == 2 * len(row) + 1 for row in rounds for t in row if t.match)
        assert rounds[-1][0].winner == 1


def test_every_knockout_round_is_that_of_the_plain_restatement(seeds=range(60)):
    for seed in seeds:
        random, gone = Random(seed), set()
        count, third = random.randint(2, 13), random.choice(["yes", "no"])
        stages, final = random.choices(["1", "2", "A", "1,A", "2,2,A", "3,2", "4,1,A"], k=2)
        event = knockout(count, stages=stages, final=final, third_place=third)
        slowly = naive.knockout(count, stages.split(","), final.split(","), third == "yes", gone)
        results = None
        while True:
            try:
                expected = slowly.send(results)
            except StopIteration as end:
                assert bracket(event)[-1][0].winner == end.value, seed
                break
            gone |= {player for player in event.by_id if random.random() < 0.03}
            event = without(event, *gone)
            assert [game[:2] for game in pair(event).round.games] == expected, seed
            drawn = random.choices(["10", "01", "==", "+-", "--"], [5, 5, 8, 1, 1], k=len(expected))
            event, results = played(event, " ".join(drawn)), dict(zip(expected, drawn, strict=True))
        with pytest.raises(InputError, match="is finished"):
            pair(event)
        assert checks_clean(through_a_file(event)), seed


def test_the_top_seeds_rest():
    round_ = pair(knockout(6)).round
    assert (sheet(round_), round_.byes) == ("4-5 3-6", {1: Result.REST, 2: Result.REST})


def test_a_level_match_goes_through_its_stages_and_black_wins_a_drawn_armageddon():
    event = played(knockout(2, stages="2, 2, A"), "==", 5)
    assert list(map(sheet, event.rounds)) == ["1-2", "2-1", "2-1", "1-2", "1-2"]
    assert bracket(event)[0][0].winner == 2


def test_a_stage_ends_once_a_player_cannot_be_caught():
    event = played(knockout(2, final="4"), favourite_wins, 2)
    assert not bracket(event)[0][0].decided
    assert bracket(played(event, "=="))[0][0].winner == 1


def test_the_arbiter_may_enter_a_drawn_colour():
    assert next_sheet(played(knockout(2), "==", 2), forced=[(1, 2)]) == "1-2"


def test_a_withdrawal_loses_the_match_even_when_ahead():
    event = played(without(played(knockout(4), favourite_wins), 1), favourite_wins)
    assert bracket(event)[1][0].entrants == [4, 2]


def test_if_both_are_out_the_next_opponent_has_a_bye():
    event = played(without(knockout(5, stages="1"), 4, 5), favourite_wins, 2)
    assert bracket(event)[-1][0].players == (1, 2)


def test_the_losing_semi_finalists_play_for_third_place():
    event = played(knockout(4, stages="1", third_place="yes"), favourite_wins, 2)
    assert [tie.entrants for tie in bracket(event)[-1]] == [[1, 2], [3, 4]]
    assert [(row.rank, row.player.id) for row in rank(event).rows] == [(n, n) for n in (1, 2, 3, 4)]


def test_a_plain_file_continues_alike_with_a_warning():
    for seed in range(12):
        whole = finished(knockout(5 + seed), Rates(draws=0.7), seed)
        for number in range(2, whole.next_round):
            so_far = replace(whole, rounds=whole.rounds[: number - 1], planned_rounds=None)
            plain = through_a_file(so_far, plain=True)
            assert set(next_sheet(plain).split()) == set(sheet(whole.round(number)).split())
            assert "systems.matches_inferred" in warnings(plain)


@pytest.mark.parametrize(
    ("planned", "expected", "ranks"),
    [
        (2, {1, 2}, [1, 1, 3, 3]),
        (3, {1, 2}, [1, 1, 3, 3]),
        (4, {1, 2, 3, 4}, [1, 1, 1, 1]),
        (None, {1, 2, 3, 4}, [1, 1, 1, 1]),
    ],
)
def test_the_number_of_rounds_shows_how_long_a_match_is(planned, expected, ranks):
    event = with_games(replace(knockout(4), planned_rounds=planned), "1-4 2-3")
    assert pair(event).round.paired == expected
    assert [row.rank for row in rank(event).rows] == ranks


def test_matches_of_one_game_stay_so_when_rounds_are_added():
    event = replace(knockout(8), planned_rounds=3)
    assert warnings(event) == ["systems.one_game_matches"]
    event = replace(played(event, favourite_wins), planned_rounds=9)
    assert pair(event).round.paired == {1, 2, 3, 4}


def test_the_games_show_the_options():
    event = with_games(knockout(4), "1-4 2-3", "2-1 4-3")
    assert with_stages(event).options == {"stages": "1,2,2,2,A", "third-place": "yes"}


def test_a_bracket_drawn_elsewhere_is_continued():
    event = with_games(knockout(6, stages="1"), "1-2 6-3")
    assert pair(event).round.paired == {1, 4, 5, 6}


def test_after_swiss_rounds_the_bracket_is_seeded_by_score():
    event = with_games(knockout(4, stages="1"), "4-1 3-2", "4-3 1-2", "4-2 3-1")
    assert warnings(event) == ["systems.knockout_starts"]
    event = played(event, "10 10")
    assert (sheet(event.rounds[-1]), next_sheet(event)) == ("4-2 1-3", "1-4")


def test_a_match_may_begin_after_a_later_round_has():
    event = played(with_games(knockout(8, stages="1"), "1-8 4-5", "1-4"), favourite_wins, 3)
    assert bracket(event)[-1][0].players == (1, 2)


def test_a_knockout_waits_for_every_result():
    event = knockout(4)
    with pytest.raises(InputError, match="has no result"):
        pair(event.with_round(pair(event).round))
