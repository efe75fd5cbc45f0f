"""The matching code against networkx, and against listing every matching."""

from itertools import combinations
from random import Random

import networkx
import pytest

from abbina.matching.bits import highest, lowest, mask_of, members
from abbina.matching.maximum import Matching
from abbina.matching.optima import Optima
from abbina.matching.weighted import Solution, cheapest


def random_graph(random, size):
    density = random.choice([1.5 / size, 3 / size, 0.4, 0.9])
    pairs = [pair for pair in combinations(range(size), 2) if random.random() < density]
    edges = dict.fromkeys(range(size), 0)
    for a, b in pairs:
        edges[a] |= 1 << b
        edges[b] |= 1 << a
    return pairs, edges


def random_costs(random, size):
    count, top = random.choice([2, 4, size]), random.choice([1, 3, 50, 10**30])
    kind = [random.randrange(count) for _ in range(size)]
    drawn = [[random.randint(0, top) for _ in range(count)] for _ in range(count)]
    costs = [[drawn[min(a, b)][max(a, b)] for b in range(count)] for a in range(count)]
    kinds = [mask_of(v for v in range(size) if kind[v] == k) for k in range(count)]
    return kinds, costs, lambda pairs: sum(costs[kind[a]][kind[b]] for a, b in pairs)


def perfect_matchings(edges, alive):
    if not alive:
        yield []
        return
    a = lowest(alive)
    for b in members(edges[a] & alive):
        for rest in perfect_matchings(edges, alive ^ (1 << a | 1 << b)):
            yield [(a, b), *rest]


def is_matching(pairs, edges):
    ends = [end for pair in pairs for end in pair]
    return len(set(ends)) == len(ends) and all(edges[a] >> b & 1 for a, b in pairs)


def test_maximum_matchings_are_as_large_as_those_of_networkx():
    random = Random(1)
    for _ in range(150):
        size = random.choice([random.randint(2, 40)] * 5 + [150])
        pairs, edges = random_graph(random, size)
        whole = Matching(edges, mask_of(range(size)))
        gone = random.sample(range(size), size // 4)
        graph = networkx.Graph(pairs)
        for matching, removed in ((whole.without(mask_of(gone)), gone), (whole, [])):
            expected = networkx.max_weight_matching(graph.subgraph(set(graph) - set(removed)))
            assert is_matching(matching.pairs(), edges)
            assert len(matching.pairs()) == len(expected)


def solved_as_by_networkx(random, pairs, edges):
    """Whether the graph has a perfect matching. Under random costs, both must find one as cheap."""
    size = len(edges)
    kinds, costs, cost = random_costs(random, size)
    graph = networkx.Graph((a, b, {"weight": -cost([(a, b)])}) for a, b in pairs)
    expected = networkx.max_weight_matching(graph, maxcardinality=True)
    solution = cheapest(edges, kinds, costs)
    assert (solution is not None) == (2 * len(expected) == size)
    if solution:
        assert is_matching(solution.pairs, edges) and 2 * len(solution.pairs) == size
        assert cost(solution.pairs) == cost(expected)
    return solution is not None


def test_cheapest_matchings_cost_what_those_of_networkx_cost():
    random, solved = Random(2), 0
    for _ in range(500):
        size = 2 * random.randint(1, 15)
        pairs, edges = random_graph(random, size)
        solved += solved_as_by_networkx(random, pairs, edges)
    assert solved > 200


@pytest.mark.parametrize("seed", range(4))
def test_choices_narrow_the_optima_as_they_would_a_full_list(seed):
    random = Random(seed)
    for _ in range(400):
        size = 2 * random.randint(2, 5)
        _, edges = random_graph(random, size)
        kinds, costs, cost = random_costs(random, size)
        listed = list(perfect_matchings(edges, mask_of(range(size))))
        if not listed:
            continue
        least = min(map(cost, listed))
        left = [dict(m + [(b, a) for a, b in m]) for m in listed if cost(m) == least]
        optima = Optima(cheapest(edges, kinds, costs))
        while optima.mate:
            vertex, among = random.choice(sorted(optima.mate)), random.getrandbits(size)
            step = random.randrange(3)
            if step == 0:
                kept = [m for m in left if among >> m[vertex] & 1]
                assert optima.first_set([vertex], among, 1) == bool(kept) << vertex
            elif step == 1:
                inside = among & mask_of(optima.mate)
                kept = [m for m in left if not any(inside >> m[v] & 1 for v in members(inside))]
                assert optima.avoid((inside, inside)) == bool(kept)
            else:
                ranking = random.choice([lowest, highest])
                partner = ranking(mask_of(m[vertex] for m in left))
                kept = [m for m in left if m[vertex] == partner]
                assert optima.take(vertex, ranking=ranking) == partner
            left = kept or left


def test_a_large_first_set_is_what_single_choices_would_make():
    random, skipped = Random(4), 0
    for _ in range(150):
        size = 2 * random.randint(12, 30)
        _, edges = random_graph(random, size)
        kinds, costs, _ = random_costs(random, size)
        if not cheapest(edges, kinds, costs):
            continue
        together, singly = (Optima(cheapest(edges, kinds, costs)) for _ in range(2))
        candidates = random.sample(range(size), size * 3 // 4)
        among, most, chosen = random.getrandbits(size) | random.getrandbits(size), size // 2 - 3, 0
        for vertex in candidates:
            chosen |= singly.first_set([vertex], among & ~chosen, most - chosen.bit_count())
        assert together.first_set(candidates, among, most) == chosen
        skipped += chosen != mask_of(candidates[:most])
        while singly.mate:
            vertex = min(singly.mate)
            assert together.take(vertex) == singly.take(vertex)
    assert skipped > 30


def test_a_first_partner_leaves_everyone_else_matched():
    random = Random(3)
    for _ in range(400):
        size = 2 * random.randint(2, 5)
        _, edges = random_graph(random, size)
        listed = list(perfect_matchings(edges, mask_of(range(size))))
        if listed:
            among = random.getrandbits(size)
            possible = [m[0][1] for m in listed if among >> m[0][1] & 1]
            matching = Matching(edges, mask_of(range(size)))
            assert matching.first_partner(0, among, highest) == max(possible, default=None)
            assert is_matching(matching.pairs(), edges) and 2 * len(matching.pairs()) == size


def test_counting_by_groups_costs_what_networkx_costs():
    random, solved = Random(5), 0
    for _ in range(25):
        size = 2 * random.randint(20, 30)
        club = [random.choice([0, 0, 0, 1, 1, 2, 3]) for _ in range(size)]
        pairs = [(a, b) for a, b in combinations(range(size), 2) if club[a] != club[b]]
        pairs = random.sample(pairs, len(pairs) // random.choice([1, 3]))
        graph = networkx.Graph(pairs)
        edges = {vertex: mask_of(graph[vertex]) for vertex in graph}
        solved += solved_as_by_networkx(random, pairs, edges)
    assert solved > 10


def test_an_odd_set_s_false_exits_are_found_out_once_for_all_its_vertices(monkeypatch):
    """Only 41 can take the one pair that leaves: any other would strand its neighbour."""
    odd_set, outside = mask_of(range(41)), range(41, 52)
    edges = {v: mask_of(range(52)) ^ 1 << v for v in range(41)}
    edges |= {v: odd_set | (v > 41) << (v ^ 1) for v in outside}
    pairs = [(v, v + 1) for v in range(0, 52, 2)]
    solved = []
    monkeypatch.setattr(
        "abbina.matching.optima.cheapest", lambda *a: solved.append(a) or cheapest(*a)
    )
    optima = Optima(Solution(pairs, edges, [odd_set]))
    assert [optima.first(v, mask_of(outside), highest) for v in range(41)] == [41] * 41
    assert len(solved) < 3
