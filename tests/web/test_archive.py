"""The archivist's page, and its corrections in the commands."""

import html
import re

import pytest

from tests.corpus import ROOT
from tests.pgn.games import check, game, repair, values
from tests.web.arbiter import upload, words


def receive(arbiter, text):
    return arbiter.post("/archive", file=upload("arco.pgn", text)).location


def corrected(*rows):
    wrong, was, right = zip(*rows, strict=True)
    return {"wrong": list(wrong), "was": list(was), "right": list(right), "remember": "yes"}


def test_a_value_is_corrected_once_and_remembered_for_the_desk_and_commands(
    arbiter, abbina, tmp_path
):
    text = game(Site="Arko ITA", White="Rosi, Ugo") + game(Site="Arko ITA", Black="Rosi, Ugo")
    page = receive(arbiter, text)
    assert "Arko ITA 2 games" in arbiter.read(page)
    form = corrected(("Site=Arko ITA", "", "Arco ITA"), ("Name=Rosi, Ugo", "", "Rossi, Ugo"))
    fixed = arbiter.post(page, form, download="archive").text
    assert values(fixed, "Site") == ["Arco ITA"] * 2 and fixed.count("Rossi, Ugo") == 2

    page = receive(arbiter, game(White="ROSI, UGO"))
    assert "Rosi, Ugo 1 game corrected" in arbiter.read(page)
    (source := tmp_path / "next.pgn").write_text(text, encoding="utf-8")
    assert "table of corrections" in abbina("pgn", "check", source, "--remembered").out
    for options, count in (([], 0), (["--remembered"], 2)):
        abbina("pgn", "fix", source, "-o", tmp_path / "out.pgn", *options)
        assert (tmp_path / "out.pgn").read_text(encoding="utf-8").count("Rossi, Ugo") == count

    arbiter.post("/archive/corrections", corrected(("Name=Rosi, Ugo", "Rossi, Ugo", "")))
    assert "Rosi" not in arbiter.read("/archive") and "Arko ITA" in arbiter.read("/archive")


def test_what_holds_for_one_file_only_is_not_remembered(arbiter):
    page = receive(arbiter, game(Site="?", Date="2004.02.31", White="Rosi, Ugo"))
    rows = ("Site=?", "", "Arco ITA"), ("Date=2004.02.31", "", "2004.02.28")
    arbiter.post(page, corrected(*rows))
    once = corrected(("Name=Rosi, Ugo", "", "Rossi, Ugo"))
    del once["remember"]
    fixed = arbiter.post(page, once, download="archive").text
    assert check(fixed).clean and all(one in fixed for one in ("Arco ITA", "02.28", "Rossi"))
    assert "Remembered" not in arbiter.read("/archive")


def test_guesses_are_taken_singly_or_together_and_the_note_comes_too(arbiter):
    days = (("Abate", 23), ("Bruni", 23), ("Conti", 23), ("Dini", 25))
    text = "".join(
        game(Site="Arco", ECO=None, White=f"{name}, Eva", Date=f"2004.08.{day}")
        for name, day in days
    )
    page = receive(arbiter, text)
    assert values(arbiter.post(page, download="archive").text, "Site") == ["Arco"] * 4
    (site,) = re.findall(r'name="accept" value="(\w+)"> <span>Site', arbiter.get(page).text)
    fixed = arbiter.post(page, accept=site, download="archive", remember="yes").text
    assert values(fixed, "Site") == ["Arco ITA"] * 4 and not values(fixed, "ECO")
    assert 'value="Arco ITA"' in arbiter.get("/archive").text
    arbiter.post(page, all="yes")
    assert "No errors remain" in arbiter.read(page)
    assert "Dini, Eva" in arbiter.post(page, download="note").text


def test_a_broken_game_changes_only_by_the_reading_or_text_that_is_chosen(arbiter):
    slipped = game("1. e4 e5 2. Nf4 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. Nxe5 1-0")
    page = receive(arbiter, game(White="Abate, Eva") + slipped)
    mender = arbiter.post(page, mend="1").location
    moves = html.unescape(re.search(r'name="moves" value="(.*?)"', arbiter.get(mender).text)[1])
    assert "Nf4" in arbiter.post(page, download="archive").text
    assert "Reading 1" in arbiter.read(mender, opponent="e4 e5 Cf3 Cc6 Ab5 a6 Ac6 dc Ce5")
    arbiter.post(mender, moves=moves, unread="0")
    fixed = arbiter.post(page, download="archive").text
    assert "2. Nf3 Nc6 3. Bb5 a6" in fixed and check(fixed).clean and check(fixed).games == 2
    assert "more than one game" in words(arbiter.post(mender, text=slipped * 2))
    arbiter.post(mender, text=game("1. d4 1-0"))
    assert "1. d4 1-0" in arbiter.post(page, download="archive").text
    arbiter.post(mender, restore="yes")
    assert "Nf4 is illegal" in arbiter.read(page)
    assert arbiter.get(f"{page}/mend/2").status_code == 404


def test_a_legal_game_in_a_scoresheets_notation_can_be_taken_as_it_is_read(arbiter):
    page = receive(arbiter, game("1. e4 d5 2. ed D:d5 1-0"))
    assert 'name="moves" value="e4 d5 exd5 Qxd5"' in arbiter.get(f"{page}/mend/1").text


def test_the_latest_correction_holds_and_a_second_run_changes_nothing(arbiter):
    page = receive(arbiter, game(Event="Alfa"))
    for wrong, right in (("Alfa", "Beta"), ("Beta", "Gamma"), ("Gamma", "Alfa")):
        form = corrected((f"Event={wrong}", "", right))
        assert values(arbiter.post(page, form, download="archive").text, "Event") == [right]
    undone_by_the_style = {"Name": {"Tessarolo, Ugo": "TESSAROLO, Ugo"}}
    assert repair(game(), corrections=undone_by_the_style)[0] == game()


@pytest.mark.parametrize(
    ("table", "why"),
    [
        ("[Site]\nArko = Arco", "line 2"),
        ('[Luogo]\nArko = "Arco"', '"Luogo" is no table'),
        ('Arko = "Arco"', '"Arko" is no table'),
        ("[Site]\nArko = 3", "one line of text"),
        ('[Site]\nA = "B"\nB = "A"', "both a right value and a wrong one"),
    ],
)
def test_a_bad_table_is_refused_by_name(abbina, tmp_path, table, why):
    (tmp_path / "table.toml").write_text(table, encoding="utf-8")
    (tmp_path / "games.pgn").write_text(game(), encoding="utf-8")
    ran = abbina("pgn", "check", tmp_path / "games.pgn", "--corrections", tmp_path / "table.toml")
    assert ran.code == 2 and why in ran.err and "table.toml" in ran.err


def opened(arbiter, page, place=0):
    keys = re.findall(r'name="open" value="(.*?)"', arbiter.get(page).text)
    return arbiter.post(page, open=html.unescape(keys[place])).location


def test_a_wrong_result_is_corrected_in_its_own_game_and_can_be_taken_back(arbiter):
    mated = game("1. f3 e5 2. g4 Qh4# 1-0", Round="1", PlyCount="4", ECO="A00")
    files = [upload("arco.pgn", game()), upload("arco.pgn", mated)]
    page = arbiter.post("/archive", file=files).location
    editor = opened(arbiter, page)
    assert "The right result is 1-0 1/2-1/2 0-1" in arbiter.read(editor)
    arbiter.post(editor, result="0-1")
    fixed = arbiter.post(page, download="archive").text
    assert values(fixed, "Result") == ["0-1", "1-0"] and check(fixed).clean
    assert "Games that you have corrected" in arbiter.read(page)
    arbiter.post(editor, restore="yes")
    assert opened(arbiter, page) == editor
    assert arbiter.post(page, open="9:arco.pgn").status_code == 404


def test_each_game_of_a_shared_fault_can_be_opened_and_its_text_corrected(arbiter):
    names = "Abate, Eva", "Bruni, Eva"
    page = receive(arbiter, "".join(game(White=name, WhiteElo="12345") for name in names))
    for place in (1, 0):
        editor = opened(arbiter, page, place)
        assert names[place] in arbiter.read(editor)
        arbiter.post(editor, text=game(White=names[place]))
    assert "No errors remain" in arbiter.read(page)


def test_a_guess_for_several_openings_says_that_each_gets_its_own(arbiter):
    other = game("1. d4 d5 1-0", ECO=None, White="Abate, Eva", PlyCount="2")
    page = receive(arbiter, game(ECO=None) + other)
    assert "each gets its own value. 2 games" in arbiter.read(page)


def test_a_broken_game_is_said_to_wait_for_its_corrections_and_gets_them_once_mended(arbiter):
    page = receive(arbiter, game("1. e5 1-0", White="Rosi, Ugo"))
    arbiter.post(page, corrected(("Name=Rosi, Ugo", "", "Rossi, Ugo")))
    assert "without your corrections" in arbiter.read(page)
    arbiter.post(f"{page}/mend/1", text=game(White="Rosi, Ugo"))
    assert values(arbiter.post(page, download="archive").text, "White") == ["Rossi, Ugo"]


def test_the_mender_offers_the_moves_after_an_unclosed_comment(arbiter):
    page = receive(arbiter, game("1. e4 e5 {a fine move 2. Nf3 Nc6 3. Bb5 1-0"))
    assert "whatever looks like a move" in arbiter.read(f"{page}/mend/1")
    moves = re.search(r'name="moves" value="([^"]*)"', arbiter.get(f"{page}/mend/1").text)[1]
    arbiter.post(f"{page}/mend/1", moves=moves, unread=0)
    assert "Mended games" in arbiter.read(page)
    assert arbiter.post(page, download="archive").text == game()


@pytest.mark.parametrize(
    ("count", "says"),
    [(1, "1 more game was left out"), (7, "7 more games were left out"), (7, "and 2 others")],
)
def test_the_double_forfeits_are_told_beside_the_count(arbiter, count, says):
    assert "left out" not in arbiter.read(receive(arbiter, game()))
    absent = (game("0-0", Result="0-0", Round=str(3 + n), White="Pace, Eva") for n in range(count))
    top = arbiter.read(receive(arbiter, game() + "".join(absent))).partition("Kind of event")[0]
    assert says in top and "double forfeits" in top and "round 3, Pace, Eva - Brolo" in top


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", ("1 more game was left out", "18. A:f6 is illegal", 'under "Kind of event".')),
        ("it", ("partita è stata esclusa", "6... ? non si legge", 'in "Tipo di torneo".')),
    ],
)
def test_the_page_names_its_own_fields_and_only_a_command_names_options(
    arbiter, abbina, language, said
):
    files = [ROOT / "samples" / name for name in ("partite.pgn", "formulari.pgn")]
    page = receive(arbiter, "\n".join(file.read_text(encoding="utf-8") for file in files))
    arbiter.client.set_cookie("language", language)
    text = arbiter.read(page)
    assert all(part in text for part in said) and "terminal" not in text and "--" not in text
    assert "(in a terminal: --kind individual)" in abbina("pgn", "check", *files).out


def test_a_name_in_the_wrong_encoding_is_corrected_like_any_other(arbiter):
    garbled = "Cant\x9d, Niccol\x98"
    page = receive(arbiter, game(White=garbled))
    assert "in the place of letters" in arbiter.read(page)
    [wrong] = re.findall(r'name="wrong" value="(Name=Cant.*?)"', arbiter.get(page).text)
    form = corrected((html.unescape(wrong), "", "Cantù, Niccolò"))
    assert values(arbiter.post(page, form, download="archive").text, "White") == [
        "Cantu', Niccolo'"
    ]
    assert "1 game corrected" in arbiter.read(receive(arbiter, game(White=garbled)))


def test_a_mended_game_keeps_its_loss_on_time(arbiter):
    page = receive(arbiter, game("1. e4 d5 2. ed Dxd5 {Il Nero perde per il tempo} 1-0"))
    arbiter.post(f"{page}/mend/1", moves="e4 d5 exd5 Qxd5", unread="0")
    assert "Qxd5 $139 1-0" in arbiter.post(page, all="yes", download="archive").text
