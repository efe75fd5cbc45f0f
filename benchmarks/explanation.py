"""What one answer costs beside pairing the same round, and what everyone's answers cost.

One answer should cost at most three pairings. Everyone's should cost at most five times as much on
a hard field as on an ordinary open, and at most fifteen times as much for ten times the players.
Not on Windows.
"""

import argparse
import gc
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from abbina.errors import NoLegalPairing
from abbina.event import Event, imported
from abbina.explanation import Explanation, explain_against, explain_player, explain_round
from abbina.formats.trf import read_trf, write_trf
from abbina.model import Tournament
from abbina.pairing import SYSTEMS, pair
from abbina.pairing.cards import Cards
from abbina.web.public import PublicSite
from benchmarks.fields import HARD, ordinary
from benchmarks.hard import file_of, spent

OPEN = "open"
FIELDS = [OPEN, *HARD]


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def worded(question: Callable[[], Explanation]) -> list[str]:
    """The whole answer, from the event to the sentences: nothing is kept between runs."""
    answer = question()
    notes = [reason.message for group in answer.groups for reason in group.reasons]
    return [message.text("it") for message in (*answer.messages, *notes)]


def questions(event: Tournament, count: int) -> list[list[Callable[[], Explanation]]]:
    """About players, about other opponents, and about the round."""
    round_, cards, random = pair(event).round, Cards(event), Random(0)
    playing = sorted(round_.paired)
    moved = [p for g in round_.games if cards[g[0]].score != cards[g[1]].score for p in g[:2]]
    players = random.sample(playing, count) + random.sample(moved, min(count, len(moved)))
    pairs = [random.sample(playing, 2) for _ in range(count)]
    for player in players:  # the usual question is about someone on the same score, or nearly
        near = sorted(
            playing, key=lambda p: (abs(cards[p].score - cards[player].score), random.random())
        )
        taken = player, round_.entry(player).opponent
        pairs.append([player, next(p for p in near if p not in taken)])
    return [
        [partial(explain_player, event, round_, player) for player in players],
        [partial(explain_against, event, round_, *both) for both in pairs],
        [partial(explain_round, event, round_)],
    ]


def cost(event: Tournament, question: Callable[[], Explanation]) -> tuple[float, float]:
    """The answer's time and the pairing's. They take turns, and the best of three runs counts."""
    runs = [(seconds(partial(worded, question)), seconds(partial(pair, event))) for _ in range(3)]
    answer, pairing = map(min, zip(*runs, strict=True))
    return answer, pairing


def row(name: str, event: Tournament, systems: list[str], count: int) -> str:
    kinds: list[list[tuple[float, float, str]]] = [[], [], []]
    for system in systems:
        played = replace(event, system=system)
        for costs, asked in zip(kinds, questions(played, count), strict=True):
            times = (cost(played, question) for question in asked)
            costs += [(answer / pairing, answer, system) for answer, pairing in times]
    cells = [name]
    for costs in kinds:
        worst, _, system = max(costs)
        cells.append(f"{median(ratio for ratio, _, _ in costs):.1f} ({worst:.1f}, {system})")
    slowest = max(answer for costs in kinds for _, answer, _ in costs)
    return f"| {' | '.join(cells)} | {slowest * 1000:.0f} ms |"


def in_the_hall(event: Tournament) -> float:
    """The time of every player's "why" page about the last round, from the event as it is saved."""
    added = imported.add(Event(), "A", event, check=False)
    site = PublicSite(Event().with_facts(added.facts), live=True)
    names = [f"1-why-{player}" for player in sorted(event.rounds[-1].paired)]
    return seconds(lambda: [len(site.afresh(name, "it").packed) for name in names])


def on_the_site(event: Tournament) -> float:
    """The CPU time of `abbina site`, as a whole process."""
    with tempfile.TemporaryDirectory() as folder:
        write_trf(event, path := Path(folder, "event.trf"))
        command = [sys.executable, "-m", "abbina", "site", path, "-o", Path(folder, "site")]
        start = spent()
        subprocess.run(command, capture_output=True, check=True)
        return spent() - start


def field(name: str, size: int, folder: Path) -> Tournament:
    """A field of that size or, if its clubs leave some round unpairable, the next that has none."""
    while True:
        with suppress(NoLegalPairing):
            event, _ = read_trf(file_of(name, size, folder))
            pair(event)
            return event
        size += 1


def whole_rounds(
    explain: Callable[[Tournament], float],
    fields: list[str],
    systems: list[str],
    size: int,
    folder: Path,
) -> None:
    def each_player(event: Tournament, system: str) -> float:
        event = replace(event, system=system)
        return explain(event.with_round(pair(event).round)) / len(event.players)

    print(f"Every page at {size} players: seconds, over the open's, over {size // 10}'s.\n")
    print(f"| Field | {' | '.join(systems)} |\n|---|{'--:|' * len(systems)}")
    usual: dict[str, float] = {}
    for system in systems:  # the first pages also load the templates and the catalogues
        each_player(ordinary(20), system)
    for name in dict.fromkeys([OPEN, *fields]):
        events, cells = [field(name, players, folder) for players in (size // 10, size)], []
        for system in systems:
            small, large = (each_player(event, system) for event in events)
            ratio = large / usual.setdefault(system, large)
            cells.append(f"{large * size:.1f} s, {ratio:.1f}×, {10 * large / small:.0f}×")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    swiss = [name for name, system in SYSTEMS.items() if system.swiss]
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--fields", nargs="+", choices=FIELDS, default=FIELDS)
    parser.add_argument("--systems", nargs="+", choices=swiss, default=swiss)
    parser.add_argument("--questions", type=int, default=2, help="of each sort, for each system")
    parser.add_argument("--everyone", action="store_true", help="the hall's pages for all instead")
    parser.add_argument("--site", action="store_true", help="the whole site instead")
    parser.add_argument("--folder", type=Path, help="where to keep the events for another run")
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as temporary:
        folder, size = options.folder or Path(temporary), options.players
        if options.everyone or options.site:
            explain = on_the_site if options.site else in_the_hall
            whole_rounds(explain, options.fields, options.systems, size, folder)
            return
        print(f"{size} players. An answer's time over the pairing's: median (worst).\n")
        print("| Field | --player | --against | Whole round | Slowest answer |")
        print("|---|--:|--:|--:|--:|")
        for name in options.fields:
            event = field(name, size, folder)
            print(row(name, event, options.systems, options.questions), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
