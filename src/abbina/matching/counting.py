"""A head start for the weighted problem, found by counting players instead of pairing them.

Two groups of vertices count as fully joined if any edge joins them. How many of each group should
meet each other is then a transport problem, as small as the groups are few. That graph has every
real edge, so its potentials are valid for the real one, however badly the groups were chosen.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from abbina.matching.bits import highest, mask_of, members
from abbina.matching.maximum import Edges, Pair, neighbours

Costs = Sequence[Sequence[int]]  # by the two kinds; symmetric and never negative


class Cohort(NamedTuple):
    """Vertices of one kind. Each is sent once and received once, with a potential for each."""

    vertices: int
    kind: int
    sent: int
    received: int


def counted(
    edges: Edges, costs: Costs, groups: list[Cohort], start: list[Pair]
) -> tuple[list[Cohort], list[Pair]] | None:
    """The groups with the best potentials, and pairs in about the best numbers.

    `start` must be tight. None if the numbers alone show that not all can be matched.
    """
    group_of = {v: n for n, group in enumerate(groups) for v in members(group.vertices)}
    old: dict[Pair, list[Pair]] = defaultdict(list)  # by their two groups
    for pair in start:
        a, b = group_of[pair[0]], group_of[pair[1]]
        old[(a, b) if a < b else (b, a)].append(pair)
    transport = _Transport(edges, costs, groups, old)
    for source in range(len(groups)):
        while transport.to_send[source]:
            if not transport.send_from(source):
                return None
    potentials = zip(groups, transport.sent, transport.received, strict=True)
    raised = [Cohort(group.vertices, group.kind, *both) for group, *both in potentials]
    return raised, _pairs(edges, groups, transport.flow, old)


class _Transport:
    """Successive shortest paths, each of which carries as many as it can."""

    def __init__(
        self, edges: Edges, costs: Costs, groups: list[Cohort], start: dict[Pair, list[Pair]]
    ) -> None:
        self.sent = [group.sent for group in groups]
        self.received = [group.received for group in groups]
        self.routes: list[dict[int, int]] = []  # the cost from a group to each that it can meet
        for group in groups:
            reach, row = neighbours(edges, group.vertices), costs[group.kind]
            self.routes.append({n: row[g.kind] for n, g in enumerate(groups) if reach & g.vertices})
        self.flow: list[dict[int, int]] = [defaultdict(int) for _ in groups]  # by the receiver
        for (a, b), pairs in start.items():
            self.flow[a][b] += len(pairs)
            self.flow[b][a] += len(pairs)
        sizes = (group.vertices.bit_count() for group in groups)
        self.to_send = [size - sum(f.values()) for size, f in zip(sizes, self.flow, strict=True)]
        self.room = self.to_send.copy()

    def send_from(self, source: int) -> bool:
        """Find the nearest group with room, as Dijkstra would, and send all that the way allows."""
        senders, receivers = {source: (0, source)}, {}  # the distance, and the group before
        heap: list[tuple[int, bool, int, int]] = []
        nearest: dict[int, int] = {}  # of each receiver, so far
        new, distance = [source], 0
        while True:
            for a in new:
                base = distance - self.sent[a]
                for b, cost in self.routes[a].items():
                    way = base + cost - self.received[b]
                    if b not in nearest or way < nearest[b]:
                        nearest[b] = way
                        heappush(heap, (way, not self.room[b], b, a))
            while heap and heap[0][2] in receivers:
                heappop(heap)
            if not heap:
                return False
            distance, full, end, before = heappop(heap)
            receivers[end] = distance, before
            if not full:
                break
            new = [a for a, count in self.flow[end].items() if count and a not in senders]
            senders |= dict.fromkeys(new, (distance, end))
        for a, (nearer, _) in senders.items():
            self.sent[a] += distance - nearer
        for b, (nearer, _) in receivers.items():
            self.received[b] -= distance - nearer
        more, fewer = [(end, before)], []
        while before != source:
            b = senders[before][1]
            fewer.append((b, before))
            more.append((b, before := receivers[b][1]))
        count = min(self.to_send[source], self.room[end], *(self.flow[b][a] for b, a in fewer))
        self.to_send[source] -= count
        self.room[end] -= count
        for routes, change in ((more, count), (fewer, -count)):
            for b, a in routes:
                self.flow[b][a] += change
        return True


def _pairs(
    edges: Edges, groups: list[Cohort], flow: list[dict[int, int]], old: dict[Pair, list[Pair]]
) -> list[Pair]:
    """Real pairs in those numbers: old ones, then as far as taking the first at hand will go."""
    twice: Counter[Pair] = Counter()
    for b, counts in enumerate(flow):
        for a, count in counts.items():
            twice[min(a, b), max(a, b)] += count
    pairs, short = [], {}
    for both, count in twice.items():
        pairs += (kept := old.get(both, [])[: count // 2])
        short[both] = count // 2 - len(kept)
    taken = mask_of(chain.from_iterable(pairs))
    left = [group.vertices & ~taken for group in groups]
    for (a, b), count in sorted(short.items()):
        for vertex in members(left[a]) if count else ():
            if left[a] & (alone := 1 << vertex) and (others := edges[vertex] & left[b]):
                other = highest(others)
                left[a] ^= alone
                left[b] ^= 1 << other
                pairs.append((vertex, other))
                if not (count := count - 1):
                    break
    return pairs
