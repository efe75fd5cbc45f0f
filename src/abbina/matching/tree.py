"""Edmonds' search for one alternating path, which shrinks the odd cycles that it meets."""

from collections.abc import Mapping

from abbina.matching.bits import highest, lowest, mask_of, members, span

Pair = tuple[int, int]
Edges = Mapping[int, int]  # each vertex's neighbours, as a set of bits; always symmetric

_GOLDEN_RATIO = 1.618034  # the fractions of its multiples are spread evenly


class Tree:
    """One search for an alternating path from `root` to any of `targets`, within `usable`.

    Where whole clubs have nearly the same neighbours, a path is short, but a search by breadth
    would go through all of one club before it tried the next. So each outer vertex claims only
    the neighbours that are new, and the claims take turns to have a few of theirs tried.
    """

    __slots__ = ("base", "claims", "edges", "link", "mate", "odd_sets", "outer", "recent",
                 "root", "targets", "unclaimed", "unseen", "usable")  # fmt: skip

    def __init__(
        self,
        edges: Edges,
        mate: Mapping[int, int],
        recent: list[int],
        root: int,
        usable: int,
        targets: int,
    ) -> None:
        """`recent` holds vertices of the last paths found, and is kept up to date."""
        self.edges, self.mate, self.recent = edges, mate, recent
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

        if turn % 3 < 2 and (near := next(filter(None, map(around, self.recent)), 0)):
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
        self.recent[:] = [inner for inner, _ in pairs[1:]] + self.recent[:4]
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
