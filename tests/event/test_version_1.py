"""An event saved in format 1 opens, whole, in every release.

`version-1.abbina` holds every kind of fact and setting, and `version-1.txt` is what the first
release read in it. Never make the file again; change a line only to correct a wrong result.
"""

import shutil
from operator import attrgetter
from pathlib import Path

import pytest

from abbina.errors import InputError
from abbina.event import (
    EventFile,
    attendance,
    entries,
    players,
    results,
    roster,
    rounds,
    settings,
    tables,
)
from abbina.event.registry import SETTINGS
from abbina.formats.lists import read_entry_list
from abbina.formats.prizes import parse_prize_rules
from abbina.model import Colour, Game, Result
from abbina.standings import rank
from abbina.standings.prizes import allot
from tests.event.hall import codes

HERE = Path(__file__).parent
PLAYER = """number name rating title sex federation fide_id birth k_factor national_id
national_rating category region club strength withdrawn expelled"""
DETAILS = """name city federation start_date end_date round_dates chief_arbiter deputy_arbiters
time_control time_control_code description seeding national_federation"""


@pytest.fixture
def file(tmp_path):
    return EventFile(shutil.copy(HERE / "version-1.abbina", tmp_path))


def words(value):
    """Any value, in a way that doesn't depend on its Python type."""
    if isinstance(value, dict):
        return words([f"{key}={words(item)}" for key, item in sorted(value.items())])
    if isinstance(value, frozenset):
        return words(sorted(value))
    if isinstance(value, list | tuple):
        return f"({' '.join(map(words, value))})"
    return "-" if value in (None, "") else str(value)


def fields(thing, names):
    return attrgetter(*names.split())(thing)


def round_(paired):
    games = [game[:5] for game in paired.games]
    return games, dict(paired.byes), dict(paired.notes), paired.colourless


def outcome(action, *arguments):
    try:
        return codes(action(*arguments).warnings)
    except InputError as error:
        return codes([error.message])


def as_read(section):
    now = section.tournament
    named = [name for name in section.settings if name in SETTINGS and name != "prizes"]
    yield "settings", {name: settings.typed(section, name) for name in named}
    yield "rules", fields(now, "system planned_rounds initial_colour baku tiebreaks options")
    yield "details", fields(now.details, DETAILS)
    for colour in Colour:
        yield (
            f"points {colour}",
            {r: now.scoring.points(Result(r), colour) for r in "1=0WDL+-*XUFHZAR"},
        )
    for player in now.players:
        desk = map(section.records[player.id].fields().get, ("email", "note", "table"))
        yield f"player {player.id}", (*fields(player, PLAYER), *desk)
    for selection in ("missing", "unpaid", "non-members"):
        yield selection, [player.id for player in tables.selected(section, selection)]
    for number, paired in enumerate(now.rounds, 1):
        yield f"round {number}", (*round_(paired), list(section.before(number).by_id))
    yield "booked", now.booked
    yield "forbidden", [fields(ban, "players first_round last_round") for ban in now.forbidden]
    yield (
        "virtual",
        [fields(v, "players points first_round last_round") for v in now.virtual_points],
    )
    yield "adjustments", [fields(a, "points players round result") for a in now.adjustments]
    yield "rating only", {board: game[:4] for board, game in section.rating_only.items()}
    yield "draft", section.draft and (*round_(section.draft.round), *section.draft[1:4])
    yield "remarks", (*now.remarks, *now.other_records)
    yield "standings", [f"{row.rank}:{row.player.id}" for row in rank(now).rows]


def as_it_goes_on(section):
    """The facts that only show in what the desk does next."""
    yield "band", [roster.fits(section, rating) for rating in (999, 1000, 2200, 2201)]
    yield "speed", entries.speed(section)
    book = attendance.book_bye
    number = section.published + 2
    half = (outcome(book, section, id, number, Result.HALF_BYE) for id in section.records)
    yield "half byes", list(half)
    if section.tournament.system not in ("round-robin", "knockout"):
        entry = players.add(section, {"name": "Nuovo, Ugo", "rating": "1975", "club": "Torre"})
        then = section.event.with_facts(entry.facts).section(section.id).tournament
        new = max(then.by_id)
        bans = [ban.players for ban in then.forbidden]
        yield "newcomer", (list(then.by_id), then.score(new), bans)


def reading(event):
    return [
        f"{section.name}: {name} {words(value)}"
        for section in event.sections
        for name, value in (*as_read(section), *as_it_goes_on(section))
        if value
    ]


def test_it_reads_as_it_did(file):
    assert reading(file.read()) == (HERE / "version-1.txt").read_text("utf-8").splitlines()


def test_its_prizes(file):
    section = file.read().section("A")
    allotment = allot(rank(section.tournament), parse_prize_rules(section.prize_rules), 2040)
    won = [f"{award.row.player.id}:{award.money}" for award in allotment.awards]
    assert won == [
        "1:300",
        "3:180",
        "6:140",
        "9:80",
        "5:50",
        "4:70",
        "10:40",
        "7:60",
        "2:40",
        "3:0",
    ]


def test_the_same_sheet_again_keeps_the_arbiters_correction(file, tmp_path):
    (tmp_path / "sheet.csv").write_text("Cognome;Nome;Elo\nEste;Leo;1690\n")
    change = entries.merge(file.read(), read_entry_list(tmp_path / "sheet.csv"))
    assert not change.facts and file.read().section("A").player(5).rating == 1700


def test_a_draft_is_published_as_it_was_saved(file):
    file.apply(lambda event: rounds.publish(event.section("Rapid"), 2), confirmed=True)
    assert file.read().section("Rapid").round(2).games == (Game(1, 4), Game(3, 2))


def test_the_systems_go_on_from_their_notes(file):
    file.apply(lambda now: rounds.publish(now.section("Italo"), 3))
    assert file.read().section("Italo").round(3).paired == {1, 2, 3, 4, 5, 6}
    (armageddon,) = file.read().section("KO").round(3).games
    file.apply(lambda now: results.enter(now.section("KO"), {1: "1/2-1/2"}))
    file.apply(lambda now: rounds.publish(now.section("KO"), 4))
    meetings = [{*game[:2]} for game in file.read().section("KO").round(4).games]
    assert meetings == [{armageddon.black, 3}, {armageddon.white, 2}]


def test_its_history(file):
    event = file.read()
    assert (len(event.steps), len(event.done)) == (147, 141)
    assert event.steps[19].summary.it == "Ritiro di Iori, Lia dal turno 3"
    assert event.steps[19].time.startswith("2026-12-25T") and event.steps[19].section == 1
    assert file.redo().summary.en == "Removed Mori, Ivo"
    assert [file.undo().kind for _ in range(3)] == ["remove", "add", "draft"]
