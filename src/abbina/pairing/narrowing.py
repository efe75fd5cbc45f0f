"""Two ways to keep a bracket's problem small where clubs have split the field.

There, a scoregroup has thousands of possible opponents and can take only a few of them, and the
end of the round rules out whole sorts of games that the absolute rules allow.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from abbina.matching.maximum import Edges, Matching, neighbours
from abbina.matching.optima import cut
from abbina.pairing.places import NOBODY, Places, how_many, lowest, members, minus


def within_reach(edges: Edges, hosts: Places, groups: Sequence[Places], taken: int) -> Places:
    """Those whom the hosts might take, if they take `taken` in all and prefer the first groups.

    A host with that many opponents in the first few groups always finds one of them free.
    """
    so_far, reached = list(accumulate(groups)), NOBODY

    def nearest(opponents: Places) -> Places:
        last = len(so_far) - 1
        enough = bisect_left(so_far, taken, hi=last, key=lambda some: how_many(opponents & some))
        return opponents & so_far[enough]

    for host in members(hosts):
        reached |= nearest(edges[host])
    return reached


class OpenPairs:
    """Who may meet whom, less some pairs that are known to leave the rest unpairable.

    What one bracket learns holds for those below, since each leaves the rest pairable.
    """

    def __init__(self, edges: Edges) -> None:
        self.edges = edges  # replaced, never changed: the explanations read the first

    def learn(self, unpaired: Matching, stuck: Matching) -> None:
        """Some pairs left the others `stuck`. Keep scarce opponents for those who need them all."""
        if scarce := stuck.barrier.inner:
            needy, scarce, _ = unpaired.barrier_at(lowest(scarce))
            if neighbours(self.edges, scarce) & (others := minus(unpaired.alive, needy)):
                self.edges = edges = dict(self.edges)
                cut(edges, (scarce, others))
