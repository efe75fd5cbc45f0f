import random
import re
from itertools import product

import chess
import pytest

from tests.pgn.games import MOVES, check, game, movetext, repair, rules, values

PROMOTION = "1. a4 b5 2. axb5 Bb7 3. b6 Nf6 4. bxa7 e6 5. axb8"


@pytest.mark.parametrize(
    ("rule", "written", "right"),
    [
        ("moves.comment", "1. e4! {[%clk 1:30:00]} e5 $1 2. Nf3 ; a {\nNc6?! +- 3. Bb5 1-0", MOVES),
        ("moves.comment", "1. e4 {...} e5 $139 2. Nf3 Nc6 3. Bb5 1-0 {Bravo}", MOVES),
        ("moves.variation", "1. e4 (1. d4 {)} (1. c4 1-0)) 1... e5 2. Nf3 Nc6 3. Bb5 1-0", MOVES),
        ("moves.incomplete", f"{MOVES} {{ … }} $139 1-0", f"{MOVES} $139 {{...}}"),
        ("moves.english", "1. e4 e5 2. Cf3 Cc6 3. Ab5 1-0", MOVES),
        ("moves.english", "1. e4 e5 2. Sf3 Sc6 3. Lb5 1-0", MOVES),
        ("moves.english", "1. e4 e5 2. Re2 Re7 1-0", "1. e4 e5 2. Ke2 Ke7"),
        (
            "moves.english",
            f"{PROMOTION}=D 1-0".replace("B", "A").replace("N", "C"),
            f"{PROMOTION}=Q",
        ),
        ("file.syntax", f"{PROMOTION}N 1-0", f"{PROMOTION}=N"),
        ("file.syntax", "1.e4 e5 2.♘f3 ♞c6 3.♗b51-0", MOVES),
        ("file.syntax", f"{MOVES} a6 4. 0-01-0", f"{MOVES} a6 4. O-O"),
        ("result.mismatch", "1. e2-e4 e7e5 2. Ng1-f3 Nc6 3. Bb5", MOVES),
    ],
)
def test_moves_are_cleaned(rule, written, right):
    assert rule in rules(game(written))
    assert movetext(repair(game(written))[0]) == f"{right} 1-0"


@pytest.mark.parametrize(
    ("rule", "written", "says"),
    [
        ("moves.legal", "1. e4 e5\n2. Nf4 {x} 1-0", "2. Nf4 is illegal"),
        ("moves.legal", "1. e4 e5 2. Cf3\nCc5 1-0", "2... Cc5 is illegal"),
        ("moves.legal", "1. e4 e5 2. Cf3\nNc6 1-0", "2... Nc6 has an English"),
        ("moves.legal", "1. d4 d5 2. Nf3 e6\n3. Nd2 1-0", "more than one piece"),
        ("file.syntax", "1. e4\n-- 2. d4 1-0", "not a move"),
        ("file.syntax", "1. e4\ndel 2. d4 1-0", "not a move"),
        ("file.syntax", "1. e4\nresigns 1-0", "not a move"),
        ("file.syntax", "1. e4 d5\n2. ed 1-0", "not standard PGN"),
        ("file.syntax", "1. e4 d5\n2. e:d, 1-0", "abbina pgn mend"),
        ("file.syntax", "1. e4\n{never closed 1-0", "never closed"),
        ("file.syntax", "1. e4\n(1. d4 1-0", "never closed"),
        ("file.syntax", "1. e4 1-0\ne5 2. d4", "follows the result"),
    ],
)
def test_a_game_that_cannot_be_read_passes_through_unchanged(rule, written, says):
    broken = game(written, White="ZANNI,ada")
    [finding] = [finding for finding in check(broken).findings if finding.rule == rule]
    assert (finding.line, finding.severity) == (13, "error") and says in str(finding.message)
    assert check(broken).findings.count(repair="safe") == 0
    fixed, report = repair(broken + game(), accept=True)
    assert fixed == game() + broken
    assert (2, 26) in [(left.game, left.line) for left in report.remaining if left.rule == rule]


def test_a_loss_on_time():
    assert rules(game(f"{MOVES} $139 1-0")) == {}
    assert rules(game(f"{MOVES} $138 1-0")) == {"moves.flag": "error"}
    for text in (
        game(Termination="Time forfeit"),
        game(f"{MOVES} {{Il Nero perde per il tempo}} 1-0"),
    ):
        assert movetext(repair(text)[0]) == f"{MOVES} 1-0"
        assert movetext(repair(text, accept=True)[0]) == f"{MOVES} $139 1-0"


def test_results_must_agree():
    mate = "1. f3 e5 2. g4 Qh4#"
    for text in (game(f"{MOVES} 0-1"), game(f"{mate} 1-0", PlyCount="4")):
        assert rules(text) == {"result.mismatch": "error"}
        assert repair(text, accept=True)[0] == text
    fixed = repair(game(f"{mate} *", Result="*"), accept=True)[0]
    assert (values(fixed, "Result"), movetext(fixed)) == (["0-1"], f"{mate} 0-1")


def test_only_a_double_forfeit_is_dropped():
    castled, played = (
        game(f"{MOVES} a6 4. 0-0"),
        game(f"{MOVES} a6 4. Ba4 0-0", Result="0-0", Round="3"),
    )
    fixed, report = repair(castled + game("0-0", Result="0-0") + played)
    assert values(fixed, "Result") == ["1-0", "0-0"] and values(fixed, "PlyCount") == ["7", "7"]
    assert [f.game for f in report.repairs if f.rule == "result.double-forfeit"] == [2]


def test_a_forfeit_loses_its_placeholder_moves_but_a_game_keeps_its_own():
    fixed = repair(game("1. e4 *", Result="*", Black="BYE"), accept=True)[0]
    assert (movetext(fixed), values(fixed, "ECO"), values(fixed, "Black")) == ("1-0", [], ["bye"])
    real = game(f"{MOVES} a6 4. Ba4 1-0", Black="bye", PlyCount="7")
    assert rules(real) == {"moves.forfeit": "error"} and repair(real, accept=True)[0] == real


def test_a_set_up_position_keeps_its_move_numbers():
    text = game(
        "30... Kd7 31. e4 1-0", FEN="4k3/8/8/8/8/8/4P3/4K3 b - - 0 30", ECO=None, PlyCount="2"
    )
    assert rules(text) == {} and repair(text)[0] == text
    assert rules(game(FEN="8/8/8/8/8/8/8/8 w - - 0 1")) == {"file.syntax": "error"}


@pytest.mark.parametrize("seed", range(10))
def test_random_games_keep_their_moves_through_italian_and_comments(seed):
    rng, board, moves = random.Random(seed), chess.Board(), []
    while len(moves) < 200 and not board.is_game_over():
        moves.append(board.san_and_push(rng.choice(list(board.legal_moves))))
    italian = (move.translate(str.maketrans("KQRBNO", "RDTAC0", "=+")) for move in moves)
    written = " ".join(move + rng.choice(["", "!?", " {a\nb}", " (1. e4 $1)"]) for move in italian)
    fixed = repair(game(f"{written} *", Result="*"))[0]
    assert [word for word in movetext(fixed).split() if not word.endswith(".")] == [*moves, "*"]


def test_a_contradicting_result_survives_the_repair():
    assert rules(repair(game(f"{MOVES} 1/2"))[0]) == {"result.mismatch": "error"}
    assert values(repair(game("0-0", Result=None))[0], "Result") == ["*"]


@pytest.mark.parametrize(
    ("tag", "closing", "rule", "right"),
    [
        ("1/2", "1/2", "result.value", "1/2-1/2"),
        ("1/2-1/2", "½-½", "result.value", "1/2-1/2"),
        ("X", "1/2-1/2", "result.value", "1/2-1/2"),
        ("+/-", "+/-", "result.forfeit", "1-0"),
        ("0-1", "0-1F", "result.forfeit", "0-1"),
    ],
)
def test_a_result_spelt_otherwise_is_no_mismatch(tag, closing, rule, right):
    text = game(closing, Result=tag, ECO=None, PlyCount=None)
    assert [finding.rule for finding in check(text).findings] == [rule]
    assert repair(text)[0] == game(right, Result=right, ECO=None, PlyCount=None)


@pytest.mark.parametrize("result", ["1/2-0", "0-1/2", "½-0", "0 - 0.5"])
def test_a_result_that_pgn_lacks_is_not_made_into_another(result):
    for tag, rule in ((result, "result.value"), ("*", "result.mismatch")):
        text = game(f"{MOVES} {result}", Result=tag)
        assert rules(text) == {rule: "error"} and repair(text, accept=True)[0] == text


def spellings():
    """Ways to write a result, each with what it is in PGN, or None where PGN lacks it."""
    points = {"1": ["1", "1.0"], "0": ["0", "0.0"], "1/2": ["1/2", "½", "0.5", "0,5", ".5"]}
    for white, black in ("10", "01", "00", ("1/2", "1/2"), ("1/2", "0"), ("0", "1/2")):
        meaning = f"{white}-{black}" if "1" in (white, black) or white == black else None
        for parts in product(points[white], ["-", "–", ":", " - "], points[black]):
            yield "".join(parts), meaning
    for meaning, texts in {
        "1-0": "+:-,+/-,+ - -,+-,1-0F,1F-0F,1-0 ff,1-0 (F),1F,1U-0U",
        "0-1": "-:+,-/+,--+,- : +,0-1F,0F-1F,0-1f.",
        "0-0": "-:-,-/-,--,0-0F,0F-0F,0-0 FF,0-0(F)",
        "1/2-1/2": "1/2,½,½½,0.5,=,=:=,X,patta,Draw",
        "*": "*,sospesa",
    }.items():
        yield from ((text, meaning) for text in texts.split(","))


def random_moves(rng):
    """A game that often stops where the next move could be castling."""
    board, moves = chess.Board(), ["e4", "e5", "Nf3", "Nf6", "Bc4", "Bc5"][: rng.choice([0, 6, 6])]
    for move in moves:
        board.push_san(move)
    for _ in range(rng.choice([0, 1, 2, 30])):
        if legal := list(board.generate_castling_moves()) * 20 + list(board.legal_moves):
            moves.append(board.san_and_push(rng.choice(legal)))
    return moves


@pytest.mark.parametrize("seed", range(2))
def test_a_repair_keeps_the_moves_of_any_game_however_its_result_is_spelt(seed):
    rng = random.Random(seed)
    for spelling, meaning in spellings():
        moves, stop = random_moves(rng), rng.choice([".", ". "])
        typed = [move.replace("O", rng.choice("O0")) if seed else move for move in moves]
        line = [f"{ply // 2 + 1}{stop}" * (1 - ply % 2) + move for ply, move in enumerate(typed)]
        # Only the tag can tell a bare `0-0` from castling.
        bare = spelling in ("0-0", "0–0", "--")
        tag = spelling if bare else rng.choice([spelling, spelling, meaning or "*", "*"])
        text = game(rng.choice(" \n").join([*line, spelling]), Result=tag)
        fixed, report = repair(text)
        if meaning == "0-0" and not fixed:
            assert [f.rule for f in report.repairs] == ["result.double-forfeit"] and len(moves) < 7
            continue
        assert "file.syntax" not in {finding.rule for finding in report.remaining}, text
        kept = re.sub(r"(?<!\S)\d+\. ", "", movetext(fixed)).split()
        assert (kept[: len(moves)], report.plies) == (moves, len(moves)), text
        if tag != "*" and meaning != "0-0":
            assert values(fixed, "Result") == [meaning or tag], text


@pytest.mark.parametrize(("written", "result"), [("+:-", "1-0"), ("-:+", "0-1"), ("-:-", None)])
def test_chessbases_forfeits(written, result):
    fixed = repair(game(written, Result=written, ECO=None, PlyCount=None))[0]
    assert fixed == (game(result, Result=result, ECO=None, PlyCount=None) if result else "")


@pytest.mark.parametrize("tags", [{"Result": "1-0F"}, {"Termination": "Unplayed"}])
def test_a_game_marked_as_a_forfeit_has_no_moves(tags):
    text = game("1. e4 1-0", **tags)
    assert rules(text)["moves.forfeit"] == "error"
    assert movetext(repair(text)[0]) == "1. e4 1-0"
    assert movetext(repair(text, accept=True)[0]) == "1-0"


def test_bye_does_not_win():
    text = game("0-1", Black="bye", Result="0-1", ECO=None, PlyCount=None)
    assert rules(text) == {"result.forfeit": "warning"}


@pytest.mark.parametrize("mark", ["ep", " e.p.", "e.p"])
def test_en_passant_marks(mark):
    moves = "1. e4 a6 2. e5 d5 3. exd6"
    assert movetext(repair(game(f"{moves}{mark} 1-0"))[0]) == f"{moves} 1-0"


def test_one_english_letter_in_an_italian_game_is_not_called_an_illegal_move():
    [finding] = check(game("1. d4 e6 2. Ad2 Ab4 3. Cc3 Axc3 4. Bxc3 1-0", PlyCount="7")).findings
    assert "4. Bxc3 has an English piece letter" in str(finding.message)


def test_a_guess_for_several_games_says_that_each_has_its_own():
    text = game(ECO=None) + game("1. d4 d5 2. c4 e6 3. Nc3 1-0", ECO=None, Round="3")
    [group] = [group for group in check(text).findings.groups() if group.first.tag == "ECO"]
    assert "each gets its own value" in str(group.message)
