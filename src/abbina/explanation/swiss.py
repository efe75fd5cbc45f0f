"""One Swiss round as its engine made it, with the words for its players, groups and rules.

Players are places here. `questions` answers from it, and each system supplies its own part.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from abbina.explanation.graphs import Mates, mates
from abbina.explanation.names import Names, due_label, points_name
from abbina.explanation.reasons import Figure, Group, GroupRow, Reason, reason
from abbina.matching.maximum import Edges, Matching, Ranking
from abbina.messages import Message
from abbina.model import Round, Tournament
from abbina.pairing.cards import Card
from abbina.pairing.colours import ColouredGame, ColourRule
from abbina.pairing.criteria import by_kind
from abbina.pairing.engine import AnyStep, Engine
from abbina.pairing.field import FinishedRound
from abbina.pairing.greedy import lowest_ranked
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    first_few,
    has,
    highest,
    how_many,
    members,
    minus,
    players_of,
    set_of,
    span,
)
from abbina.pairing.systems import ForcedPair

T = TypeVar("T")
Citations = Mapping[str, tuple[str, str]]  # for each topic: the rule's name, and its article

_ODD_NAMED = 2
_SPARE = 64  # what is kept of a round: a finding for each player, and these

# The basic rules, for a system whose own text doesn't number them.
BASIC_RULES: Citations = {
    "met": ("C1", "C.04.1, 2"),
    "second_bye": ("C2", "C.04.1, 4"),
    "same_colour": ("C3", "C.04.1, 6-7"),
    "completion": ("C4", ""),
    "score": ("score", "C.04.1, 5"),
    "odd": ("bye", "C.04.1, 3"),
    "third_running": ("colour-limit", "C.04.1, 7"),
    "three_more": ("colour-limit", "C.04.1, 6"),
    "forbidden": ("forbidden", ""),
    "imposed": ("by-hand", ""),
    "passed": ("order", ""),
}


class Terms(NamedTuple):
    """What a system calls things, and where its text has them."""

    system: str  # its name in the catalogue
    handbook: str  # put before each of its own articles
    rules: Citations
    bye_rule: str  # in the catalogue
    bye_tests: tuple[str, ...] = ()  # what each part of `bye_order` looks at
    criteria: Mapping[str, str] = {}  # each criterion's words in the catalogue


class Premise(NamedTuple):
    """The opening of a comparison, such as "If Rossi plays Neri", and the set that it names."""

    text: Message
    places: Places = NOBODY
    floats: bool = False  # it already says that its player is left over
    at_best: bool = False  # it leaves the others open, and they were paired as well as possible
    in_passing: bool = False  # it is a step in another answer, so the alternative isn't shown

    def searched(self, *, sure: bool) -> "Premise":
        """The same, once the others are paired at their best, or at the best that was tried."""
        text = self.text if sure else Message("explain.if.tried", premise=self.text)
        return self._replace(text=text, at_best=sure)

    def about_the_rest(self, happens: Message) -> Message:
        """What happens to the others, told as just one of the possible outcomes if it is."""
        return Message("explain.at_best", happens=happens) if self.at_best else happens


class Swiss(ABC, Generic[AnyStep]):
    colour_limits = True  # C.04.1, 6 and 7 hold, and players are due a colour

    def __init__(
        self,
        before: Tournament,
        engine: Engine[AnyStep],
        terms: Terms,
        imposed: Sequence[ForcedPair],
    ) -> None:
        self.engine, self.terms = engine, terms
        self.field = field = engine.field_of(before, imposed)
        self.before, self.number, self.cards = field.tournament, field.number, field.cards
        self.names, self.scores = Names(before), [card.score for card in self.cards]
        self._ids = [card.id for card in self.cards]
        self.imposed = players_of(field.forced)
        self._in_points = cache(field.all_cards.in_points)
        self._kept = lru_cache(len(self.cards) + _SPARE)(lambda work, *given: work(*given))
        self.vertices = span(0, len(field.cards) + (field.bye is not None))

    # What each system supplies.

    @abstractmethod
    def groups(self) -> list[Group]:
        """The groups in the order in which they were paired."""

    @abstractmethod
    def worse_pairs(self, other: Mates, premise: Premise) -> Reason:
        """The first rule on which a legal round loses, given that its bye is no worse."""

    @abstractmethod
    def kept_apart(self, a: Place, b: Place, premise: Premise) -> list[Reason]:
        """Why two players don't meet, though some legal round with as good a bye pairs them."""

    @abstractmethod
    def why_paired(self, place: Place) -> list[Reason]:
        """Why this opponent, with any float that led to it."""

    @cached_property
    def edges(self) -> Edges:
        """Who may meet whom under the absolute rules."""
        return self.field.compatible()

    def quickly(self, a: Place, b: Place, premise: Premise) -> Reason | None:
        """Why two who may meet don't, if the system can tell without a search of their own."""
        return None

    def this_round(self) -> list[Reason]:
        """What the system fixes for this round before it pairs anyone."""
        return []

    def bye_order(self, card: Card) -> tuple[Any, ...]:
        return lowest_ranked(card)

    def colour_article(self, rule: ColourRule, favoured: Card) -> str:
        return rule.article

    def why_higher(self, higher: Card, lower: Card) -> str:
        """What puts one of two players above the other."""
        return "number" if higher.score == lower.score else "score"

    def left_over(self, a: Place, b: Place) -> Place:
        """The one of two opponents on different scores whose own group had no game for them."""
        return max(a, b, key=lambda place: self.cards[place].score)

    def mover(self, a: Place, b: Place) -> Place:
        """The one of two opponents on different scores who went to the other's group."""
        return self.left_over(a, b)

    # The engine's work.

    def once(self, work: Callable[..., T], *given: Hashable) -> T:
        """What `work` returns for these arguments, kept for the next player who asks."""
        found: T = self._kept(work, *given)
        return found

    @cached_property
    def steps(self) -> list[AnyStep]:
        return list(self.engine.watched(self.field))

    @cached_property
    def finished(self) -> FinishedRound:
        return self.engine.round_of(self.field, self.steps)

    @cached_property
    def mate(self) -> Mates:
        return self.mates_in(self.finished.pairing.round)

    @cached_property
    def whole(self) -> Matching:
        """The round as a matching, to be repaired under a supposition."""
        return Matching(self.edges, self.vertices, self.mate.items())

    @cached_property
    def first_for_bye(self) -> Ranking:
        orders = [*map(self.bye_order, self.cards)]
        return lambda places: min(members(places), key=orders.__getitem__)

    @cached_property
    def allotments(self) -> dict[int, ColouredGame]:
        """Each game's colours, by White's id."""
        return {game.white.id: game for game in self.finished.colours}

    @cached_property
    def forbidden(self) -> Mapping[Place, Places]:
        return self.field.forbidden()

    def club_of(self, place: Place) -> Places:
        """All who are forbidden the same opponents as this player."""
        return self._clubs[self.forbidden.get(place)]

    @cached_property
    def _clubs(self) -> dict[Places | None, Places]:
        return by_kind({place: self.forbidden.get(place) for place in range(len(self.cards))})

    def outnumbered(self, rest: Matching) -> bool:
        """Whether over half of these players are of one forbidden group, so that some are left."""
        players = minus(rest.alive, self.imposed)
        groups = (group for group in self._forbidden_groups if group & rest.free)
        return any(2 * how_many(group & players) > how_many(players) for group in groups)

    @cached_property
    def _forbidden_groups(self) -> list[Places]:
        """Those of this round that are more than one pair."""
        places = self.field.places
        groups = (g.players for g in self.before.forbidden if g.covers(self.number))
        return [set_of(places[p] for p in ids if p in places) for ids in groups if len(ids) > 2]

    def may_meet(self, a: Place, b: Place) -> bool:
        return has(self.edges[a], b)

    def fewest_left(self, players: Places) -> int:
        """How many of them must go without an opponent among the others."""
        return self.once(self._fewest_left, players)

    def _fewest_left(self, players: Places) -> int:
        return how_many(Matching(self.edges, players).free)

    # Between places and people.

    def mates_in(self, round_: Round) -> Mates:
        places, bye = self.field.places, self.field.bye
        pairs = [(places[game.white], places[game.black]) for game in round_.games]
        if bye is not None and round_.pairing_bye is not None:
            pairs.append((places[round_.pairing_bye], bye))
        return mates(pairs)

    def who(self, place: Place) -> str:
        return self.names.one(self.cards[place].id)

    def all_of(self, places: Iterable[Place]) -> list[object]:
        return self.names.some([*places], self.who)

    def all_in(self, places: Places) -> list[object]:
        """The same for a set, which may have thousands of whom few are named."""
        positions = range(1, how_many(places) + 1)
        return self.names.some(positions, lambda n: self.who(highest(first_few(places, n))))

    def ids(self, places: Iterable[Place]) -> tuple[int, ...]:
        """The players' ids. The bye has none."""
        ids, bye = self._ids, self.field.bye
        return tuple([ids[place] for place in places if place != bye])

    def points(self, place: Place) -> Message:
        return points_name(self._in_points(self.cards[place].score))

    def group_name(self, residents: Places) -> Message:
        """A group's name without its article, as in "group on 3 points"."""
        return self.once(self._group_name, residents)

    def _group_name(self, residents: Places) -> Message:
        scores = {self.cards[place].score for place in members(residents)}
        top, bottom = (points_name(self._in_points(end(scores))) for end in (max, min))
        code = "explain.group.one" if top == bottom else "explain.group.merged"
        return Message(code, points=top, down_to=bottom)

    def where(self, group: Message) -> Message:
        """A summary's opening words, as in "In the group on 3 points"."""
        alike = self.number == 1 and len(self.once(self.field.scoregroups)) == 1
        return Message("summary.where.first" if alike else "summary.where.group", group=group)

    def size(self, players: Places, residents: Places) -> Message:
        """A group's size, as in "9 players to pair, counting Rossi", who came from elsewhere."""
        joined = minus(players, residents)
        code = "explain.size.joined" if joined else "explain.size.own"
        return Message(code, count=how_many(players), players=self.all_in(joined))

    def odd(self, players: Places, residents: Places) -> Message:
        """That a group is odd, with whoever makes it differ from the one in the crosstable."""
        scores = {self.cards[place].score for place in members(residents)}
        everyone = map(self.field.all_cards.__getitem__, self.before.competitors)
        level = {card.id for card in everyone if card.score in scores}
        inside = {self.cards[place].id for place in members(players)}
        joined, gone = sorted(inside - level), sorted(level - inside)
        kind = "both" if joined and gone else "joined" if joined else "gone" if gone else "own"
        return Message(
            "summary.odd.many" if len(joined + gone) > _ODD_NAMED else f"summary.odd.{kind}",
            group=self.group_name(residents),
            joined=self.names.some(joined),
            gone=self.names.some(gone),
            size=len(inside),
        )

    def elsewhere(self, group: Places, residents: Places) -> list[Reason]:
        """Where those are who have the score of a group's residents, but aren't paired in it."""
        return [*self.once(self._elsewhere, group, residents)]

    def _elsewhere(self, group: Places, residents: Places) -> list[Reason]:
        scores = {self.cards[place].score for place in members(residents)}
        others = members(minus(self.field.those(lambda card: card.score in scores), group))
        by_hand = [place for place in others if has(self.imposed, place)]
        bye = [p for p in others if self.mate[p] == self.field.bye and p not in by_hand]
        taken = [place for place in others if place not in bye + by_hand]
        cards = map(self.field.all_cards.__getitem__, sorted(self.field.sitting_out))
        away = [card.id for card in cards if card.score in scores and card.turn]  # or not yet come
        found = []
        for where, players, opponents in (
            ("taken", [self.cards[p].id for p in taken], self.all_of(self.mate[p] for p in taken)),
            ("bye", [self.cards[p].id for p in bye], None),
            ("imposed", [self.cards[p].id for p in by_hand], None),
            ("away", away, None),
        ):
            if players:
                text = Message(
                    f"explain.elsewhere.{where}",
                    players=self.names.some(players),
                    count=len(players),
                    group=self.group_name(residents),
                    opponents=opponents,
                )
                found.append(reason("score", "", text, players))
        return found

    def row(self, place: Place, group: Places, **figures: Figure) -> GroupRow:
        """A player's line in the table of a group."""
        card, other = self.cards[place], self.mate[place]
        outcome: Figure
        if other == self.field.bye:
            outcome = Message("rounds.bye.pairing_bye")
        elif has(group, other):
            outcome = self.who(other)
        else:
            outcome = Message("explain.outside", other=self.who(other))
        due = {"due": due_label(card.preference)} if self.colour_limits else {}
        return card.id, {
            "points": self._in_points(card.score),
            **figures,
            **due,
            "opponent": outcome,
        }

    def cite(self, topic: str, text: Message, places: Iterable[Place] = ()) -> Reason:
        return self.cite_rule(*self.terms.rules[topic], text, places)

    def cite_rule(self, rule: str, article: str, text: Message, places: Iterable[Place]) -> Reason:
        if article and not article.startswith("C.04."):
            article = f"{self.terms.handbook}, {article}"
        return reason(rule, article, text, self.ids(places))


AnySwiss = Swiss[Any]
