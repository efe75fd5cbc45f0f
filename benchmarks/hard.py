"""Every hard field in every Swiss system, against the ordinary open of its size. Not on Windows."""

import argparse
import compileall
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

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


def seconds(path: Path, system: str, runs: int) -> tuple[float, float]:
    """CPU time of the whole process, and of the pairing within it: the best of so many runs."""
    command = [sys.executable, "-c", _COMMAND, "pair", path, "--system", system]
    whole, inside = [], []
    for _ in range(runs):
        start = spent()
        said = subprocess.run(command, capture_output=True, check=True, text=True).stderr
        whole.append(spent() - start)
        inside.append(float(re.findall(r"paired in (\S+)", said)[0]))
    return min(whole), min(inside)


def file_of(name: str, size: int, folder: Path) -> Path:
    path = folder / f"{'-'.join(re.findall('[a-zA-Z0-9]+', name))}-{size}.trf"
    if not path.exists():
        write_trf(HARD.get(name, ordinary)(size), path)
    return path


def one_size(size: int, names: list[str], systems: list[str], runs: int, folder: Path) -> None:
    usual = {system: seconds(file_of("open", size, folder), system, 3) for system in systems}
    table(f"{size:,} players", *systems)
    row("Seconds for the open", *(f"{whole:.2f} ({part:.2f})" for whole, part in usual.values()))
    for name in names:
        cells = []
        for system, (whole, part) in usual.items():
            own, own_part = seconds(file_of(name, size, folder), system, runs)
            cells.append(f"{own / whole:.1f} ({own_part / part:.1f})")
        row(name[0].upper() + name[1:], *cells)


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
