"""Fuzzes the TRF reader.

Any input must be refused with a message, or be read, and then be ranked, paired and rewritten in
both editions.
"""

from contextlib import suppress
from dataclasses import fields

from abbina.errors import AbbinaError, InputError
from abbina.formats.trf import EDITIONS, parse_trf, trf_text
from abbina.language import LANGUAGES
from abbina.model import Tournament
from abbina.pairing import pair
from abbina.reports.crosstable import crosstable
from abbina.reports.players import players_and_results
from abbina.standings import rank
from fuzz.driver import SAMPLES

FACTS = [f.name for f in fields(Tournament) if f.compare and f.name != "other_records"]


def samples():
    return [(SAMPLES / "open.trf").read_bytes()]


def read(data):
    try:
        tournament, messages = parse_trf(data, by_date=False)
    except InputError as error:
        tournament, messages = None, [error.message]
    assert all(message.text(language) for message in messages for language in LANGUAGES)
    if tournament is None:
        return
    players_and_results(tournament)
    with suppress(AbbinaError):
        crosstable(rank(tournament))
    with suppress(AbbinaError):
        pair(tournament)
    for edition in EDITIONS:
        read_back = parse_trf(trf_text(tournament, edition=edition), by_date=False).tournament
        for name in FACTS:
            wanted, found = getattr(tournament, name), getattr(read_back, name)
            assert found == wanted, (edition, name, wanted, found)
