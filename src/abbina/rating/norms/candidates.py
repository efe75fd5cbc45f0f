"""A tournament as the title regulations see it: the event, its guests, and each player's games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from abbina.model import Player, Result, Tournament
from abbina.model.rounds import AT_THE_BOARD, DRAWS, UNFINISHED, WINS
from abbina.rating import periods
from abbina.rating.norms.articles import (
    NO_FEDERATION,
    TITLES,
    EventKind,
    NormEvent,
    NormGame,
    NormTitle,
    NormVerdict,
)
from abbina.rating.norms.outlook import Needs, Outlook, Wanted, at_best, outlook, wanted
from abbina.rating.norms.search import is_for, verdict
from abbina.rating.speed import clock_pace

_NOT_IN_FIDE = "NON"  # 1.4.2a
_PRESENT = {*AT_THE_BOARD, Result.FORFEIT_WIN, Result.PAIRING_BYE}
_IMPLIED = {"GM": "GM IM WGM WIM", "IM": "IM WIM", "WGM": "WGM WIM", "WIM": "WIM"}


class Guests(NamedTuple):
    """The rated players from abroad, in the round that has fewest of each (1.4.3d)."""

    rated: int = 0
    federations: int = 0
    titled: int = 0

    @property
    def enough(self) -> bool:
        return self.rated >= 20 and self.federations >= 3 and self.titled >= 10


class Candidacy(NamedTuple):
    """One player and one title."""

    player: Player
    verdict: NormVerdict  # on the games played so far
    outlook: Outlook | None = None  # while the last game is to be played
    wanted: Sequence[Wanted] | None = None  # while only the last round is to be paired
    beyond_help: Sequence[str] = ()  # the articles that no opponent in that round can satisfy

    @property
    def in_reach(self) -> bool:
        """Whether the norm is made, or can be made in the last round."""
        if self.outlook:
            return self.outlook.needs is not Needs.IMPOSSIBLE
        return self.verdict.norm or bool(self.wanted)


class Norms:
    """The norms of one tournament."""

    def __init__(self, tournament: Tournament, kind: str | None = None) -> None:
        self.tournament = tournament.as_rated
        self.kind = EventKind(kind or EventKind.ORDINARY)
        self.rounds = tournament.total_rounds or len(tournament.rounds)

    @cached_property
    def event(self) -> NormEvent:
        now, pace = self.tournament, clock_pace(self.tournament.details)
        fixed = now.apparent_format.round_robin and not now.teams  # a league's line-ups change
        return NormEvent(
            self.rounds,
            self.kind,
            now.details.federation,
            round_robin=fixed,
            double_field=len(now.players) if fixed and now.cycles > 1 else 0,
            enough_guests=self.guests.enough,
            minutes=pace and pace.minutes,
        )

    @property
    def possible(self) -> bool:
        """Whether the event is long, slow and strong enough for anyone to be a candidate."""
        everyone = self.tournament.players
        if self.rounds < NormEvent(self.rounds, self.kind).least_games:
            return False
        if (pace := clock_pace(self.tournament.details)) and (pace.minutes or 0) < 120:
            return False
        return any(
            sum(player.title in title.higher for player in everyone) >= 3
            and any(title in self.sought(player) for player in everyone)
            for title in TITLES
        )

    @property
    def finished(self) -> bool:
        played = self.tournament.rounds
        return len(played) >= self.rounds and all(round_.finished for round_ in played)

    @staticmethod
    def sought(player: Player) -> list[NormTitle]:
        """The titles that a player can still gain."""
        held = _IMPLIED.get(player.title, "").split()
        return [title for title in TITLES if is_for(title, player) and title.name not in held]

    def assess(self, player: Player, title: NormTitle) -> Candidacy:
        card, event = self.cards[player.id], self.event
        found = Candidacy(player, verdict(title, player, card, event))
        if not card or not is_for(title, player):
            return found
        if card[-1].round == event.rounds and card[-1].result in UNFINISHED:
            return found._replace(outlook=outlook(title, player, card, event))
        coming = player.id not in self.tournament.booked.get(event.rounds, ())
        if card[-1].round == event.rounds - 1 and card[-1].result not in UNFINISHED and coming:
            asked = title, player, card, event, self._strongest
            failing = at_best(*asked).failing
            return found._replace(wanted=[] if failing else wanted(*asked), beyond_help=failing)
        return found

    def everyone(self) -> Iterator[Candidacy]:
        """Every player, for each title that they can still gain."""
        return (self.assess(p, title) for p in self.tournament.players for title in self.sought(p))

    @cached_property
    def cards(self) -> Mapping[int, Sequence[NormGame]]:
        """Each player's games and free rounds, by id."""
        now, cards = self.tournament, defaultdict(list)
        # A knockout's later games in a match are tie-breaks, at a faster rate.
        slow = (
            int(now.option("stages").split(",")[0].replace("A", "0")) if now.format.knockout else 0
        )
        meetings = Counter[tuple[int, int]]()
        for number, round_ in enumerate(now.rounds, 1):
            for game in round_.games:
                month = periods.game_month(now, number, *game.players)
                for own, other in (game.players, game.players[::-1]):
                    meetings[own, other] += 1
                    left_out = other in self._left_out or meetings[own, other] > slow > 0
                    listed = periods.as_listed(now, other, month)
                    cards[own].append(NormGame(number, game.result_of(own), listed, left_out))
            for player in now.players:
                if (entry := round_.entry(player.id)).opponent is None:
                    cards[player.id].append(NormGame(number, entry.result))
        return cards

    @cached_property
    def guests(self) -> Guests:
        host = self.tournament.details.federation
        if not host or not self.tournament.apparent_format.swiss:
            return Guests()
        counts = []
        for present in self._regulars:
            guests = [
                player
                for player in present
                if player.rating and player.federation not in (host, _NOT_IN_FIDE, *NO_FEDERATION)
            ]
            titled = sum(player.title in TITLES[-1].higher for player in guests)
            counts.append((len(guests), len({player.federation for player in guests}), titled))
        return Guests(*map(min, zip(*counts, strict=True)))

    @property
    def large_swiss(self) -> bool:
        """Whether every round had 40 players who average 2000 (1.5.6), taking the best 40."""
        best = [sorted(p.rating or 0 for p in present)[-40:] for present in self._regulars]
        strong = (len(some) == 40 and min(some) > 0 and sum(some) >= 40 * 2000 for some in best)
        return self.tournament.apparent_format.swiss and not self.tournament.teams and all(strong)

    @cached_property
    def _regulars(self) -> list[list[Player]]:
        """For each round, those in it who miss at most one round."""
        rounds: list[list[Player]] = [[] for _ in self.tournament.rounds]
        for player in self.tournament.players:
            there = {game.round for game in self.cards[player.id] if game.result in _PRESENT}
            for number in there if len(there) >= len(rounds) - 1 else ():
                rounds[number - 1].append(player)
        return rounds

    @cached_property
    def _left_out(self) -> set[int]:
        """Those against whom no game counts (1.4.2a and b)."""
        now = self.tournament

        def scored(player: Player) -> bool:
            entries = (e for e in now.card(player.id) if e.result in WINS | DRAWS | UNFINISHED)
            return any(e.opponent and now.by_id[e.opponent].rating for e in entries)

        fixed = now.apparent_format.round_robin and not now.teams
        return {
            player.id
            for player in now.players
            if player.federation == _NOT_IN_FIDE
            or (fixed and not player.rating and not scored(player))
        }

    @cached_property
    def _strongest(self) -> int:
        return max(player.rating or 0 for player in self.tournament.players)
