"""What goes wrong in a hall, put right from the browser."""

import re

import pytest

from abbina.event import EventFile
from abbina.model import Result
from tests.web.arbiter import Arbiter, upload, words


@pytest.fixture
def eight(arbiter):
    """Round 1 is posted: 1-5, 6-2, 3-7 and 8-4."""
    arbiter.begin(8)
    arbiter.do("settings", {"first-colour": "white"})
    arbiter.do("round/1/publish")
    return arbiter


def boards(arbiter, round):
    return [game[:2] for game in arbiter.section.round(round).games]


def test_latecomers_join_a_posted_round(eight):
    posted = boards(eight, 1)
    eight.insist("add", {"name": "Late, One", "from": "seat"})
    assert eight.section.round(1).pairing_bye == 9
    eight.do("add", {"name": "Late, Two", "from": "2"})
    eight.insist("round/1/seat", player=10)
    assert boards(eight, 1)[:4] == posted and set(boards(eight, 1)[4]) == {9, 10}


def test_a_no_show_is_asked_about_and_may_return(eight):
    eight.do(*eight.board(1, 1, result="1F-0F"))
    eight.finish(1)
    assert "Player 05, Test didn't turn up" in eight.read("round/2")
    assert "didn't turn up" not in eight.do("player/5/withdraw", pairing="yes")
    eight.finish(2)
    eight.do("player/5/return", round=3)
    eight.finish(3)
    assert [5 in round_.paired for round_ in eight.section.tournament.rounds] == [True, False, True]


def test_a_withdrawal_after_publication_is_a_forfeit_or_a_repair(eight):
    eight.do("player/5/withdraw", posted="forfeit", round=2)
    assert eight.section.round(1).entry(1).result is Result.FORFEIT_WIN
    eight.insist("player/4/withdraw", posted="repair", round=2)
    assert boards(eight, 1) == [(1, 5), (6, 2), (3, 7)]
    assert eight.section.round(1).pairing_bye == 8


def test_who_leaves_a_round_robin_early_forfeits_the_rest_and_isnt_ranked(arbiter):
    arbiter.begin(6, system="round-robin")
    arbiter.finish(1, "=")
    arbiter.do("round/2/publish")
    assert 'value="repair"' not in arbiter.get("player/1").text
    arbiter.do("player/1/withdraw", posted="forfeit", round=3)
    for round in range(2, 6):
        arbiter.finish(round, "=")
    card = [entry.result for entry in arbiter.section.tournament.card(1)]
    assert card == [Result.DRAW, *[Result.FORFEIT_LOSS] * 4]
    ranked = re.findall(r"Player 0(\d), Test \d{4} (\S+)", arbiter.read("standings"))
    assert sorted(ranked) == [(str(player), "2") for player in range(2, 7)]
    assert 'player/1"' in arbiter.get("crosstable").text
    arbiter.insist("settings", {"option-keep-leavers": "yes"})
    assert 'player/1"' in arbiter.get("standings").text


def test_an_expelled_player_leaves_the_standings(eight):
    eight.finish(1)
    eight.insist("player/1/withdraw", expel="yes")
    assert 'player/1"' not in eight.get("standings").text
    assert 'player/2"' in eight.get("standings").text


def test_an_adjourned_game_holds_up_only_the_report(arbiter):
    arbiter.begin(4, rounds="2")
    arbiter.finish(1, "ADJ")
    arbiter.finish(2)
    assert "Provisional standings" in arbiter.read("standings")
    assert "Next: round 1 has 2 open boards" in arbiter.read("standings")
    assert arbiter.get("export/trf").status_code == 400
    assert arbiter.get("export/trf", provisional="yes").status_code == 200


def test_a_wrong_result_is_corrected_and_the_round_paired_again(eight):
    eight.finish(1)
    eight.do("round/2/publish")
    posted = boards(eight, 2)
    eight.insist(*eight.board(1, 1, result="0-1"))
    assert boards(eight, 2) == posted and eight.section.tournament.score(5) == 1
    eight.insist("round/2/unpublish")
    eight.do("round/2/publish")
    assert boards(eight, 2) != posted


def test_a_result_found_wrong_two_rounds_later_keeps_both_values(eight):
    eight.finish(1)
    eight.finish(2)
    assert "0-1, Player 01" in eight.insist(*eight.board(1, 1, result="0-1"))
    assert eight.section.round(1).entry(1).result is Result.WIN
    eight.insist(*eight.board(1, 1, result="0-1", override="yes"))
    assert eight.section.round(1).entry(1).result is Result.LOSS


def test_colours_played_the_wrong_way_round(eight):
    eight.finish(1)
    eight.insist(*eight.board(1, 1, colours="yes"))
    assert eight.section.round(1).games[0][:4] == (5, 1, Result.LOSS, Result.WIN)


def test_a_corrected_rating_renumbers_on_request(eight):
    eight.do("player/8", rating="2500")
    assert eight.section.player(8).number == 8
    eight.insist("numbers", by="rating")
    assert eight.section.player(8).number == 1


def test_a_rematch_made_by_hand_is_flagged_and_recorded(eight):
    eight.finish(1)
    assert "Paired by the rules" in eight.do("round/2/draft")
    eight.do("round/2/force", first=1, second=5)
    verdict = eight.read("round/2").partition("The checker's verdict")[2][:400]
    assert "Player 01" in verdict and "round 1" in verdict
    eight.insist("round/2/publish")
    assert "###" in eight.get("export/trf").text


def test_players_and_colours_are_swapped_in_a_draft(arbiter):
    arbiter.begin(4)
    arbiter.do("settings", {"first-colour": "white"})
    arbiter.do("round/1/draft")
    arbiter.do("round/1/swap", first=3, second=4)
    arbiter.do("round/1/colours", board=1)
    assert [game[:2] for game in arbiter.section.draft.round.games] == [(4, 1), (3, 2)]
    assert "Paired by the rules" in arbiter.do("round/1/afresh", confirmed="yes")


def test_without_a_legal_pairing_the_arbiter_pairs_by_hand(arbiter):
    arbiter.begin(4)
    for round in (1, 2, 3):
        arbiter.finish(round)
    refusal = arbiter.post("round/4/draft")
    assert refusal.status_code == 400
    assert "Player 0" in words(refusal) and "impose the pairs" in words(refusal)
    arbiter.do("round/4/force", first=[1, 3], second=[2, 4])
    arbiter.insist("round/4/publish")
    assert arbiter.section.published == 4


def test_a_rule_changed_mid_event_is_recorded(eight):
    eight.insist("settings", rounds="4")
    assert 'class="irregular"' in eight.get("history").text


def test_a_slip_is_undone_and_redone(eight):
    assert "Undo" in eight.do(*eight.board(1, 2, result="0-1"))
    assert "undone" in eight.do("undo")
    assert not eight.section.round(1).games[1].finished
    eight.do("redo")
    assert eight.section.round(1).games[1].black_result is Result.WIN


def test_two_windows_never_overwrite_each_other(eight):
    seen = eight.section.event.revision
    path, form = eight.board(1, 1, replaces="*")
    assert eight.post("round/1/key", form, result="1-0").status_code == 200
    second = eight.post("round/1/key", form, result="0-1")
    assert (second.status_code, second.json["result"]) == (409, "1-0")
    assert eight.post(path, form, seen=seen, result="0-1").status_code == 409
    eight.do(*eight.board(1, 2, seen=seen, result="0-1"))  # another board is no conflict
    eight.do("player/1", seen=seen, club="Arco")
    assert eight.post("player/1", seen=seen, club="", rating="2000").status_code == 409
    assert eight.post("undo", seen=seen).status_code == 409


def test_a_result_never_lands_on_other_players(eight):
    path, form = eight.board(1, 1, result="1-0")
    eight.insist("round/1/swap", first=1, second=2)
    for address in (path, "round/1/key"):
        assert "pairings have changed" in words(eight.post(address, form, replaces="*"))
    assert not eight.section.round(1).games[0].finished


def test_after_a_power_cut_the_desk_reopens_in_the_same_place(eight):
    eight.do(*eight.board(1, 1, result="1-0"))
    restarted = Arbiter(eight.folder)
    assert f'href="{eight.base}round/1"' in restarted.get("/").text
    assert "3 open boards" in restarted.read(f"{eight.base}round/1")


def test_a_dated_copy_opens_as_a_further_event(eight):
    eight.finish(1)
    (copy,) = (eight.folder / "open-copies").iterdir()
    assert "4 open boards" in eight.do("restore", copy=copy.stem)
    assert EventFile(eight.folder / "open.abbina").read().section().round(1).finished


@pytest.mark.parametrize("export", ["copy", "trf"])
def test_another_laptop_goes_on_from_one_file(eight, tmp_path, export):
    eight.finish(1)
    (tmp_path / "spare").mkdir()
    spare = Arbiter(tmp_path / "spare")
    spare.do("/open", file=upload("stick.bin", eight.get(f"export/{export}").data))
    for laptop in (eight, spare):
        laptop.do("round/2/publish")
    assert boards(spare, 2) == boards(eight, 2)


def test_a_damaged_file_doesnt_hide_the_others(eight):
    (eight.folder / "torn.abbina").write_text("half a file")
    first_page = eight.read("/")
    assert "torn.abbina" in first_page and "Results of round 1" in first_page


def test_games_are_compared_with_the_result_that_was_corrected_too_late(eight):
    eight.finish(1)
    eight.finish(2)
    eight.insist(*eight.board(1, 1, result="0-1"))
    games = eight.get("export/pgn", round=1).data
    eight.do("games", file=upload("games.pgn", games), compare="yes")
    assert "Result" not in eight.read(eight.location)
    eight.do("games", file=upload("games.pgn", games.replace(b"0-1", b"1-0")), compare="yes")
    assert "Result" in eight.read(eight.location)
