"""Random events for any pairing system. The same seed always gives the same event."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError, LimitError, NoLegalPairing
from abbina.messages import Message
from abbina.model import Colour, Forbidden, Game, Player, Result, Tournament
from abbina.model.rounds import AT_THE_BOARD, FORFEITS
from abbina.model.scoring import AS_IF_RATED
from abbina.pairing import pair, system_of

_UNRATED = {rated: unrated for unrated, rated in AS_IF_RATED.items()}


@dataclass(frozen=True)
class Rates:
    """Chances from 0 to 1. Only a Swiss has byes, withdrawals and late entries."""

    # For each game:
    draws: float = 0.3  # between equals; fewer where the ratings are far apart
    forfeits: float = 0.0
    double_forfeits: float = 0.0
    unrated_games: float = 0.0
    # For each player and round:
    half_byes: float = 0.0
    zero_byes: float = 0.0
    full_byes: float = 0.0
    # For each player:
    withdrawals: float = 0.0
    late_entries: float = 0.0


class Generated(NamedTuple):
    """The event, and the reason why it stops early if a round had no legal pairing."""

    tournament: Tournament
    dead_end: Message | None = None


def random_players(
    count: int, random: Random, lowest: int = 1400, highest: int = 2600
) -> tuple[Player, ...]:
    """A field in seeding order, with ratings spread evenly between two limits."""
    ratings = sorted((random.randint(lowest, highest) for _ in range(count)), reverse=True)
    return tuple(
        Player(number, number, f"Test{number:04} Player{number:04}", rating or None)
        for number, rating in enumerate(ratings, 1)
    )


def random_bans(players: tuple[Player, ...], count: int, random: Random) -> tuple[Forbidden, ...]:
    """Up to so many pairs who may not meet."""
    pairs = (frozenset(p.id for p in random.sample(players, 2)) for _ in range(count))
    return tuple(map(Forbidden, dict.fromkeys(pairs)))


def rates_of(model: Tournament) -> Rates:
    """How often things happened in a real event."""
    cards = (model.card(player.id) for player in model.players)
    seen = Counter(entry.result for card in cards for entry in card)

    def share(kinds: Iterable[Result], among: Iterable[Result]) -> float:
        return sum(seen[kind] for kind in kinds) / (sum(seen[kind] for kind in among) or 1)

    if not seen:
        return Rates()
    games = AT_THE_BOARD | FORFEITS
    forfeits = 2 * share([Result.FORFEIT_WIN], games)
    return Rates(
        draws=share([Result.DRAW, Result.UNRATED_DRAW], AT_THE_BOARD),
        forfeits=forfeits,
        double_forfeits=share(FORFEITS, games) - forfeits,
        unrated_games=share(_UNRATED.values(), AT_THE_BOARD),
        half_byes=share([Result.HALF_BYE], Result),
        zero_byes=share([Result.ZERO_BYE, Result.ABSENT], Result),
        full_byes=share([Result.FULL_BYE], Result),
    )


def play(tournament: Tournament, rates: Rates, random: Random) -> Generated:
    """Pair and play the rest of an event: its planned rounds, or its whole schedule."""
    swiss = system_of(tournament).swiss
    _require_room(tournament)
    if tournament.initial_colour is None and not tournament.rounds:
        tournament = replace(tournament, initial_colour=random.choice(list(Colour)))
    if swiss:
        tournament = replace(tournament, booked=dict(_absences(tournament, rates, random)))
    first, last = tournament.next_round, tournament.planned_rounds
    while last is None or tournament.next_round <= last:
        try:
            round_ = pair(tournament).round
        except NoLegalPairing as error:
            return Generated(tournament, error.message)
        except InputError as error:
            if swiss or isinstance(error, LimitError) or tournament.next_round == first:
                raise
            return Generated(replace(tournament, planned_rounds=len(tournament.rounds)))
        games = tuple(_played(game, tournament, rates, random) for game in round_.games)
        tournament = tournament.with_round(replace(round_, games=games))
    return Generated(tournament)


def _require_room(tournament: Tournament) -> None:
    whole_schedule = tournament.format.round_robin and tournament.planned_rounds is None
    if whole_schedule and (needed := tournament.schedule_length) > limits.ROUNDS:
        raise LimitError(Message("generate.too_long", needed=needed, most=limits.ROUNDS))


def _absences(
    tournament: Tournament, rates: Rates, random: Random
) -> Iterator[tuple[int, dict[int, Result]]]:
    """Who sits out each round. Two players always stay, so that there is a game."""
    last, players = tournament.planned_rounds or 0, tournament.players
    stays = {}
    for player in players:
        late, leaves = random.random() < rates.late_entries, random.random() < rates.withdrawals
        arrival = random.randint(2, (last + 2) // 2) if late and last > 1 else 1
        departure = random.randint(arrival, last - 1) if leaves and arrival < last else last
        stays[player.id] = range(arrival, departure + 1)
    byes = [Result.HALF_BYE, Result.ZERO_BYE, Result.FULL_BYE, None]
    chances = [rates.half_byes, rates.zero_byes, rates.full_byes]
    chances.append(max(0, 1 - sum(chances)))
    for number in range(tournament.next_round, last + 1):
        drawn = zip(stays, random.choices(byes, chances, k=len(stays)), strict=True)
        wishes = ((p, bye if number in stays[p] else Result.ABSENT) for p, bye in drawn)
        out = [(player, result) for player, result in wishes if result]
        if booked := dict(out[: len(players) - 2]) | dict(tournament.booked.get(number, {})):
            yield number, booked


def _played(game: Game, tournament: Tournament, rates: Rates, random: Random) -> Game:
    luck = random.random()
    if luck < rates.double_forfeits:
        results = [Result.FORFEIT_LOSS, Result.FORFEIT_LOSS]
    elif luck < rates.double_forfeits + rates.forfeits:
        results = random.sample([Result.FORFEIT_WIN, Result.FORFEIT_LOSS], 2)
    else:
        white, black = (tournament.by_id[player].strength for player in (game.white, game.black))
        results = _over_the_board(white - black if white and black else 0, rates.draws, random)
        if random.random() < rates.unrated_games:
            results = [_UNRATED[result] for result in results]
    return game._replace(white_result=results[0], black_result=results[1])


def _over_the_board(advantage: int, draws: float, random: Random) -> list[Result]:
    """White's and Black's results, such that White scores what Elo's curve expects."""
    expected = 1 / (1 + 10 ** (-advantage / 400))
    draws = min(draws, 2 * expected, 2 - 2 * expected)
    luck = random.random()
    if luck < draws:
        return [Result.DRAW, Result.DRAW]
    return [Result.WIN, Result.LOSS] if luck < expected + draws / 2 else [Result.LOSS, Result.WIN]
