"""How surprising a move is, as chess. It tells apart readings that fit the sheet equally well.

Each move has a few traits, such as the danger that it runs into or escapes, and each trait has a
weight. `benchmarks/mend_weights.py` fits the weights to the moves chosen in real games.
"""

import json
import math
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from chess import KING, PAWN, QUEEN, square_distance

from abbina.pgn.position import (
    EN_PASSANT,
    IN_CHECK,
    TURN,
    Position,
    Route,
    is_legal,
    open_routes,
    rays,
)

TRAITS = {  # how many values each has
    "leaves": 7 * 64,
    "reaches": 7 * 64,
    "length": 7 * 8,
    "takes": 7 * 6 * 5,
    "escapes": 7 * 5,
    "answers": 8 * 2,
    "threatens": 5 * 5,
    "guards": 2,
    "becomes": 7,
}
_VALUES = [0, 1, 3, 3, 5, 9, 20, 5] * 2
_KINDS = [0, 1, 2, 3, 4, 5, 6, 4] * 2
_UNSEEN, _HELD, _OUTNUMBERED, _LOOSE, _CHEAPLY_TAKEN = range(5)  # the danger on a square
_DISTANCES = [[square_distance(one, other) for one in range(64)] for other in range(64)]
_BLUNDERS = 0.02  # the share of moves taken to be chosen blindly, since children play too


@lru_cache(maxsize=2_000)
def surprises(position: bytes, last_target: int) -> dict[Route, float]:
    """For each move, minus the logarithm of its chance. `last_target` is where the other went."""
    weights = _weights()
    odds = {
        route: math.exp(sum(map(list.__getitem__, weights, values)))
        for route, values in traits(bytearray(position), last_target)
    }
    total = sum(odds.values())
    return {
        route: -math.log((1 - _BLUNDERS) * odd / total + _BLUNDERS / len(odds))
        for route, odd in odds.items()
    }


def traits(position: Position, last_target: int) -> Iterator[tuple[Route, tuple[int, ...]]]:
    """Each move, with its value for each of the `TRAITS`."""
    side = position[TURN]
    attackers: list[list[list[int]]] = [[[] for _ in range(64)] for _ in range(2)]
    for square, man in enumerate(position[:64]):
        for seen in _seen(position, man, square) if man else ():
            attackers[man >> 3][seen].append(_VALUES[man])
    own, other = attackers[side], attackers[1 - side]
    flip, ending = 56 * side, QUEEN + 8 - 8 * side not in position[:64]
    for route in open_routes(position):
        man, origin, target = route.man, route.origin, route.target
        kind, value = _KINDS[man], _VALUES[man]
        if (kind == KING or position[IN_CHECK]) and not is_legal(position, route):
            continue
        victim = (
            PAWN if route.gate == EN_PASSANT else _KINDS[position[target]] * (not route.castles)
        )
        counted = kind != PAWN or bool(victim)  # the mover is among those that see the target
        danger = _danger(value, other[target], len(own[target]) - counted)
        threat = guards = 0
        for square in _seen(position, route.becomes, target):
            if (met := position[square]) and square != origin:
                if met >> 3 == side:
                    guards |= met & 7 != KING and len(other[square]) > len(own[square])
                else:
                    gain = 3 if _VALUES[met] > value else 1 if other[square] else 2
                    threat = max(threat, 4 if met & 7 == KING else gain)
        role = 0 if kind == KING and ending else kind  # without a queen to fear, he comes out
        yield route, (
            role * 64 + (origin ^ flip),
            role * 64 + (target ^ flip),
            role * 8 + _DISTANCES[origin][target],
            (kind * 6 + victim) * 5 + danger,
            kind * 5 + _danger(value, other[origin], len(own[origin])),
            _DISTANCES[last_target][target] * 2 + bool(victim),
            threat * 5 + danger,
            guards,
            _KINDS[route.becomes] if kind == PAWN else 0,
        )  # fmt: skip


def _seen(position: Position, man: int, origin: int) -> list[int]:
    seen = []
    for ray in rays(man, origin):
        for square in ray:
            seen.append(square)
            if position[square]:
                break
    return seen


def _danger(value: int, attackers: list[int], defenders: int) -> int:
    if not attackers:
        return _UNSEEN
    if min(attackers) < value:
        return _CHEAPLY_TAKEN
    return _LOOSE if defenders <= 0 else _OUTNUMBERED if len(attackers) > defenders else _HELD


@cache
def _weights() -> list[list[float]]:
    tenths = json.loads(files(__package__).joinpath("weights.json").read_text("ascii"))
    return [[weight / 10 for weight in tenths[trait]] for trait in TRAITS]
