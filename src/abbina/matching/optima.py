"""All the cheapest perfect matchings of a graph, narrowed down by one choice after another.

Once the weighted problem is solved, costs can be forgotten: a matching is cheapest if it keeps
to the tight edges and leaves each odd set only once. Whether a choice is still possible is then
a matter of one short augmenting path, and the weighted problem is solved again only if that
path happens to leave an odd set too often.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from abbina.matching.bits import highest, lowest, mask_of, members
from abbina.matching.counting import Costs
from abbina.matching.maximum import Barrier, Edges, Matching, Pair, Ranking, neighbours
from abbina.matching.weighted import Solution, cheapest

Cut = tuple[int, int]  # all the edges between two sets of vertices

_TRADES = 16  # tried before a search for a longer path


def cut(edges: dict[int, int], between: Cut, within: int = -1) -> None:
    """Take these edges out of a graph, as far as its vertices `within` go."""
    few, many = sorted((side & within for side in between), key=int.bit_count)
    losers = 0
    for vertex in members(few):
        if lost := edges[vertex] & many:
            edges[vertex] ^= lost
            losers |= lost
    for vertex in members(losers):
        edges[vertex] ^= edges[vertex] & few


class _Choosing(Mapping[int, int]):
    """A graph in which the `chosen` keep only their edges to the others of `among`.

    Rows are cut as they are read, since to cut them all for each choice would cost a pass.
    """

    def __init__(self, edges: dict[int, int], among: int, chosen: int = 0) -> None:
        self.edges, self.among, self.chosen = edges, among, chosen
        self.open = among ^ among & chosen
        self.spare = self.open  # less those known to be the mate of someone chosen

    def __getitem__(self, vertex: int) -> int:
        row, bit = self.edges[vertex], 1 << vertex
        if self.open & bit:
            return row
        return row & self.open if self.chosen & bit else row ^ row & self.chosen

    def __iter__(self) -> Iterator[int]:
        return iter(self.edges)

    def __len__(self) -> int:
        return len(self.edges)

    def with_(self, vertex: int) -> "_Choosing":
        wider = _Choosing(self.edges, self.among, self.chosen | 1 << vertex)
        wider.spare &= self.spare
        return wider

    def trade(self, vertex: int, mate: Mapping[int, int]) -> list[Pair] | None:
        """The commonest way for one more to be chosen: to trade mates with someone who isn't."""
        options, takers, tries = self.edges[vertex] & self.spare, self[mate[vertex]], _TRADES
        while options and tries:
            options ^= 1 << (wanted := highest(options))
            if self.chosen & 1 << mate[wanted]:
                self.spare ^= 1 << wanted
            elif takers & 1 << mate[wanted]:
                return [(vertex, wanted), (mate[vertex], mate[wanted])]
            else:
                tries -= 1
        return None

    def settle(self, within: int) -> None:
        cut(self.edges, (self.chosen, ~self.open), within)


class Optima:
    """The matchings that are still in the running, and one of them."""

    def __init__(self, solution: Solution) -> None:
        self._edges = solution.tight
        self._odd_sets = solution.odd_sets
        self._inside: dict[int, int] = defaultdict(int)  # which odd sets hold a vertex, as bits
        for index, odd_set in enumerate(self._odd_sets):
            for vertex in members(odd_set):
                self._inside[vertex] |= 1 << index
        alive = mask_of([end for pair in solution.pairs for end in pair])
        self._matching = Matching(self._edges, alive, solution.pairs)

    @property
    def mate(self) -> Mapping[int, int]:
        """One of the matchings, over the vertices that are still unpaired."""
        return self._matching.mate

    @property
    def unpaired(self) -> int:
        return self._matching.alive

    @property
    def solution(self) -> Solution:
        return Solution(self._matching.pairs(), dict(self._edges), self._odd_sets)

    def copy(self) -> "Optima":
        return Optima(self.solution)

    def partners_of(self, vertices: int) -> int:
        """All whom some matching gives to one of these, and perhaps others."""
        return neighbours(self._edges, vertices)

    def allows(self, vertex: int, among: int) -> bool:
        """Whether some matching gives `vertex` one of `among`."""
        if vertex not in self.mate:
            return False
        return bool(among >> self.mate[vertex] & 1) or self.first(vertex, among) is not None

    def first(self, vertex: int, among: int, ranking: Ranking = lowest) -> int | None:
        """The best of `among` that some matching gives `vertex`. The two become mates."""
        options = self._edges[vertex] & self.unpaired & among
        while options:
            partner = ranking(options)
            if partner == self.mate[vertex]:
                return partner
            changes = self._matching.changes_for(vertex, partner)
            if changes is None:
                for end in vertex, partner:
                    self._learn(self._matching.barrier_at(end))
                options &= self._edges[vertex]
            elif self._as_good(changes) or (changes := self._changes_nearby(vertex, partner)):
                self._matching.apply(changes)
                return partner
            elif self._force(vertex, 1 << partner):
                return partner
            else:
                cut(self._edges, (1 << vertex, 1 << partner))
                self._learn_from_odd_sets(vertex)
                options &= self._edges[vertex]
                alike = sum(1 << v for v in members(options) if self._same_sets(v, partner))
                if not self._force(vertex, alike):
                    options ^= alike
        return None

    def remove(self, vertex: int) -> int:
        """Make `vertex` and its mate final. Returns the mate."""
        partner = self.mate[vertex]
        self._matching.remove(1 << vertex | 1 << partner)
        if self._odd_sets:
            for index in members(self._inside[vertex] ^ self._inside[partner]):
                cut(self._edges, (self._odd_sets[index], ~self._odd_sets[index]), self.unpaired)
        return partner

    def take(self, vertex: int, among: int = -1, ranking: Ranking = lowest) -> int:
        """Give `vertex` the best of `among` that is allowed, and remove them both."""
        self.first(vertex, among, ranking)
        return self.remove(vertex)

    def first_set(self, candidates: list[int], among: int, most: int) -> int:
        """The earliest candidates, at `most`, who can all have mates in `among` but not the set.

        Only the matchings that do so are kept.
        """
        return self.first_set_and_limits(candidates, among, most)[0]

    def first_set_and_limits(
        self, candidates: list[int], among: int, most: int
    ) -> tuple[int, list[int]]:
        """The same, and the candidates who were the first to run into each limit on the set."""
        choosing, limits = _Choosing(self._edges, among & self.unpaired), []
        for vertex in candidates:
            if not most:
                break
            if not self._edges[vertex] & choosing.open:
                continue
            if not self._can_join(vertex, choosing):
                limits.append(vertex)
                continue
            choosing, most = choosing.with_(vertex), most - 1
            for index in members(self._inside[vertex]):
                odd_set = self._odd_sets[index]
                if not choosing[vertex] & odd_set:  # its one exit
                    cut(self._edges, (odd_set ^ 1 << vertex, ~odd_set), self.unpaired)
        choosing.settle(self.unpaired)
        return choosing.chosen, limits

    def avoid(self, *cuts: Cut) -> bool:
        """Keep only the matchings that use no edge of these cuts, if there are any."""
        edges = dict(self._edges)
        for between in cuts:
            cut(edges, between, self.unpaired)
        matching = self._optimum_of(edges)
        if matching is not None:
            self._edges, self._matching = edges, matching
        return matching is not None

    def best(self, kinds: Sequence[int], costs: Costs) -> Solution:
        """Those that are cheapest by further costs. `kinds` must cover every vertex."""
        solution = self._solve(self._edges, kinds, costs)
        assert solution is not None
        return solution

    def _can_join(self, vertex: int, choosing: _Choosing) -> bool:
        """Whether the set can have this vertex too. If so, the kept matching now shows it."""
        if choosing.open & 1 << self.mate[vertex]:
            return True
        trade = choosing.trade(vertex, self.mate)
        found = trade or self._matching.changes_to_keep_to(choosing.with_(vertex), vertex)
        if isinstance(found, Barrier):
            wanted = lowest(self._edges[vertex] & choosing.open)
            self._learn(self._matching.barrier_at(wanted, choosing))
            self._learn(found)
            return False
        if self._as_good(found):
            self._matching.apply(found)
            return True
        choosing.settle(self.unpaired)
        return self.allows(vertex, choosing.open)

    def _learn(self, barrier: Barrier) -> None:
        """Remember a barrier, or each vertex behind it would run into it again."""
        cut(self._edges, (barrier.inner, ~barrier.outer), self.unpaired)

    def _learn_from_odd_sets(self, vertex: int) -> None:
        """Only one pair leaves an odd set, so all beyond it can act as one vertex in a barrier.

        The other side is looked at too: it may have few vertices that can be in that one pair.
        """
        for odd_set in self._odd_sets:
            for here in self.unpaired & odd_set, self.unpaired & ~odd_set:
                beyond = self.unpaired ^ here
                if not (doors := neighbours(self._edges, beyond) & here):
                    break
                stand_in = mask_of(self.mate[v] for v in members(here)) & beyond
                edges = self._edges | {v: self._edges[v] | stand_in for v in members(doors)}
                edges[lowest(stand_in)] = doors
                matching = Matching(edges, here | stand_in, self._matching.pairs())
                outer, inner, _ = matching.barrier_at(
                    vertex if here >> vertex & 1 else lowest(stand_in)
                )
                cut(self._edges, (inner & here, here & ~outer))
                if not outer & stand_in:
                    cut(self._edges, (beyond, here & (~outer if inner & stand_in else inner)))

    def _changes_nearby(self, a: int, b: int) -> list[Pair] | None:
        """The new pairs that let `a` take `b`, by a path that enters and leaves no odd set."""
        inside, own = self._inside, self._inside[a]
        near = mask_of([v for v, mate in self.mate.items() if inside[v] == inside[mate] == own])
        return self._matching.changes_for(a, b, near) if near >> a & near >> b & 1 else None

    def _same_sets(self, a: int, b: int) -> bool:
        return self._inside[a] == self._inside[b]

    def _force(self, vertex: int, among: int) -> bool:
        if not among or among >> self.mate[vertex] & 1:
            return bool(among)
        edges = dict(self._edges)
        cut(edges, (1 << vertex, edges[vertex] & ~among), self.unpaired)
        matching = self._optimum_of(edges)
        if matching is not None:
            self._matching.apply(matching.pairs())
        return matching is not None

    def _optimum_of(self, edges: Edges) -> Matching | None:
        """One of the matchings that keeps to these fewer edges."""
        alive = self.unpaired
        matching = Matching(edges, alive, self._matching.pairs())
        if not matching.perfect:
            return None
        if self._as_good(matching.pairs()):
            return matching
        best = self._solve(edges, [alive], [[0]])
        return Matching(edges, alive, best.pairs) if best and self._as_good(best.pairs) else None

    def _as_good(self, pairs: Iterable[Pair]) -> bool:
        """Whether these pairs leave the odd sets no more often than those that they replace."""
        if not self._odd_sets:
            return True
        inside, mate = self._inside, self.mate
        return not sum(
            2 * (inside[a] ^ inside[b]).bit_count()
            - (inside[a] ^ inside[mate[a]]).bit_count()
            - (inside[b] ^ inside[mate[b]]).bit_count()
            for a, b in pairs
        )

    def _solve(self, edges: Edges, kinds: Sequence[int], costs: Costs) -> Solution | None:
        """Leave the odd sets as seldom as possible, and within that pay the least."""
        alive = self.unpaired
        if not self._odd_sets:
            return cheapest(edges, [kind & alive for kind in kinds], costs, self._matching.pairs())
        groups: dict[tuple[int, int], list[int]] = defaultdict(list)
        for kind, vertices in enumerate(kinds):
            for vertex in members(vertices & alive):
                groups[self._inside[vertex], kind].append(vertex)
        dear = max(map(max, costs)) * alive.bit_count() + 1
        costs = [
            [costs[a][b] + dear * (here ^ there).bit_count() for there, b in groups]
            for here, a in groups
        ]
        return cheapest(edges, list(map(mask_of, groups.values())), costs, self._matching.pairs())
