"""Runs a fuzzing target: `python -m fuzz.driver trf --runs 5000 --seed 1 [FILE...]`.

A target is a module of this folder. Its `read(data)` raises an exception at a fault, and its
`samples()` gives the inputs to start from, to which the FILEs are added. It may also have a
`mutated(data, random)` of its own. The same seed always gives the same inputs.

With `--atheris`, libFuzzer chooses the inputs by the code that they reach. It needs
`pip install -e ".[fuzz]"`, and it takes its own options, such as `-max_total_time=60`.
"""

import argparse
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from random import Random

SAMPLES = Path(__file__).parents[1] / "samples"
TARGETS = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - {"driver"})

_ODD = [
    *(sign.encode() for sign in "\n\r\t\0 \"',;.-+=*/\\[]{}()<>&%?ò½\xa0\ufeff"),
    *(b"", b"0", b"-1", b"1.5", b"9" * 20, b"\xe8", b"\xff"),
]


def mutated(data, random):
    """The bytes after a few slips: a letter, a word or a line is lost, replaced or repeated."""
    for _ in range(random.choice([1, 1, 2, 3, 6])):
        unit = random.choice([rb"(?s).", rb"[0-9]", rb"\w+", rb"[^\s,;]+", rb".*\n"])
        parts = list(re.finditer(unit, data)) or [re.match(b"", data)]
        part, other = random.choices(parts, k=2)
        odd = random.choice(_ODD)
        fitted = other[0].rjust(len(part[0]))[: len(part[0])]  # keeps fixed columns in place
        new = random.choice([b"", odd, part[0] + odd, part[0] * 2, other[0], fitted, fitted])
        data = data[: part.start()] + new + data[part.end() :]
    return data


def inputs(target, runs, seed, files=()):
    """The samples themselves, and then so many changed copies of them."""
    samples, random = [*target.samples(), *(file.read_bytes() for file in files)], Random(seed)
    yield from samples
    for _ in range(runs):
        yield getattr(target, "mutated", mutated)(random.choice(samples), random)


def run(name, runs, seed, files=()):
    """Try a target's inputs. The first that shows a fault is saved, and named in the exception."""
    target = import_module(f"fuzz.{name}")
    for data in inputs(target, runs, seed, files):
        try:
            target.read(data)
        except Exception as error:
            with tempfile.NamedTemporaryFile(prefix=f"fuzz-{name}-", delete=False) as file:
                file.write(data)
            error.add_note(f"The input is saved as {file.name}")
            raise


def run_with_atheris(name, files, options):
    import atheris

    with atheris.instrument_imports(include=["abbina"]), tempfile.TemporaryDirectory() as folder:
        target = import_module(f"fuzz.{name}")
        for number, data in enumerate(inputs(target, 0, 0, files)):
            Path(folder, str(number)).write_bytes(data)

        def either(data, most, seed):
            own = getattr(target, "mutated", mutated)
            return own(data, Random(seed))[:most] if seed % 2 else atheris.Mutate(data, most)

        atheris.Setup([sys.argv[0], *options, folder], target.read, custom_mutator=either)
        atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--atheris", action="store_true")
    asked, others = parser.parse_known_intermixed_args()
    if asked.atheris:
        run_with_atheris(asked.target, asked.files, others)
    elif others:
        parser.error(f"{others[0]} needs --atheris")
    else:
        run(asked.target, asked.runs, asked.seed, asked.files)
