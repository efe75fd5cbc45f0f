"""The short cuts that only large or tangled fields take must not change a pairing."""

from itertools import product
from random import Random

import pytest

from abbina.matching.bits import mask_of, span
from abbina.matching.maximum import Matching
from abbina.matching.optima import Optima
from abbina.matching.weighted import cheapest
from abbina.pairing import burstein, dubov, dutch, dutch_2017, pair
from abbina.pairing.brackets import Bracket
from abbina.pairing.cards import preference_after
from abbina.pairing.criteria import Seat
from abbina.pairing.dutch.order import first_candidate
from abbina.pairing.narrowing import OpenPairs
from benchmarks.fields import Recipe
from tests.matching.test_matching import perfect_matchings, random_graph

THRESHOLDS = (
    "abbina.matching.maximum._FEW",
    "abbina.matching.optima._TRADES",
    "abbina.matching.weighted._WORTH_COUNTING",
    "abbina.pairing.criteria._FEW_SEATS",
    "abbina.pairing.brackets._MANY",
)


@pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dubov", "burstein"])
def test_a_round_is_the_same_with_every_short_cut_and_with_none(system, monkeypatch):
    for seed, clubs in enumerate([(45, 20, 10), (50, 50), (30, 30, 30), (45,)]):
        event = Recipe(6, clubs, 10 * seed, absences=3, seed=seed, lead=300, white=200)(60)
        rounds = []
        for value in (0, 999):
            for name in THRESHOLDS:
                monkeypatch.setattr(name, value)
            rounds.append(pair(event, system).round)
        assert rounds[0] == rounds[1]


@pytest.mark.parametrize(
    "criteria", [dutch.CRITERIA, dutch_2017.criteria(2), burstein.CRITERIA, dubov.CRITERIA]
)
def test_each_stage_sees_all_that_its_criteria_look_at(criteria):
    lots, sign = Random(1), -1 if criteria is dubov.CRITERIA else 1
    dues = map(preference_after, ["", "W", "B", "WB", "BW", "WW", "BB", "WWBW", "BWW", "BBB"])
    gaps, floats = [0, sign, 3 * sign], ["--", "D-", "U-", "-D", "-U", "DU"]
    seats = [Seat(*fields) for fields in product(dues, gaps, floats, [0, 2], [0, 3])]
    assert [c for stage, _, _ in criteria.stages for c in stage.all] == list(criteria.all)
    for (stage, view, _), _ in product(criteria.stages, range(500)):
        a, b = lots.sample(seats, 2)
        if min(a.gap, b.gap) < 0:  # a Dubov upfloater is judged only against a resident
            a = a._replace(gap=0)
        if sign > 0 or a.gap != b.gap:
            assert stage.of_pair(view(a), view(b)) == stage.of_pair(a, b)
        assert stage.of_floater(view(a)) == stage.of_floater(a)
        assert stage.of_next_floater(view(a)) == stage.of_next_floater(a)


def test_the_exchange_found_is_the_earliest_of_all():
    random, large = Random(2), 0

    def order(upper):  # C.04.3, 4.3
        down, up = set(range(len(upper))) - upper, upper - set(range(len(upper)))
        return len(down), sum(up) - sum(down), sorted(-n for n in down), sorted(up)

    for _ in range(600):
        size = 2 * random.randint(4, 6)
        pairs, edges = random_graph(random, size)
        if len(pairs) < 3 * size and (solution := cheapest(edges, [span(0, size)], [[0]])):
            uppers = ({a for a, _ in m} for m in perfect_matchings(edges, span(0, size)))
            expected = min(uppers, key=order)
            found = first_candidate(Optima(solution), Bracket(0, span(0, size)))
            assert mask_of(a for a, _ in found.pairs) == mask_of(expected)
            large += order(expected)[0] > 1
    assert large > 20


@pytest.mark.parametrize("system", ["dutch", "dubov", "burstein"])
def test_a_round_is_the_same_when_nobody_is_left_out_and_nothing_is_learnt(system, monkeypatch):
    shares = [(40, 50), (46, 46, 8), (38, 49), (50, 45)]
    events = [
        Recipe(5, clubs, 10, draws=50, win=5, seed=seed, lead=400, white=200)(70)
        for seed, clubs in enumerate(shares)
    ]
    monkeypatch.setattr("abbina.pairing.brackets._MANY", 0)
    narrowed = [pair(event, system).round for event in events]
    monkeypatch.setattr(OpenPairs, "learn", lambda *_: None)
    for module in "brackets", "dubov":
        everyone = lambda edges, hosts, groups, taken: sum(groups)  # noqa: E731
        monkeypatch.setattr(f"abbina.pairing.{module}.within_reach", everyone)
    assert [pair(event, system).round for event in events] == narrowed


def test_what_is_learnt_rules_out_no_pair_of_any_whole_round():
    random, ruled_out = Random(3), 0
    for _ in range(400):
        everyone = span(0, size := 2 * random.randint(4, 5))
        _, edges = random_graph(random, size)
        unpaired, open_pairs = Matching(edges, everyone), OpenPairs(edges)
        stuck = unpaired.without(mask_of(random.sample(range(size), 4)))
        if unpaired.perfect and not stuck.perfect:
            open_pairs.learn(unpaired, stuck)
            ruled_out += open_pairs.edges != edges
            rounds = (perfect_matchings(graph, everyone) for graph in (edges, open_pairs.edges))
            assert list(next(rounds)) == list(next(rounds))
    assert ruled_out > 10
