"""Typed games: what is saved, the list, the archive file, uploads and the public pages."""

import html
import io
import re
import zipfile

import pytest

from abbina.event import EventFile
from abbina.pgn import Context, PgnData, check_pgn
from tests.web.arbiter import upload, words

FOOLS_MATE = "f3 e5 g4 Dh4"


@pytest.fixture
def desk(arbiter):
    """Round 1 has three boards, all won by White."""
    arbiter.do("/new", name="Open", system="dutch", rounds="3")
    for name in ("Abate", "Bruni", "Conti", "Donati", "Esposito", "Ferri"):
        arbiter.do("add", name=f"{name}, Ugo")
    arbiter.do("settings", city="Arco", federation="ITA", start="2026-05-02", end="2026-05-02")
    arbiter.finish(1)
    return arbiter


def fields(page, *names):
    return {n: html.unescape(re.search(rf'name="{n}" value="(.*?)"', page)[1]) for n in names}


def act(desk, board, name, text="", round=1):
    path = f"round/{round}/board/{board}/game"
    page = desk.get(path).text
    version, at = (re.search(rf'"{key}": (\d+)', page)[1] for key in ("version", "length"))
    return desk.post(path, act=name, text=text, version=version, at=at).json


def archive(desk):
    text = desk.get("export/pgn").text
    context = Context(tournament=desk.section.tournament)
    checked = check_pgn([PgnData("archive.pgn", text.encode())], context)
    assert checked.clean, [str(finding.message) for finding in checked.findings]
    return text


def test_the_archive_file_has_the_moves_and_marks_and_passes_the_check(desk, abbina, tmp_path):
    revision = desk.section.event.revision
    act(desk, 1, "paste", "1. e4 e5 2. Cf3 Cc6 3. Ab5")
    act(desk, 1, "time")
    act(desk, 2, "type", "d4 d5 c4 dc ")
    act(desk, 2, "incomplete")
    text = archive(desk)
    assert "3. Bb5 $139 1-0" in text and "2. c4 dxc4 {...} 1-0" in text and '[ECO "C60"]' in text
    assert "To do: 1" in desk.read("scoresheets") and "Round 1: 2/3" in desk.read("scoresheets")
    assert "1 game has no moves yet" in desk.read("export")
    assert desk.section.event.revision == revision
    for command in (["export"], ["pgn", "export"]):
        assert abbina(*command, desk.folder / "open.abbina", "-o", tmp_path / "out.pgn").code == 0
        assert (tmp_path / "out.pgn").read_text(encoding="utf-8") == text


def test_a_mate_against_the_result_is_a_question_until_one_is_corrected(desk):
    assert (
        "gives mate, but the recorded result is 1-0" in act(desk, 1, "paste", FOOLS_MATE)["sheet"]
    )
    assert "2. g4 {...} 1-0" in archive(desk)
    assert "doesn't agree with its result" in desk.read("export")
    desk.do(*desk.board(1, 1, result="0-1"), confirmed="yes")
    assert "2. g4 Qh4# 0-1" in archive(desk)


def test_a_forfeit_asks_before_it_hides_a_typed_game(desk):
    act(desk, 2, "paste", "e4 c5")
    path, form = desk.board(1, 2, result="1F-0F")
    assert "typed moves leave the archive file" in words(desk.post(path, form))
    desk.do(path, form, confirmed="yes")
    assert "c5" not in archive(desk)
    assert "is a forfeit" in words(desk.get("round/1/board/2/game"))
    desk.do(*desk.board(1, 2, result="1-0"), confirmed="yes")
    assert "1. e4 c5" in archive(desk)


def test_keys_that_are_sent_again_after_a_lost_reply_count_once(desk):
    form = {"act": "type", "text": "e4 e5 ", "version": 0, "at": 0}
    replies = [desk.post("round/1/board/1/game", form).json for _ in range(2)]
    assert replies[0] == replies[1] and replies[1]["length"] == 2


@pytest.mark.parametrize(
    ("text", "why"),
    [("Cf3 Cf6 Cg1 Cg8 " * 251, "more than 1000"), ('[White "A"] e4 [White "B"] d4', "several")],
)
def test_what_is_no_single_game_is_refused_and_changes_nothing(desk, text, why):
    act(desk, 1, "type", "e4 ")
    reply = act(desk, 1, "paste", text)
    assert why in reply["error"].replace(",", "") and reply["length"] == 1


def test_the_opponents_sheet_fills_an_illegible_move(desk):
    act(desk, 1, "type", "e4 e5 Cf3 ? Ab5 ")
    path = "round/1/board/1/game/mend"
    assert "can't be told apart" in desk.read(path)
    desk.do(path, fields(desk.get(path).text, "game", "version"), opponent="e4 e5 Cf3 a6 Ab5")
    desk.do(path, fields(desk.get(path).text, "game", "version", "moves", "unread"))
    assert "2. Nf3 a6 3. Bb5" in archive(desk)


def test_uploaded_games_join_the_list_and_replace_nothing_unasked(desk):
    headers = desk.get("export/pgn").text
    live = headers.replace("]\n\n1-0", "]\n\n1. c4 {[%clk 1:30:00]} e5 1-0")
    for board in (1, 2):
        act(desk, board, "type", "e4 ")
    stranger = '[Event "X"]\n[White "Neri, Ada"]\n[Black "Blu, Ida"]\n\n1. d4 *\n'
    said = desk.do("scoresheets", file=upload("live.pgn", live + stranger))
    assert said.count("would replace the moves") == 2 and "No board of this section" in said
    page = desk.get(desk.location).text
    (ticked,) = re.findall(r'name="take" value="(\d+)" checked', page)
    assert "1 game was taken" in desk.do(desk.location, fields(page, "version"), take=ticked)
    assert sorted(re.findall(r"\n(1\. .*) 1-0", archive(desk))) == ["1. c4 e5", "1. e4", "1. e4"]


def test_the_hall_and_the_site_show_games_once_there_are_any(desk):
    hall = "/hall/open/it/"
    assert "1-games.html" not in desk.get(f"{hall}1-pairings.html").text
    act(desk, 3, "type", "e4 ")
    assert "1-games.html" in desk.get(f"{hall}1-pairings.html").text
    assert "Cf6" not in desk.read(f"{hall}1-game-1-3.html")
    act(desk, 3, "type", "Nf6 <i> ")
    assert "Cf6" in desk.read(f"{hall}1-game-1-3.html")
    assert "<i>" not in desk.get("round/1/board/3/game/mend").text
    assert {desk.get(f"{hall}1-game-{n}.html").status_code for n in ("1-1", "2-1", "1-9")} == {404}
    site = zipfile.ZipFile(io.BytesIO(desk.get("export/site").data))
    page = site.read("en/1-game-1-3.html").decode()
    assert set(re.findall(r'"\.\./(static/.*?)"', page)) <= set(site.namelist())
    assert "pieces.css" in page and "1-game-1-3.html" in site.read("en/1-games.html").decode()


def test_a_copy_of_the_event_has_the_typed_games(desk, tmp_path):
    act(desk, 1, "type", "e4 e5 ")
    (tmp_path / "copy.abbina").write_bytes(desk.get("export/copy").data)
    (typing,) = EventFile(tmp_path / "copy.abbina").scoresheets().games.values()
    assert typing.sheet.moves == ("e4", "e5")


def test_a_team_matchs_game_is_typed_alike_and_handed_in_with_its_teams(arbiter):
    arbiter.do("/new", name="Coppa a squadre", system="team-round-robin")
    arbiter.do("settings", city="Arco", federation="ITA", start="2026-05-02", end="2026-05-02")
    for team in ("Alfieri", "Torri"):
        members = "\n".join(f"{team}, {name}" for name in ("Ada", "Eva", "Ida", "Ugo"))
        arbiter.do("add", name=team, members=members)
    arbiter.finish(1)
    act(arbiter, 2, "type", "e4 c5 ")
    assert "board 1.2" in arbiter.read("round/1/board/2/game")
    (typed,) = (game for game in archive(arbiter).split("[Event ") if "1. e4 c5 1-0" in game)
    assert typed.count(", Eva") == 2 and "[WhiteTeam " in typed
    assert "c5" in arbiter.read("/hall/coppa-a-squadre/en/1-game-1-2.html")
