"""Simulated Dutch events per second of CPU, beside bbpPairings' generator. For Linux and macOS."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from abbina.advice import Field, Plan, advise, simulate
from abbina.advice.play import play
from abbina.workers import cores

SIZES = ((10, 5, 200), (30, 7, 80), (60, 7, 50), (200, 9, 6))  # players, rounds, events
# bbpPairings reads each rate as "one in so many"; abbina's events have no unplayed games either.
SETTINGS = """PlayersNumber={}
RoundsNumber={}
HighestRating=2300
LowestRating=1400
DrawPercentage=25
ForfeitRate=1000000
RetiredRate=1000000
HalfPointByeRate=1000000
"""


def cpu_seconds() -> float:
    """Of this process and of its finished children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def abbina_rates(players: int, rounds: int, events: int) -> tuple[float, float]:
    """Events only paired and played; and events also ranked and measured."""
    field, plan = Field(players), Plan("dutch", rounds)
    play(Field(8), Plan("dutch", 3), 0, 0)  # loads the engine
    start = cpu_seconds()
    for number in range(events):
        play(field, plan, 1, number)
    middle = cpu_seconds()
    simulate(field, [plan], events)
    return events / (middle - start), events / (cpu_seconds() - middle)


def bbp_rate(program: str, players: int, rounds: int, events: int) -> float:
    """One process and one file for each event, since that is how its generator works."""
    with tempfile.TemporaryDirectory() as folder:
        settings, output = Path(folder, "settings.txt"), Path(folder, "event.trf")
        settings.write_text(SETTINGS.format(players, rounds))
        start = cpu_seconds()
        for seed in range(1, events + 1):
            command = [program, "--dutch", "-g", settings, "-o", output, "-s", str(seed)]
            subprocess.run(command, check=True, capture_output=True)
        return events / (cpu_seconds() - start)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bbp", help="the path of bbpPairings")
    parser.add_argument("--quick", action="store_true", help="leave out the default advice")
    options = parser.parse_args(arguments)

    print("| Players | Rounds | abbina, played | abbina, played and measured | bbpPairings |")
    print("|--:|--:|--:|--:|--:|")
    for size in SIZES:
        played, measured = abbina_rates(*size)
        peer = f"{bbp_rate(options.bbp, *size):.3g}" if options.bbp else "–"
        print(f"| {size[0]} | {size[1]} | {played:.3g} | {measured:.3g} | {peer} |", flush=True)
    if not options.quick:
        workers = min(2, cores())
        start, cpu = time.perf_counter(), cpu_seconds()
        events = advise(Field(60), 7, workers=workers).study.events()
        print(
            f"\nThe default advice for 60 players and 7 rounds: {events} events in"
            f" {time.perf_counter() - start:.1f} s on {workers} workers"
            f" ({cpu_seconds() - cpu:.1f} s of CPU)."
        )


if __name__ == "__main__":
    main(sys.argv[1:])
