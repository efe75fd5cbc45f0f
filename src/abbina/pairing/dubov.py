"""The Dubov system, FIDE Handbook C.04.4.1, in force from 1 February 2026."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from abbina.matching.maximum import Edges, Matching, Pair, neighbours
from abbina.matching.optima import Optima
from abbina.messages import Message
from abbina.model import Colour, Tournament
from abbina.pairing import colours
from abbina.pairing.cards import UP, Card, Cards, Preference, Strength
from abbina.pairing.criteria import (
    Criteria,
    Criterion,
    Seat,
    Table,
    best_by,
    by_kind,
    colour_denied,
    fewest_faults,
    scores,
)
from abbina.pairing.deadlock import some_round
from abbina.pairing.engine import Engine
from abbina.pairing.field import FinishedRound, PairingField
from abbina.pairing.narrowing import OpenPairs, within_reach
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    has,
    highest,
    how_many,
    in_just_one,
    just,
    lowest,
    members,
    minus,
    set_of,
    without,
)
from abbina.pairing.systems import ForcedPair

PROVISIONAL_RATING = 1400  # for an unrated player (1.1): the lowest rating that FIDE publishes

# C1-C3 decide who is compatible, with no exception for the last round; C4 binds every bracket.
# An upfloater's `gap` is negative. In the last round, seats show no past upfloats.
CRITERIA = Criteria(
    Criterion("C5", "2.3.1", pair=lambda resident, other: other.gap < 0),
    Criterion("C6", "2.3.2", pair=lambda resident, other: -other.gap),
    Criterion("C7", "2.3.3", pair=colour_denied),
    Criterion("C8", "2.3.4", pair=lambda resident, other: other.upfloats > 0),
    Criterion("C9", "2.3.5", pair=lambda resident, other: other.upfloats, summed=True),
    Criterion("C10", "2.3.6", pair=lambda resident, other: other.floats[0] == UP),
    stages={"C5": scores, "C7": lambda seat: seat._replace(gap=max(seat.gap, -1))},
)

COLOUR_RULES = colours.rules_of_article("5.2", colours.BY_THE_DRAW, *colours.BY_PREFERENCE)


class TwoLists(NamedTuple):
    """A step: one bracket, its two lists and its pairs."""

    edges: Edges
    unpaired: Places  # just before it: its players, and everyone below
    residents: Places
    upfloaters: Places
    g1: list[Place]  # before any shift, by ARO
    g2: list[Place]  # likewise, by pairing number
    opening: bool  # nobody has played yet, so the lists are halves and not colours
    shifted: Places
    pairs: list[Pair]  # in the order of S1, its player first


def field_of(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> PairingField:
    cards = Cards(tournament)
    for card in cards.values():
        if not card.colours:  # 1.6
            card.preference = Preference(Colour.BLACK, Strength.MILD)
    field = PairingField(tournament, forced, cards=cards)
    if unrated := [player for player in tournament.players if not player.strength]:
        warning = Message(
            "pairing.provisional",
            count=len(unrated),
            players=unrated[:5],
            rating=PROVISIONAL_RATING,
        )
        field.warnings.append(warning)
    return field


def aro(card: Card, cards: Cards) -> int:
    """The mean rating of the opponents played, rounded half up (1.7)."""
    total = sum(cards[other].player.strength or PROVISIONAL_RATING for other in card.opponents)
    games = len(card.opponents)
    return (2 * total + games) // (2 * games) if games else 0


def bye_order(card: Card) -> tuple[int, int, int]:
    """A claim to the bye: the lowest score, then the most games, then the last number (3.1)."""
    return card.score, card.unplayed, -card.tpn


def steps(field: PairingField) -> Iterator[TwoLists]:
    """Each scoregroup from the top, less the bye and those already taken as upfloaters (3.2)."""
    unpaired = some_round(field, field.compatible())
    field.give_bye(unpaired, bye_order)
    groups, open_pairs = field.scoregroups(), OpenPairs(unpaired.edges)
    while unpaired.alive:
        step = top_bracket(field, unpaired, groups, open_pairs)
        yield step
        unpaired.remove(step.residents | step.upfloaters)


def top_bracket(
    field: PairingField,
    unpaired: Matching,
    groups: list[Places],
    open_pairs: OpenPairs | None = None,
) -> TwoLists:
    """The bracket of the highest score that is still unpaired."""
    residents, *below = (group & unpaired.alive for group in groups if group & unpaired.alive)
    open_pairs = open_pairs or OpenPairs(unpaired.edges)
    upfloaters = _upfloaters(field, unpaired, open_pairs, residents, below)
    return _paired(field, unpaired, residents, upfloaters, groups)


def seats(field: PairingField, residents: Places, others: Places) -> dict[Place, Seat]:
    score = field.cards[highest(residents)].score
    most = 2 + (field.tournament.planned_rounds or 0) // 5  # 1.8

    def seat(card: Card) -> Seat:
        due = Preference(card.preference.colour)
        if card.score == score or field.is_last_round:
            return Seat(due, card.score - score)
        times, last = card.moves.count(UP), UP if card.moves.endswith(UP) else "-"
        return Seat(due, card.score - score, last, upfloats=times * (times >= most))

    return {place: seat(field.cards[place]) for place in members(residents | others)}


def _upfloaters(
    field: PairingField,
    unpaired: Matching,
    open_pairs: OpenPairs,
    residents: Places,
    below: list[Places],
) -> Places:
    """The first of the best sets of upfloaters (3.2.1 and 3.2.2).

    The nearest opponents are tried alone, as if those not chosen could always be paired. That can
    only flatter other sets, so if it proves true, nobody further down can do better (C5, C6).
    """
    known = None
    while known is not open_pairs.edges:  # an assumption that fails may teach something
        known = open_pairs.edges
        chosen = _nearest_set(field, known, residents, below)
        if (rest := unpaired.without(residents | chosen)).perfect:
            return chosen
        open_pairs.learn(unpaired, rest)
    return _first_best_set(field, open_pairs.edges, residents, sum(below), NOBODY)


def _nearest_set(
    field: PairingField, edges: Edges, residents: Places, below: list[Places]
) -> Places:
    """The first best set, if anyone below could meet anyone else."""
    inside = Matching(edges, residents)
    if inside.perfect:
        return NOBODY
    pool = within_reach(edges, inside.barrier.outer, below, how_many(inside.free))
    spare = just(highest(pool) + 1) if how_many(residents | pool) % 2 else NOBODY
    graph = {place: edges[place] & (residents | pool) for place in members(residents)}
    graph |= dict.fromkeys(members(spare), pool)
    for place in members(pool):
        graph[place] = edges[place] & residents | without(pool | spare, place)
    return _first_best_set(field, graph, residents, pool, spare)


def best_candidates(
    field: PairingField, edges: Edges, residents: Places, pool: Places, spare: Places = NOBODY
) -> Optima | None:
    """The best ways to pair the residents. The `spare` stands in for someone further down."""

    def table(criteria: Criteria, kinds: Mapping[Seat, Places]) -> Table:
        faults = [
            [*(() if a.gap and b.gap else criteria.of_pair(a, b) for b in kinds), ()] for a in kinds
        ]
        return [*kinds.values(), others], [*faults, [()] * (len(kinds) + 1)]

    guests = pool & neighbours(edges, residents)
    others = spare | minus(pool, residents | guests)  # no criterion can see them
    return best_by(CRITERIA, edges, by_kind(seats(field, residents, guests)), table)


def _first_best_set(
    field: PairingField, edges: Edges, residents: Places, pool: Places, spare: Places
) -> Places:
    """The first best set in a pool, whose places already run in the order of 4.1 and 4.2."""
    optima = best_candidates(field, edges, residents, pool, spare)
    assert optima, "the pool has opponents enough"
    count = sum(has(pool, optima.mate[place]) for place in members(residents))
    return optima.first_set(members(pool), residents, count)


def _paired(
    field: PairingField,
    unpaired: Matching,
    residents: Places,
    upfloaters: Places,
    groups: list[Places],
) -> TwoLists:
    """A bracket split into its two lists, evened out and paired (3.2.3 to 3.2.6)."""
    players = residents | upfloaters
    cards = {place: field.cards[place] for place in members(players)}
    by_tpn = sorted(cards, key=lambda place: cards[place].tpn)
    by_aro = sorted(by_tpn, key=lambda place: aro(cards[place], field.all_cards))
    if opening := not any(card.colours for card in cards.values()):
        g1 = set_of(by_tpn[: len(by_tpn) // 2])
    else:
        g1 = set_of(p for p, card in cards.items() if card.preference.colour is Colour.WHITE)
    g2 = minus(players, g1)
    first, second = [p for p in by_aro if has(g1, p)], [p for p in by_tpn if has(g2, p)]

    # A pair inside one group denies someone their colour (C7), and takes one shifter.
    inside = ((0, -1),)
    optima = fewest_faults(unpaired.edges, [g1, g2], [[inside, ()], [(), inside]])
    assert optima, "the upfloaters were chosen so that the bracket can be paired"
    shifted = NOBODY
    for listed in shifters_in_order(first, second):
        group = set_of(listed)
        count = sum(has(group, optima.mate[place]) for place in listed) // 2
        shifted |= optima.first_set(listed, group, count)
    s1, s2 = in_just_one(g1, shifted), in_just_one(g2, shifted)
    optima.avoid((s1, s1), (s2, s2))

    # 4.4: the first transposition of G2. Each scoregroup already stands in order of TPN.
    starts = [group & players for group in groups if group & players]

    def lowest_tpn(places: Places) -> Place:
        firsts = (lowest(places & group) for group in starts if places & group)
        return min(firsts, key=lambda place: cards[place].tpn)

    pairs = [(p, optima.take(p, s2, lowest_tpn)) for p in by_aro if has(s1, p)]
    return TwoLists(
        unpaired.edges,
        unpaired.alive,
        residents,
        upfloaters,
        first,
        second,
        opening,
        shifted,
        pairs,
    )


def shifters_in_order(g1: list[Place], g2: list[Place]) -> Iterator[list[Place]]:
    """The shorter list and then the longer, each from its middle outward (4.3).

    Of two players equally near the middle, the upper comes first.
    """
    for listed in sorted((g1, g2), key=len):
        distance = {place: abs(2 * n + 1 - len(listed)) for n, place in enumerate(listed)}
        yield sorted(listed, key=distance.__getitem__)


def round_of(field: PairingField, made: Iterable[TwoLists]) -> FinishedRound:
    return field.finish((pair for step in made for pair in step.pairs), COLOUR_RULES)


ENGINE = Engine(field_of, steps, round_of)
pair = ENGINE.pair
