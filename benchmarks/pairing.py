"""One round's pairing beside gacrux, py4swiss and bbpPairings, each as a whole process."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import abbina
from abbina.formats.trf import write_trf
from abbina.model import Tournament
from abbina.pairing import SYSTEMS, pair
from abbina.pairing.checking import boards
from benchmarks.fields import HARD, ordinary
from benchmarks.peers import Boards, gacrux_command, printed_boards

PARTS = ("peers", "systems", "py4swiss", "hard")
OURS = ("abbina, in process", "abbina pair", "abbina-engine")
SWISS = [name for name, system in SYSTEMS.items() if system.swiss]


Task = Callable[[], object]


def side_by_side(*tasks: Task) -> list[float]:
    """Each one's best of 15 runs, or of as many as start within three seconds of its own time.

    They take turns, so that a slow spell of the machine falls on them all.
    """
    times: list[list[float]] = [[] for _ in tasks]
    for _ in range(15):
        for task, own in zip(tasks, times, strict=True):
            if sum(own) < 3:
                start = time.perf_counter()
                task()
                own.append(time.perf_counter() - start)
    return [min(own) for own in times]


def process(command: list, expected: Boards | None = None) -> Task:
    """A peer's time counts only if it makes the expected round."""

    def run() -> None:
        output = subprocess.run(command, capture_output=True, check=True).stdout
        if expected and printed_boards(output.decode()) != expected:
            sys.exit(f"{command} paired differently")

    return run


def peak_megabytes(command: list) -> str:
    """Measured from a small parent, since a child's peak counts its parent's size. Linux only."""
    if sys.platform != "linux":
        return "?"
    script = (
        "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], capture_output=True);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss // 1024)"
    )
    return subprocess.check_output([sys.executable, "-c", script, *command], text=True).strip()


def ours(path: Path, system: str = "dutch") -> list:
    return [sys.executable, "-m", "abbina", "pair", path, "--system", system]


def both_ways(event: Tournament, path: Path, system: str = "dutch") -> tuple[Task, Task]:
    """abbina in process, and as a whole process."""
    return partial(pair, event, system), process(ours(path, system))


def table(*headings: str) -> None:
    print(f"\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")


def row(*cells: object) -> None:
    print(f"| {' | '.join(f'{c:.3g}' if isinstance(c, float) else str(c) for c in cells)} |")
    sys.stdout.flush()


def beside(theirs: float, own: float) -> str:
    return f"{theirs:.3g} ({theirs / own:.1f}×)"


def against(name: object, event: Tournament, path: Path, peers: list[list]) -> None:
    write_trf(event, path)
    expected = set(boards(pair(event).round))
    engine = [sys.executable, "-m", "abbina.cli.engine.main", "--dutch", path, "-p"]
    inside, own, bare, *theirs = side_by_side(
        *both_ways(event, path), *(process(command, expected) for command in (engine, *peers))
    )
    row(name, inside, own, bare, *(beside(seconds, own) for seconds in theirs))


def every_system(folder: Path) -> None:
    events = {folder / f"{size}.trf": ordinary(size) for size in (1000, 9999)}
    for path, event in events.items():
        write_trf(event, path)
    table("System", "1,000 players", "9,999 players", "In process", "9,999 players", "Peak MB")
    for system in SWISS:
        tasks = (task for path, event in events.items() for task in both_ways(event, path, system))
        inside, small, inside_large, large = side_by_side(*tasks)
        memory = " and ".join(peak_megabytes(ours(path, system)) for path in events)
        row(system, small, beside(large, small), inside, beside(inside_large, inside), memory)


def against_py4swiss(path: Path) -> None:
    write_trf(event := ordinary(200), path, edition=16)
    program = Path(sys.executable).with_name("py4swiss")
    table("200 players", "abbina, in process", "abbina", "py4swiss")
    for system in ("dubov", "burstein"):
        peer = process([program, "-t", path, "-e", system, "-p", path.with_suffix(".txt")])
        inside, own, theirs = side_by_side(*both_ways(event, path, system), peer)
        row(system, inside, own, beside(theirs, own))


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pairing", description=__doc__)
    parser.add_argument("--bbp", type=Path, help="the bbpPairings 6 program")
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 100, 200, 500, 1000])
    parser.add_argument("--hard-size", type=int, default=250)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args(arguments)
    compileall.compile_dir(Path(abbina.__file__).parent, quiet=1)  # as pip does, and did for peers
    print(f"Seconds for one round, on {os.cpu_count()} cores.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        bbp = {"bbpPairings": [options.bbp, "--dutch", path, "-p"]} if options.bbp else {}
        if "peers" in options.only:
            table("Players", *OURS, "gacrux", *bbp)
            for size in options.sizes:
                against(size, ordinary(size), path, [gacrux_command(path), *bbp.values()])
        if "systems" in options.only:
            every_system(path.parent)
        if "py4swiss" in options.only:
            against_py4swiss(path)
        if "hard" in options.only:
            table(f"{options.hard_size} players", *OURS, *bbp)
            for name, make in HARD.items():
                against(name, make(options.hard_size), path, [*bbp.values()])


if __name__ == "__main__":
    main(sys.argv[1:])
