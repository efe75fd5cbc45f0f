"""Pairs of a large Dutch or Burstein bracket that only the order of candidates is against.

The first candidate with such a pair follows the rules' own up to some turn, where the chooser
takes a later opponent. To find that turn takes a walk through the bracket. But the players whom
others pass over mostly lead back to the same few turns, so those found before are tried first.
"""

from collections import deque
from functools import cached_property

from abbina.explanation.by_criteria import Later
from abbina.explanation.floats import Brackets
from abbina.explanation.graphs import Mates, alone_together, mates
from abbina.explanation.reasons import Reason
from abbina.explanation.swiss import Premise
from abbina.matching.optima import Optima
from abbina.pairing.brackets import PairedBracket
from abbina.pairing.places import Place, all_but, has, just, players_of, set_of

_PARTINGS_KEPT = 16


class Partings:
    def __init__(self, swiss: Brackets, step: PairedBracket, best: Optima) -> None:
        """`best` holds the bracket's best candidates, and is left as it is."""
        self._swiss, self._step, self._best = swiss, step, best.copy()
        self._found: deque[_Parting] = deque(maxlen=_PARTINGS_KEPT)

    def allow(self, a: Place, b: Place) -> bool:
        """Whether some best candidate has this pair."""
        return _allows(self._best, a, b)

    def why_later(self, a: Place, b: Place, premise: Premise) -> Reason | None:
        """None if the first candidate with the pair leaves a round that can't be finished."""
        swiss, step = self._swiss, self._step
        if premise.in_passing and (known := next((p for p in self._found if p.fits(a, b)), None)):
            return swiss.comes_later(step, known.later, premise)
        if (other := self._first_with(a, b)) is None:
            return None
        if not premise.in_passing:
            return swiss.verdict(step, other, premise, None)
        later = swiss.by_order(step, other)._replace(left_over=None)
        if later == swiss.first_change(step, other, step.bracket.players) and later.places[2:]:
            self._found.appendleft(_Parting(swiss, step, self._best, later))
        return swiss.comes_later(step, later, premise)

    def _first_with(self, a: Place, b: Place) -> Mates | None:
        swiss, step, optima = self._swiss, self._step, self._best.copy()
        optima.avoid(*alone_together(a, b, optima.unpaired))
        pairs = step.first(optima, step.bracket).pairs
        if players_of(pairs) == step.paired:
            return {**swiss.mate, **mates(pairs)}
        rest = swiss.still_open(step).without(players_of(pairs))
        return rest.mate | mates(pairs) if rest.perfect else None


class _Parting:
    """A turn, and the later opponent whom its chooser takes."""

    def __init__(self, swiss: Brackets, step: PairedBracket, best: Optima, later: Later) -> None:
        self._swiss, self._step, self._best, self.later = swiss, step, best, later

    def fits(self, a: Place, b: Place) -> bool:
        """Whether the first candidate with this pair parts from the rules' own just so."""
        sooner, just_so = self._candidates
        return _allows(just_so, a, b) and not _allows(sooner, a, b)

    @cached_property
    def _candidates(self) -> tuple[Optima, Optima]:
        """Of those that agree until the turn: with an earlier opponent in it, and with this."""
        swiss, step, sooner = self._swiss, self._step, self._best.copy()
        chooser, taken, other = self.later.places
        sooner.avoid(*swiss.settled_before(step, chooser))
        for first, second in step.pairs[: step.pairs.index((chooser, taken))]:
            sooner.take(first, just(second))
        just_so, (_, listed) = sooner.copy(), swiss.choices(step, chooser)
        sooner.avoid((just(chooser), all_but(set_of(listed[: listed.index(other)]))))
        cuts = alone_together(chooser, other, just_so.unpaired)
        # Where the best candidates needn't let the round be finished, the same floaters surely do.
        cuts += [] if step.looks_to_the_end else [(step.floaters, step.bracket.players)]
        return sooner, just_so if just_so.avoid(*cuts) else sooner


def _allows(optima: Optima, a: Place, b: Place) -> bool:
    return has(optima.unpaired, a) and optima.allows(a, just(b))
