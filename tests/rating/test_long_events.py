"""A club championship that lasts months: days, monthly ratings, and reports that miss no game."""

import json
import random
from collections import Counter
from datetime import date

import pytest

from abbina import read_trf
from abbina.event import EventFile, game_days, months
from abbina.event.progress import next_task
from abbina.formats.trf.ranks import recorded_ranks
from tests.lists.made import PEOPLE
from tests.rating.test_lists import load, own_folder  # noqa: F401 (fixtures)
from tests.web.arbiter import Arbiter

DAYS = "round-dates=7/10/2025,21/10/2025,4/11/2025,18/11/2025,2/12/2025"
RATINGS = {"Alba": 2100, "Berti": 2000, "Conti": 1900, "Dini": 1800, "Elia": 1700, "Ferri": 1600}


@pytest.fixture
def club(abbina):
    """Runs a command on the club's event, which must succeed unless told otherwise."""

    def run(command, *rest, code=0):
        ran = abbina(*command.split(), "club.abbina", *rest)
        assert ran.code == code, ran.err
        return ran

    def begin(system="round-robin"):
        run("new", "--system", system, "--rounds", 5, "start=7/10/2025", "end=16/12/2025", DAYS)
        for name, rating in RATINGS.items():
            run("players add", f"{name}, Ugo", "--rating", rating)
        run("pair")

    run.begin = begin
    return run


def section():
    return EventFile("club.abbina").read().section()


def listed(club, command, *rest):
    return json.loads(club(command, *rest, "--format", "json").out)


def games_in(path):
    now = read_trf(path).tournament
    return [
        (number, now.by_id[game.white].name, now.by_id[game.black].name, game.results)
        for number, round_ in enumerate(now.rounds, 1)
        for game in round_.games
    ]


def play(club, *rounds):
    for number in rounds:
        club("pair", "--round", number)
        club("result", "--round", number, "1=1-0", "2=1/2-1/2", "3=0-1")


def test_an_event_of_over_30_days_is_flagged(club):
    assert "30 days" not in club("new", "--rounds", 5, "start=1/10/2025", "end=30/10/2025").err
    assert "30 days" not in club("export").err
    assert "lasts over 30 days" in club("set", "end=31/10/2025").err
    assert "send the monthly reports" in club("export").err


def test_rating_tie_breaks_are_advised_against_in_a_long_event(club):
    club.begin("dutch")
    assert "not advised" not in "".join(club("standings", "--tiebreaks", "BH")[1:])
    assert "not advised: ARO" in "".join(club("standings", "--tiebreaks", "ARO")[1:])


def test_a_game_put_off_is_overdue_only_after_its_own_day(club):
    club.begin("dutch")
    club("result", "1=1-0")
    assert "adjourned" in club("calendar", "2=28/10/2025").err
    overdue = [
        [g.board for g in game_days.overdue(section(), date(2025, 10, d))] for d in (7, 28, 29)
    ]
    assert overdue == [[], [3], [3, 2]]
    assert [(g["date"], g["deadline"]) for g in listed(club, "calendar", "--overdue")] == [
        ("2025-10-07", "2025-10-21"),
        ("2025-10-28", "2025-10-21"),
    ]
    club("calendar", "2=")
    assert not section().tournament.calendar.days
    assert "no games yet" in club("calendar", "--round", 2, "1=14/10/2025", code=2).err
    club("calendar", "1=31/11/2025", code=2)


def test_any_game_of_a_round_robin_can_be_brought_forward(club):
    club.begin()
    schedule = [(g["white"], g["black"]) for g in listed(club, "calendar")]
    club("calendar", "--round", 5, "2=14/10/2025")
    assert (len(schedule), section().published) == (15, 1)
    club("calendar", "--round", 5, "2=14/10/2025", "--result", "0-1")
    assert [(g["white"], g["black"]) for g in listed(club, "calendar")] == schedule
    club("periods report", "2025-10", "-o", "oct.trf")
    assert [game[:3] for game in games_in("oct.trf")] == [(5, *schedule[13])]
    club("result", "--round", 1, "1=1-0")


def test_each_month_has_its_own_ratings_and_its_rounds_use_them(club):
    club.begin()
    play(club, 1, 2, 3, 4, 5)
    club("periods rate", "2025-11", "Berti", "--rating", 2310, "--title", "FM")
    club("periods rate", "2025-12", "Berti", "--rating", 2290)
    found = []
    for month in ("2025-10", "2025-11", "2025-12"):
        club("periods report", month, "-o", "month.trf")
        berti = next(p for p in read_trf("month.trf").tournament.players if "Berti" in p.name)
        found.append((berti.rating, berti.title, sorted({g[0] for g in games_in("month.trf")})))
    assert found == [(2000, "", [1, 2]), (2310, "FM", [3, 4]), (2290, "FM", [5])]
    club("periods rate", "2025-12", "Berti")
    row = next(row for row in listed(club, "periods ratings") if "Berti" in row["name"])
    assert (row["rating"], row["2025-11"], "2025-12" in row) == (2000, 2310, False)
    for month in ("2025-10", "2026-01", "November"):
        club("periods rate", month, "Berti", "--rating", 1500, code=2)


def test_a_later_list_gives_its_month_s_ratings(club, load):  # noqa: F811
    club.begin("dutch")
    id, name, rating = next((p[0], p[1], p[6]) for p in PEOPLE if p[6])
    club("players add", name, "--fide-id", id, "--rating", rating)
    load("2025-11-01", gain=25)
    club("players refresh")
    row = next(row for row in listed(club, "periods ratings") if row["name"] == name)
    assert (row["rating"], row["2025-11"]) == (rating, rating + 25)


def test_tie_breaks_use_the_first_rating_each_round_s_or_a_chosen_one(club):
    club.begin()
    play(club, 1, 2, 3, 4, 5)
    now = section().tournament
    first, third, fifth = (now.card(1)[turn].opponent for turn in (0, 2, 4))
    for id, month, gain in ((first, "11", 50), (third, "11", 100), (fifth, "12", 200)):
        player = now.by_id[id]
        club("periods rate", f"2025-{month}", player.number, "--rating", player.rating + gain)

    def average(choice):
        club("set", f"option-tiebreak-rating={choice}")
        rows = listed(club, "standings", "--tiebreaks", "ARO")
        return next(row["ARO"] for row in rows if "Alba" in row["name"])

    assert [*map(average, ("", "each", "2025-11", "12/2025"))] == [1800, 1860, 1830, 1870]
    club("set", "option-tiebreak-rating=last", code=2)


@pytest.mark.parametrize("seed", range(3))
def test_every_game_is_sent_exactly_once(club, seed):
    club.begin()
    file, dice, sent = EventFile("club.abbina"), random.Random(seed), []

    def do(action, *arguments):
        file.apply(lambda event: action(event.section(), *arguments), confirmed=True)

    def send(month):
        do(months.send, month, date(2026, 6, 1))
        with open("month.trf", "wb") as out:  # noqa: PTH123
            out.write(months.report_file(section(), month).data)
        sent.extend(games_in("month.trf"))

    def due():
        return [p.month for p in months.all_periods(section()) if p.games and not p.sent]

    boards = [(number, board) for number in range(1, 6) for board in (1, 2, 3)]
    for played in dice.sample(boards, 15):
        day = dice.choice(["", f"{dice.randint(1, 28)}/{dice.randint(10, 12)}/2025"])
        do(game_days.arrange, *played, day, dice.choice(["1-0", "=", "0-1", "1F-0F"]))
        do(game_days.arrange, *dice.choice(boards), f"9/{dice.randint(10, 12)}/2025")
        if dice.random() < 0.25 and due():
            send(dice.choice(due()))
    while due():
        send(due()[0])
    club("export", "-o", "whole.trf")
    assert Counter(sent) == Counter(games_in("whole.trf")) and len(sent) == 15


def test_a_report_keeps_its_games_and_names_one_corrected_since(club):
    club.begin()
    club("result", "1=1-0")
    assert "5 games have no result" in club("periods report", "2025-10", "-o", "a.trf").err
    club("result", "1=0-1", "2=1-0")
    assert "gave it as 1-0" in club("periods report", "2025-10", "-o", "b.trf").err
    assert [g[:3] for g in games_in("a.trf")] == [g[:3] for g in games_in("b.trf")]
    assert [(p["games"], p["report"]) for p in listed(club, "periods list")][:2] == [
        (1, "made"),
        (1, "to be made"),
    ]
    assert "rated twice" in club("periods reopen", "2025-10").err
    club("periods report", "2025-10", "-o", "c.trf")
    assert len(games_in("c.trf")) == 2
    assert "no finished game" in club("periods report", "2025-11", "-o", "d.trf", code=2).err


def test_a_month_registered_on_its_own_starts_from_round_1(club):
    club.begin()
    play(club, 1, 2)
    club("calendar", "--round", 4, "1=19/11/2025", "--result", "1-0")
    club("periods report", "2025-11", "-o", "nov.trf", "--separate")
    month = read_trf("nov.trf").tournament
    assert sorted(p.number for p in month.players) == [1, 2]
    assert sorted(map(month.score, month.by_id)) == [0, 1]
    assert (len(month.rounds), month.details.round_dates) == (1, ("2025/11/19",))


def test_games_without_a_date_hold_up_the_reports(club):
    club.begin()
    play(club, 1, 2)
    club("set", "round-dates=7/10/2025")
    assert "round 2 has no date" in club("periods report", "2025-10", "-o", "a.trf", code=2).err


def test_the_desk_has_these_pages_only_for_a_long_event(club, tmp_path):
    club.begin()
    arbiter = Arbiter(tmp_path)
    arbiter.base = "/event/club/1/"
    links = {"round/1": "Calendar", "players": "Monthly ratings", "export": "Monthly reports"}
    assert all(link in arbiter.read(page) for page, link in links.items())
    assert "Overdue games 15" in arbiter.read("calendar")
    game = "{}-{}".format(*game_days.at_board(section(), 3, 2).game.players)
    assert arbiter.post("calendar/3/1", game=game, day="2025-10-09").status_code == 409
    assert "brought forward" in arbiter.do(
        "calendar/3/2", game=game, day="2025-10-09", result="1-0"
    )
    assert "Overdue games 14" in arbiter.read("calendar")
    assert "round 1" in arbiter.read("print/boards")
    assert "2150" in arbiter.do("months", player="1", month="2025-11", rating="2150")
    arbiter.insist("months/ties", rating="each")
    assert "with 1 game" in arbiter.do("periods/2025-10")
    assert arbiter.get("periods/2025-10?separate").text.count("\n001") == 2
    arbiter.insist("periods/2025-10/reopen")
    club("calendar", "--round", 3, "2=")
    club("set", "end=8/10/2025", "round-dates=")
    assert not any(link in arbiter.read(page) for page, link in links.items())


@pytest.mark.parametrize("form", [(), ("--separate",)])
def test_a_round_robin_s_month_is_ranked_by_its_own_games(club, abbina, form):
    club.begin()
    play(club, 1, 2, 3)
    club("periods report", "2025-11", "-o", "nov.trf", *form)
    month, ranks = read_trf("nov.trf").tournament, recorded_ranks("nov.trf")
    points = [month.score(player) for player in sorted(ranks, key=ranks.get)]
    assert points == [1, 1, 0.5, 0.5, 0, 0]
    assert "left the round robin" not in abbina("standings", "nov.trf").out


@pytest.mark.parametrize("moved", [[1], [1, 2, 3]])
def test_a_month_s_own_file_has_no_date_outside_it(club, moved):
    club.begin()
    play(club, 1, 2)
    club("periods report", "2025-10", "-o", "before.trf", "--separate")
    for board in moved:
        club("calendar", "--round", 2, f"{board}=3/12/2025")
    club("periods report", "2025-10", "-o", "after.trf", "--separate")
    assert read_trf("after.trf").tournament == read_trf("before.trf").tournament


def test_a_game_put_off_past_the_next_round_is_not_the_next_task(club):
    club.begin()
    club("result", "1=1-0", "2=1-0")
    club("calendar", "--round", 1, "3=9/10/2025")
    assert next_task(section()) == ("results", 1, 1)
    club("calendar", "--round", 1, "3=1/11/2025")
    assert next_task(section()) == ("pair", 2, 1)
    club("pair")
    assert next_task(section()) == ("results", 2, 3)
    club("result", "--round", 2, "1=1-0", "2=1-0", "3=1-0")
    assert next_task(section()) == ("results", 1, 1)
