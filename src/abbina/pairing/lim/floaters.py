"""Who leaves a Lim group (article 3)."""

from collections.abc import Iterator

from abbina.matching.maximum import Edges, Matching, Pair
from abbina.pairing.greedy import Leave, Pool, narrowed
from abbina.pairing.lim.traits import Traits
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    all_but,
    has,
    highest,
    just,
    lowest,
    members,
    minus,
    span,
    without,
)


class _NextDoor:
    """The residents of the next group, and which of them the floaters so far would need."""

    def __init__(self, edges: Edges, residents: Places) -> None:
        self._edges, self._residents, self._free = edges, residents, residents
        self._guest: dict[Place, Place] = {}
        self._host: dict[Place, Place] = {}

    def room_for(self, floater: Place) -> list[Pair] | None:
        """The changes that give a floater an opponent without costing an earlier floater theirs."""
        queue, unseen = [floater], self._residents
        wanted_by: dict[Place, Place] = {}
        for guest in queue:
            if free := self._edges[guest] & self._free:
                changes = [(guest, lowest(free))]
                while guest != floater:
                    host = self._host[guest]
                    guest = wanted_by[host]
                    changes.append((guest, host))
                return changes
            for host in members(self._edges[guest] & unseen):
                wanted_by[host] = guest
                queue.append(self._guest[host])
            unseen = minus(unseen, self._edges[guest])
        self._residents = unseen  # those seen are needed for good
        return None

    def admit(self, floater: Place) -> None:
        for guest, host in self.room_for(floater) or ():
            self._guest[host], self._host[guest] = guest, host
            self._free = without(self._free, host)


def floaters(
    traits: Traits, most_pairs: Matching, residents: Places, destination: Places, *, upward: bool
) -> Iterator[Leave]:
    """Those who leave, as few as the group can't pair (2.3), chosen one at a time.

    Each is, of those whom the group can spare, the first on each ground and then by number.
    """
    group = most_pairs.alive
    if most_pairs.perfect:
        return
    pool, exits = _with_exits(most_pairs)
    next_door = _NextDoor(traits.allowed, destination)
    last = lowest if upward else highest  # 3.2.4
    stranded = NOBODY  # known to have no opponent next door; more floaters can't change that

    def grounds() -> dict[str, Places]:
        evening = traits.due_the_commoner_colour(group)  # 3.2.2
        if traits.maxi:
            evening &= traits.rated_near(last(group))  # 3.2.3
        return {
            "floated_in": residents,  # 3.9.2
            "next_door": all_but(stranded),
            "just_floated": all_but(traits.just_floated),  # 3.10
            "evening": evening,
        }

    def best(spare: Places) -> Place:
        nonlocal stranded
        while True:
            place = last(narrowed(spare, *grounds().values()))
            if has(stranded, place) or next_door.room_for(place):
                return place
            stranded |= just(place)

    for exit_ in exits:
        place = pool.first(exit_, group, best)
        assert place is not None
        yield Leave(place, group, grounds=grounds())
        pool.remove(exit_)
        next_door.admit(place)
        group = without(group, place)


def _with_exits(most_pairs: Matching) -> tuple[Pool, range]:
    """The group with a stand-in opponent for each floater, who is then chosen like any partner."""
    spare, left_over = most_pairs.barrier.outer, members(most_pairs.free)
    exits = range(len(most_pairs.edges), len(most_pairs.edges) + len(left_over))
    stand_ins = span(exits.start, exits.stop)
    edges = {place: most_pairs.edges[place] for place in members(most_pairs.alive)}
    for place in members(spare):
        edges[place] |= stand_ins
    edges |= dict.fromkeys(exits, spare)
    pairs = [*most_pairs.pairs(), *zip(left_over, exits, strict=True)]
    return Pool(Matching(edges, most_pairs.alive | stand_ins, pairs)), exits
