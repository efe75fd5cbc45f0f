"""Random events for any pairing system. The same seed always gives the same event."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError, LimitError, NoLegalPairing
from abbina.messages import Message
from abbina.model import Colour, Forbidden, Game, Player, Result, Round, Team, TeamMatch, Tournament
from abbina.model.rounds import AT_THE_BOARD, FORFEITS
from abbina.model.scoring import AS_IF_RATED
from abbina.model.teams import line_up, with_games
from abbina.pairing import pair, system_of

_UNRATED = {rated: unrated for unrated, rated in AS_IF_RATED.items()}
# By their names in `Rates`: the byes, and the games that end otherwise than by a usual result.
_BYES = {"half_byes": Result.HALF_BYE, "zero_byes": Result.ZERO_BYE, "full_byes": Result.FULL_BYE}
_ODD_GAMES = {
    "double_forfeits": (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS),
    "forfeits": (Result.FORFEIT_WIN, Result.FORFEIT_LOSS),
    "half_zero": (Result.DRAW, Result.LOSS),
    "zero_half": (Result.LOSS, Result.DRAW),
    "zero_zero": (Result.LOSS, Result.LOSS),
}
COUNTABLE = (*_BYES, *_ODD_GAMES)
_UNRATED_STRENGTH = 1400
_RESERVE_PLAYS = 0.3  # the chance that a team rests one of those who usually play


@dataclass(frozen=True)
class Rates:
    """Chances from 0 to 1. Only a Swiss has byes, withdrawals and late entries."""

    # For each game. The two kinds of forfeit also befall whole team matches:
    draws: float | None = 0.3  # between equals, on Elo's curve; None is FIDE's model of results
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
    # For each game again, the results ½-0, 0-½ and 0-0:
    half_zero: float = 0.0
    zero_half: float = 0.0
    zero_zero: float = 0.0


class Generated(NamedTuple):
    """The event, and the reason why it stops early if a round had no legal pairing."""

    tournament: Tournament
    dead_end: Message | None = None


def random_players(
    count: int, random: Random, lowest: int = 1400, highest: int = 2600
) -> tuple[Player, ...]:
    """A field in seeding order, with ratings spread evenly between two limits."""
    return players_rated([random.randint(lowest, highest) for _ in range(count)])


def players_rated(ratings: Iterable[int]) -> tuple[Player, ...]:
    """A field in seeding order with these ratings; 0 is unrated."""
    return tuple(
        Player(number, number, f"Test{number:04} Player{number:04}", rating or None)
        for number, rating in enumerate(sorted(ratings, reverse=True), 1)
    )


def in_teams(event: Tournament, size: int) -> Tournament:
    """The event with its players dealt out, as cards are, to teams of this size."""
    count, ids = len(event.players) // size, list(event.by_id)
    teams = (Team(n, n, f"Team {n:03}", tuple(ids[n - 1 :: count])) for n in range(1, count + 1))
    return replace(event, teams=tuple(teams))


def random_bans(
    players: Sequence[Player | Team], count: int, random: Random
) -> tuple[Forbidden, ...]:
    """Up to so many pairs who may not meet."""
    pairs = (frozenset(p.id for p in random.sample(players, 2)) for _ in range(count))
    return tuple(map(Forbidden, dict.fromkeys(pairs)))


def rates_of(model: Tournament) -> Rates:
    """How often things happened in a real event."""
    paired, played = (
        Counter(entry.result for id in event.competitors for entry in event.card(id))
        for event in (model, model.game_by_game)
    )

    def share(kinds: Iterable[Result], among: Iterable[Result]) -> float:
        seen = paired if among is Result else played
        return sum(seen[kind] for kind in kinds) / (sum(seen[kind] for kind in among) or 1)

    if not paired:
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


def play(
    tournament: Tournament, rates: Rates, random: Random, counts: Mapping[str, int] | None = None
) -> Generated:
    """Pair and play the rest of an event: its planned rounds, or its whole schedule.

    `counts` gives exact numbers for some of `COUNTABLE`, on top of what the rates bring.
    """
    swiss = system_of(tournament).swiss
    _require_room(tournament)
    if tournament.initial_colour is None and not tournament.rounds:
        tournament = replace(tournament, initial_colour=random.choice(list(Colour)))
    if swiss:
        tournament = replace(tournament, booked=dict(_absences(tournament, rates, random)))
        tournament = _with_counted_byes(tournament, counts or {}, random)
    fates = iter(_counted_games(tournament, counts or {}, random))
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
        if tournament.format.teams:
            round_ = _fielded(round_, tournament, Rates() if counts else rates, random)
        games = tuple(
            _played(g, next(fates, None), tournament, rates, random) for g in round_.games
        )
        tournament = tournament.with_round(replace(round_, games=games))
    return Generated(tournament)


def _fielded(round_: Round, event: Tournament, rates: Rates, random: Random) -> Round:
    """The round with its line-ups and their games, but for the matches that a team misses."""
    boards = event.format.boards

    def fielded(match: TeamMatch) -> TeamMatch:
        if (luck := random.random()) < rates.double_forfeits + rates.forfeits:
            away = match.teams if luck < rates.double_forfeits else [random.choice(match.teams)]
            return match._replace(absent=frozenset(away))
        line_ups = []
        for roster in (event.teams_by_id[team].roster for team in match.teams):
            rests = len(roster) > boards and random.random() < _RESERVE_PLAYS
            line_ups.append(line_up(roster, boards, random.sample(roster[:boards], rests)))
        return match._replace(white_line_up=line_ups[0], black_line_up=line_ups[1])

    matches = tuple(match if match.absent else fielded(match) for match in round_.matches)
    return with_games(replace(round_, matches=matches), event.contest.rules)


def _require_room(tournament: Tournament) -> None:
    whole_schedule = tournament.format.round_robin and tournament.planned_rounds is None
    if whole_schedule and (needed := tournament.schedule_length) > limits.ROUNDS:
        raise LimitError(Message("generate.too_long", needed=needed, most=limits.ROUNDS))


def _absences(
    tournament: Tournament, rates: Rates, random: Random
) -> Iterator[tuple[int, dict[int, Result]]]:
    """Who sits out each round. Two players always stay, so that there is a game."""
    last, players = tournament.planned_rounds or 0, tournament.competitors.values()
    stays = {}
    for player in players:
        late, leaves = random.random() < rates.late_entries, random.random() < rates.withdrawals
        arrival = random.randint(2, (last + 2) // 2) if late and last > 1 else 1
        departure = random.randint(arrival, last - 1) if leaves and arrival < last else last
        stays[player.id] = range(arrival, departure + 1)
    byes = [*_BYES.values(), None]
    chances = [rates.half_byes, rates.zero_byes, rates.full_byes]
    chances.append(max(0, 1 - sum(chances)))
    for number in range(tournament.next_round, last + 1):
        drawn = zip(stays, random.choices(byes, chances, k=len(stays)), strict=True)
        wishes = ((p, bye if number in stays[p] else Result.ABSENT) for p, bye in drawn)
        out = [(player, result) for player, result in wishes if result]
        if booked := dict(out[: len(players) - 2]) | dict(tournament.booked.get(number, {})):
            yield number, booked


def _with_counted_byes(event: Tournament, counts: Mapping[str, int], random: Random) -> Tournament:
    wanted = [bye for name, bye in _BYES.items() for _ in range(counts.get(name, 0))]
    if not wanted:
        return event
    numbers = range(event.next_round, (event.planned_rounds or 0) + 1)
    booked, places = {number: dict(event.booked.get(number, {})) for number in numbers}, []
    for number, out in booked.items():
        present = [player for player in event.competitors if player not in out]
        places += [(number, p) for p in random.sample(present, max(len(present) - 2, 0))]
    _require_as_many(len(wanted), len(places))
    for (number, player), bye in zip(random.sample(places, len(wanted)), wanted, strict=True):
        booked[number][player] = bye
    return replace(event, booked={number: out for number, out in booked.items() if out})


def _counted_games(
    event: Tournament, counts: Mapping[str, int], random: Random
) -> list[str | None]:
    """For each game that is sure to be paired, the odd result that it is to have, if any."""
    wanted = [name for name in _ODD_GAMES for _ in range(counts.get(name, 0))]
    if not wanted:
        return []
    players, numbers = (
        len(event.competitors),
        range(event.next_round, (event.total_rounds or 0) + 1),
    )
    games = sum((players - len(event.booked.get(number, ()))) // 2 for number in numbers)
    games = (
        players - 1 if event.format.knockout else games * event.format.games * event.format.boards
    )
    _require_as_many(len(wanted), games)
    return random.sample([*wanted, *[None] * (games - len(wanted))], games)


def _require_as_many(wanted: int, room: int) -> None:
    if wanted > room:
        raise InputError(Message("generate.no_room", wanted=wanted, room=room))


def _played(game: Game, odd: str | None, event: Tournament, rates: Rates, random: Random) -> Game:
    luck = random.random()
    bounds = zip(_ODD_GAMES, accumulate(getattr(rates, name) for name in _ODD_GAMES), strict=True)
    if odd := odd or next((name for name, bound in bounds if luck < bound), None):
        results = random.sample(_ODD_GAMES[odd], 2) if odd == "forfeits" else [*_ODD_GAMES[odd]]
        return game.with_results(*results)
    white, black = (event.by_id[player].strength for player in game.players)
    if rates.draws is None:
        results = _by_fides_model(white or _UNRATED_STRENGTH, black or _UNRATED_STRENGTH, random)
    else:
        results = _over_the_board(white - black if white and black else 0, rates.draws, random)
    if random.random() < rates.unrated_games:
        results = [_UNRATED[result] for result in results]
    return game.with_results(*results)


def _by_fides_model(white: int, black: int, random: Random) -> list[Result]:
    """White's and Black's results by O. Milvang's model (FIDE's Technical Commission, 2024)."""
    level = (white + black) / 2 - 2000
    white_wins = 1 / (1 + 10 ** ((black - white + 96 + 0.0986 * level) / 370))
    black_wins = 1 / (1 + 10 ** ((white - black + 150 + 0.157 * level) / 370))
    luck = random.random()
    if luck < white_wins:
        return [Result.WIN, Result.LOSS]
    return [Result.LOSS, Result.WIN] if luck >= 1 - black_wins else [Result.DRAW, Result.DRAW]


def _over_the_board(advantage: int, draws: float, random: Random) -> list[Result]:
    """White's and Black's results, such that White scores what Elo's curve expects."""
    expected = 1 / (1 + 10 ** (-advantage / 400))
    draws = min(draws, 2 * expected, 2 - 2 * expected)
    luck = random.random()
    if luck < draws:
        return [Result.DRAW, Result.DRAW]
    return [Result.WIN, Result.LOSS] if luck < expected + draws / 2 else [Result.LOSS, Result.WIN]
