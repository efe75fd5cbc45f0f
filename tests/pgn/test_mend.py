"""Mending a scoresheet."""

import json
import random

import chess
import pytest

from abbina import limits
from abbina.pgn.mend import mend_moves
from tests.corpus import ROOT
from tests.pgn.games import check, game, movetext, repair, rules

SAMPLE = ROOT / "samples" / "formulari.pgn"
OPERA = (  # Paris, 1858
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 "
    "O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)


def slips(reading):
    return [(change.slip, change.written, change.move) for change in reading.changes]


@pytest.mark.parametrize(
    ("right", "wrong", "changes"),
    [
        ("c6", "f6", [("square", "f6", "c6")]),
        ("Qb3", "Bb3", [("piece", "Bb3", "Qb3")]),
        ("Nbd7", "Nd7", [("ambiguous", "Nd7", "Nbd7")]),
        ("Nbd7", "Nfd7", [("origin", "Nfd7", "Nbd7")]),
        ("O-O-O", "O-O", [("castling", "O-O", "O-O-O")]),
        ("Nc3", "", [("skipped", "", "Nc3")]),
        ("d4 Bg4", "", [("skipped", "", "d4"), ("skipped", "", "Bg4")]),
        ("Qe7", "Qe7 Qe7", [("extra", "Qe7", "")]),
        ("Bc4 Nf6", "Nf6 Bc4", [("order", "Bc4", "Bc4"), ("order", "Nf6", "Nf6")]),
        ("Nc3 c6", "? ?", [("illegible", "?", "Nc3"), ("illegible", "?", "c6")]),
        ("Qe6", "Qe9", [("illegible", "Qe9", "Qe6")]),
        ("Qb3 Qe7 Nc3", "Qg3 Qe7", [("square", "Qg3", "Qb3"), ("skipped", "", "Nc3")]),
    ],
)
def test_each_kind_of_slip_is_found(right, wrong, changes, monkeypatch):
    monkeypatch.setattr(limits, "MENDING_WORK", 300_000)
    mended = mend_moves(OPERA.replace(right, wrong))
    best = mended.readings[0]
    assert (" ".join(best.moves), slips(best)) == (OPERA, changes)
    assert not mended.sound and len(mended.readings) <= 5


def test_a_sound_game_has_one_reading_however_it_is_written():
    mended = mend_moves("e4 e5 cf3 cc6 ab5 a6 A:c6 dc 0-0 f6 te1 Re7")
    [reading] = mended.readings
    assert " ".join(reading.moves) == "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O f6 Re1 Ke7"
    assert mended.sound and not reading.changes and not mended.notes
    assert mend_moves("").sound


def test_the_other_sheet_settles_what_one_sheet_cannot():
    sheet = "e4 e5 Cf3 Cc6 Ab5 a6 Aa4 Cf6 0-0 Ae7 Te1 b5 Ab3 d6 c3 0-0 ? Ad7"
    alone = mend_moves(sheet)
    assert alone.tied > 1 and "can't be told apart" in str(alone.notes[0])
    both = mend_moves(sheet, opponent=sheet.replace("?", "Rh1"))
    assert both.readings[0].moves[-2] == "Kh1" and not both.tied


def test_the_other_sheet_shows_a_slip_that_leaves_the_game_legal():
    sheet = OPERA.replace("Bg5", "Bf4")
    assert mend_moves(sheet).sound and mend_moves(OPERA, opponent=OPERA).sound
    mended = mend_moves(sheet, opponent=OPERA)
    assert [reading.moves[16] for reading in mended.readings[:2]] == ["Bg5", "Bf4"]


def test_it_says_when_it_gives_up_and_offers_what_it_has(monkeypatch):
    monkeypatch.setattr(limits, "MENDING_WORK", 2_000)
    mended = mend_moves("e4 e5 Nf3 " + "Qa1 Kh4 " * 10)
    [reading] = mended.readings
    assert mended.gave_up and reading.unread and reading.moves[:3] == ["e4", "e5", "Nf3"]
    assert "bound of 2000" in str(mended.notes[0])


@pytest.mark.parametrize("seed", range(20))
def test_every_reading_is_legal_and_its_changes_account_for_the_sheet(seed, monkeypatch):
    monkeypatch.setattr(limits, "MENDING_WORK", 15_000)
    chance, words = random.Random(seed), OPERA.split()
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(words))
        words[at : at + 1] = chance.choice([[], ["?"], ["zz"], chance.sample(words, 2)])
    other = OPERA.split()[: chance.randint(0, 33)] if seed % 2 else ()
    for reading in mend_moves(words, opponent=other).readings:
        board, kinds = chess.Board(), [change.slip for change in reading.changes]
        assert reading.moves == [board.san_and_push(board.parse_san(m)) for m in reading.moves]
        written = len(reading.moves) + kinds.count("extra") - kinds.count("skipped")
        assert written + reading.unread == len(words)


def test_the_command_proposes(abbina):
    games = json.loads(abbina("pgn", "mend", SAMPLE, "--format", "json").out)["games"]
    [change] = games[0]["readings"][0]["changes"]  # eleven half-moves before the illegal one
    assert (change["ply"], change["written"], change["move"]) == (23, "Af4", "Bg5")
    assert games[1]["game"] == 2 and len(games[1]["readings"]) == 5 and games[1]["tied"]
    assert "1) 12. Ag5, scritta Af4" in abbina("pgn", "mend", SAMPLE, "--lang", "it").out


def test_the_command_writes_only_what_was_accepted(abbina, tmp_path):
    faulty = game(f"{OPERA.replace('Nbd7', 'Nd7')} $139 1-0", PlyCount="3")
    sound = game("1. e4 ; a remark\ne5 {and another} 2. Nf3 (2. f4) Nc6 3. Bb5 1-0", Round="3")
    lost, source, out = game(FEN="8/8"), tmp_path / "in.pgn", tmp_path / "out.pgn"
    source.write_text(faulty + sound + lost)
    games = json.loads(abbina("pgn", "mend", source, "--format", "json", "-o", out).out)["games"]
    assert out.read_text() == source.read_text()
    moves = ["e4", "e5", "Nf3", "Nc6", "Bb5"]
    assert games[1] == {"game": 2, "readings": [{"moves": moves, "changes": []}]}
    assert games[2]["readings"] == [] and "FEN" in games[2]["notes"][0]

    assert abbina("pgn", "mend", source, "--accept", "1", "-o", out).code == 0
    mended = out.read_text().removesuffix(sound + lost)
    assert rules(mended) == {} and "Nbd7" in mended and movetext(mended).endswith("$139 1-0")
    for wrong in (["--accept", "2:2", "-o", out], ["--accept", "x", "-o", out], ["-o", source]):
        assert abbina("pgn", "mend", source, *wrong).code == 2
    assert out.read_text() == mended + sound + lost and source.read_text().startswith(faulty)


def test_missing_signs_do_not_make_a_legal_move_a_slip(monkeypatch):
    monkeypatch.setattr(limits, "MENDING_WORK", 50_000)  # the signs would keep it searching
    sloppy = OPERA.replace("Nbd7", "Nd7").replace("Rxd7 Rxd7", "Rxd7 Rd7").replace("Nx", "N")
    best = mend_moves(sloppy.replace("Bxd7+", "Bxd7")).readings[0]
    assert (best.moves, slips(best)) == (OPERA.split(), [("ambiguous", "Nd7", "Nbd7")])


TWO_KNIGHTS = (
    "e4 e5 cf3 cc6 ac4 ac5 c3 cf6 d3 d6 h3 0-0 0-0 a6 ab3 aa7 te1 h6 cbd2 te8 cf1 ae6 ac2 d5 de2 "
    "dd7 ch2 tad8 df3 de7 cg3 rh8 cf5 axf5 ef e4"
)


def test_a_small_letter_that_fits_two_knights_is_no_wrong_piece():
    (change,) = mend_moves(TWO_KNIGHTS).readings[0].changes
    assert (change.move, change.slip) == ("N3h2", "ambiguous")


def test_an_early_slip_is_found_though_the_move_that_it_spoils_is_ambiguous_too():
    first = mend_moves(TWO_KNIGHTS.replace("h3", "a3")).readings[0]
    changes = [(change.move, change.slip) for change in first.changes]
    assert changes == [("h3", "square"), ("N3h2", "ambiguous")]


def test_a_small_letter_that_a_pawn_might_have_meant_can_be_ambiguous_too():
    (change,) = mend_moves("d4 d5 cf3 cf6 cd2 e6 cb3 ae7 ce5").readings[0].changes
    assert (change.move, change.slip) == ("Nbd2", "ambiguous")


def test_a_capture_of_nothing_leads_to_the_slip_in_a_legal_game():
    mended = mend_moves("e4 e5 Nh3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5")
    assert not mended.sound
    assert [("square", "Nh3", "Nf3")] in map(slips, mended.readings[:2])


@pytest.mark.parametrize("bracket", ["{", "{a fine move ", "("])
def test_a_bracket_that_is_never_closed_loses_no_move(abbina, tmp_path, bracket):
    source, out = tmp_path / "in.pgn", tmp_path / "out.pgn"
    source.write_text(game() + game(f"1. e4 {{fine}} e5 {bracket}2. Nf3 Nc6 3. Bb5 1-0"))
    told = abbina("pgn", "mend", source).out
    assert "never closed" in told and "1 of 2" in told and "--accept 2:1" in told
    accepted = abbina("pgn", "mend", source, "--accept", "2:1", "-o", out)
    assert accepted.code == 0 and "Games to mend: 0 of 2" in accepted.out
    assert out.read_text() == 2 * game()


def test_a_comment_that_swallows_the_next_game_is_not_mended_away(abbina, tmp_path):
    source, out = tmp_path / "in.pgn", tmp_path / "out.pgn"
    source.write_text(game('1. e4 {fine [White "A, B"]\n[Black "C, D"] 1. d4 {too} e5 1-0'))
    assert abbina("pgn", "mend", source, "--accept", "1", "-o", out).code == 2
    assert not out.exists()


def test_the_commands_lead_to_the_mender(abbina, tmp_path):
    out = tmp_path / "out.pgn"
    assert "pgn mend" in abbina("pgn", "check", SAMPLE).out
    assert "pgn mend" in abbina("pgn", "fix", SAMPLE, "-o", out).out
    assert "pgn mend" not in abbina("pgn", "check", SAMPLE.with_name("partite.pgn")).out
    assert "from 1 to 2" in abbina("pgn", "mend", SAMPLE, "--accept", "9", "-o", out).err


def test_a_game_without_an_event_is_not_called_unreadable(abbina, tmp_path):
    source, out = tmp_path / "in.pgn", tmp_path / "out.pgn"
    sound, bare = game(Event=None), "% abbina: unreadable game\nlost 1-0\n\n"
    source.write_text(sound + game("1. e4 e5 {2. Nf3 Nc6 3. Bb5 1-0", Event=None) + bare)
    assert abbina("pgn", "mend", source, "--accept", "2", "-o", out).code == 0
    assert out.read_text() == 2 * sound + bare


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("2. ed D:d5\n3. Cc3 Dc3 4. Cf3", "3... Dc3 is illegal"),
        ("2. ed D:d5\n3. ? Da5", "3. ? can't be read"),
        ("2. ed D:d5\n3. Cz9 Da5", "3. Cz9 can't be read"),
        ("2. ed Cf6 3. d4 a6\n4. a3 Cd7", "4... Cd7 fits more than one piece"),
        ("2. Ab5 scacco c6 3. a3\nAc5", "3... Ac5 is illegal"),
    ],
)
def test_the_check_names_a_scoresheet_s_slip_and_not_its_spelling(abbina, tmp_path, moves, said):
    text = game(f"1. e4 d5 {moves} 1-0")
    (path := tmp_path / "sheet.pgn").write_text(text, encoding="utf-8")
    [line] = [line for line in abbina("pgn", "check", path).out.splitlines() if "error [" in line]
    assert said in line and f":{len(text.rstrip().splitlines())}: game 1" in line


def mended_file(abbina, tmp_path, text, *options):
    """What `mend` says, and what it writes."""
    source, out = tmp_path / "in.pgn", tmp_path / "out.pgn"
    source.write_text(text, encoding="utf-8")
    told = abbina("pgn", "mend", source, "-o", out, *options).out
    return told, out.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("1. e4 d5 2. ed Dxd5 3. Cc3 $139 {...}", "1. e4 d5 2. exd5 Qxd5 3. Nc3 $139 {...}"),
        ("1. e4 d5 2. c3 $138 de", "1. e4 d5 2. c3 dxe4"),
        ("e4 e5 cf3 cc6 ab5", "1. e4 e5 2. Nf3 Nc6 3. Bb5"),
    ],
)
def test_a_legal_sheet_is_put_into_standard_form_unasked(abbina, tmp_path, written, standard):
    text = game(f"{written} 1-0")
    assert "moves.legal" not in rules(text) and check(text).findings.mendable
    told, out = mended_file(abbina, tmp_path, text)
    assert "standard form: 1" in told and movetext(out) == f"{standard} 1-0" and not rules(out)


def test_the_check_looks_past_small_letters_for_the_illegal_move():
    findings = check(game("e4 e5 cf3 cc6 ab6 1-0")).findings
    assert [str(one.why)[:17] for one in findings] == ["3. ab6 is illegal"]


@pytest.mark.parametrize(
    ("ending", "said", "more"),
    [
        ("Cf6 ed il Nero abbandona", "ed il Nero abbandona", " Nf6"),
        ("Cf6 e il Nero, che ha fretta, va a casa", "e il Nero che ha fretta va a casa", " Nf6"),
        ("De Rossi abbandona", "De Rossi abbandona", ""),
        ("Cf6 3. ed abbandona", "abbandona", " Nf6 3. exd5"),
        ("de scacco", "scacco", " dxe4"),
    ],
)
def test_a_sentence_is_not_read_as_moves(abbina, tmp_path, ending, said, more):
    text = game(f"1. e4 d5 2. Cc3 {ending} 1-0")
    assert mended_file(abbina, tmp_path, text)[1] == text
    told, out = mended_file(abbina, tmp_path, text, "--accept", "1")
    assert f'"{said}" were left out' in told and "2)" not in told
    assert movetext(out) == f"1. e4 d5 2. Nc3{more} 1-0"
    [why] = (str(one.why) for one in check(text).findings if one.rule == "file.syntax")
    assert (said in why and "braces" in why) == ("x" not in more)


@pytest.mark.parametrize(
    ("ending", "marks"),
    [
        ("{Il Nero perde per il\ntempo} {[%clk 0:00:00]} 1-0", "$139"),
        ("e il Nero perde per il tempo 1-0", "$139"),
        ("(tempo scaduto) 1-0", "$139"),
        ("1-0 (il Nero perde per il tempo)", "$139"),
        ("{il resto del formulario è illeggibile} 1-0", "{...}"),
        ("il resto del formulario è illeggibile 1-0", "{...}"),
    ],
)
def test_a_closing_remark_that_the_archive_marks_survives(abbina, tmp_path, ending, marks):
    text = game(f"1. e4 e5 2. Nf3 Nc6 3. Bb5 Nc6 {ending}")
    out = mended_file(abbina, tmp_path, text, "--accept", "1")[1]
    assert repair(out)[1].remaining.count(repair="guess") == 1
    assert movetext(repair(out, accept=True)[0]).endswith(f" {marks} 1-0")


def test_a_gap_in_the_sheet_s_numbers_shows_where_moves_are_missing(monkeypatch):
    monkeypatch.setattr(limits, "MENDING_WORK", 300_000)
    words = OPERA.split()
    lines = [f"{at // 2 + 1}. {' '.join(words[at : at + 2])}" for at in range(0, len(words), 2)]
    del lines[7]
    assert mend_moves(" ".join(lines)).readings[0].moves == words


def test_a_letter_of_another_language_is_no_wrong_piece():
    assert slips(mend_moves("e4 e5 Cf3 Cc6 Bb5 a6 Aa4").readings[0]) == [("language", "Bb5", "Bb5")]


def test_a_blank_sheet_gets_no_moves_from_the_other():
    assert [reading.moves for reading in mend_moves("", opponent="e4 e5").readings] == [[]]
