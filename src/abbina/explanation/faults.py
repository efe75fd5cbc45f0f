"""Two candidates side by side on a system's own criteria, and the first loss in words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from abbina.explanation import absolute
from abbina.explanation.names import colour_name
from abbina.explanation.reasons import Reason
from abbina.explanation.swiss import AnySwiss, Premise
from abbina.matching.maximum import Pair
from abbina.messages import Message
from abbina.pairing.cards import DOWN, UP
from abbina.pairing.criteria import Criteria, Criterion, Fault, Seat
from abbina.pairing.places import NOBODY, Place, Places, has, how_many, just, members, minus, set_of

_GAMES_NAMED = 3
_LEFT_NAMED = 3
# Topics by how they are told. Where size matters, the rules' own lesser case is named too.
_BY_SIZE = {
    "floater_score",
    "gap",
    "bye_games",
    "down_gap",
    "up_gap",
    "upfloater_score",
    "times_up",
}
_HEAD_COUNTS = {"floaters", "upfloaters"}
_OF_UPFLOATERS = {"upfloaters", "upfloater_score", "often_up", "times_up"}
_OF_SCORES = {"floaters", "floater_score", "gap", "upfloaters", "upfloater_score"}
_OF_COLOURS = {"colour", "strong"}
_COUNTED = {*_HEAD_COUNTS, "gap", "difference", "third"}
_TOLD_OF_OWN = {"colour", "strong", "down_again", "up_again", "bye_games"}


class Case(NamedTuple):
    """One fault, of a pair (the higher score first) or of a floater."""

    fault: Fault
    places: tuple[Place, ...]


class Loss(NamedTuple):
    """The first criterion on which two candidates differ, and the cases of each under it."""

    criterion: Criterion
    fault: Fault
    ours: list[Case]
    theirs: list[Case]


def of_pairs(criteria: Criteria, seats: Mapping[Place, Seat], pairs: Iterable[Pair]) -> list[Case]:
    return [
        Case(fault, (a, b) if (-seats[a].gap, a) < (-seats[b].gap, b) else (b, a))
        for a, b in pairs
        for fault in criteria.of_pair(seats[a], seats[b])
    ]


def of_floaters(
    criteria: Criteria, seats: Mapping[Place, Seat], places: Iterable[Place]
) -> list[Case]:
    return [Case(fault, (p,)) for p in places for fault in criteria.of_floater(seats[p])]


def badness(cases: Iterable[Case]) -> list[tuple[int, int]]:
    """A sort key that puts the better of two candidates first."""
    return [(-position, -size) for position, size in sorted(case.fault for case in cases)]


def first_loss(criteria: Criteria, ours: Sequence[Case], theirs: Sequence[Case]) -> Loss | None:
    surplus = Counter(case.fault for case in theirs)
    surplus.subtract(case.fault for case in ours)
    fault = min((fault for fault, count in surplus.items() if count), default=None)
    if fault is None:
        return None
    assert surplus[fault] > 0, "no legal candidate is better than the rules' own"
    ours, theirs = ([c for c in side if c.fault[0] == fault[0]] for side in (ours, theirs))
    return Loss(criteria.all[fault[0]], fault, list(ours), list(theirs))


class Wording:
    """One loss in words. Its topic may say how many rounds ago: `up_again.2`."""

    def __init__(self, swiss: AnySwiss, topic: str, group: Message, fate: str = "down") -> None:
        """`fate` is that of whoever the group leaves unpaired."""
        self.swiss, self.group, self.fate = swiss, group, fate
        self.topic, _, ago = topic.partition(".")
        self.ago = int(ago or 1)

    def tell(self, loss: Loss, premise: Premise, spared: Places = NOBODY) -> Reason:
        """What happens under the premise, what the rules want, and how their pairing does.

        `spared` are those who float in the rules' pairing only.
        """
        ours, theirs = self._distinct(loss.ours), self._distinct(loss.theirs)
        worst = [case for case in theirs if case.fault == loss.fault]
        new = worst if self.topic in _HEAD_COUNTS else [case for case in worst if case not in ours]
        text = Message(
            "explain.worse",
            premise=premise.text,
            happens=self._cases(new, premise),
            aim=Message(f"explain.aim.{self.topic}", count=self.ago),
            contrast=self._contrast(ours, theirs, new[0], spared),
        )
        places = dict.fromkeys(place for case in new for place in case.places)
        told = self.swiss.cite_rule(loss.criterion.name, loss.criterion.article, text, places)
        cause = self._own(new, premise) or self._of_others(new, len(ours), len(theirs))
        if self.topic in _HEAD_COUNTS:
            cause = self._stranded(loss.theirs, premise) or cause
        return told.because(cause, self._aside(cause, len(ours), len(theirs)))

    def _own(self, new: list[Case], premise: Premise) -> Message | None:
        """The loss in a few words, if it falls on the supposed players themselves."""
        own = [case for case in new if not minus(set_of(case.places), premise.places)]
        return self._named("summary.own.", own[0]) if own and self.topic in _TOLD_OF_OWN else None

    def _of_others(self, new: list[Case], ours: int, theirs: int) -> Message:
        """One whom the loss would fall on or, where only their number tells, the group's count."""
        if self.topic in _COUNTED or (ours and self.topic in _OF_COLOURS):
            code = f"summary.loss.{self.topic}"
            return Message(code, group=self.group, ours=ours, theirs=theirs)
        return self._named("summary.hit.", new[0])

    def _named(self, family: str, case: Case) -> Message:
        swiss, first, last = self.swiss, case.places[0], case.places[-1]
        due = swiss.cards[first].preference.colour
        topic, fate = self.topic, self.fate if first == last else "down"
        if topic == "down_again" and swiss.cards[first].moves[-self.ago] != DOWN:
            topic = "down_unplayed"
        elif (family, topic, fate) == ("summary.hit.", "down_again", "bye"):
            topic = "down_bye"
        elif (topic, fate) == ("floater_score", "down"):
            fate = "past"  # they have come down already, and would go further
        return Message(
            family + topic,
            player=swiss.who(first),
            other=swiss.who(last),
            points=swiss.points(last),
            group=self.group,
            would=Message(f"summary.would.{fate}", group=self.group),
            colour=due and colour_name(due),
            round=swiss.number - self.ago,
            missed=Message("explain.rounds", count=swiss.cards[first].unplayed),
        )

    def _stranded(self, cases: list[Case], premise: Premise) -> Message | None:
        """The plain fact behind a head count: the few who would be left can't meet each other."""
        swiss = self.swiss
        left = minus(set_of(case.places[0] for case in cases), premise.places)
        places = members(left)
        if not 0 < len(places) <= _LEFT_NAMED:
            return None
        names = {"player": swiss.who(places[0]), "other": swiss.who(places[-1])}
        if len(places) == 1:
            return Message("summary.left.one", group=self.group, **names)
        if any(swiss.edges[place] & left for place in places):
            # At best, only the rest of the round can keep two residents from saving upfloaters.
            stuck = len(places) == 2 and premise.at_best and self.topic == "upfloaters"
            return Message("summary.left.stuck", **names) if stuck else None
        barred = absolute.bar(swiss, *places) if len(places) == 2 else None
        if barred is None or barred.rule == "by-hand":
            return Message("summary.left.some", players=swiss.all_of(places))
        return Message("summary.left.two", bar=barred.gist.cause, **names)

    def _aside(self, cause: Message, ours: int, theirs: int) -> Message | None:
        if self.topic == "colour" and cause.code != "summary.loss.colour":
            code = "summary.aside.colour" if ours else "summary.aside.colour_none"
            return Message(code, count=ours, theirs=theirs, group=self.group)
        return Message("summary.aside.scores") if self.topic in _OF_SCORES else None

    def _distinct(self, cases: list[Case]) -> dict[Case, None]:
        if self.topic in _OF_UPFLOATERS:  # whom they meet makes no difference
            return dict.fromkeys(Case(fault, places[1:]) for fault, places in cases)
        return dict.fromkeys(cases)

    def _contrast(
        self, ours: dict[Case, None], theirs: dict[Case, None], new: Case, spared: Places
    ) -> Message:
        if self.topic in _HEAD_COUNTS:
            code = f"explain.contrast.{self.topic}" + ("" if ours else "_none")
            names = self.swiss.all_of(case.places[0] for case in ours)
            return Message(code, group=self.group, players=names, count=len(ours))
        lesser = min(ours.keys() - theirs.keys(), default=None)
        if lesser and self.topic in _BY_SIZE:
            return self._instead(lesser)
        if not lesser and len(new.places) == 1 and (falls := self._falls(new.places[0], spared)):
            return falls
        kind = "colour" if self.topic == "colour" else "cases"
        code = f"explain.contrast.{kind}" + ("" if ours else "_none")
        return Message(code, group=self.group, count=len(ours), theirs=len(theirs))

    def _instead(self, case: Case) -> Message:
        if len(case.places) == 1:
            happens = self._floaters([*case.places], Premise(self.group))
            return Message("explain.contrast.instead", happens=happens)
        player, other = map(self.swiss.who, case.places)
        points, other_points = map(self.swiss.points, case.places)
        fields = {"points": points, "other_points": other_points}
        return Message("explain.contrast.game", player=player, other=other, **fields)

    def _falls(self, floater: Place, spared: Places) -> Message | None:
        """Who floats in that player's place in the rules' pairing, without the fault."""
        swiss, kind, places = self.swiss, self.topic.partition("_")[0], members(spared)
        if kind == "down":
            places = [p for p in places if swiss.cards[p].score == swiss.cards[floater].score]
        if not places or kind not in ("floater", "bye", "down"):
            return None
        return Message(
            f"explain.contrast.falls.{kind}",
            players=swiss.all_of(places),
            count=len(places),
            points=swiss.points(places[0]),
            round=swiss.number - self.ago,
        )

    def _cases(self, cases: list[Case], premise: Premise) -> Message:
        pairs = [case.places for case in cases if len(case.places) == 2]
        pairs.sort(key=lambda pair: -how_many(set_of(pair) & premise.places))
        told = [self._pair(higher, lower, premise) for higher, lower in pairs[:1]]
        if pairs[1:]:
            shown = (map(self.swiss.who, pair) for pair in pairs[1:_GAMES_NAMED])
            games = [Message("explain.game", player=a, other=b) for a, b in shown]
            if unnamed := pairs[_GAMES_NAMED:]:
                games.append(Message("explain.more_games", count=len(unnamed)))
            told.append(Message("explain.likewise", games=games))
        floaters = [case.places[0] for case in cases if len(case.places) == 1]
        told += [self._floaters([*alike], premise) for _, alike in groupby(floaters, self._past)]
        # A first clause about the premise's own players holds however the others are paired.
        certain = int(not minus(set_of(pairs[0] if pairs else floaters), premise.places))
        told[certain : certain + 1] = map(premise.about_the_rest, told[certain : certain + 1])
        *first, joined = told
        for clause in reversed(first):
            joined = Message("explain.also", first=clause, second=joined)
        return joined

    def _pair(self, higher: Place, lower: Place, premise: Premise) -> Message:
        swiss = self.swiss
        names = {"player": swiss.who(higher), "other": swiss.who(lower)}
        due = swiss.cards[higher].preference.colour
        clause = Message(
            f"explain.pair.{self.topic}",
            points=swiss.points(higher),
            other_points=swiss.points(lower),
            colour=due and colour_name(due),
            opposite=due and colour_name(due.other),
            round=swiss.number - self.ago,
            past=self._past(higher),
            **names,
        )
        if premise.places == just(higher, lower):
            return clause
        return Message("explain.meeting", clause=clause, **names)

    def _floaters(self, places: list[Place], premise: Premise) -> Message:
        swiss, count = self.swiss, len(places)
        said = premise.floats and count == 1 and has(premise.places, places[0])
        return Message(
            f"explain.own.{self.topic}" if said else f"explain.floater.{self.topic}",
            players=swiss.all_of(places),
            count=count,
            fate=Message(f"explain.fate.{self.fate}", count=count),
            points=swiss.points(places[0]),
            past=self._past(places[0]),
            missed=Message("explain.rounds", count=swiss.cards[places[0]].unplayed),
        )

    def _past(self, place: Place) -> Message | None:
        """The earlier floats that count against another."""
        moves = self.swiss.cards[place].moves
        if self.topic in ("often_up", "times_up"):
            return Message("explain.past.up", count=moves.count(UP))
        if not self.topic.startswith("down_"):
            return None
        code = "explain.past.down" if moves[-self.ago] == DOWN else "explain.past.unplayed"
        return Message(code, round=self.swiss.number - self.ago)
