"""Who goes from a youth qualifier to the final, and why each of the others doesn't.

`docs/groups.md` gives the readings of what the regulations leave open.
"""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Entry, Player, Result
from abbina.standings.group_rules import GroupRules, YouthRules
from abbina.standings.groups import players_of, took_part, within
from abbina.standings.ranking import Standings
from abbina.standings.youth import AgeGroup, Mark, Marks, members

_GONE = (Result.ABSENT, Result.ZERO_BYE, Result.FORFEIT_LOSS)
_GIVEN = (Result.PAIRING_BYE, Result.FORFEIT_WIN)  # unplayed through no choice of the player's


class Admission(StrEnum):
    QUALIFIES = "yes"
    OTHERWISE = "otherwise"  # takes no place of this list's, and needs none
    UNDECIDED = "undecided"
    OUT = "no"


class Decision(NamedTuple):
    player: Player
    rank: int  # within the list
    points: Fraction
    played: Fraction  # those of them that were won at the board
    admission: Admission
    reason: Message


class Quota(NamedTuple):
    """One list: a band's open, or its girls."""

    group: AgeGroup
    base: int  # the players who count towards the places
    places: int | None  # None while the percentage isn't known
    decisions: Sequence[Decision]


def quotas(standings: Standings, rules: GroupRules, marks: Marks) -> Iterator[Quota]:
    assert rules.youth
    through: set[int] = set()
    lists = members(standings, rules, marks, girls_in_open=rules.youth.girls_in_open)
    for group, ids in lists.items():
        quota = _Judge(within(standings, ids), rules.youth, marks, through).quota(group)
        through |= {d.player.id for d in quota.decisions if d.admission is Admission.QUALIFIES}
        yield quota


def minimum(standings: Standings, rules: YouthRules, unplayed: int = 0) -> Fraction:
    """The share of all the points that the event has to give, rounded up to a half."""
    event = standings.tournament
    rounds = event.total_rounds or standings.after
    if event.format.round_robin and len(event.players) % 2:
        rounds -= rounds // event.cycle_length  # a rest is no game
    most = (rounds * event.format.games - unplayed) * event.scoring.win
    return Fraction(ceil(2 * most * rules.minimum / 100), 2)


class _Judge:
    def __init__(
        self, standings: Standings, rules: YouthRules, marks: Marks, through: Collection[int]
    ) -> None:
        self.standings, self.rules, self.marks = standings, rules, marks
        self.through = through  # the girls who have taken a place in the open

    def quota(self, group: AgeGroup) -> Quota:
        players, ranks = players_of(self.standings), self.standings.ranks
        base = sum(took_part(self.standings, p.id) and not self._category(p) for p in players)
        share = self.rules.quota
        places = None if share is None else ceil(Fraction(base * share, 100))
        found = {p.id: verdict for p in players if (verdict := self._before_the_places(p))}
        ahead: list[Player] = []
        for _, tied in groupby((p for p in players if p.id not in found), lambda p: ranks[p.id]):
            level = list(tied)
            found |= {p.id: self._by_place(p, level, ahead, places) for p in level}
            ahead += level
        decisions = [
            Decision(p, ranks[p.id], self.standings.points(p.id), self._played(p), *found[p.id])
            for p in players
        ]
        return Quota(group, base, places, decisions)

    def _before_the_places(self, player: Player) -> tuple[Admission, Message] | None:
        """What settles it whatever the player's rank. The place then passes to the next."""
        rules, marks = self.rules, self.marks.get(player.id, ())
        if not took_part(self.standings, player.id):
            return Admission.OUT, Message("youth.why.absent")
        if Mark.BARRED in marks:
            return Admission.OUT, Message("youth.why.barred")
        if player.fide_id and self._foreign(player):
            return Admission.OUT, Message("youth.why.federation", federation=player.federation)
        if player.id in self.through:
            return Admission.OTHERWISE, Message("youth.why.in_open")
        category, short = self._category(player), self._short(player)
        if Mark.EARLIER in marks:
            keeps_place = not (rules.earlier_pass_on or category or short)
            return None if keeps_place else (Admission.OTHERWISE, Message("youth.why.earlier"))
        if category and category not in rules.must_score:
            return Admission.OTHERWISE, Message("youth.why.category", category=category)
        if category and self._card(player)[-1].result in _GONE:
            return Admission.OUT, Message("youth.why.unfinished", category=category)
        if short:
            return Admission.OUT, short
        if category:
            return Admission.OTHERWISE, Message("youth.why.category_scored", category=category)
        return None

    def _by_place(
        self, player: Player, level: Sequence[Player], ahead: Sequence[Player], places: int | None
    ) -> tuple[Admission, Message]:
        if Mark.EARLIER in self.marks.get(player.id, ()):
            return Admission.OTHERWISE, Message("youth.why.earlier")
        if places is None:
            return Admission.UNDECIDED, Message("youth.why.no_quota")
        passed = self.standings.ranks[player.id] - 1 - len(ahead)

        def in_line(code: str, **fields: int) -> Message:
            """The number in line isn't the rank, if someone above has no use for a place."""
            why = Message(code, place=len(ahead) + 1, **fields)
            return Message("youth.why.passed_on", reason=why, count=passed) if passed else why

        if len(ahead) >= places:
            points, why = self.standings.points, in_line("youth.why.beyond", count=places)
            if places and points((last := ahead[places - 1]).id) == points(player.id):
                why = Message("youth.why.by_tiebreak", reason=why, player=last)
            return Admission.OUT, why
        if len(ahead) + len(level) > places:
            others = [other for other in level if other is not player]
            return Admission.UNDECIDED, Message("youth.why.level", players=others)
        code = "youth.why.place_abroad" if self._foreign(player) else "youth.why.place"
        return Admission.QUALIFIES, in_line(code, count=places)

    def _category(self, player: Player) -> str:
        """What puts the player outside the quota. A FIDE title is above every category."""
        if not self.rules.outside:
            return ""
        category = player.category.upper()
        return player.title or (category if category in self.rules.outside else "")

    def _foreign(self, player: Player) -> bool:
        admitted = self.rules.federations
        return bool(admitted and player.federation and player.federation not in admitted)

    def _card(self, player: Player) -> Sequence[Entry]:
        event = self.standings.tournament
        if event.format.by_matches:
            return event.game_by_game.card(player.id)
        return self.standings.counted(player.id)

    def _played(self, player: Player) -> Fraction:
        worth = self.standings.tournament.scoring.points
        games = (entry for entry in self._card(player) if entry.played)
        return sum((worth(entry.result, entry.colour) for entry in games), Fraction())

    def _short(self, player: Player) -> Message | None:
        unplayed = sum(entry.result in _GIVEN for entry in self._card(player))
        needed = minimum(self.standings, self.rules, unplayed * self.rules.byes_lower_minimum)
        points = self._played(player)
        return Message("youth.why.short", points=points, needed=needed) if points < needed else None
