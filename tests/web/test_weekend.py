"""The arbiter's weekend, from the entries to the report."""

import io
import re
import time
import zipfile
from fractions import Fraction

import pytest

from abbina.event import settings
from abbina.formats.trf import parse_trf
from abbina.model import Result
from abbina.pairing import SYSTEMS
from abbina.web.desk import advice
from tests.corpus import ROOT
from tests.web.arbiter import upload, words

ENTRIES = (ROOT / "samples" / "iscrizioni.csv").read_bytes()


def fide_list(rating):
    people = ((900001, "Verdelli, Ugo", 1950, rating), (900002, "Verdelli, Ugo", 2011, 1510))
    players = "".join(
        f"<player><fideid>{id}</fideid><name>{name}</name><country>ITA</country><sex>M</sex>"
        f"<rating>{elo}</rating><birthday>{born}</birthday></player>"
        for id, name, born, elo in people
    )
    return upload("players_list_xml_foa.xml", f"<playerslist>{players}</playerslist>")


def test_each_page_says_what_comes_next(arbiter):
    assert "Next: enter the players" in arbiter.do("/new", name="Open", system="", rounds="5")
    for name in "ABCD":
        arbiter.do("add", name=name)
    assert "Next: choose the system" in arbiter.read("history")
    assert "then pair round 1" in arbiter.do("settings", rounds="1")
    assert "review the draft of round 1" in arbiter.do("round/1/draft")
    assert "round 1 has 2 open boards" in arbiter.do("round/1/publish")
    arbiter.finish(1)
    assert "the rounds are over" in arbiter.read("players")


def test_an_event_starts_from_last_years(arbiter):
    arbiter.do("/new", name="Open 25", city="Arco", system="dubov", rounds="9", sections="A, B")
    arbiter.do("add", name="Old, Hand")
    arbiter.do("/new", name="Open 26", like="open-25", system="dutch", rounds="5")
    made = [s.tournament for s in arbiter.section.event.sections]
    assert [(t.details.name, t.details.city, t.system, t.players) for t in made] == [
        ("Open 26 - A", "Arco", "dubov", ()),
        ("Open 26 - B", "Arco", "dubov", ()),
    ]


def test_a_form_handed_in_untouched_changes_nothing(sample):
    for path in ("settings", "player/3"):
        form = re.search(rf'(?s)action="[^"]*/{path}".*?</form>', sample.get(path).text)[0]
        fields = dict(re.findall(r'type="(?!checkbox)\w+" name="([^"]+)" value="([^"&]*)"', form))
        fields |= dict(re.findall(r'name="(\w+)" value="(yes)" checked', form))
        assert len(fields) > 15
        assert "Nothing needed changing" in sample.do(path, fields)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_setting_has_a_field(arbiter, system):
    arbiter.begin(0, system=system)
    offered = set(re.findall(r'name="([\w-]+)"', arbiter.get("settings").text))
    elsewhere = {"prizes", "option-play-off", "option-lots", "option-unrated-rating", "norm-event"}
    elsewhere |= {"option-tiebreak-rating", "option-tiebreak-values", "option-skip-unrated"}
    elsewhere |= {"option-positions", "organiser", "venue", "event-code", "report-notes"}
    elsewhere |= {"groups", "club-best", "youth"}
    of_byes = {"points-pairing-bye", "max-byes", "last-bye-round", "late-entry"}
    idle = set() if SYSTEMS[system].swiss else {"rounds", "acceleration", *of_byes}
    idle.add("first-colour" if system == "round-robin" else "option-keep-leavers")
    assert {one.name for one in settings.applicable(arbiter.section)} - offered == elsewhere | idle


def test_rules_are_given_to_the_other_sections_that_havent_begun(arbiter):
    arbiter.begin(2, sections="A, B, C")
    arbiter.do("round/1/publish")
    form = {"tiebreaks": "SB", "rounds": "7", "points-win": "3"}
    arbiter.do("../2/settings", form, all="ties")
    made = [section.tournament for section in arbiter.section.event.sections]
    assert [(t.tiebreaks == ("PTS", "SB"), t.planned_rounds, t.scoring.win) for t in made] == [
        (False, 5, 1),
        (True, 7, 3),
        (True, 5, 1),
    ]
    assert "Nothing needed changing" in arbiter.do("settings", form, all="ties")


def test_dates_are_shown_day_first(arbiter):
    arbiter.begin(1)
    arbiter.do("settings", {"round-dates": "2026-03-07,8.3.2026"})
    arbiter.do("player/1", birth="1990-10-02")
    assert 'value="07/03/2026, 08/03/2026"' in arbiter.get("settings").text
    assert 'value="02/10/1990"' in arbiter.get("player/1").text


def test_dated_copies_go_to_a_stick_too(arbiter, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr("abbina.web.desk.settings_form.removable_drives", lambda: [str(stick)])
    arbiter.begin(2)
    arbiter.do("settings", copies=str(stick))
    arbiter.do("round/1/publish")
    assert len(list(stick.glob("open-*.abbina"))) == 1


def test_a_list_is_previewed_and_a_newer_copy_doubles_nobody(arbiter):
    arbiter.begin(0)
    preview = arbiter.do("import", file=upload("iscrizioni.csv", ENTRIES))
    assert "40 entered" in preview and "Arlottini" in preview
    assert "02/04/1985 M" in preview and not arbiter.section.records
    arbiter.do(arbiter.location)
    assert [len(section.records) for section in arbiter.section.event.sections] == [18, 22]
    assert "0 entered" in arbiter.do("import", file=upload("again.csv", ENTRIES))


def test_the_preview_lets_a_column_be_read_otherwise(arbiter):
    arbiter.begin(0)
    arbiter.do("import", file=upload("list.csv", "Name;Xyz\nRossi, Ada;Arco\nNeri, Ugo;Riva\n"))
    arbiter.do(f"{arbiter.location}?column2=club")
    assert {player.club for player in arbiter.section.players} == {"Arco", "Riva"}


@pytest.mark.parametrize("path", ["import", "ratings", "/open"])
def test_a_bad_file_is_called_by_the_users_name(sample, path):
    refusal = sample.post(path, file=upload("my photo.zip", b"PK\x03\x04" + bytes(range(200))))
    assert refusal.status_code == 400
    assert "my photo.zip" in words(refusal) and "abbina-" not in words(refusal)


def test_namesakes_are_told_apart_replaced_and_refreshed(arbiter):
    arbiter.begin(3)
    arbiter.do("ratings", file=fide_list(2010))
    elder, younger = sorted(arbiter.get("lookup", q="verd").json["people"], key=str, reverse=True)
    assert "1950" in elder["about"] and "2011" in younger["about"]
    arbiter.do("add", younger["fields"])
    arbiter.finish(1)
    games = arbiter.section.round(1).games
    arbiter.insist("player/4/replace", elder["fields"])
    assert (arbiter.section.player(4).fide_id, arbiter.section.round(1).games) == ("900001", games)
    arbiter.do("ratings", file=fide_list(2044))
    assert "2044" in arbiter.read("refresh") and arbiter.section.player(4).rating == 2010
    arbiter.insist("refresh")
    assert arbiter.section.player(4).rating == 2044


def test_a_list_without_a_date_has_its_files_not_todays(sample):
    assert "15/03/2024" in sample.do("ratings", file=fide_list(2010), modified=1710504000)


def test_sections_are_split_and_merged_and_players_moved(arbiter):
    arbiter.begin(6)
    arbiter.do("sections/split", below="2265", name="B")
    arbiter.do("player/1/move", target=2)
    assert [len(section.records) for section in arbiter.section.event.sections] == [2, 4]
    arbiter.do("sections/merge", target=2)
    assert (arbiter.section.name, len(arbiter.section.records)) == ("B", 6)
    arbiter.do("sections/add", name="C")
    assert (arbiter.section.name, arbiter.section.tournament.planned_rounds) == ("C", 5)


def test_round_one_follows_the_registration_desk(arbiter):
    arbiter.begin(7)
    for player in range(1, 7):
        counts = arbiter.post(f"player/{player}/present", value="yes").json["counts"]
    assert counts["missing"] == 1
    missing = arbiter.read("players", only="missing")
    assert "Player 07" in missing and "Player 06" not in missing
    arbiter.do("leave-out")
    arbiter.do("apart", player=[1, 4])
    arbiter.do("player/3", table="9")
    arbiter.do("settings", {"first-colour": "black"})
    arbiter.do("round/1/publish")
    first = arbiter.section.round(1)
    assert first.paired == {1, 2, 3, 4, 5, 6}
    assert first.games[0][:2] == (5, 1)
    assert next(game.table for game in first.games if 3 in game[:2]) == 9


def test_the_numbers_of_a_draw_are_typed_in(arbiter):
    arbiter.begin(3, system="round-robin")
    assert (
        arbiter.post("numbers", by="typed", player=[1, 2, 3], number=[1, 1, 2]).status_code == 400
    )
    arbiter.do("numbers", by="typed", player=[1, 2, 3], number=[3, 1, 2])
    assert [player.id for player in arbiter.section.players] == [2, 3, 1]


def test_a_double_click_pairs_and_publishes_once(arbiter):
    arbiter.begin(6)
    for verb in ("draft", "publish"):
        seen = arbiter.section.event.revision
        for _ in range(2):
            arbiter.do(f"round/1/{verb}", seen=seen)
        assert arbiter.section.event.revision == seen + 1


def test_a_board_is_explained_in_either_language(sample):
    white, black = sample.section.round(2).games[0][:2]
    former = sample.section.round(1).entry(white).opponent
    english = sample.read("round/2/why", player=white)
    assert sample.section.player(black).name in english
    assert "round 1" in sample.read("round/2/why", player=white, **{"not": former})
    sample.get("/language/it")
    assert "turno 1" in sample.read("round/2/why", player=white, **{"not": former})


def test_a_tie_break_leads_to_its_working(sample):
    link = re.search(r'href="([^"]*working/(\d+)[^"#]*)#item-1"', sample.get("standings").text)
    working = words(sample.client.get(link[1]))
    for entry in sample.section.tournament.card(int(link[2]))[:2]:
        assert sample.section.player(entry.opponent).name in working


def test_a_remaining_tie_is_settled_by_play_off(arbiter):
    arbiter.begin(2, rounds="1")
    arbiter.finish(1, "=")
    arbiter.insist("settings", tiebreaks="BH")
    assert "shared places" in arbiter.read("ties")
    arbiter.do("play-off", player=[2, 1])
    assert re.search(r"1 2 Player 02.* 2 1 Player 01", arbiter.read("standings"))


def test_the_prize_form_keeps_what_was_typed(sample):
    keys = re.findall(r'name="(list-\w+)"', sample.get("prizes/rules").text)
    form = {key: ["", ""] for key in keys} | {"currency": "€", "sharing": "tiebreak"}
    form |= {"list-name": ['The "top"', "Women"], "list-money": ["100; 62,50", "30"]}
    page = sample.do("prizes/rules", form | {"list-sex": ["", "w"]})
    assert 'The "top"' in page and "62.50 €" in page and "30.00 €" in page
    assert 'value="100; 62.50"' in sample.get("prizes/rules").text
    for ambiguous in ("1.000", "300,200", "1 000"):
        assert (
            sample.post("prizes/rules", form | {"list-money": [ambiguous, ""]}).status_code == 400
        )


def prize_form(arbiter, **lists):
    keys = re.findall(r'name="(list-\w+)"', arbiter.get("prizes/rules").text)
    return dict.fromkeys(keys, "") | {f"list-{key}": text for key, text in lists.items()}


def test_the_prize_form_shows_a_list_s_conditions_when_reopened(sample):
    for conditions, shown in (({}, False), ({"under": "16"}, True), ({"unrated": "false"}, True)):
        sample.do("prizes/rules", prize_form(sample, name="Juniors", money="40", **conditions))
        assert ("<details open>" in sample.get("prizes/rules").text) == shown


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"money": "40", "under": "12"}, "In list number 1, the name is missing"),
        ({"name": "B"}, 'In the list "B", there is no prize'),
        ({"name": "B", "money": "5; 9"}, "like 300; 200; 100"),
        ({"name": "B", "money": "9", "under": "0"}, '"Under (age)" needs a whole number'),
        ({"name": "B", "money": "9", "rating_min": "9", "rating_max": "8"}, "the upper rating"),
    ],
)
def test_the_prize_form_s_errors_speak_of_the_form(arbiter, fields, said):
    arbiter.begin(0)
    error = words(arbiter.post("prizes/rules", prize_form(arbiter, **fields)))
    assert said in error and not re.search(r"[=\[_]|line", error)


def test_a_knockout_has_a_bracket(arbiter):
    arbiter.begin(3, system="knockout")
    arbiter.do("settings", {"option-stages": "1,A"})
    arbiter.finish(1)
    winner = arbiter.section.player(arbiter.section.round(1).games[0].white)
    assert re.search(f"Final 1 Player 01, Test . {winner}", arbiter.read("bracket"))


def test_a_knockout_round_tells_its_stage_and_the_score_of_the_match(arbiter):
    arbiter.begin(4, system="knockout")
    arbiter.do("settings", {"option-stages": "2,A"})
    for round, result in enumerate(("1-0", "0-1", "="), 1):
        arbiter.finish(round, result)
    page = arbiter.do("round/4/publish")
    assert "Final, game 2" in page and len(re.findall(r"Player \d+, Test ½ ", page)) == 2


def test_a_play_off_can_come_anywhere_among_the_tie_breaks(arbiter):
    arbiter.begin(4, rounds="1")
    arbiter.do("settings", tiebreaks="BH,RTNG")
    assert "Play-off (OTHER_PLAYOFF)" in arbiter.read("settings")
    arbiter.do("round/1/publish")
    assert "once the last round" in arbiter.read("ties")
    arbiter.finish(1)
    first, second = sorted(game.white for game in arbiter.section.round(1).games)
    loser = arbiter.section.round(1).games[0].black
    assert "Level from place 1" in arbiter.read("ties")
    for players, before, said in (
        ([second, first], "", "Let the play-off count earlier"),
        ([loser, first], "BH", "aren't level on points"),
        ([first, first], "BH", "each named once"),
    ):
        assert said in words(arbiter.post("play-off", player=players, before=before))
    for before, order in (("RTNG", "BH,OTHER_PLAYOFF,RTNG"), ("BH", "OTHER_PLAYOFF,BH,RTNG")):
        form = {"player": [second, first], "before": before}
        assert "stay as they were announced" in words(arbiter.post("play-off", form))
        page = arbiter.do("play-off", form, confirmed="yes")
        assert ",".join(arbiter.section.tournament.tiebreaks) == f"PTS,{order}"
        assert re.search(rf"best first: Player 0{second}.* Player 0{first}", page)
        assert re.search(rf" 1 {second} Player 0{second}.* 2 {first} Player 0{first}", page)
    assert "on record" not in arbiter.do("play-off", clear="yes")


def test_a_play_off_settles_a_knockouts_third_place(arbiter):
    arbiter.begin(4, system="knockout")
    arbiter.do("settings", {"option-stages": "1,A"})
    for round in (1, 2):
        arbiter.finish(round)
    losers = [game.black for game in arbiter.section.round(1).games]
    assert "Remaining ties" in arbiter.read("standings")
    for order in (losers, losers[::-1]):
        arbiter.do("play-off", player=order)
        assert re.search(
            rf"3 \d Player 0{order[0]}.* 4 \d Player 0{order[1]}", arbiter.read("standings")
        )


def test_a_round_robins_whole_schedule_is_printed_after_the_draw(arbiter):
    arbiter.begin(5, system="round-robin")
    assert arbiter.get("print/schedule").status_code == 404
    arbiter.do("round/1/publish")
    printed = re.findall(r"0(\d), Test – Player 0(\d)", arbiter.read("print/schedule"))
    for round in range(1, 6):
        arbiter.finish(round)
    played = [game for round_ in arbiter.section.tournament.rounds for game in round_.games]
    assert printed == [(str(game.white), str(game.black)) for game in played]


def test_the_advice_comes_with_plots_and_can_be_taken(arbiter, monkeypatch):
    monkeypatch.setitem(advice.EFFORTS, "quick", 0.01)
    arbiter.begin(6, system="")
    arbiter.do("advice", goal="ranking", rounds="5")
    while "Refresh" in (page := arbiter.get(arbiter.location)).headers:
        time.sleep(0.1)
    plot = re.search(r'class="plot" src="([^"]+)"', page.text)[1]
    assert b"<svg" in arbiter.get(plot).data
    form = re.search(r'(?s)action="[^"]*settings".*?</form>', page.text)[0]
    arbiter.do("settings", dict(re.findall(r'name="([^"]+)" value="([^"]*)"', form)))
    assert arbiter.section.tournament.system == "round-robin"


def test_the_report_says_what_it_lacks_and_downloads(sample):
    assert "Still missing" in sample.read("export")
    report = sample.get("export/trf")
    assert report.headers["Content-Disposition"] == "attachment; filename=sample-open-a.trf"
    assert parse_trf(report.text)[0].rounds == sample.section.tournament.rounds
    assert sample.get("export/pgn", round=2).text.count("[White ") == 10
    assert (
        "it/1-round-3.html"
        in zipfile.ZipFile(io.BytesIO(sample.get("export/site").data)).namelist()
    )


def test_a_guess_reaches_the_archive_only_when_accepted(sample):
    game = sample.get("export/pgn", round=1).text.split("\n\n")[0]
    result = re.search(r'Result "(.*)"', game)[1]
    game = game.replace("Perugia ITA", "Perugia") + f"\n\n1. e4 e5 {result}\n"
    assert "1 game" in sample.do("games", file=upload("turno 1.pgn", game))
    guesses = re.findall(r'name="accept" value="([^"]+)"', sample.get(sample.location).text)
    assert '"Perugia"' in sample.get(sample.location, download="archive").text
    archive = sample.get(sample.location, download="archive", accept=guesses).text
    assert '"Perugia ITA"' in archive and "1. e4 e5" in archive


def test_a_penalty_and_a_bye_are_booked(arbiter):
    arbiter.begin(4)
    arbiter.do("player/2/bye", round=2, bye="H")
    arbiter.insist("player/2/bye", round=3, bye="H")
    arbiter.do("player/2/bye", round=3, bye="")
    arbiter.finish(1, "=")
    arbiter.insist("player/1/points", round=1, points="-0,5")
    now = arbiter.section.tournament
    assert now.booked == {2: {2: Result.HALF_BYE}}
    assert (now.score(1), now.score(3)) == (0, Fraction(1, 2))
