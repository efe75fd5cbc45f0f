"""The Italo-Swiss system: the players sit in a circle by lot, and one pointer goes round it.

Article numbers are those of the FSI's regulation. Ratings play no part.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from abbina.matching.maximum import Edges
from abbina.messages import Message
from abbina.model import Colour, Round, Tournament
from abbina.pairing.acceleration import in_round, virtual_points
from abbina.pairing.cards import Card, colour_balance
from abbina.pairing.colours import ALTERNATE, ColouredGame, ColourRule, allot
from abbina.pairing.deadlock import some_round
from abbina.pairing.engine import Engine
from abbina.pairing.field import FinishedRound, PairingField
from abbina.pairing.greedy import Candidates, Choice, Imposed, Pool, Run, by_score, imposed
from abbina.pairing.places import NOBODY, Place, Places, highest, just, lowest, minus, span, without
from abbina.pairing.systems import ForcedPair, Pairing

POINTER = "pointer"  # in `Round.notes`: the number of the player with White in the last pair made


def fewer_whites(first: Card, second: Card, initial: Colour) -> Colour | None:
    lead = colour_balance(first.colours) - colour_balance(second.colours)
    return None if not lead else Colour.BLACK if lead > 0 else Colour.WHITE


def first_alternates(first: Card, second: Card, initial: Colour) -> Colour | None:
    return Colour(first.colours[-1]).other if first.colours else Colour.WHITE


# The rules see the pair's first player, not its higher-ranked.
COLOUR_RULES = (
    ColourRule("fewer_whites", fewer_whites),
    ALTERNATE,
    ColourRule("first_alternates", first_alternates, "5"),
)


class Pointer(NamedTuple):
    """Where the round's walk starts (article 6). That player need not be playing."""

    player: int  # an id
    inferred: bool = False


class NobodyLeft(NamedTuple):
    """The search finds no opponent for a player, who has the bye."""

    chooser: Place
    unpaired: Places


# A choice lists only the scores that had to be searched.
CircleStep = Pointer | Imposed | Choice | NobodyLeft


def field_of(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> PairingField:
    field = PairingField(tournament, forced, order=lambda card: card.tpn)
    field.warnings.clear()  # no colour is drawn: number 1 has White (article 5)
    return field


def compatible(field: PairingField) -> Edges:
    """Who may meet whom: colours never prevent a pair."""
    return field.compatible(colours_bind=NOBODY)


def steps(field: PairingField) -> Iterator[CircleStep]:
    unpaired = some_round(field, compatible(field))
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
            yield NobodyLeft(first, pool.unpaired)
            pool.remove(first)  # with the bye
            cursor = first + 1


def _next_from(cursor: Place, places: Places) -> Place:
    return lowest(minus(places, span(0, cursor)) or places)


def _search(pool: Pool, first: Place, groups: list[Places]) -> Choice | None:
    """The choice found by a lap for each score, from wherever the last lap ended (article 4)."""
    at = first
    runs: tuple[Run, ...] = ()
    for group in groups:
        if waiting := without(group & pool.unpaired, first):
            behind = waiting & span(0, at)
            runs += Run(minus(waiting, behind)), Run(behind)
            if choice := pool.choose(first, Candidates(runs)):
                return choice
            at = highest(behind or waiting)
    return None


def pointer(tournament: Tournament) -> Pointer:
    """Where the pointer starts: at number 1, or at the White of the round before's last pair."""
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
    """The White of the last pair made, found by walking a round whose order of pairs is lost."""
    seats = {player: seat for seat, player in enumerate(circle)}
    games = {seats[player]: game for game in round_.games for player in (game.white, game.black)}
    groups: dict[int, Places] = {}
    for seat in map(seats.__getitem__, round_.paired):
        groups[scores[seat]] = groups.get(scores[seat], NOBODY) | just(seat)
    cursor, white = seats[start], start
    for score in sorted(groups, reverse=True):
        while groups[score]:
            cursor = first = _next_from(cursor, groups[score])
            groups[score] = without(groups[score], first)
            if first in games:
                white, black = games[first].white, games[first].black
                cursor = seats[white] + seats[black] - first
                groups[scores[cursor]] = without(groups[scores[cursor]], cursor)
            cursor += 1
    return white


def round_of(field: PairingField, made: Iterable[CircleStep]) -> FinishedRound:
    """The round, its boards in the order in which they were made: the next one depends on it."""
    games = []
    for step in made:
        if isinstance(step, Choice | Imposed):
            first, second = (field.cards[place] for place in step.pair)
            games.append(allot(COLOUR_RULES, first, second, Colour.WHITE))
        elif isinstance(step, Pointer) and step.inferred:
            player = field.tournament.by_id[step.player]
            field.warnings.append(
                Message("systems.pointer_inferred", player=player, number=player.number)
            )
    field.warnings += _advice(field, games)
    round_, warnings = field.publish(games).pairing
    notes = {POINTER: str(games[-1].white.player.number)} if games else {}
    return FinishedRound(Pairing(replace(round_, notes=notes), warnings), games)


def _advice(field: PairingField, games: list[ColouredGame]) -> Iterator[Message]:
    count, rounds = len(field.cards), field.tournament.planned_rounds or 0
    least, most = -(-count // 3), count // 2 + 1
    if field.number == 1 and not least <= rounds <= most:  # article 2
        yield Message("systems.italo_rounds", players=count, least=least, most=most)
    lopsided = [
        card.player
        for game in games
        for card, colour in ((game.white, "W"), (game.black, "B"))
        if card.colours.endswith(2 * colour) or abs(colour_balance(card.colours + colour)) > 2
    ]
    if lopsided:
        yield Message("systems.colours_lopsided", count=len(lopsided), players=lopsided[:5])


ENGINE = Engine(field_of, steps, round_of)
pair = ENGINE.pair
