"""Every hard field in every Swiss system, against the ordinary open of its size. Not on Windows."""

import argparse
import compileall
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import abbina
from abbina.formats.trf import write_trf
from benchmarks.fields import HARD, ordinary
from benchmarks.pairing import SWISS, row, table

# The command itself, which also reports the part of its time that went on pairing.
_COMMAND = """
import runpy, sys, time
from abbina.pairing.engine import Engine

def timed(*arguments, pair=Engine.pair):
    start = time.process_time()
    pairing = pair(*arguments)
    print("paired in", time.process_time() - start, file=sys.stderr, flush=True)
    return pairing

Engine.pair = timed
runpy.run_module("abbina", run_name="__main__")
"""


def spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(path: Path, system: str) -> tuple[float, float]:
    """CPU time of the whole process, and of the pairing within it."""
    command = [sys.executable, "-c", _COMMAND, "pair", path, "--system", system]
    start = spent()
    said = subprocess.run(command, capture_output=True, check=True, text=True).stderr
    return spent() - start, float(re.findall(r"paired in (\S+)", said)[0])


def ratios(path: Path, usual: Path, system: str, runs: int) -> str:
    """Of mean times. The open runs before and after each run, so a slow spell falls on both."""
    turns = [seconds(file, system) for file in [usual, path] * runs + [usual]]
    opens, own = ([mean(part) for part in zip(*turns[n::2], strict=True)] for n in (0, 1))
    return f"{own[0] / opens[0]:.1f} ({own[1] / opens[1]:.1f})"


def file_of(name: str, size: int, folder: Path) -> Path:
    path = folder / f"{'-'.join(re.findall('[a-zA-Z0-9]+', name))}-{size}.trf"
    if not path.exists():
        write_trf(HARD.get(name, ordinary)(size), path)
    return path


def one_size(size: int, names: list[str], systems: list[str], runs: int, folder: Path) -> None:
    usual = file_of("open", size, folder)
    table(f"{size:,} players", *systems)
    for name in names:
        path = file_of(name, size, folder)
        row(name[0].upper() + name[1:], *(ratios(path, usual, system, runs) for system in systems))


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hard", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 9999])
    parser.add_argument("--fields", choices=HARD, nargs="+", default=list(HARD), metavar="NAME")
    parser.add_argument("--systems", choices=SWISS, nargs="+", default=SWISS)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the events, to make them only once")
    options = parser.parse_args(arguments)
    compileall.compile_dir(Path(abbina.__file__).parent, quiet=1)  # as pip does
    print("Times the open's CPU time, as a whole process (and for the pairing alone).")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        for size in options.sizes:
            one_size(size, options.fields, options.systems, options.runs, folder)
