"""A very large field's pages stay light, and keep their next step in sight."""

from abbina.model import Round
from abbina.web.desk import pairing


def test_menus_and_further_boards_come_on_request(arbiter, monkeypatch):
    arbiter.begin(11)
    arbiter.do("round/1/draft")
    why = "round/1/why?player=1&not=2"
    assert "<select" in arbiter.get("round/1").text and "skip=" not in arbiter.get("round/1").text
    monkeypatch.setattr(pairing, "_LARGE", 6)
    first, second = arbiter.get("round/1").text, arbiter.get("round/1", skip=3).text
    assert "<select" not in first + arbiter.get(why).text
    assert [page.count('form="colours"') for page in (first, second)] == [3, 2]
    assert (
        'href="?skip=3">4\u20135<' in first and "Player 11" in second and "Player 11" not in first
    )
    assert 'href="?menus=yes"' in first
    assert arbiter.get("round/1", menus="yes").text.count("<select") == 4
    assert "?player=1&amp;not=2&amp;menus=yes" in arbiter.get(why).text
    assert arbiter.get(f"{why}&menus=yes").text.count("<select") == 2


def test_an_answer_does_not_list_the_round_again_for_every_player(sample, monkeypatch):
    listed, paired = [], Round.paired.fget
    monkeypatch.setattr(Round, "paired", property(lambda one: listed.append(1) or paired(one)))
    sample.read("round/3/why?player=1")
    assert 0 < len(listed) < len(sample.section.players) / 2


def test_many_who_did_not_turn_up_are_one_folded_notice(arbiter):
    arbiter.begin(20)
    arbiter.finish(1, "1F-0F")
    page = arbiter.get("round/2").text
    folded = page.partition('<details class="card notes">')[2].partition("</details>")[0]
    assert (
        "10 players didn" in folded and folded.count("/withdraw") == page.count("/withdraw") == 10
    )
    first, second = (game.black for game in arbiter.section.round(1).games[:2])
    after = arbiter.post(f"player/{first}/withdraw", pairing="yes").location
    assert 'notes" open' in arbiter.get(after).text
    after = arbiter.post(f"player/{second}/withdraw", pairing="yes").location
    assert "<details" not in arbiter.get(after).text  # eight are shown one by one
