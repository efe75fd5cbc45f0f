"""`abbina compare` beside one `abbina pair`, each a whole process. The target is at most 4×."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import abbina
from abbina.formats.trf import write_trf
from benchmarks.fields import HARD, ordinary
from benchmarks.pairing import beside, row, table

FIELDS = {"round 9 of an open": ordinary, **HARD}


def cpu_seconds(*arguments: object) -> float:
    """Unix only."""
    command = [sys.executable, "-m", "abbina", *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return used.ru_utime + used.ru_stime


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--fields", nargs="+", choices=FIELDS, default=list(FIELDS))
    parser.add_argument("--runs", type=int, default=5, help="the best of them counts")
    options = parser.parse_args(arguments)
    compileall.compile_dir(Path(abbina.__file__).parent, quiet=1)
    table(f"{options.players} players, seconds of CPU", "pair", "compare", "compare --format csv")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "open.trf"
        commands = ("pair", path), ("compare", path), ("compare", path, "--format", "csv")
        for name in options.fields:
            write_trf(FIELDS[name](options.players), path)
            runs = [[cpu_seconds(*command) for command in commands] for _ in range(options.runs)]
            one, *compared = map(min, zip(*runs, strict=True))
            row(name, one, *(beside(seconds, one) for seconds in compared))
