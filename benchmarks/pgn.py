"""`abbina pgn check` beside python-chess's `read_game` and pgn-extract, and its memory."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

READ_GAME = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8", errors="replace") as file:
    while chess.pgn.read_game(file):
        pass
"""
CHECK = [sys.executable, "-m", "abbina", "pgn", "check"]


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak resident memory of all its processes together; Linux only


def measure(command: list[str]) -> Run:
    started, before, peak = time.perf_counter(), os.times(), 0.0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, _megabytes(process.pid))
        time.sleep(0.02)
    if process.returncode not in (0, 1):  # 1: the check found errors
        raise subprocess.CalledProcessError(process.returncode, command)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return Run(time.perf_counter() - started, cpu, peak)


def _megabytes(pid: int) -> float:
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(_megabytes(int(c)) for c in children)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a large PGN file")
    parser.add_argument("--pgn-extract", default=shutil.which("pgn-extract"), help="its path")
    parser.add_argument("--workers", default="2", help="how many processes replay the games")
    parser.add_argument("--copies", type=int, default=10, help="for the memory run; 0 for none")
    options = parser.parse_args(arguments)
    file, check = str(options.file), [*CHECK, "--workers", options.workers]
    commands = {
        "python-chess `read_game`": [sys.executable, "-c", READ_GAME, file],
        f"`abbina pgn check --workers {options.workers}`": [*check, file],
        "`abbina pgn check --workers 1`": [*CHECK, "--workers", "1", file],
    }
    if options.pgn_extract:
        commands["pgn-extract"] = [options.pgn_extract, "-s", "-o", os.devnull, file]
    runs = {name: measure(command) for name, command in commands.items()}
    peer = next(iter(runs.values())).seconds
    print("| Program | Seconds | CPU seconds | Speed against `read_game` | Peak MB |")
    print("|---|--:|--:|--:|--:|")
    for name, run in runs.items():
        _print_row(name, run, peer)
    if options.copies:
        with tempfile.TemporaryDirectory() as folder:
            larger = Path(folder) / "larger.pgn"
            larger.write_bytes((options.file.read_bytes() + b"\n") * options.copies)
            run = measure([*check, str(larger)])
        _print_row(f"The check, on {options.copies} copies", run, peer * options.copies)
    if extract := runs.pop("pgn-extract", None):
        print()
        for name, run in list(runs.items())[1:]:
            print(f"{name} takes {run.seconds / extract.seconds:.1f} times as long as pgn-extract.")


def _print_row(name: str, run: Run, peer_seconds: float) -> None:
    times = f"{run.seconds:.1f} | {run.cpu_seconds:.1f} | {peer_seconds / run.seconds:.1f}×"
    print(f"| {name} | {times} | {run.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
