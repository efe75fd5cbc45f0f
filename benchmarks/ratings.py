"""Loads a generated FIDE list of 1.5 million players, searches it and imports with it.

For Linux and macOS.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from abbina.event import EventFile
from abbina.formats.lists import RatingIndex

ENTRANTS = 500
SYLLABLES = [c + v for c in [*"bcdfglmnprstvz", "br", "ch", "st", "tr"] for v in "aeiou"]
WIDTHS = (15, 61, 4, 4, 5, 5, 15, 4, 6, 4, 3, 6, 4, 3, 6, 4, 3, 6, 4)
HEADINGS = "Name Fed Sex Tit WTit OTit FOA SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
ELEMENTS = (
    "fideid name country sex title w_title o_title foa_title rating games k rapid_rating"
    " rapid_games rapid_k blitz_rating blitz_games blitz_k birthday flag"
)


def records(count: int) -> Iterator[list[str]]:
    chance = random.Random(1)

    def word(syllables: int) -> str:
        return "".join(chance.choices(SYLLABLES, k=syllables)).title()

    given_names = [word(chance.randint(2, 3)) for _ in range(3000)]
    for serial in range(count):
        name = f"{word(chance.randint(2, 5))}, {chance.choice(given_names)}"
        federation = chance.choice(["ITA", *["IND", "RUS", "ESP", "FRA", "GER"] * 6])
        figures = []
        for _ in range(3):
            rated = chance.random() < 0.35
            figures += [str(chance.randint(1400, 2500)), "0", "20"] if rated else ["", "", ""]
        number = str(100_000 + serial * 7919 % 90_000_001)
        born = str(chance.randint(1940, 2019))
        yield [number, name, federation, "M", "", "", "", "", *figures, born, ""]


def text_lines(count: int) -> Iterator[str]:
    yield "".join(map(str.ljust, ["ID Number", *HEADINGS.split()], WIDTHS)) + "\r\n"
    for record in records(count):
        yield "".join(map(str.ljust, record, WIDTHS)) + "\r\n"


def xml_lines(count: int) -> Iterator[str]:
    player = "".join(f"<{tag}>{{}}</{tag}>\n" for tag in ELEMENTS.split())
    yield "<playerslist>\n"
    for record in records(count):
        yield f"<player>\n{player.format(*record)}</player>\n"
    yield "</playerslist>\n"


def write_list(path: Path, member: str, lines: Iterator[str]) -> None:
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as file,
    ):
        while batch := "".join(islice(lines, 5000)):
            file.write(batch.encode())


def run(folder: Path, *arguments: object) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak megabytes of the real command, with the lists in `folder`."""
    command = [sys.executable, "-m", "abbina", *map(str, arguments)]
    environment = os.environ | {"ABBINA_DATA": str(folder)}
    start = time.perf_counter()
    with (folder / "output.txt").open("wb") as output:
        child = subprocess.Popen(command, stdout=output, stderr=output, env=environment)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit((folder / "output.txt").read_text(errors="replace"))
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def scan(path: Path, text: str) -> list[bytes]:
    """The search of a program without an index: read the list that was downloaded."""
    parts = text.lower().encode().split()
    with zipfile.ZipFile(path) as archive, archive.open(archive.namelist()[0]) as file:
        return [line for line in file if all(part in line.lower() for part in parts)]


def milliseconds(action: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ratings", description=__doc__)
    parser.add_argument("--players", type=int, default=1_500_000, help="the size of the list")
    parser.add_argument(
        "--formats", nargs="+", choices=("txt", "xml"), default=["txt", "xml"], help="to load"
    )
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        print(f"| Loading {options.players:,} players | Time | CPU | Peak memory | Index |")
        print("|---|--:|--:|--:|--:|")
        for format in options.formats:
            lines = (text_lines if format == "txt" else xml_lines)(options.players)
            write_list(folder / f"{format}.zip", f"players_list.{format}", lines)
            seconds, cpu, peak = run(folder, "ratings", "load", folder / f"{format}.zip")
            size = sum(file.stat().st_size for file in folder.rglob("*.sqlite")) / 2**20
            figures = f"{seconds:.1f} s | {cpu:.1f} s | {peak:.0f} MB | {size:.0f} MB"
            print(f"| {format.upper()}, zipped | {figures} |", flush=True)
        report_searches(RatingIndex(folder), folder / "txt.zip")
        report_import(folder, options.players)


def report_searches(index: RatingIndex, download: Path) -> None:
    number, name, *_ = next(record for record in records(1000) if record[1].index(",") > 8)
    searches = {
        "An id": number,
        "A whole name": name.replace(",", ""),
        "Two letters": name[:2],
        "The start of a surname": name[:6],
        "The middle of a surname": name[1:8],
        "Two short parts": f"{name[:3]} {name.split()[1][:3]}",
        "A name that nobody has": "Qwyxly Mario",
    }
    print("\n| Search | Found | Median of 9 |\n|---|--:|--:|")
    for label, text in searches.items():
        taken = milliseconds(partial(index.search, text), 9)
        print(f"| {label} | {len(index.search(text))} | {taken:.1f} ms |")
    if download.exists():
        taken = milliseconds(partial(scan, download, searches["A whole name"]), 1)
        print(f"| For comparison, one scan of the TXT download | | {taken:.0f} ms |")


def report_import(folder: Path, listed: int) -> None:
    """Every other row has no id, and so is looked up by its name and year of birth."""
    people = list(islice(records(listed), 0, None, max(1, listed // ENTRANTS)))[:ENTRANTS]
    rows = (f"{p[1]};{p[-2]};{p[0] if at % 2 else ''}" for at, p in enumerate(people))
    sheet, event = folder / "entries.csv", folder / "open.abbina"
    sheet.write_text("\n".join(["Name;Year of birth;FIDE id", *rows]), encoding="utf-8")
    run(folder, "new", event)
    print(f"\n| With {len(people)} entrants | Time | CPU | Peak memory |\n|---|--:|--:|--:|")
    for label, arguments in (
        ("Importing the sheet", ("import", event, sheet)),
        ("Importing it again", ("import", event, sheet)),
        ("Refreshing the ratings", ("refresh", event)),
    ):
        seconds, cpu, peak = run(folder, "players", *arguments)
        print(f"| {label} | {seconds:.1f} s | {cpu:.1f} s | {peak:.0f} MB |", flush=True)
    written = {(p[1], p[0], int(p[8] or 0)) for p in people}
    players = EventFile(event).read().section().players
    right = sum((p.name, p.fide_id, p.rating or 0) in written for p in players)
    print(f"\n{len(players)} players were entered, {right} with the list's id and rating.")


if __name__ == "__main__":
    main(sys.argv[1:])
