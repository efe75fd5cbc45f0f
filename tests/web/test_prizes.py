"""The desk offers every kind of prize without a rules file, to teams too, and prints diplomas."""

import csv
import re

from abbina.event import EventFile
from abbina.formats.prizes import parse_prize_rules
from tests.corpus import ROOT
from tests.web.arbiter import words
from tests.web.test_teams import enter_teams


def form(arbiter, *lists, **general):
    keys = dict.fromkeys(re.findall(r'name="list-(\w+)"', arbiter.get("prizes/rules").text))
    return {f"list-{key}": [one.get(key, "") for one in lists] for key in keys} | general


def test_shares_special_prizes_and_medals_are_typed_and_kept(sample):
    lists = (
        {"name": "Overall", "money": "16%; 15 %; 12,5%"},
        {"name": "Surprise", "items": "Book", "by": "performance", "minimum_games": "1"},
        {"name": "Chicks", "band": "U10", "items": "Cup"},
        {"name": "All", "rest": "Medal"},
    )
    page = sample.do("prizes/rules", form(sample, *lists, fund="70%", floor="15", currency="€"))
    assert "Enter the takings" in page and "Medal" not in page
    page = sample.do("prizes/takings", takings="530")
    assert "59.36 € 16% of the fund" in page and "46.37 €" in page and "Medal: 16 in all" in page
    assert re.search(r"Book performance \d+", page)
    again = sample.get("prizes/rules").text
    for kept in ('"16%; 15%; 12.50%"', '"530"', '"performance" selected', '"U10" selected'):
        assert f"value={kept}" in again
    for money, said in (("100; 10%", "mixes amounts"), ("60%; 50%", "100%"), ("0%", "above 0")):
        refusal = sample.post("prizes/rules", form(sample, {"name": "A", "money": money}))
        assert refusal.status_code == 400 and said in words(refusal)
    assert sample.get("print/diplomas", **{"for": "everyone"}).text.count('class="diploma"') == 20


def test_next_year_s_event_has_the_shares_and_not_the_takings(abbina, tmp_path):
    old, new, rules = (tmp_path / name for name in ("old.abbina", "new.abbina", "prizes.toml"))
    rules.write_text("takings = 530\nfund = 70\n[[prize]]\nname = 'A'\nshares = 16")
    abbina("new", old, "--rounds", 5)
    abbina("set", old, "--prizes", rules)
    assert abbina("new", new, "--from", old).code == 0
    kept = parse_prize_rules(EventFile(new).read().section().prize_rules)
    assert (kept.takings, kept.fund, kept.lists[0].shares) == (None, 70, (16,))


def test_teams_win_money_cups_and_diplomas(arbiter, abbina, tmp_path):
    enter_teams(arbiter, 4)
    arbiter.finish(1)
    last = arbiter.section.teams[-1]
    for player in last.roster:
        arbiter.do("packet", {f"sex-{player}": "w"})
    lists = (
        {"name": "Overall", "money": "50%; 30%"},
        {"name": "Girls", "items": "Cup", "sex": "w", "cumulative": "true"},
    )
    page = arbiter.do("prizes/rules", form(arbiter, *lists, takings="200", sharing="equal"))
    assert re.search(rf"Girls 1 \d \d {last.name} \d Cup", page) and "Total: 160.00" in page
    assert "Board prizes" in page and "Signature" in arbiter.read("print/receipts")
    assert "sex" in arbiter.read("prizes", player=arbiter.section.teams[0].id)
    winners = arbiter.read("print/diplomas")
    assert "isn't over" in winners and "Joint 1st place" in winners
    assert "Girls prize" in winners and "Best result on board 4" in winners
    arbiter.do("packet", organiser="Circolo Dante")
    file, page = next(arbiter.folder.glob("*.abbina")), tmp_path / "diplomas.html"
    assert abbina("prizes", file, "--diplomas", page).code == 0
    written = page.read_text(encoding="utf-8")
    assert "Best result on board 4" in written and "Circolo Dante" in written
    members = arbiter.read("print/diplomas", **{"for": "everyone"})
    assert "Joint 1st place as a team" in members and "Girls prize, with the team" in members
    assert arbiter.get("print/diplomas", **{"for": "everyone"}).text.count('class="diploma"') == 16


def test_a_prize_counts_ages_in_the_same_year_as_the_groups(arbiter, abbina):
    arbiter.begin(0, rounds="1", start="2026-10-11")
    arbiter.do("add", name="Pulcino, Ugo", birth="2016")
    arbiter.do("add", name="Piccolo, Leo", birth="2018")
    arbiter.finish(1)
    arbiter.do("prizes/rules", form(arbiter, {"name": "Ten", "items": "Cup", "band": "U10"}))
    for year, winner in (("", "Pulcino"), ("2027", "Piccolo")):
        arbiter.do("group-rules", {"age-year": year, "by": "age"})
        listed = abbina("prizes", arbiter.folder / "open.abbina", "--format", "csv").out
        for shown in (arbiter.read("print/prizes"), listed):
            assert [name for name in ("Pulcino", "Piccolo") if name in shown] == [winner]


def test_sections_with_the_same_takings_add_up_what_they_pay(sample, abbina):
    first, file = sample.base, next(sample.folder.glob("*.abbina"))

    def shares(base, money, takings="530"):
        sample.base = base
        rules = form(sample, {"name": "Overall", "money": money}, takings=takings, fund="70")
        sample.do("prizes/rules", rules)
        sample.base = first
        return sample.read("print/prizes")

    second = first.replace("/1/", "/2/")
    assert "185.50 of the fund stays" in shares(first, "30%; 20%")
    said = "all the shares pay 333.90, and 37.10 stays"
    assert said in shares(second, "40%") and said in sample.read("prizes")
    assert said in " ".join(abbina("prizes", file, "--section", "A").out.split())
    assert "the organiser must add 37.10" in shares(second, "60%")
    assert "185.50 of the fund stays" in shares(second, "60%", takings="200")


def test_plain_prizes_need_no_name_and_a_wreath_shows_the_place_that_is_written(sample):
    lists = {"money": "100; 60"}, {"name": "Next", "items": "Book"}
    assert "Overall 1 1" in sample.do("prizes/rules", form(sample, *lists))
    sheets = sample.get("print/diplomas").text.split('class="diploma"')
    (third,) = (sheet for sheet in sheets if "Next prize" in sheet)
    assert "3rd place" in third and ">3</text>" in third


def test_each_board_has_its_money_and_cups(arbiter, abbina):
    enter_teams(arbiter, 2)
    for board, result in enumerate(("1-0", "1/2-1/2", "1-0", "1-0"), 1):
        arbiter.do(*arbiter.board(1, board, result=result))
    file = next(arbiter.folder.glob("*.abbina"))
    boards = {"name": "Best", "by": "board", "money": "50; 20", "items": "Cup"}
    lists = {"name": "Teams", "money": "100"}, boards
    page = arbiter.do("prizes/rules", form(arbiter, *lists))
    assert "Total: 380.00" in page and page.count("falls among players") == 1
    assert '"board" selected' in arbiter.get("prizes/rules").text
    assert arbiter.read("print/receipts").count("Best, board") == 8
    assert "Best, board 4" in arbiter.read("prizes", player=arbiter.section.teams[0].id)
    assert "2nd best result on board 1" in arbiter.read("print/diplomas")

    def won():
        lines = csv.DictReader(abbina("prizes", file, "--format", "csv").out.splitlines())
        return [(one["prize"], one["name"], one["money"], one["item"]) for one in lines]

    assert won()[1:5] == [
        ("Best, board 1", "Aa, Ugo", "50", "Cup"),
        ("Best, board 1", "Bb, Ugo", "20", ""),
        ("Best, board 2", "Aaa, Ugo", "35", "Cup"),
        ("Best, board 2", "Bbb, Ugo", "35", ""),
    ]
    arbiter.insist("settings", {"board-prize-games": "2"})
    assert [line[0] for line in won()] == ["Teams"] and "Total: 100.00" in arbiter.read("prizes")
    refusal = arbiter.post("prizes/rules", form(arbiter, boards | {"money": "5%"}))
    assert refusal.status_code == 400 and "can't be a percentage" in words(refusal)


def test_an_individual_event_has_no_board_prizes(sample, abbina, tmp_path):
    assert 'value="board"' not in sample.get("prizes/rules").text
    (rules := tmp_path / "prizes.toml").write_text("[[prize]]\nname='A'\nby='board'\nmoney=5")
    ran = abbina("prizes", ROOT / "samples" / "open.trf", "--rules", rules)
    assert ran.code == 2 and "isn't a team event" in ran.err


def test_a_second_board_prize_reads_like_the_first(arbiter):
    enter_teams(arbiter, 4)
    for round in (1, 2, 3):
        arbiter.finish(round)
    boards = {"name": "Boards", "items": "Gold; Silver; Bronze", "by": "board"}
    arbiter.do("prizes/rules", form(arbiter, boards))
    said = arbiter.read("print/diplomas")
    assert re.search(r"(2nd|3rd) best result on board", said) and "prize, Boards" not in said
