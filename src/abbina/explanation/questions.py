"""The questions about a Swiss round, answered alike in every system."""

from collections.abc import Iterable, Sequence

from abbina.explanation import absolute, byes, colours
from abbina.explanation.explainer import Explainer
from abbina.explanation.reasons import Group, Reason, reason
from abbina.explanation.suppositions import forcing
from abbina.explanation.swiss import AnySwiss, Premise
from abbina.messages import Message
from abbina.model import Game, Round
from abbina.pairing import Pairing
from abbina.pairing.places import Place


class SwissExplainer(Explainer):
    def __init__(self, swiss: AnySwiss, preamble: Sequence[Reason] = ()) -> None:
        """`preamble` opens the account of the round, and that of each player."""
        super().__init__(swiss.before)
        self._swiss, self._preamble = swiss, preamble

    @property
    def pairing(self) -> Pairing:
        return self._swiss.finished.pairing

    def groups(self) -> list[Group]:
        return self._swiss.groups()

    def breaches(self, round_: Round) -> list[Reason]:
        return absolute.breaches(self._swiss, round_)

    def worse(self, round_: Round) -> Reason:
        swiss = self._swiss
        other, premise = swiss.mates_in(round_), Premise(Message("explain.if.recorded"))
        bye = swiss.field.bye
        worse = None if bye is None else byes.worse(swiss, other[bye], premise)
        return worse or swiss.worse_pairs(other, premise)

    def why(self, player: int) -> list[Reason]:
        swiss = self._swiss
        place = swiss.field.places[player]
        other = swiss.mate[place]
        if other == swiss.field.bye:
            return [
                *self._preamble,
                *self._acceleration([place]),
                *byes.why(swiss),
                *swiss.why_paired(place),
            ]
        news = self.number > 1 or swiss.cards[place].score != swiss.cards[other].score
        scores = [self._scores(place, other)] if news else []
        return [
            *self._preamble,
            *self._acceleration([place, other]),
            *scores,
            *swiss.why_paired(place),
        ]

    def why_not(self, player: int, other: int | None) -> list[Reason]:
        swiss = self._swiss
        place = swiss.field.places[player]
        if other is None:
            if swiss.field.bye is None:
                return [swiss.cite("odd", Message("explain.bye.none", players=len(swiss.cards)))]
            return forcing(swiss, place, swiss.field.bye)
        rival = swiss.field.places[other]
        reasons = forcing(swiss, place, rival)
        if swiss.may_meet(place, rival) and swiss.cards[place].score != swiss.cards[rival].score:
            return [*self._acceleration([place, rival]), self._scores(place, rival), *reasons]
        return reasons

    def why_colours(self, game: Game) -> Reason:
        return colours.why(self._swiss, game)

    def method(self) -> list[Reason]:
        swiss = self._swiss
        method = swiss.cite("method", Message(f"explain.method.{swiss.terms.system}"))
        legend = [reason("method", "", Message("explain.legend"))] if swiss.colour_limits else []
        everyone = range(len(swiss.cards))
        rules = [*self._preamble, method, *swiss.this_round(), *legend * (self.number > 1)]
        return [*rules, *self._acceleration(everyone), *byes.why(swiss)]

    def _scores(self, a: Place, b: Place) -> Reason:
        swiss = self._swiss
        level = swiss.cards[a].score == swiss.cards[b].score
        code = "explain.scores.level" if level else "explain.scores.apart"
        names = {"player": swiss.who(a), "other": swiss.who(b)}
        text = Message(code, points=swiss.points(a), other_points=swiss.points(b), **names)
        return swiss.cite("score", text, (a, b))

    def _acceleration(self, places: Iterable[Place]) -> list[Reason]:
        swiss = self._swiss
        boosted = [
            place for place in places if swiss.cards[place].score != swiss.cards[place].points
        ]
        if not boosted:
            return []
        text = Message("explain.accelerated", players=swiss.all_of(boosted), count=len(boosted))
        return [
            swiss.cite_rule("acceleration", "C.04.7" if self.before.baku else "", text, boosted)
        ]
