"""An event saved in format 2, with teams and with two games a round, opens whole in every release.

Never make `version-2.abbina` again; change `version-2.txt` only to correct a wrong result.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

from abbina.event import EventFile, matches, rounds, settings
from abbina.event.registry import SETTINGS
from abbina.standings import rank
from tests.event.test_version_1 import HERE, fields, words


@pytest.fixture
def file(tmp_path):
    return EventFile(shutil.copy(HERE / "version-2.abbina", tmp_path))


def as_read(section):
    now = section.tournament
    yield "settings", {n: settings.typed(section, n) for n in section.settings if n in SETTINGS}
    yield "players", [fields(player, "id name rating") for player in now.players]
    for team in now.teams:
        yield f"team {team.id}", fields(team, "number name roster rating club")
    for number, played in enumerate(now.rounds, 1):
        yield f"round {number}", ([game[:4] for game in played.games], dict(played.byes))
        met = [fields(m, "teams line_ups score absent") for m in played.matches]
        yield f"matches {number}", met and (met, dict(played.team_byes))
    yield "booked", now.booked
    for score in ("MP", "GP") if now.teams else ():
        yield score, now.contest.ledger_of(score).scores()
    yield "standings", [(r.rank, r.player.id, now.score(r.player.id)) for r in rank(now).rows]


def reading(event):
    read = ((section.name, *fact) for section in event.sections for fact in as_read(section))
    return [f"{section}: {name} {words(value)}" for section, name, value in read if value]


def version(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_it_reads_as_it_did(file):
    assert version(file.path) == 2
    assert reading(file.read()) == (HERE / "version-2.txt").read_text("utf-8").splitlines()


def test_it_goes_on(file):
    file.apply(lambda now: rounds.publish(now.section("Doppio"), 2))
    assert len(file.read().section("Doppio").round(2).games) == 2
    file.apply(lambda now: matches.enter(now.section("Swiss"), {"1": "none"}, 2))
    assert all(match.fielded for match in file.read().section("Swiss").round(2).matches)


@pytest.mark.parametrize("system", ["team-round-robin", "double-dutch"])
def test_only_matches_raise_the_version(do, system):
    do("pair e")
    assert version("e") == 1
    do(f"new e --section B --system {system}")
    assert version("e") == 2
