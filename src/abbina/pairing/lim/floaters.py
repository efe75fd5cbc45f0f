"""Who leaves a Lim group (article 3)."""

from collections.abc import Iterator

from abbina.matching.maximum import Edges, Matching, Pair, neighbours
from abbina.model import Colour
from abbina.pairing.greedy import Leave, narrowed
from abbina.pairing.lim.traits import Traits
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    highest,
    how_many,
    just,
    lowest,
    members,
    minus,
    without,
)


class _NextDoor:
    """The residents of the next group, and which of them the floaters so far would need."""

    def __init__(self, edges: Edges, residents: Places, group: Places) -> None:
        self._edges, self._residents, self._free = edges, residents, residents
        self.hopeful = (
            group  # the others are known to find no room; more floaters can't change that
        )
        self._guest: dict[Place, Place] = {}
        self._host: dict[Place, Place] = {}

    def room_for(self, floater: Place) -> list[Pair]:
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
        self.hopeful &= neighbours(self._edges, unseen)
        return []

    def admit(self, changes: list[Pair]) -> None:
        for guest, host in changes:
            self._guest[host], self._host[guest] = guest, host
            self._free = without(self._free, host)


def floaters(
    traits: Traits, most_pairs: Matching, residents: Places, destination: Places, *, upward: bool
) -> Iterator[Leave]:
    """Those who leave, as few as the group can't pair (2.3), each taken out of `most_pairs`.

    Each is, of those whom the group can spare, the first on each ground and then by number.
    """
    if most_pairs.perfect:
        return
    next_door = _NextDoor(traits.allowed, destination, most_pairs.alive)
    last = lowest if upward else highest  # 3.2.4
    settled = minus(most_pairs.alive, traits.just_floated)
    white, black = (most_pairs.alive & traits.due[colour] for colour in Colour)
    surplus, spare = how_many(white) - how_many(black), most_pairs.barrier.outer
    while most_pairs.free:
        group = most_pairs.alive
        evening = white if surplus > 0 else black if surplus else NOBODY  # 3.2.2
        if traits.maxi:
            evening &= traits.rated_near(last(group))  # 3.2.3
        grounds = {
            "floated_in": residents,  # 3.9.2
            "next_door": next_door.hopeful,
            "just_floated": settled,  # 3.10
            "evening": evening,
        }
        place = last(narrowed(spare, *grounds.values()))
        alone, room = just(place), []
        if alone & next_door.hopeful and not (room := next_door.room_for(place)):
            continue
        if not most_pairs.release(place):
            spare = most_pairs.barrier.outer
            continue
        yield Leave(place, group, NOBODY, grounds)
        next_door.admit(room)
        spare ^= alone
        surplus += bool(alone & black) - bool(alone & white)
