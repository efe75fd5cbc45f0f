"""A search for events that are slow to pair: it mutates the recipe of each system's slowest.

The winners are then made larger, to show how their cost grows. One that grows faster than the
ordinary open belongs among the hard fields of `benchmarks/fields.py`.
"""

import argparse
import time
from contextlib import suppress
from random import Random

from abbina.errors import NoLegalPairing
from abbina.model import Tournament
from abbina.pairing import pair
from benchmarks.fields import Recipe, ordinary
from benchmarks.pairing import SWISS, row, table


def some_shares(lots: Random) -> tuple[int, ...]:
    """Clubs, often of the very sizes at which a field can barely be paired."""
    count = lots.choice([0, 1, 2, 2, 3, 4, 6, 20])
    sizes = [50, 49, 45, 33, 25, lots.randint(1, 50), 100 // (count or 1)]
    return tuple(min(50, lots.choice(sizes[-1:] if count > 4 else sizes)) for _ in range(count))


TRAITS = {
    "number": lambda lots: lots.choice([1, 2, 2, 3, 3, 4, 5, 6, 7, 9, 11]),
    "clubs": some_shares,
    "nations": lambda lots: some_shares(lots) if lots.random() < 0.5 else (),
    "mixed": lambda lots: lots.choice([0, 2, 10, 50, 100]),
    "rated": lambda lots: lots.random() < 0.5,
    "draws": lambda lots: lots.choice([0, 2, 10, 30, 90]),
    "absences": lambda lots: lots.choice([0, 1, 5, 20]),
    "win": lambda lots: lots.choice([2, 3, 5]),
    "accelerated": lambda lots: lots.random() < 0.3,
    "last": lambda lots: lots.random() < 0.5,
    "system": lambda lots: lots.choice(SWISS),
    "seed": lambda lots: lots.randrange(100),
    "lead": lambda lots: lots.choice([-800, -200, 0, 200, 800]),
    "white": lambda lots: lots.choice([0, 0, 200, 800, 3000]),
}


def mutated(recipe: Recipe, lots: Random) -> Recipe:
    changed = lots.sample(list(TRAITS), lots.choice([1, 2, 3, 5, len(TRAITS)]))
    return recipe._replace(**{name: TRAITS[name](lots) for name in changed})


def seconds(event: Tournament, system: str) -> float:
    """CPU time. To find that no round is legal counts too."""
    start = time.process_time()
    with suppress(NoLegalPairing):
        pair(event, system)
    return time.process_time() - start


def slowest(size: int, systems: list[str], budget: float, lots: Random) -> dict[str, Recipe]:
    """For each system, the slowest recipe that so many seconds of CPU can find."""
    best = dict.fromkeys(systems, (0.0, Recipe(3)))
    end = time.process_time() + budget
    while time.process_time() < end:
        recipe = mutated(best[lots.choice(systems)][1], lots)
        with suppress(NoLegalPairing):
            event = recipe(size)
            for system in systems:
                if (first := seconds(event, system)) > best[system][0]:  # but it may be noise
                    best[system] = max(best[system], (min(first, seconds(event, system)), recipe))
    return {system: recipe for system, (_, recipe) in best.items()}


def written(recipe: Recipe) -> str:
    usual = Recipe._field_defaults
    traits = (f"{k}={v!r}" for k, v in recipe._asdict().items() if v != usual.get(k))
    return f"Recipe({', '.join(traits)})"


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.slow", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[500, 2000], help="first: searched")
    parser.add_argument("--systems", choices=SWISS, nargs="+", default=SWISS)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    found = slowest(options.sizes[0], options.systems, options.seconds, Random(options.seed))
    opens = {size: ordinary(size) for size in options.sizes}
    table("System", *(f"Times the open of {size}" for size in opens), "Event")
    for system, recipe in found.items():
        ratios: list[object] = []
        for size, usual in opens.items():
            try:
                ratios.append(
                    seconds(recipe(size), system) / min(seconds(usual, system) for _ in range(3))
                )
            except NoLegalPairing:
                ratios.append("ends early")
        row(system, *ratios, written(recipe))
