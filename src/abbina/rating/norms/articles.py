"""The test of one set of games for one title (1.4)."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from abbina.model import Player, Result
from abbina.rating import elo

UNRATED = 1400  # 1.4.6d
HOLDERS = ("GM", "IM", "FM", "WGM", "WIM", "WFM")  # 1.4.5a
NO_FEDERATION = ("FID", "")  # FIDE's own flag, or not known
_LEAST_PERCENT = 35  # 1.4.8b
_HALVES = {Result.WIN: 2, Result.DRAW: 1}


class NormTitle(NamedTuple):
    name: str
    performance: int  # 1.4.8
    average: int  # 1.4.8a
    floor: int  # 1.4.6b
    higher: tuple[str, ...]  # the titles that a third of the opponents need
    article: str  # the one that says so


TITLES = (
    NormTitle("GM", 2600, 2380, 2200, ("GM",), "1.4.5b"),
    NormTitle("IM", 2450, 2230, 2050, ("GM", "IM"), "1.4.5c"),
    NormTitle("WGM", 2400, 2180, 2000, ("GM", "IM", "WGM"), "1.4.5d"),
    NormTitle("WIM", 2250, 2030, 1850, ("GM", "IM", "WGM", "WIM"), "1.4.5e"),
)


class EventKind(StrEnum):
    """The championships that have concessions."""

    ORDINARY = "ordinary"
    NATIONAL_FINAL = "national-final"  # 1.4.3a
    NATIONAL_TEAMS = "national-teams"  # 1.4.3b
    ZONAL = "zonal"  # 1.4.3c
    INTERNATIONAL_TEAMS = "world-or-continental-teams"  # 1.4.1b
    WORLD_CUP = "world-cup"  # 1.4.1b


class NormGame(NamedTuple):
    """One game of a candidate, or a round without one."""

    round: int
    result: Result
    opponent: Player | None = None  # as listed on the day
    left_out: bool = False  # games against this opponent don't count (1.4.2)

    @property
    def halves(self) -> int:
        return _HALVES.get(self.result, 0)

    @property
    def rating(self) -> int:
        return (self.opponent and self.opponent.rating) or UNRATED


class NormEvent(NamedTuple):
    """What the articles ask about an event."""

    rounds: int
    kind: EventKind = EventKind.ORDINARY
    host: str = ""
    round_robin: bool = False
    double_field: int = 0  # the number of players, in a double round robin
    enough_guests: bool = False  # 1.4.3d
    minutes: Fraction | None = None  # each player's for 60 moves, if known

    @property
    def least_games(self) -> int:
        """1.4.1a and b"""
        if self.kind is EventKind.INTERNATIONAL_TEAMS and 7 <= self.rounds <= 9:
            return 7
        return 8 if self.kind is EventKind.WORLD_CUP else 9

    def exemption(self, player: Player) -> str | None:
        """The article that spares a player the limits on federations."""
        at_home = bool(self.host) and player.federation == self.host
        if self.kind is EventKind.NATIONAL_FINAL and at_home:
            return "1.4.3a"
        if self.kind is EventKind.NATIONAL_TEAMS and at_home:
            return "1.4.3b"
        if self.kind is EventKind.ZONAL:
            return "1.4.3c"
        return "1.4.3d" if self.enough_guests else None


class Requirement(NamedTuple):
    article: str
    name: str
    have: int | Fraction | None = None
    need: int | Fraction | None = None
    at_most: bool = False
    waived: bool = False

    @property
    def holds(self) -> bool:
        if self.have is None or self.need is None:
            return False
        return self.have <= self.need if self.at_most else self.have >= self.need


class NormVerdict(NamedTuple):
    """A set of games, with the working. A failure describes all the games that count."""

    title: NormTitle
    requirements: tuple[Requirement, ...]
    games: tuple[NormGame, ...] = ()
    average: int | None = None
    performance: int | None = None
    required: Fraction | None = None  # the least score that passes; None if the average is too low
    raised: Player | None = None  # the opponent who counts at the floor
    exemption: str | None = None  # only if it was needed
    rule: str = ""  # the concessions used
    ignored: tuple[int, ...] = ()  # the rounds that they drop
    counts_as: int | None = None

    @property
    def score(self) -> Fraction:
        return Fraction(sum(game.halves for game in self.games), 2)

    @property
    def failing(self) -> list[str]:
        return sorted({one.article for one in self.requirements if not (one.holds or one.waived)})

    @property
    def norm(self) -> bool:
        return not self.failing

    def counted_rating(self, game: NormGame) -> int:
        lifted = self.raised and game.opponent and game.opponent.id == self.raised.id
        return max(game.rating, self.title.floor) if lifted else game.rating


def judge(
    title: NormTitle, player: Player, games: Sequence[NormGame], event: NormEvent, least: int
) -> NormVerdict:
    """The verdict on just these games, of which there must be at `least` so many."""
    count = len(games)
    needs = [Requirement("1.4.1", "games", count, least)]
    if event.minutes is not None:
        needs.append(Requirement("1.1.3", "time", event.minutes, 120))
    if not games:
        return NormVerdict(title, tuple(needs))
    mixed, exemption = mix(title, player, games, event)
    lowest = min(games, key=lambda game: game.rating)
    raised = lowest.opponent if lowest.rating < title.floor else None
    verdict = NormVerdict(title, (), tuple(games), raised=raised, exemption=exemption)
    average = elo.rounded(sum(map(verdict.counted_rating, games)), count)

    def performance(halves: int) -> int:
        return average + elo.rating_difference(elo.score_percent(halves, count))

    fewest = -(-2 * count * _LEAST_PERCENT // 100)
    enough = (n for n in range(fewest, 2 * count + 1) if performance(n) >= title.performance)
    reached = performance(int(2 * verdict.score))
    needs += [
        *mixed,
        Requirement("1.4.8a", "average", average, title.average),
        Requirement("1.4.8b", "score", verdict.score, Fraction(fewest, 2)),
        Requirement("1.4.8", "performance", reached, title.performance),
    ]
    required = Fraction(next(enough), 2) if average >= title.average else None
    return verdict._replace(
        requirements=tuple(needs), average=average, performance=reached, required=required
    )


def opponents(games: Sequence[NormGame]) -> list[Player]:
    """The different opponents, each as listed when last met."""
    return list({game.opponent.id: game.opponent for game in games if game.opponent}.values())


def mix(
    title: NormTitle, player: Player, games: Sequence[NormGame], event: NormEvent
) -> tuple[list[Requirement], str | None]:
    """What 1.4.3 to 1.4.5 ask of the different opponents, and the exemption if one was needed."""
    met = opponents(games)
    count, half = len(met), -(-len(met) // 2)
    flags = Counter(one.federation for one in met if one.federation not in NO_FEDERATION)
    needs = [
        Requirement("1.4.3", "federations", len(flags.keys() - {player.federation}), 2),
        Requirement("1.4.4", "own", flags[player.federation], 3 * count // 5, at_most=True),
        Requirement("1.4.4", "one", max(flags.values(), default=0), 2 * count // 3, at_most=True),
    ]
    exemption = None
    if len(games) == event.least_games == 7:  # the annex sets no limits for seven games
        needs = []
    elif not all(need.holds for need in needs) and (exemption := event.exemption(player)):
        needs = [need._replace(waived=not need.holds) for need in needs]
    higher = sum(one.title in title.higher for one in met)
    needs.append(Requirement("1.4.5a", "titled", sum(one.title in HOLDERS for one in met), half))
    if event.double_field:
        needs.append(Requirement("1.4.5f", "field", event.double_field, 6))
        needs.append(Requirement("1.4.5f", "higher", higher, half))
    else:
        needs.append(Requirement(title.article, "higher", higher, max(3, -(-count // 3))))
    return needs, exemption
