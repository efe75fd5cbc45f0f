"""The Italo-Swiss system: the players sit in a circle by lot, and one pointer goes round it.

Article numbers are those of the FSI's regulation. Ratings play no part.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from abbina.matching.bits import highest, lowest
from abbina.messages import Message
from abbina.model import Colour, Round, Tournament
from abbina.pairing.acceleration import in_round, virtual_points
from abbina.pairing.cards import Card, colour_balance
from abbina.pairing.colours import ColourRule, allot, alternate_latest_difference
from abbina.pairing.field import Field
from abbina.pairing.greedy import Bye, Candidates, Choice, Imposed, Pool, Run, by_score, imposed
from abbina.pairing.systems import ForcedPair, Pairing

POINTER = "pointer"  # in `Round.notes`: the number of the player with White in the last pair made


def fewer_whites(first: Card, second: Card, initial: Colour) -> Colour | None:
    lead = colour_balance(first.colours) - colour_balance(second.colours)
    return None if not lead else Colour.BLACK if lead > 0 else Colour.WHITE


def first_alternates(first: Card, second: Card, initial: Colour) -> Colour | None:
    return Colour(first.colours[-1]).other if first.colours else Colour.WHITE


# The rules see the pair's first player, not its higher-ranked. They never prevent a pair.
COLOUR_RULES = (
    ColourRule("", fewer_whites),
    ColourRule("", alternate_latest_difference),
    ColourRule("5", first_alternates),
)


class Pointer(NamedTuple):
    """Where the round's walk starts (article 6). That player need not be playing."""

    player: int  # an id
    inferred: bool = False


Step = Pointer | Imposed | Choice | Bye  # a choice lists only the scores that had to be searched


def field_of(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> Field:
    field = Field(tournament, forced, order=lambda card: card.tpn)
    field.warnings.clear()  # no colour is drawn: number 1 has White (article 5)
    return field


def steps(field: Field) -> Iterator[Step]:
    unpaired = field.complete(field.compatible(colours_bind=0))
    start = pointer(field.tournament)
    yield start
    yield from imposed(field, unpaired)
    cursor = bisect_left(field.cards, field.all_cards[start.player].tpn, key=lambda c: c.tpn)
    pool, groups = Pool(unpaired), list(by_score(field, unpaired.alive).values())
    while pool.unpaired:
        while not groups[0] & pool.unpaired:
            del groups[0]
        first = _next_from(cursor, groups[0] & pool.unpaired)
        if choice := _search(pool, first, groups):
            cursor = choice.partner + 1
            yield choice
        else:
            pool.remove(first)  # with the bye, which is all that is left to him
            cursor = first + 1
            yield Bye(first)


def _next_from(cursor: int, places: int) -> int:
    return lowest(places >> cursor << cursor or places)


def _search(pool: Pool, first: int, groups: list[int]) -> Choice | None:
    """Once round the circle for each score, from wherever the last lap ended (article 4)."""
    at = first
    runs: tuple[Run, ...] = ()
    for group in groups:
        if waiting := group & pool.unpaired & ~(1 << first):
            behind = waiting & (1 << at) - 1
            runs += Run(waiting ^ behind), Run(behind)
            if choice := pool.choose(first, Candidates(runs)):
                return choice
            at = highest(behind or waiting)
    return None


def pointer(tournament: Tournament) -> Pointer:
    """Number 1; later, whoever had White in the last pair of the round before."""
    player, unnoted = tournament.players[0].id, []
    for number, round_ in reversed(list(enumerate(tournament.rounds, 1))):
        if round_.games and POINTER in round_.notes:
            player = round_.games[-1].white
            break
        if round_.games:
            unnoted.append(number)
    if unnoted:
        ledger, acceleration = tournament.ledger, virtual_points(tournament)
        circle = [player.id for player in tournament.players]
        for number in reversed(unnoted):
            scores = ledger.before(number, in_round(acceleration, number))
            player = _retraced(
                tournament.round(number), circle, [*map(scores.__getitem__, circle)], player
            )
    return Pointer(player, inferred=bool(unnoted))


def _retraced(round_: Round, circle: list[int], scores: list[int], start: int) -> int:
    """Walk a round whose order of pairs is lost, to find the White of the last pair made."""
    seats = {player: seat for seat, player in enumerate(circle)}
    games = {seats[player]: game for game in round_.games for player in game[:2]}
    groups: dict[int, int] = {}
    for seat in map(seats.__getitem__, round_.paired):
        groups[scores[seat]] = groups.get(scores[seat], 0) | 1 << seat
    cursor, white = seats[start], start
    for score in sorted(groups, reverse=True):
        while groups[score]:
            cursor = first = _next_from(cursor, groups[score])
            groups[score] ^= 1 << first
            if first in games:
                white, black = games[first][:2]
                cursor = seats[white] + seats[black] - first
                groups[scores[cursor]] ^= 1 << cursor
            cursor += 1
    return white


def pair(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> Pairing:
    """The boards stay in the order in which the pairs were made: the next round depends on it."""
    field = field_of(tournament, forced)
    return round_of(field, steps(field))


def round_of(field: Field, made_by: Iterable[Step]) -> Pairing:
    tournament = field.tournament
    games, bye = [], None
    for step in made_by:
        if isinstance(step, Choice | Imposed):
            first, second = (field.cards[place] for place in step.pair)
            colour, _ = allot(COLOUR_RULES, first, second, Colour.WHITE)
            games.append((first, second) if colour is Colour.WHITE else (second, first))
        elif isinstance(step, Bye):
            bye = field.cards[step.place]
        elif step.inferred:
            player = tournament.by_id[step.player]
            field.warnings.append(
                Message("systems.pointer_inferred", player=player, number=player.number)
            )
    field.warnings += _advice(field, games)
    round_, warnings = field.publish(games, bye)
    notes = {POINTER: str(games[-1][0].player.number)} if games else {}
    return Pairing(replace(round_, notes=notes), warnings)


def _advice(field: Field, games: list[tuple[Card, Card]]) -> Iterator[Message]:
    count, rounds = len(field.cards), field.tournament.planned_rounds or 0
    least, most = -(-count // 3), count // 2 + 1
    if field.number == 1 and not least <= rounds <= most:  # article 2
        yield Message("systems.italo_rounds", players=count, least=least, most=most)
    lopsided = [
        card.player
        for game in games
        for card, colour in zip(game, "WB", strict=True)
        if card.colours.endswith(2 * colour) or abs(colour_balance(card.colours + colour)) > 2
    ]
    if lopsided:
        yield Message("systems.colours_lopsided", count=len(lopsided), players=lopsided[:5])
