"""The questions about a Swiss round, answered alike in every system."""

from collections.abc import Iterable, Sequence

from abbina.explanation import absolute, byes, colours
from abbina.explanation.explainer import Explainer
from abbina.explanation.pictures import Pictures
from abbina.explanation.reasons import Group, Reason, reason
from abbina.explanation.summaries import Summary
from abbina.explanation.suppositions import forcing
from abbina.explanation.swiss import AnySwiss, Premise
from abbina.messages import Message
from abbina.model import Game, Round
from abbina.pairing import Pairing
from abbina.pairing.places import Place, Places, has, lowest

_NO_OPPONENT = "summary.float.forbidden", "summary.float.same_colour", "summary.float.no_opponent"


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

    def pictures(self, round_: Round) -> Pictures:
        return Pictures(self._swiss, round_)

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

    def sum_up(self, player: int, reasons: Sequence[Reason]) -> Summary:
        """The last step, after the one that led to it: a float, an exchange or the odd number."""
        swiss = self._swiss
        place = swiss.field.places[player]
        if has(swiss.imposed, place):
            kind = "bye" if swiss.mate[place] == swiss.field.bye else "game"
            return Summary([[Message(f"explain.arbiter.set_{kind}", player=swiss.who(place))]])
        *earlier, last = (r.gist.sentences for r in reasons if r.gist.sentences)
        other = swiss.mate[place]
        if other == swiss.field.bye:
            odd = Message("summary.bye.odd", players=len(swiss.cards))
            return Summary(version for own in last for version in ([odd, own], [own]))
        apart = swiss.cards[place].score != swiss.cards[other].score
        if apart and not earlier and "host" not in last[0].fields:  # which says why already
            earlier = [self._left_over(swiss.left_over(place, other))]
        if len(earlier) > 1 and earlier[0][0].code in _NO_OPPONENT:  # what began a long descent
            earlier = earlier[:1]
        cause = reasons[-1].gist.cause  # once is enough
        openings = (s for step in earlier[-1:] for s in step if not cause or _cause(s) != cause)
        told = [
            [first] if _says_it(first, own) else [first, own] for first in openings for own in last
        ]
        return Summary([*told, *([own] for own in last)])

    def _left_over(self, place: Place) -> tuple[Message, ...]:
        """That a player has no opponent on the same score, and why if all need one colour."""
        swiss = self._swiss
        text = Message("summary.left_over", player=swiss.who(place), points=swiss.points(place))
        level = swiss.once(_on_score, swiss, swiss.scores[place])
        if not (colour := absolute.one_colour(swiss, place, level)):
            return (text,)
        codes = "summary.level.no_opponent", "summary.level.colour"
        return (*(Message(code, colour=colour, **text.fields) for code in codes), text)

    def sum_up_against(self, player: int, other: int | None, reasons: Sequence[Reason]) -> Summary:
        swiss, last = self._swiss, reasons[-1]
        place = swiss.field.places[player]
        fields: dict[str, object] = {"player": swiss.who(place), "points": swiss.points(place)}
        kind, (_, cause, aside, _, group, needed) = "bye", last.gist
        if other is not None:
            rival = swiss.field.places[other]
            fields |= {"other": swiss.who(rival), "other_points": swiss.points(rival)}
            apart = swiss.cards[place].score != swiss.cards[rival].score
            kind = "scores" if apart and swiss.may_meet(place, rival) else "pair"
            if not apart and aside and aside.code == "summary.aside.scores":
                aside = None  # a game on equal points is just what the two are asking for
        denial = Message(f"summary.not.{kind}", **fields)
        if cause is None:
            return Summary([own] for own in last.briefly).after((denial,), ())
        if needed:
            causes = last.gist.causes
            return Summary([Message("summary.because", what=denial, cause=c)] for c in causes)
        text = Message("summary.because", what=denial, cause=cause)
        texts = [text]
        if other is not None and (link := self._link(place, rival, group, cause)):
            texts.insert(0, Message("summary.because", what=denial, cause=link))
        return Summary(v for t in texts for v in ([[t, aside], [t]] if aside else [[t]]))

    def _link(self, place: Place, rival: Place, group: Places, cause: Message) -> Message | None:
        """The cause, after why it matters, if it is about other players in another group."""
        swiss = self._swiss
        named = cause.fields.get("player"), cause.fields.get("other")
        if not group or any(has(group, one) or swiss.who(one) in named for one in (place, rival)):
            return None
        score = swiss.cards[lowest(group)].score
        for one in (place, rival):
            host = swiss.mate[one]
            if (
                has(group, host)
                and swiss.cards[one].score < score
                and swiss.mover(one, host) == one
            ):
                names = {"player": swiss.who(one), "host": swiss.who(host)}
                return Message("summary.link.up", cause=cause, **names)
        higher = max(place, rival, key=lambda one: swiss.cards[one].score)
        if swiss.cards[higher].score <= score:
            return Message("summary.link.first", cause=cause)
        return Message("summary.link.down", player=swiss.who(higher), cause=cause)

    def sum_up_round(self, reasons: Sequence[Reason]) -> Summary:
        swiss = self._swiss
        method = Message(f"summary.round.{swiss.terms.system}")
        games, cards = self.pairing.round.games, swiss.field.all_cards
        mixed = sum(cards[game.white].score != cards[game.black].score for game in games)
        facts = [Message("summary.round.mixed", count=mixed, games=len(games))] if mixed else []
        if (bye := swiss.field.bye) is not None:
            facts.append(Message("summary.round.bye", player=swiss.who(swiss.mate[bye])))
        return Summary([[method, *facts], [method]])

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


def _on_score(swiss: AnySwiss, score: int) -> Places:
    return swiss.field.those(lambda card: card.score == score)


def _cause(sentence: Message) -> object:
    return sentence.fields.get("cause")


def _says_it(opening: Message, last: Message) -> bool:
    """Whether an opening that names an upfloater's opponent leaves the last sentence no news."""
    return "host" in opening.fields and last.code == "summary.first_in_line"
