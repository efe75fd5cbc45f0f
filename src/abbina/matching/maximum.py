"""Matchings with the most pairs, kept up to date along augmenting paths (Edmonds)."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from abbina.matching.bits import highest, lowest, mask_of, members
from abbina.matching.tree import Edges, Pair, Tree

__all__ = ["Barrier", "Edges", "Matching", "Pair", "Ranking", "neighbours"]

Ranking = Callable[[int], int]  # picks the preferred vertex of a set

_FEW = 12  # with no more free vertices than this, a sweep doesn't pay
_SHORT = 4  # the most pairs that a path of a sweep breaks


class Barrier(NamedTuple):
    """Why no more pairs can be made: `outer` needs more partners than `inner` has members.

    Outer vertices have no neighbour but inner ones and those of their own `odd_sets`, which are
    keyed by the one vertex that isn't matched inside.
    """

    outer: int
    inner: int
    odd_sets: dict[int, int]


class Matching:
    """A maximum matching of the vertices in `alive`. The `edges` are read, never changed."""

    __slots__ = ("alive", "barrier", "edges", "free", "mate", "recent")

    def __init__(self, edges: Edges, alive: int, start: Iterable[Pair] = ()) -> None:
        """Any pairs of `start` that are edges of this graph are a head start."""
        self.edges = edges
        self.alive = self.free = alive
        self.mate: dict[int, int] = {}
        self.recent: list[int] = []  # on the last paths found
        if start:
            waiting = set(members(alive))
            for a, b in start:
                if a in waiting and b in waiting and edges[a] & 1 << b:
                    self.mate[a], self.mate[b] = b, a
                    waiting.remove(a)
                    waiting.remove(b)
            self.free = mask_of(waiting)
        self._maximise()

    @property
    def perfect(self) -> bool:
        return not self.free

    def pairs(self) -> list[Pair]:
        return [(a, b) for a, b in self.mate.items() if a < b]

    def without(self, vertices: int) -> "Matching":
        """A maximum matching of the others, found by repairing a copy of this one."""
        smaller = Matching(self.edges, 0)
        smaller.alive, smaller.free, smaller.mate = self.alive, self.free, self.mate.copy()
        smaller.remove(vertices)
        return smaller

    def remove(self, vertices: int) -> None:
        mate = self.mate
        for vertex in members(vertices & self.alive):
            if vertex in mate:
                other = mate.pop(vertex)
                del mate[other]
                self.free |= 1 << other
        self.alive &= ~vertices
        self.free &= self.alive
        if self.free:
            self._maximise()

    def release(self, vertex: int) -> bool:
        """Remove a vertex, unless that would cost a pair. In that case, `barrier` is renewed."""
        alone = 1 << vertex
        if vertex in self.mate:
            path = self._tree(self.edges, self.mate[vertex], self.alive ^ alone, self.free).grow()
            if path is None:
                self._maximise()
                return False
            del self.mate[vertex]
            self.apply(path)
            self.free ^= 1 << path[0][0] | alone
        self.alive ^= alone
        self.free ^= alone
        return True

    # The methods from here to `apply` need a perfect matching, and keep it so.

    def first_partner(self, vertex: int, among: int, ranking: Ranking = lowest) -> int | None:
        """The best of `among` that `vertex` can take, with everyone else still matched.

        The two become mates; `remove` then makes that final.
        """
        options = self.edges[vertex] & self.alive & among
        while options:
            partner = ranking(options)
            changes = self.changes_for(vertex, partner)
            if changes is not None:
                self.apply(changes)
                return partner
            options &= self.barrier_at(vertex).outer
        return None

    def changes_for(self, a: int, b: int, within: int = 0) -> list[Pair] | None:
        """The new pairs, a-b among them, that would let `a` take `b`. None if it can't be.

        `within` keeps the changes to some of the pairs, among them those of `a` and `b`.
        """
        left, right = self.mate[a], self.mate[b]
        if left == b:
            return []
        usable = (within or self.alive) ^ (1 << a | 1 << b)
        found = self._tree(self.edges, left, usable, 1 << right).grow()
        return None if found is None else [(a, b), *found]

    def barrier_at(self, vertex: int, edges: Edges | None = None) -> Barrier:
        """Its `outer` holds all that `vertex` can take; so too for each vertex of its `inner`."""
        tree = self._tree(edges or self.edges, self.mate[vertex], self.alive ^ 1 << vertex, 0)
        tree.grow()
        return Barrier(tree.outer, tree.inner | 1 << vertex, tree.odd_sets)

    def changes_to_keep_to(self, edges: Edges, vertex: int) -> list[Pair] | Barrier:
        """The new pairs that fewer edges call for, if only `vertex` has lost its mate by them."""
        tree = self._tree(edges, self.mate[vertex], self.alive ^ 1 << vertex, 1 << vertex)
        return tree.grow() or Barrier(tree.outer, tree.inner | 1 << vertex, tree.odd_sets)

    def apply(self, pairs: Iterable[Pair]) -> None:
        for a, b in pairs:
            self.mate[a], self.mate[b] = b, a

    def _tree(self, edges: Edges, root: int, usable: int, targets: int) -> Tree:
        return Tree(edges, self.mate, self.recent, root, usable, targets)

    def _maximise(self) -> None:
        edges, mate = self.edges, self.mate
        waiting, stuck = self.free, []
        for a in reversed(members(waiting)):  # the highest bit is the quickest to find
            if a in mate:
                continue
            if others := edges[a] & waiting:
                b = highest(others)
                mate[a], mate[b] = b, a
                waiting ^= 1 << a | 1 << b
            else:
                stuck.append(a)
        usable, inner, free = self.alive, 0, waiting  # no path can pass through a failed tree
        odd_sets: dict[int, int] = {}
        # Once single paths have cost a good part of a pass, a sweep is tried on the rest.
        spent, sweep_at = 0, _FEW + usable.bit_count() // 16
        for root in stuck:
            if spent > sweep_at and (waiting := free & usable).bit_count() > _FEW:
                matched = self._sweep(waiting, usable)
                free, spent = free ^ matched, 0
                sweep_at *= 1 if matched.bit_count() > _FEW else 4
            if root in mate or not edges[root] & usable:
                continue
            tree = self._tree(edges, root, usable, free ^ 1 << root)
            if path := tree.grow():
                self.apply(path)
                free ^= 1 << root | 1 << path[0][0]
                spent += len(tree.link) + 1
            else:
                usable = tree.unseen
                inner |= tree.inner
                odd_sets |= tree.odd_sets
        self.free = free
        self.barrier = Barrier(self.alive ^ usable ^ inner | free, inner, odd_sets)

    def _sweep(self, free: int, usable: int) -> int:
        """Find many short augmenting paths in one pass, after Hopcroft and Karp.

        A tree for each would scan the same vertices again. Odd cycles are left to the trees.
        Returns the vertices that are no longer free.
        """
        edges, mate = self.edges, self.mate
        layers, unseen = [free], usable ^ free  # layer n is n pairs away from a free vertex
        while len(layers) <= _SHORT and (reached := neighbours(edges, layers[-1]) & unseen):
            unseen ^= reached
            layers.append(mask_of([mate[vertex] for vertex in members(reached)]))
        unused = usable
        for root in members(free):
            if root not in mate and edges[root] & unused:
                unused ^= 1 << root
                for depth in range(1, len(layers)):
                    if path := self._descend(root, layers, depth, unused):
                        self.apply(path)
                        unused ^= mask_of([end for pair in path for end in pair]) ^ 1 << root
                        break
        return mask_of([vertex for vertex in members(free) if vertex in mate])

    def _descend(
        self, vertex: int, layers: list[int], depth: int, unused: int
    ) -> list[Pair] | None:
        """A path down the layers to a free vertex. Dead ends are taken out of their layer."""
        while options := self.edges[vertex] & layers[depth] & unused:
            other = highest(options)
            if not depth:
                return [(vertex, other)]
            mate = self.mate[other]
            if rest := self._descend(mate, layers, depth - 1, unused ^ (1 << other | 1 << mate)):
                return [(vertex, other), *rest]
            layers[depth] ^= 1 << other
        return None


def neighbours(edges: Edges, vertices: int) -> int:
    reach = 0
    for vertex in members(vertices):
        reach |= edges[vertex]
    return reach
