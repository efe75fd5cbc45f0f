"""The cheapest perfect matchings of a graph in which an edge's cost depends on its ends' kinds.

This is Edmonds' primal-dual method in the form given by Lovász and Plummer. Each vertex has a
potential; an edge is *tight* when its ends' potentials add up to its cost. Match as many as
possible along tight edges; where that falls short, the barrier says whose potentials to move.
Vertices of one kind and one potential move together, so a step costs a pass over the vertices
and a pass over the pairs of such classes, never a pass over the edges. Where many are
short of partners, most steps are first taken on numbers alone (`counting`).
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from abbina.matching.bits import lowest, members
from abbina.matching.counting import Cohort, Costs, counted
from abbina.matching.maximum import Barrier, Edges, Matching, Pair, neighbours

_Classes = dict[tuple[int, int], int]  # (kind, potential) -> vertices
_FEW = 6  # with no more vertices of the last kind, a second start doesn't pay
_WORTH_COUNTING = 8  # a shortage of partners that single steps would be slow to make up


class Solution(NamedTuple):
    """One cheapest matching, and a description of them all.

    They are the perfect matchings of `tight` with exactly one pair leaving each of `odd_sets`.
    """

    pairs: list[Pair]
    tight: dict[int, int]
    odd_sets: list[int]


@dataclass(eq=False, repr=False)
class _Blossom:
    """An odd set that acts as one vertex, with what is needed to open it again."""

    vertices: int
    nested: dict[int, "_Blossom"]  # by the vertex that stands for each
    tight: dict[int, int]  # among its vertices; these edges stay tight while it lasts
    potential: int = 0


def cheapest(
    edges: Edges, kinds: Sequence[int], costs: Costs, start: Iterable[Pair] = ()
) -> Solution | None:
    """Solve for the vertices in `kinds`, a set for each kind. None if they can't all be matched."""
    everyone = sum(kinds)
    # Potentials are then even, counted or not, so half of a slack between outer vertices is whole.
    costs = [[8 * cost for cost in row] for row in costs]
    classes = _first_potentials(edges, kinds, costs)
    groups = [Cohort(vertices, kind, own, own) for (kind, own), vertices in classes.items()]
    blossoms: dict[int, _Blossom] = {}
    pairs = list(start)
    while True:
        tight = _tight_edges(edges, classes, costs)
        matching = _match_shrunk(tight, everyone, blossoms, pairs)
        pairs = matching.pairs()
        if matching.perfect:
            return _unfold(pairs, tight, blossoms)
        barrier = matching.barrier
        lone = barrier.outer & ~sum(barrier.odd_sets.values())
        if groups and lone.bit_count() - barrier.inner.bit_count() > _WORTH_COUNTING:
            # Those of a kind whom the barrier tells apart, such as two clubs, are counted apart.
            parts = lone, barrier.inner, everyone ^ lone ^ barrier.inner
            split = [g._replace(vertices=v) for g in groups for p in parts if (v := g.vertices & p)]
            if (found := counted(edges, costs, split, pairs)) is None:
                return None
            (groups, pairs), classes = found, defaultdict(int)
            for group in groups:
                classes[group.kind, (group.sent + group.received) // 2] |= group.vertices
            continue
        groups = []  # from here on the potentials move by single steps
        _shrink(barrier, tight, blossoms)
        outer, inner = _whole(barrier.outer, blossoms), _whole(barrier.inner, blossoms)
        step = _largest_step(edges, classes, costs, blossoms, outer, inner)
        if step is None:
            return None
        classes = _moved(classes, outer, inner, step)
        for vertex, blossom in list(blossoms.items()):
            blossom.potential += step * ((outer >> vertex & 1) - (inner >> vertex & 1))
            if not blossom.potential:
                del blossoms[vertex]
                blossoms |= blossom.nested


def _first_potentials(edges: Edges, kinds: Sequence[int], costs: Costs) -> _Classes:
    """Each kind pays at once for its cheapest edge, the last kind first. Often that is enough."""
    reach = {kind: neighbours(edges, vertices) for kind, vertices in enumerate(kinds) if vertices}

    def raised(potentials: dict[int, int], order: Iterable[int]) -> dict[int, int]:
        for kind in order:
            row, potentials[kind] = costs[kind], 0
            slacks = [
                row[kind] // 2 if other == kind else row[other] - potential
                for other, potential in potentials.items()
                if reach[kind] & kinds[other]
            ]
            potentials[kind] = min(slacks, default=0)
        return potentials

    def total(potentials: dict[int, int]) -> int:
        return sum(potential * kinds[kind].bit_count() for kind, potential in potentials.items())

    best = raised(dict.fromkeys(reach, 0), reversed(reach))
    if kinds[-1].bit_count() > _FEW:
        # If most must take one of the last kind, they had better pay for that, and others go into
        # debt. The higher total is the nearer to the end.
        best = max(best, raised({len(kinds) - 1: 0}, list(reach)[:-1]), key=total)
    return {(kind, potential): kinds[kind] for kind, potential in best.items()}


def _tight_edges(edges: Edges, classes: _Classes, costs: Costs) -> dict[int, int]:
    tight, listed = {}, [(*key, vertices) for key, vertices in classes.items()]
    for kind, own, vertices in listed:
        row, partners = costs[kind], 0
        for other, theirs, them in listed:
            if row[other] - theirs == own:
                partners |= them
        for vertex in members(vertices):
            tight[vertex] = edges[vertex] & partners
    return tight


def _match_shrunk(
    tight: Edges, vertices: int, blossoms: Mapping[int, _Blossom], start: Iterable[Pair] = ()
) -> Matching:
    """A maximum matching in which one vertex stands for each blossom."""
    if not blossoms:
        return Matching(tight, vertices, start)
    shrunk = dict(tight)
    single = vertices & ~sum(blossom.vertices for blossom in blossoms.values())
    for vertex in members(single):
        shrunk[vertex] &= single
    for vertex, blossom in blossoms.items():
        reach = neighbours(tight, blossom.vertices)
        shrunk[vertex] = reach & single | sum(
            1 << other for other, b in blossoms.items() if other != vertex and reach & b.vertices
        )
        for neighbour in members(reach & single):
            shrunk[neighbour] |= 1 << vertex
    return Matching(shrunk, single | sum(1 << vertex for vertex in blossoms), start)


def _whole(standing: int, blossoms: Mapping[int, _Blossom]) -> int:
    """These vertices with all that they stand for."""
    for vertex, blossom in blossoms.items():
        if standing >> vertex & 1:
            standing |= blossom.vertices
    return standing


def _shrink(barrier: Barrier, tight: Edges, blossoms: dict[int, _Blossom]) -> None:
    for base, standing in barrier.odd_sets.items():
        vertices = _whole(standing, blossoms)
        nested = {v: blossoms.pop(v) for v in list(blossoms) if standing >> v & 1}
        inside = {vertex: tight[vertex] & vertices for vertex in members(vertices)}
        blossoms[base] = _Blossom(vertices, nested, inside)


def _largest_step(
    edges: Edges,
    classes: _Classes,
    costs: Costs,
    blossoms: Mapping[int, _Blossom],
    outer: int,
    inner: int,
) -> int | None:
    """How far outer potentials can rise, and inner ones fall, before something changes."""
    steps = [blossom.potential for vertex, blossom in blossoms.items() if inner >> vertex & 1]
    rising = [blossom.vertices for vertex, blossom in blossoms.items() if outer >> vertex & 1]
    outers, stills = (
        [(*key, vertices & part) for key, vertices in classes.items() if vertices & part]
        for part in (outer, ~(outer | inner))
    )
    for kind, own, vertices in outers:
        row, reach = costs[kind], _reach(edges, vertices, rising)
        for others, sharing in ((outers, 2), (stills, 1)):
            if slacks := [row[other] - theirs for other, theirs, them in others if them & reach]:
                steps.append((min(slacks) - own) // sharing)
    return min(steps, default=None)


def _reach(edges: Edges, vertices: int, blossoms: list[int]) -> int:
    """The neighbours of some vertices, leaving out the edges inside a blossom."""
    reach = 0
    for blossom in blossoms:
        if inside := vertices & blossom:
            vertices ^= inside
            reach |= neighbours(edges, inside) & ~blossom
    return reach | neighbours(edges, vertices)


def _moved(classes: _Classes, outer: int, inner: int, step: int) -> _Classes:
    moved: _Classes = defaultdict(int)
    still = ~(outer | inner)
    for (kind, potential), vertices in classes.items():
        if vertices & outer:
            moved[kind, potential + step] |= vertices & outer
        if vertices & inner:
            moved[kind, potential - step] |= vertices & inner
        if vertices & still:
            moved[kind, potential] |= vertices & still
    return moved


def _unfold(pairs: list[Pair], tight: dict[int, int], blossoms: dict[int, _Blossom]) -> Solution:
    """Turn pairs of blossoms into pairs of vertices, from the outside in."""
    if not blossoms:
        return Solution(pairs, tight, [])
    solution = Solution([], dict(tight), [])
    levels: list[tuple[list[Pair], Edges, dict[int, _Blossom]]] = [(pairs, tight, blossoms)]
    entered: list[tuple[_Blossom, int]] = []  # with its one vertex that is matched outside
    while levels or entered:
        if levels:
            pairs, edges, blossoms = levels.pop()
            for a, b in pairs:
                left, right = _whole(1 << a, blossoms), _whole(1 << b, blossoms)
                start = next(vertex for vertex in members(left) if edges[vertex] & right)
                end = lowest(edges[start] & right)
                solution.pairs.append((start, end))
                entered += [(blossoms[v], at) for v, at in ((a, start), (b, end)) if v in blossoms]
            continue
        blossom, entry = entered.pop()
        solution.odd_sets.append(blossom.vertices)
        for vertex, inside in blossom.tight.items():
            solution.tight[vertex] = solution.tight[vertex] & ~blossom.vertices | inside
        rest, others = blossom.vertices ^ 1 << entry, {}
        for vertex, nested in blossom.nested.items():
            if nested.vertices >> entry & 1:
                entered.append((nested, entry))
                rest &= ~nested.vertices
            else:
                others[vertex] = nested
        levels.append((_match_shrunk(blossom.tight, rest, others).pairs(), blossom.tight, others))
    return solution
