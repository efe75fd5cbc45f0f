"""Fuzzes the readers of entry lists and rating lists.

Anything but an `AbbinaError` is a fault, and so is a player whom a report file or a second import
would get wrong.
"""

import csv
import io
import re
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl

from abbina.errors import AbbinaError
from abbina.formats import lists
from abbina.formats.text import decode
from abbina.formats.trf import parse_trf, trf_text
from abbina.model import Tournament
from abbina.reports.lists import preview_table
from abbina.reports.render import as_text
from fuzz import driver

FOLDER = tempfile.TemporaryDirectory()
FILE = Path(FOLDER.name) / "list"
INDEX = lists.RatingIndex(FOLDER.name)


def samples():
    """The sample entry list, as text and as a workbook."""
    data = (driver.SAMPLES / "iscrizioni.csv").read_bytes()
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(decode(data).splitlines(), delimiter=";"):
        workbook.active.append(row)
    workbook.save(saved)
    # Without the time of saving, a seed always gives the same inputs.
    parts = parts_of(saved.getvalue())
    parts["docProps/core.xml"] = re.sub(
        rb">20[^<]+", b">2026-01-01T00:00:00Z", parts["docProps/core.xml"]
    )
    return [data, archive_of(parts)]


def read(data):
    FILE.write_bytes(data)
    with suppress(AbbinaError):
        check(lists.complete(lists.read_entry_list(FILE), INDEX))
    with suppress(AbbinaError):
        INDEX.load(FILE)
        INDEX.search(data[-12:].decode(errors="replace"))


def check(entries):
    players = entries.players
    for player in players:
        assert player.name and re.fullmatch(r"(\d{4}(/\d\d/\d\d)?)?", player.birth), player
    assert parse_trf(trf_text(Tournament(players)).encode()).tournament.players == players
    found = lists.find_entered(players, players)
    assert all(found), "importing a list twice doubles somebody"
    as_text(preview_table(entries, found), "it").encode()
    lists.vega_players(entrant.fixed().player for entrant in entries.entrants)
    for warning in entries.all_warnings():
        warning.text("it")


def mutated(data, random):
    """An archive is mostly changed inside, since its checksums would refuse any other change."""
    if data.startswith(b"PK") and random.random() < 0.95:
        with suppress(Exception):  # no longer an archive
            return with_a_part_changed(data, random)
    return driver.mutated(data, random)


def with_a_part_changed(data, random):
    parts = parts_of(data)
    weights = [10 if re.search("worksheets|sharedStrings", name) else 1 for name in parts]
    (name,) = random.choices(list(parts), weights)
    part = parts[name]
    # XML stays well formed more often if only one text or attribute changes.
    spans = [found.span() for found in re.finditer(rb'(?<=>)[^<]+|(?<==")[^"]*', part)]
    start, end = random.choice(spans) if spans and random.random() < 0.9 else (0, len(part))
    parts[name] = part[:start] + driver.mutated(part[start:end], random) + part[end:]
    return archive_of(parts)


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def archive_of(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return output.getvalue()
