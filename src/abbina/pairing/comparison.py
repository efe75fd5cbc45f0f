"""One round paired by several systems, and what each of those rounds costs."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import fsum, sqrt
from typing import NamedTuple

from abbina.errors import InputError, NoLegalPairing
from abbina.messages import Message
from abbina.model import Colour, Player, Tournament
from abbina.pairing.cards import Cards
from abbina.pairing.checking import Board, boards
from abbina.pairing.systems import ALL_SYSTEMS, System, pair, system_of

SAME, REVERSED, OTHER = "", "colours", "opponents"  # how a board differs from the first system's


class Costs(NamedTuple):
    """Less is better in each. They are rounded as shown, so that words and figures agree."""

    colours_denied: int
    floaters: int  # one for each game between different scores
    score_gaps: Fraction  # those differences, added up
    rating_spread: int | None  # of the opponents' average rating, among players on one score
    buchholz_spread: Fraction | None  # the same for the sum of the opponents' points


class SystemRound(NamedTuple):
    """The round as one system pairs it."""

    system: System
    boards: dict[Board, str]  # in order, each with how it differs
    costs: Costs


class ComparedRound(NamedTuple):
    before: Tournament
    trials: list[SystemRound]  # the others are set against the first
    failures: list[tuple[System, Message]]  # the systems that can't pair this round, and why
    warnings: list[Message]  # each names the systems that it concerns


def applicable(before: Tournament) -> list[System]:
    """The event's own system, then each Swiss for such competitors. A knockout has no other."""
    own = system_of(before)
    kind = own.format.teams, own.format.games
    alike = (s for s in ALL_SYSTEMS.values() if (s.format.teams, s.format.games) == kind)
    return [own, *(s for s in alike if s.swiss and s != own and not own.format.knockout)]


def as_if(before: Tournament, system: System) -> Tournament:
    """The same event under that system. Only the settings that it reads go with it."""
    options = {key: value for key, value in before.options.items() if key in system.options}
    own = before.system == system.name
    return before if own else replace(before, system=system.name, options=options)


def compare_systems(before: Tournament, names: Sequence[str] = ()) -> ComparedRound:
    """Pair the next round by each system named, or by all that apply. One of them must succeed."""
    systems = [system_of(before, name) for name in dict.fromkeys(names)] or applicable(before)
    paired: dict[System, list[Board]] = {}
    errors: dict[System, InputError | NoLegalPairing] = {}
    warned: dict[Message, list[Message]] = {}
    for system in systems:
        event = as_if(before, system)
        try:
            if before.rounds and not system.swiss and system != system_of(before):
                raise InputError(Message("compare.too_late"))
            pairing = pair(event)
        except (InputError, NoLegalPairing) as error:
            errors[system] = error
            continue
        paired[system] = boards(event.as_paired(pairing.round))
        for warning in pairing.warnings:
            warned.setdefault(warning, []).append(system.title)
    if not paired:
        raise errors[systems[0]]
    first, meter = next(iter(paired.values())), _Meter(before)
    trials = [
        SystemRound(s, differences(own, first), meter.costs(own)) for s, own in paired.items()
    ]
    warnings = [Message("compare.warning", systems=s, warning=w) for w, s in warned.items()]
    return ComparedRound(before, trials, [(s, e.message) for s, e in errors.items()], warnings)


def differences(own: Iterable[Board], others: Iterable[Board]) -> dict[Board, str]:
    """How each board differs from those of another round. A game that only moves is the same."""
    known = set(others)
    return {b: SAME if b in known else REVERSED if b[::-1] in known else OTHER for b in own}


def pooled_spread(values: Iterable[tuple[Hashable, float]]) -> float | None:
    """The standard deviation of values from the mean of their own group."""
    groups = defaultdict(list)
    for key, value in values:
        groups[key].append(value)
    squares = 0.0
    for group in groups.values():
        mean = fsum(group) / len(group)
        squares += sum((value - mean) ** 2 for value in group)
    freedom = sum(len(group) - 1 for group in groups.values())
    return sqrt(squares / freedom) if freedom else None


class _Meter:
    """Every system's round is measured on the same cards, whatever that system aims at."""

    def __init__(self, before: Tournament) -> None:
        self._cards = cards = Cards(before)
        players = (card.player for card in cards.values())
        self._ratings = {p.id: p.strength for p in players if isinstance(p, Player) and p.strength}

    def costs(self, round_: Iterable[Board]) -> Costs:
        cards = self._cards
        games = [(cards[a], cards[b]) for a, b in round_ if b is not None]
        denied = sum(
            (white.preference.colour is Colour.BLACK) + (black.preference.colour is Colour.WHITE)
            for white, black in games
        )
        gaps = [abs(white.score - black.score) for white, black in games]
        met = {white.id: [*white.opponents, black.id] for white, black in games}
        met |= {black.id: [*black.opponents, white.id] for white, black in games}
        ratings = pooled_spread(self._average_ratings(met))
        points = pooled_spread(
            (cards[p].points, sum(cards[other].points for other in others) / cards.point)
            for p, others in met.items()
        )
        return Costs(
            denied,
            sum(map(bool, gaps)),
            cards.in_points(sum(gaps)),
            None if ratings is None else round(ratings),
            None if points is None else Fraction(round(points * 100), 100),
        )

    def _average_ratings(self, met: Mapping[int, list[int]]) -> Iterable[tuple[int, float]]:
        for player, others in met.items():
            if rated := [self._ratings[other] for other in others if other in self._ratings]:
                yield self._cards[player].points, sum(rated) / len(rated)
