"""The picture of a score group, and that a round is studied once for all who ask."""

from random import Random

import pytest

from abbina.event import EventFile
from abbina.event.reasons import reasons_of
from abbina.explanation.account import RoundAccount, RoundHistory
from abbina.formats.trf import read_trf, write_trf
from abbina.model import Forbidden
from abbina.pairing import SYSTEMS, pair
from tests.corpus import ROOT
from tests.explanation.test_every_system import paired
from tests.pairing.events import written
from tests.pairing.naive.common import Field
from tests.web.arbiter import Arbiter

OPEN, _ = read_trf(ROOT / "samples" / "open.trf")


def numbers(pairs):
    return [tuple(tile and tile.number for tile in both) for both in pairs]


@pytest.mark.parametrize("system", [name for name in SYSTEMS if SYSTEMS[name].swiss])
def test_a_picture_shows_the_real_boards_of_the_whole_group(system):
    random = Random(0)
    for before, (round_, _) in paired(system, range(40, 42)):
        account, cards = RoundAccount(RoundHistory(before, round_)), Field(before).cards
        real = {game.players for game in round_.games} | {(round_.pairing_bye, None)}
        for player in round_.paired:
            other = random.choice([None, 0, *(round_.paired - {player})])
            _, picture = account.shown(player, other)
            assert set(numbers(picture.boards)) <= real and not picture.left_out
            assert player in numbers(picture.boards)[0]
            at_home = [any(t and t.points is None for t in both) for both in picture.boards]
            assert at_home == sorted(at_home, reverse=True)
            assert ("then other boards" in picture.title.text("en")) != all(at_home)
            assert ("poi altre scacchiere" in picture.title.text("it")) != all(at_home)
            tiles = {tile.number: tile for both in picture.boards for tile in both if tile}
            assert {p for p in round_.paired if cards[p].score == cards[player].score} <= set(tiles)
            for number, tile in tiles.items():
                assert set(tile.met) & set(tiles) == set(cards[number].met) & set(tiles)
                if cards[number].colours and system != "italo-swiss":
                    assert tile.due == cards[number].due
                if tile.move:
                    gap = cards[number].score - cards[round_.entry(number).opponent].score
                    assert gap > 0 if tile.move.endswith("down") else gap < 0
            if picture.alternative:
                asked, *others = numbers(picture.alternative.pairs)
                assert asked == (player, other or None)
                assert not any(b in cards[a].met or {a, b} & set(asked) for a, b in others)


def test_why_not_marks_the_games_in_which_a_colour_is_lost():
    _, picture = RoundAccount(RoundHistory(OPEN, pair(OPEN).round)).shown(5, 17)
    marked = [both for both in picture.alternative.pairs if both[0].worse]
    assert numbers(marked) == [(5, 17), (6, 9)]
    assert all(first.due == second.due for first, second in marked)


def test_the_boards_of_a_higher_group_come_last_and_the_heading_mentions_them():
    school = Forbidden(frozenset([7, 8, 9, 10]))
    before = written(12, "1>7 8<2 3>9 10<4 5>11 12<6", forbidden=(school,))
    _, picture = RoundAccount(RoundHistory(before, pair(before).round)).shown(11, 12)
    assert numbers(picture.boards) == [(11, 10), (7, 5), (6, 8), (9, 12), (4, 1), (2, 3)]
    assert picture.title.text("en") == "The group on 0 points, then other boards concerned"
    assert picture.title.text("it") == "Il gruppo a 0 punti, poi altre scacchiere coinvolte"


def test_of_a_group_of_300_only_the_nearest_boards_are_drawn():
    before = written(300)
    _, picture = RoundAccount(RoundHistory(before, pair(before).round)).shown(80)
    assert (len(picture.boards), picture.left_out) == (10, 140)
    assert {min(board) for board in numbers(picture.boards)} == set(range(75, 85))


@pytest.fixture
def saved(abbina, tmp_path):
    """The sample, with round 4 published and unplayed."""
    write_trf(OPEN.with_round(pair(OPEN).round), tmp_path / "open.trf")
    abbina("new", tmp_path / "open.abbina", "--from", tmp_path / "open.trf")
    return tmp_path / "open.abbina"


def test_a_result_does_not_make_the_round_be_studied_again(abbina, saved):
    account = reasons_of(EventFile(saved).read().section(), 4)
    assert abbina("result", saved, "1=1-0").code == 0
    assert reasons_of(EventFile(saved).read().section(), 4) is account


def test_a_phone_can_ask_why_not(saved):
    phone = Arbiter(saved.parent).client
    page = phone.get("/hall/open/en/1-why-5.html?not=17").text
    assert "both are due Black" in page and "✕ 17 Quagliarini" in page and "criterion C12" in page
    for nobody in ("5", "99", "x", "-1"):
        assert phone.get(f"/hall/open/en/1-why-5.html?not={nobody}").status_code == 404
