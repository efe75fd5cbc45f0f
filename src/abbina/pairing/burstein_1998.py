"""The Burstein system of 1998: within a group, the highest Sonneborn-Berger meets the lowest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from abbina.matching.maximum import Edges, Matching, neighbours
from abbina.model import Colour, Tournament, VirtualPoints
from abbina.pairing import colours
from abbina.pairing.cards import PAID, UNPAID, Card, Cards
from abbina.pairing.colours import ColourRule
from abbina.pairing.criteria import Faults, fewest_faults
from abbina.pairing.deadlock import some_round
from abbina.pairing.engine import Engine
from abbina.pairing.field import FinishedRound, PairingField
from abbina.pairing.greedy import (
    Candidates,
    Choice,
    Imposed,
    Leave,
    Run,
    Scoregroup,
    by_score,
    imposed,
    pairs_of,
)
from abbina.pairing.places import (
    NOBODY,
    Places,
    has,
    highest,
    how_many,
    just,
    lowest,
    members,
    minus,
    without,
)
from abbina.pairing.systems import ForcedPair


def by_smaller_number(higher: Card, lower: Card, initial: Colour) -> Colour | None:
    if higher.tpn < lower.tpn:
        return colours.by_pairing_number(higher, lower, initial)
    colour = colours.by_pairing_number(lower, higher, initial)
    return colour and colour.other


# The text is known only up to article 3.3, so these have no articles.
COLOUR_RULES = ColourRule("smaller_number", by_smaller_number), *colours.BY_PREFERENCE

Step1998 = Imposed | Scoregroup | Choice | Leave


class Index1998(NamedTuple):
    """What ranks a player in a group (3.2), in card units; the first is in units squared."""

    sonneborn_berger: int
    buchholz: int
    median: int


def accelerated(tournament: Tournament) -> Tournament:
    """The event with the option spelt out: a win more for the top half in rounds 1 and 2 (3.3)."""
    if not tournament.switched_on("accelerated") or tournament.virtual_points:
        return tournament
    out = (tournament.before(1) if tournament.rounds else tournament).booked.get(1, {})
    order = [player.id for player in tournament.players]
    starters = [place for place, player in enumerate(order, 1) if player not in out]
    # Those who miss round 1 don't move the line, but have the point if they rank above it.
    line = max(starters[: len(starters) // 2], default=0)
    extra = VirtualPoints(frozenset(order[:line]), tournament.scoring.win, 1, 2)
    return replace(tournament, virtual_points=(extra,))


def indices(tournament: Tournament, cards: Cards) -> dict[int, Index1998]:
    """Each player's index.

    An opponent's unplayed rounds count as draws; one's own is played against a stand-in.
    """
    draw, loss = cards.units(tournament.scoring.draw), cards.units(tournament.scoring.loss)
    worth = {}
    for card in cards.values():
        rounds = zip(card.moves, card.paid, strict=True) if card.unplayed else ()
        worth[card.id] = card.score + sum(draw - x for move, x in rounds if move in (PAID, UNPAID))
    found = {}
    for card in cards.values():
        opponents, values = iter(card.opponents), []
        for before, move in enumerate(card.moves):
            if move in (PAID, UNPAID):
                # He starts level with the player, gets the opposite result, and draws the rest.
                start = sum(card.paid[:before]) + card.score - card.points
                draws = (len(card.moves) - before - 1) * draw
                values.append(start + cards.win + loss - card.paid[before] + draws)
            else:
                values.append(worth[next(opponents)])
        products = sum(map(int.__mul__, values, card.paid))
        found[card.id] = Index1998(products, sum(values), sum(sorted(values)[1:-1]))
    return found


def field_of(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> PairingField:
    """The field, lined up by the indices alone: a floater is ranked like anyone else (3.2)."""
    tournament = accelerated(tournament)
    cards = Cards(tournament)
    index = indices(tournament, cards)

    def order(card: Card) -> tuple[int, ...]:
        sonneborn_berger, buchholz, median = index[card.id]
        return -sonneborn_berger, -buchholz, -median, card.tpn

    return PairingField(tournament, forced, cards=cards, order=order)


def bye_order(field: PairingField, card: Card) -> tuple[int, int]:
    """A claim to the bye: the lowest score, then the lowest rank (4)."""
    return card.score, -field.places[card.id]


def steps(field: PairingField) -> Iterator[Step1998]:
    edges = field.compatible()
    unpaired = some_round(field, edges)
    yield from imposed(field, unpaired)
    field.give_bye(unpaired, partial(bye_order, field))
    groups = merged(edges, list(by_score(field, unpaired.alive).values()))
    due = [field.those(partial(_is_due, colour)) for colour in (*Colour, None)]
    floater = NOBODY
    for residents, may_leave in zip(groups, _welcome_below(edges, groups), strict=True):
        group, floater = Scoregroup(residents, floater, may_leave=may_leave), NOBODY
        yield group
        for step in _top_against_bottom(edges, group, due):
            if isinstance(step, Leave):
                floater = just(step.chooser)
            yield step


def _is_due(colour: Colour | None, card: Card) -> bool:
    return card.preference.colour is colour


def _top_against_bottom(
    edges: Edges, group: Scoregroup, due: list[Places]
) -> Iterator[Choice | Leave]:
    """A group's turns: each takes the lowest player possible, or else floats (5.1 to 5.3).

    Only the pairings that deny the fewest colours are possible.
    """
    waiting = group.players
    graph, exit_ = _with_stand_in(edges, waiting, group.may_leave)
    kinds = [*(players & waiting for players in due), exit_]
    denied: list[list[Faults]] = [[((0, -1),) * (a == b < 2) for b in range(4)] for a in range(4)]
    optima = fewest_faults(graph, kinds, denied)
    assert optima is not None, "the groups were merged until they could be paired"
    while waiting:
        chooser = lowest(waiting)
        partner = optima.take(chooser, ranking=lambda some: highest(minus(some, exit_) or some))
        if has(exit_, partner):
            yield Leave(chooser, waiting, waiting)
        else:
            others = Candidates((Run(without(waiting, chooser), backward=True),))
            yield Choice(chooser, partner, others, waiting)
        waiting = minus(waiting, just(chooser, partner))


def merged(edges: Edges, scoregroups: list[Places]) -> list[Places]:
    """The groups, joined until each needs one floater in and one out at most (5.4, 5.5)."""
    groups: list[Places] = []
    can_float = [NOBODY]  # into each of `groups`, and out of the last
    group = NOBODY
    for residents in scoregroups:
        group |= residents
        spare = _spare(edges, group, can_float[-1])
        if spare is not None:
            groups.append(group)
            can_float.append(spare)
            group = NOBODY
    while group and _spare(edges, group, can_float.pop()) is None:
        group |= groups.pop()
    return [*groups, group] if group else groups


def _welcome_below(edges: Edges, groups: list[Places]) -> list[Places]:
    """Those who may float out of each group."""
    welcome, odd_below = [NOBODY], False
    for group, above in zip(groups[:0:-1], groups[-2::-1], strict=True):
        odd_below = (odd_below + how_many(group)) % 2 == 1
        hosts = _left_over(edges, group, welcome[-1]) if odd_below else NOBODY
        welcome.append(neighbours(edges, hosts or NOBODY) & above)
    return welcome[::-1] if groups else []


def _spare(edges: Edges, group: Places, arrivals: Places) -> Places | None:
    """Who can float out once one of `arrivals` has joined. None if the group can't be paired."""
    hosts = neighbours(edges, arrivals) & group
    return None if arrivals and not hosts else _left_over(edges, group, hosts)


def _left_over(edges: Edges, group: Places, takers: Places) -> Places | None:
    """Those who can be the one left unpaired, when one of `takers`, if any, plays outside."""
    graph, stand_in = _with_stand_in(edges, group, takers)
    matching = Matching(graph, group | stand_in)
    spare = matching.barrier.outer & group
    return spare if matching.perfect or (spare and how_many(matching.free) == 1) else None


def _with_stand_in(edges: Edges, group: Places, takers: Places) -> tuple[Edges, Places]:
    stand_in = just(len(edges)) if takers else NOBODY
    graph = {place: edges[place] & group for place in members(group)}
    for place in members(takers):
        graph[place] |= stand_in
    return graph | {len(edges): takers}, stand_in


def round_of(field: PairingField, made: Iterable[Step1998]) -> FinishedRound:
    return field.finish(pairs_of(made), COLOUR_RULES)


ENGINE = Engine(field_of, steps, round_of)
pair = ENGINE.pair
