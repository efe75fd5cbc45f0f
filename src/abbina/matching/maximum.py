"""Matchings with the most pairs, kept up to date along augmenting paths (Edmonds)."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from abbina.matching.bits import highest, lowest, mask_of, members, span

Pair = tuple[int, int]
Edges = Mapping[int, int]  # each vertex's neighbours, as a set of bits; always symmetric
Ranking = Callable[[int], int]  # picks the preferred vertex of a set

_FEW = 12  # with no more free vertices than this, a sweep doesn't pay
_SHORT = 4  # the most pairs that a path of a sweep breaks
_GOLDEN_RATIO = 1.618034  # its multiples' fractions are spread evenly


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
            present, mate = set(members(alive)), self.mate
            for a, b in start:
                if (
                    a in present
                    and b in present
                    and a not in mate
                    and b not in mate
                    and edges[a] & 1 << b
                ):
                    mate[a], mate[b] = b, a
            self.free = mask_of(present.difference(mate))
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
            path = _Tree(self, self.edges, self.mate[vertex], self.alive ^ alone, self.free).grow()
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

    def changes_for(self, a: int, b: int) -> list[Pair] | None:
        """The new pairs, a-b among them, that would let `a` take `b`. None if it can't be."""
        left, right = self.mate[a], self.mate[b]
        if left == b:
            return []
        found = _Tree(self, self.edges, left, self.alive ^ (1 << a | 1 << b), 1 << right).grow()
        return None if found is None else [(a, b), *found]

    def barrier_at(self, vertex: int, edges: Edges | None = None) -> Barrier:
        """Its `outer` holds all that `vertex` can take; so too for each vertex of its `inner`."""
        tree = _Tree(self, edges or self.edges, self.mate[vertex], self.alive ^ 1 << vertex, 0)
        tree.grow()
        return Barrier(tree.outer, tree.inner | 1 << vertex, tree.odd_sets)

    def changes_to_keep_to(self, edges: Edges, vertex: int) -> list[Pair] | Barrier:
        """The new pairs that fewer edges call for, if only `vertex` has lost its mate by them."""
        tree = _Tree(self, edges, self.mate[vertex], self.alive ^ 1 << vertex, 1 << vertex)
        return tree.grow() or Barrier(tree.outer, tree.inner | 1 << vertex, tree.odd_sets)

    def apply(self, pairs: Iterable[Pair]) -> None:
        for a, b in pairs:
            self.mate[a], self.mate[b] = b, a

    def _maximise(self) -> None:
        edges, mate = self.edges, self.mate
        waiting, stuck = self.free, []
        for a in members(waiting):
            if a in mate:
                continue
            if others := edges[a] & waiting:
                b = lowest(others)
                mate[a], mate[b] = b, a
                waiting ^= 1 << a | 1 << b
            else:
                stuck.append(a)
        # No later path can pass through a tree that has failed.
        usable, inner, free = self.alive, 0, waiting
        odd_sets: dict[int, int] = {}
        spent, sweep_at = 0, _FEW + usable.bit_count() // 16
        for root in stuck:
            if spent > sweep_at and (waiting := free & usable).bit_count() > _FEW:
                matched = self._sweep(waiting, usable)
                free, spent = free ^ matched, 0
                sweep_at *= 1 if matched.bit_count() > _FEW else 4
            if root in mate or not edges[root] & usable:
                continue
            tree = _Tree(self, edges, root, usable, free ^ 1 << root)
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

        def descend(vertex: int, depth: int) -> list[Pair] | None:
            nonlocal unused
            while options := edges[vertex] & layers[depth] & unused:
                other = highest(options)
                ends = 1 << other | 1 << mate.get(other, other)
                unused ^= ends
                rest = descend(mate[other], depth - 1) if depth else []
                if rest is not None:
                    return [(vertex, other), *rest]
                unused ^= ends
                layers[depth] ^= 1 << other
            return None

        for root in members(free):
            if root not in mate and edges[root] & unused:
                unused ^= 1 << root
                for depth in range(1, len(layers)):
                    if path := descend(root, depth):
                        self.apply(path)
                        break
        return mask_of([vertex for vertex in members(free) if vertex in mate])


def neighbours(edges: Edges, vertices: int) -> int:
    reach = 0
    for vertex in members(vertices):
        reach |= edges[vertex]
    return reach


class _Tree:
    """One search for an alternating path from `root` to any of `targets`, within `usable`.

    Where whole clubs have nearly the same neighbours, a path is short, but a search by breadth
    would go through all of one club before it tried the next. So each outer vertex claims only
    the neighbours that are new, and the claims take turns to have a few of theirs tried.
    """

    __slots__ = ("base", "claims", "edges", "link", "matching", "mate", "odd_sets", "outer",
                 "root", "targets", "unclaimed", "unseen", "usable")  # fmt: skip

    def __init__(
        self, matching: Matching, edges: Edges, root: int, usable: int, targets: int
    ) -> None:
        self.matching, self.edges, self.mate = matching, edges, matching.mate
        self.root, self.usable, self.targets = root, usable, targets
        self.outer = 1 << root
        self.unseen = self.unclaimed = usable ^ self.outer
        self.claims: list[tuple[int, int]] = []  # an outer vertex, and neighbours yet to be tried
        self.link: dict[int, int] = {}  # the unmatched edge that leads toward the root
        self.base: dict[int, int] = {}  # union-find over the odd sets
        self.odd_sets: dict[int, int] = {}

    @property
    def inner(self) -> int:
        return self.usable ^ self.unseen ^ self.outer

    def grow(self) -> list[Pair] | None:
        """The pairs that the path makes, the target's first; None if there is no path."""
        last, claims = self._scan([self.root]), self.claims
        for turn, (vertex, claimed) in enumerate(claims):
            if last is not None:
                break
            if claimed := claimed & self.unseen:
                last = self._scan(self._extend(vertex, self._some_of(claimed, turn)))
                claims.append((vertex, claimed))
        return None if last is None else self._path(last)

    def _some_of(self, claimed: int, turn: int) -> int:
        """Those to try in this turn, and the more the longer that the search has lasted.

        What served the last paths is likely to lie near them. Other turns look anywhere.
        """
        width = 1 + (len(self.link) + turn) // 4

        def around(centre: int) -> int:
            return claimed & span(max(0, centre - width), centre + width + 1)

        if turn % 3 < 2 and (near := next(filter(None, map(around, self.matching.recent)), 0)):
            return near
        first, lot = lowest(claimed), (turn + len(self.mate)) * _GOLDEN_RATIO % 1
        below = span(0, first + 1 + int(lot * (claimed.bit_length() - first)))
        return around(highest(claimed & below))

    def _extend(self, vertex: int, reached: int) -> list[int]:
        """Add these neighbours of an outer vertex, with their mates. Returns those to scan."""
        edges, mate, link = self.edges, self.mate, self.link
        outers = []
        for inner in members(reached):
            if mate[inner] not in link:
                link[inner] = vertex
                outers.append(mate[inner])
        added, stem = mask_of(outers), self._find(vertex)
        self.unseen ^= reached | added
        self.unclaimed &= self.unseen
        self.outer |= added
        odd_set = self.odd_sets.get(stem) or 1 << stem
        turned: list[int] = []
        if back := edges[outers[0]] & odd_set:  # the commonest odd cycles, so closed all at once
            door = highest(back)
            for outer in members(closing := added & edges[door]):
                link[outer], self.base[outer], self.base[mate[outer]] = door, stem, stem
                turned += outer, mate[outer]
            closed = mask_of(turned)
            self.outer |= closed
            self.odd_sets[stem] = odd_set = odd_set | closed
            outers = members(added ^ closing)
        news = self.targets | self.unclaimed | self.outer
        beyond = news ^ odd_set if turned else 0
        return [v for v in outers if edges[v] & news] + [v for v in turned if edges[v] & beyond]

    def _scan(self, new: list[int]) -> int | None:
        """Follow the edges of new outer vertices. Returns one that has a target, if any."""
        for vertex in new:
            row = self.edges[vertex]
            if row & self.targets:
                return vertex
            if claimed := row & self.unclaimed:
                self.unclaimed ^= claimed
                self.claims.append((vertex, claimed))
            while (across := row & self.outer) and (
                across := across ^ across & self.odd_sets.get(self._find(vertex), 0)
            ):
                new += self._close_cycle(vertex, highest(across))
        return None

    def _path(self, last: int) -> list[Pair]:
        pairs = [(highest(self.edges[last] & self.targets), last)]
        while last != self.root:
            inner = self.mate[last]
            last = self.link[inner]
            pairs.append((inner, last))
        self.matching.recent = [inner for inner, _ in pairs[1:]] + self.matching.recent[:4]
        return pairs

    def _find(self, vertex: int) -> int:
        base, top = self.base, vertex
        while top in base:
            top = base[top]
        while vertex != top:
            base[vertex], vertex = top, base[vertex]
        return top

    def _close_cycle(self, a: int, b: int) -> list[int]:
        """Merge the odd cycle that the edge a-b closes. Returns the vertices that turn outer."""
        mate, link, find = self.mate, self.link, self._find
        stem = self._meeting_point(find(a), find(b))
        merged: set[int] = set()
        for vertex, other in ((a, b), (b, a)):
            while (top := find(vertex)) != stem:
                link[vertex], other = other, mate[vertex]
                merged.update((top, find(other)))
                vertex = link[other]
        turned = [vertex for vertex in merged if not self.outer >> vertex & 1]
        odd_set = self.odd_sets.get(stem, 1 << stem)
        for top in merged:
            self.base[top] = stem
            odd_set |= self.odd_sets.pop(top, 1 << top)
        self.odd_sets[stem] = odd_set
        self.outer |= mask_of(turned)
        return turned

    def _meeting_point(self, a: int, b: int) -> int:
        """Where the paths from two outer vertices to the root join."""
        seen = {a, b}
        while True:
            if a != self.root:
                a = self._find(self.link[self.mate[a]])
                if a in seen:
                    return a
                seen.add(a)
            a, b = b, a
