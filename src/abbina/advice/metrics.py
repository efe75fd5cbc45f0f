"""What is measured on one simulated event. A measure with no meaning there is None."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from abbina.advice.play import Played
from abbina.messages import Message
from abbina.model import Colour
from abbina.model.format import KNOCKOUT, ROUND_ROBIN, Format
from abbina.pairing.cards import LEVEL, Card, Cards, preference_after
from abbina.pairing.comparison import pooled_spread
from abbina.pairing.dubov import aro
from abbina.standings import default_order, rank

LOPSIDED = 400  # points of true strength
_NOT_SWISS = (ROUND_ROBIN, KNOCKOUT)

# What a metric's value is: 0 or 1 for each event; a share of games or players; or an amount.
CHANCE, SHARE, RATING, AMOUNT = "chance", "share", "rating", "amount"

Sample = dict[str, float]  # one event's metrics, by name


class Finish:
    """A finished event, with the readings that several metrics share."""

    def __init__(self, played: Played) -> None:
        self.tournament, self.players = played.tournament, played.players
        self.cards = Cards(self.tournament)
        # Buchholz and Sonneborn-Berger are measured even where they break no tie.
        order = default_order(self.tournament)
        if self.tournament.format.swiss:
            order = tuple(dict.fromkeys((*order, "BH", "SB")))
        self.standings = rank(self.tournament, order)
        self.ranking = [self.cards[row.player.id] for row in self.standings.rows]
        self.has_ratings = any(player.rating for player in self.players.values())

    def strength(self, player: int) -> float:
        return self.players[player].strength

    def opposition(self, card: Card) -> float:
        return fmean(map(self.strength, card.opponents))

    def tiebreak(self, code: str) -> Mapping[int, float] | None:
        codes = [tiebreak.code for tiebreak in self.standings.order]
        if code not in codes:
            return None
        column = codes.index(code)
        return {row.player.id: float(row.values[column] or 0) for row in self.standings.rows}

    def spread(self, values: Mapping[int, float] | None) -> float | None:
        """The standard deviation among players with the same final score, pooled over scores."""
        return pooled_spread((self.cards[p].points, value) for p, value in (values or {}).items())

    @cached_property
    def denials(self) -> Mapping[int, dict[int, bool]]:
        """For each round, whether each player with a colour preference was denied it."""
        denials: dict[int, dict[int, bool]] = {}
        colours = dict.fromkeys(self.cards, "")
        for number, round_ in enumerate(self.tournament.rounds, 1):
            denials[number] = {}
            for game in round_.games:
                for player, colour in ((game.white, Colour.WHITE), (game.black, Colour.BLACK)):
                    if due := preference_after(colours[player]).colour:
                        denials[number][player] = due is not colour
                    colours[player] += colour
        return denials


def _share(outcomes: Iterable[bool]) -> float | None:
    outcomes = list(outcomes)
    return sum(outcomes) / len(outcomes) if outcomes else None


def strongest_wins(end: Finish) -> bool:
    return end.ranking[0].id == max(end.players, key=end.strength)


def ranking_agreement(end: Finish) -> float:
    """The share of all pairs of players who finish in their true order: (Kendall's tau + 1) / 2."""
    below: list[float] = []
    right = 0
    for card in reversed(end.ranking):
        weaker = bisect(below, end.strength(card.id))
        below.insert(weaker, end.strength(card.id))
        right += weaker
    return right / (len(below) * (len(below) - 1) / 2)


def aro_spread(end: Finish) -> float | None:
    if not end.has_ratings:
        return None
    return end.spread({p: aro(card, end.cards) for p, card in end.cards.items() if card.opponents})


def opposition_spread(end: Finish) -> float | None:
    return end.spread({p: end.opposition(card) for p, card in end.cards.items() if card.opponents})


def buchholz_spread(end: Finish) -> float | None:
    return end.spread(end.tiebreak("BH"))


def sonneborn_berger_spread(end: Finish) -> float | None:
    return end.spread(end.tiebreak("SB"))


def colour_imbalance(end: Finish) -> float:
    return fmean(card.preference.difference for card in end.cards.values())


def denied_colours(end: Finish) -> float | None:
    return _share(denied for round_ in end.denials.values() for denied in round_.values())


def denied_on_first_boards(end: Finish) -> float | None:
    """The same on the first half of each score group's boards, floaters' games aside."""
    outcomes = []
    for number, round_ in enumerate(end.tournament.rounds, 1):
        groups = defaultdict(list)
        for game in round_.games:
            white = end.cards[game.white]
            if white.moves[number - 1] == LEVEL:
                groups[sum(white.paid[: number - 1])].append(game)
        first = (game for games in groups.values() for game in games[: len(games) // 2])
        denials = end.denials[number]
        outcomes += [denials[p] for game in first for p in game.players if p in denials]
    return _share(outcomes)


def floaters(end: Finish) -> float | None:
    """The share of games between different pairing scores."""
    return _share(
        end.cards[game.white].moves[index] != LEVEL
        for index, round_ in enumerate(end.tournament.rounds)
        for game in round_.games
    )


def lopsided_games(end: Finish) -> float | None:
    return _share(
        abs(end.strength(game.white) - end.strength(game.black)) >= LOPSIDED
        for round_ in end.tournament.rounds
        for game in round_.games
    )


def top_seed_opposition(end: Finish) -> float | None:
    top = end.cards[1]
    return end.opposition(top) if end.has_ratings and top.opponents else None


def tie_for_first(end: Finish) -> bool:
    first, second, *_ = end.ranking
    return first.points == second.points


def leaders_unmet(end: Finish) -> bool:
    first, second, *_ = end.ranking
    return second.id not in first.opponents


def last_round_miss(end: Finish) -> bool:
    """Two leaders before the last round, who never met, both play a lower score in it."""
    before = {player: card.points - card.paid[-1] for player, card in end.cards.items()}
    lead, last = max(before.values()), end.tournament.rounds[-1]
    leaders = {player for player, points in before.items() if points == lead}
    apart = [player for player in leaders if last.entry(player).opponent not in leaders]
    return any(b not in end.cards[a].opponents for a, b in combinations(apart, 2))


def dead_ends(end: Finish) -> bool:
    return False  # this event was finished; see `measure`


class Metric(NamedTuple):
    measure: Callable[[Finish], float | None]
    kind: str
    better: int  # 1 if more is better, -1 if less is, 0 if it is a matter of taste
    not_for: tuple[Format, ...] = ()

    @property
    def name(self) -> str:
        return self.measure.__name__

    @property
    def title(self) -> Message:
        return Message(f"advice.metric.{self.name}")


METRICS = {
    metric.name: metric
    for metric in (
        Metric(strongest_wins, CHANCE, 1),
        Metric(ranking_agreement, SHARE, 1, (KNOCKOUT,)),
        Metric(tie_for_first, CHANCE, -1, (KNOCKOUT,)),
        Metric(leaders_unmet, CHANCE, -1),
        Metric(last_round_miss, CHANCE, -1, _NOT_SWISS),
        Metric(aro_spread, RATING, -1, (KNOCKOUT,)),
        Metric(opposition_spread, RATING, -1, (KNOCKOUT,)),
        Metric(buchholz_spread, AMOUNT, -1, _NOT_SWISS),
        Metric(sonneborn_berger_spread, AMOUNT, -1, (KNOCKOUT,)),
        Metric(top_seed_opposition, RATING, 0),
        Metric(colour_imbalance, AMOUNT, -1),
        Metric(denied_colours, SHARE, -1),
        Metric(denied_on_first_boards, SHARE, -1, _NOT_SWISS),
        Metric(floaters, SHARE, -1, _NOT_SWISS),
        Metric(lopsided_games, SHARE, -1),
        Metric(dead_ends, CHANCE, -1, _NOT_SWISS),
    )
}


def measure(played: Played) -> Sample:
    """An event that couldn't be finished counts only as a dead end."""
    if played.dead_end:
        return {"dead_ends": 1.0}
    end = Finish(played)
    values = (
        (name, metric.measure(end))
        for name, metric in METRICS.items()
        if played.tournament.format not in metric.not_for
    )
    return {name: float(value) for name, value in values if value is not None}
