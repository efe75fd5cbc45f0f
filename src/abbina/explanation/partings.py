"""Pairs of a large Dutch or Burstein bracket that only the order of candidates is against.

The first candidate with such a pair follows the rules' own up to some turn, where the chooser
takes a later opponent, or up to the Dutch exchange. To find where takes a walk through the bracket.
But the opponents whom players pass over mostly lead back to the same few places, so those that
were found before are tried first.
"""

from collections import deque
from functools import cached_property, lru_cache
from typing import NamedTuple

from abbina.explanation.by_criteria import Later
from abbina.explanation.floats import Brackets
from abbina.explanation.graphs import Mates, alone_together, mates
from abbina.explanation.reasons import Reason
from abbina.explanation.swiss import Premise
from abbina.matching.optima import Cut, Optima
from abbina.messages import Message
from abbina.pairing.brackets import PairedBracket
from abbina.pairing.places import Place, all_but, how_many, just, members, players_of, set_of

_PARTINGS_KEPT = 16
_EXCHANGE_NAMED = 6  # a longer list is cut short, and then isn't worth a walk for each player
_OTHER_EXCHANGE = Message(
    "explain.order.exchange",
    players=Message("explain.order.exchange_others"),
    correct=Message("explain.order.exchange_first"),
)


class _Parting(NamedTuple):
    """One way to come later, with the best candidates that agree with the rules' own until then."""

    sooner: Optima  # those that come before it
    just_so: Optima

    def fits(self, a: Place, b: Place) -> bool:
        """Whether the first candidate with this pair comes later in this way."""
        return self.just_so.allows(a, just(b)) and not self.sooner.allows(a, just(b))


class Partings:
    def __init__(self, swiss: Brackets, step: PairedBracket, best: Optima) -> None:
        """`best` holds the bracket's best candidates, and is left as it is."""
        self._swiss, self._step, self._best = swiss, step, best.copy()
        self._found: deque[Later] = deque(maxlen=_PARTINGS_KEPT)
        self._at = lru_cache(_PARTINGS_KEPT)(self._at_turn)

    def allow(self, a: Place, b: Place) -> bool:
        """Whether some best candidate has this pair."""
        return self._best.allows(a, just(b))

    def why_later(self, a: Place, b: Place, premise: Premise) -> Reason | None:
        """None if the first candidate with the pair leaves a round that can't be finished."""
        swiss, step = self._swiss, self._step
        if premise.in_passing and (known := self._known(a, b)):
            return swiss.comes_later(step, known, premise)
        if (other := self._first_with(a, b)) is None:
            return None
        if not premise.in_passing:
            return swiss.verdict(step, other, premise, None)
        later = swiss.by_order(step, other)._replace(left_over=None)
        if later == swiss.first_change(step, other, step.bracket.players) and later.places[2:]:
            self._found.appendleft(later)
        return swiss.comes_later(step, later, premise)

    def _known(self, a: Place, b: Place) -> Later | None:
        if how_many(self._step.halves.exchanged) > _EXCHANGE_NAMED and self._at_exchange.fits(a, b):
            return Later("exchange", _OTHER_EXCHANGE, members(self._step.halves.exchanged))
        return next((later for later in self._found if self._at(*later.places).fits(a, b)), None)

    def _first_with(self, a: Place, b: Place) -> Mates | None:
        swiss, step, optima = self._swiss, self._step, self._best.copy()
        optima.avoid(*alone_together(a, b, optima.unpaired))
        pairs = step.first(optima, step.bracket).pairs
        if players_of(pairs) == step.paired:
            return {**swiss.mate, **mates(pairs)}
        rest = swiss.still_open(step).without(players_of(pairs))
        return rest.mate | mates(pairs) if rest.perfect else None

    def _at_turn(self, chooser: Place, taken: Place, other: Place) -> _Parting:
        swiss, step = self._swiss, self._step
        sooner = self._after(step.pairs.index((chooser, taken)))
        sooner.avoid(*swiss.settled_before(step, chooser))
        just_so, (_, listed) = sooner.copy(), swiss.choices(step, chooser)
        sooner.avoid((just(chooser), all_but(set_of(listed[: listed.index(other)]))))
        return self._parting(sooner, just_so, *alone_together(chooser, other, just_so.unpaired))

    @cached_property
    def _at_exchange(self) -> _Parting:
        step = self._step
        turn = how_many(step.bracket.moved_down & step.paired)
        sooner = (just_so := self._after(turn)).copy()
        sooner.avoid(*self._swiss.settled_before(step, step.pairs[turn][0]))
        return self._parting(sooner, just_so)

    def _after(self, turns: int) -> Optima:
        optima = self._best.copy()
        for chooser, taken in self._step.pairs[:turns]:
            optima.take(chooser, just(taken))
        return optima

    def _parting(self, sooner: Optima, just_so: Optima, *cuts: Cut) -> _Parting:
        step = self._step
        if not step.looks_to_the_end:  # only with the same floaters is the rest sure to be paired
            cuts += ((step.floaters, step.bracket.players),)
        return _Parting(sooner, just_so if just_so.avoid(*cuts) else sooner)
