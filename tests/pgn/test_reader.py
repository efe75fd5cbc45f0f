import io
import random

import pytest

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.pgn import PgnData, check_pgn, repair_pgn
from tests.corpus import ROOT
from tests.pgn.games import MOVES, check, game, repair, upload, values

FIRST, SECOND = game(White="Müller, Eva"), game(Round="3", White="Šimic, Ugo")
TWO = FIRST + SECOND


@pytest.mark.parametrize(
    "saved",
    [
        *(TWO.encode(name) for name in ("utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be")),
        FIRST.encode("cp1252") + SECOND.encode("utf-8-sig") + b"\x1a",
        FIRST.rstrip().encode() + SECOND.encode("utf-8-sig"),
        FIRST.encode() + SECOND.replace("e5", "e5 {però}").encode("cp1252"),
        TWO.replace("\n", "\r"),
        TWO.replace(" ", "\xa0"),
        TWO.replace("\n\n", "\n"),
        TWO.replace("\n", " \n\n  "),
        TWO.replace("\n", " "),
        f"% escape\nRound 2\n-----\n{FIRST}Round 3\n{SECOND}The end",
        TWO.replace('[Round "2"]', "[Round 2]").replace('[Round "3"]', "[Round “3”]"),
        TWO.replace('ITA"]', 'ITA"'),
        *(TWO.replace('ITA"]', f'ITA"]{remark}') for remark in (" ; sala B", " {sala B}", "\0")),
        TWO.replace("e5", 'e5 {see\n[Event "Another"]\n}'),
    ],
)
def test_files_as_people_save_them(saved):
    assert repair(saved)[0] == TWO


@pytest.mark.parametrize("damage", ["Â[Site", "[\xa0Site"])
def test_a_damaged_game_is_cut_alike_in_any_encoding(damage):
    text = game().replace("[Site", damage)
    assert repair(text.encode("cp1252"))[0] == repair(text)[0]


def test_a_damaged_first_game_is_cut_as_it_would_be_further_on():
    text = '[%vent "Open {\n[Round "2"]\na"]\n[Result "1-0"]\n\n1. e4 1-0\n'
    assert check(text).games == check(repair(text)[0]).games


def test_windows_line_ends_are_kept():
    assert repair(TWO.replace("\n", "\r\n"))[0] == TWO.replace("\n", "\r\n")


def test_a_named_encoding():
    text = game(White="Dvořák, Jan")
    assert check(text.encode("cp1250"), encoding="cp1250").clean
    with pytest.raises(InputError, match="no known text encoding"):
        check(text, encoding="hex")


def test_quotation_marks_stay_text():
    fixed = repair(game(Event='Open "Re" \\'))[0]
    assert values(fixed, "Event") == [r"Open \"Re\" \\"]


def test_games_without_moves_or_without_tags_are_games():
    assert check(game("") + game("", Round="3")).games == 2
    checked = check(f"{MOVES} 1-0\n\n{game()}{MOVES} *\n")
    assert (checked.games, checked.plies) == (3, 15)


def test_an_open_comment_never_swallows_a_game():
    text = game("1. e4 {oops").rstrip() + "\n" + game("1. d4 {x} e5 1-0", Round="3")
    assert repair(text)[0] == text


@pytest.mark.parametrize("data", [b"", b"Just a letter.\n", bytes(range(256)) * 20])
def test_a_file_without_games_is_refused(data):
    with pytest.raises(InputError, match=r"games\.pgn: there is no game"):
        check(data)


@pytest.mark.parametrize(
    "text",
    [
        game("1. e4 " + "(" * (limits.PGN_NESTING + 1)),
        game("{" + "x" * limits.PGN_GAME_BYTES + "}"),
        game("e4\n" * limits.PGN_GAME_BYTES),
        game(Event="x" * 3000),
    ],
    ids=["nesting", "line", "game", "tag"],
)
def test_limits(text):
    with pytest.raises(LimitError, match=r"games\.pgn, line \d+: "):
        check(text)


def test_workers_give_the_same_findings_and_the_same_refusal():
    text = "".join(game(Round=str(n), PlyCount=str(n % 7), Note="-" * 900) for n in range(1, 400))
    text += game("1. e5")
    done = []
    shared = check_pgn(upload(text), workers=2, progress=lambda *count: done.append(count))
    assert list(shared.findings) == list(check_pgn(upload(text)).findings)
    assert done[-1] == (400, 400)
    with pytest.raises(LimitError, match="nested"):
        check_pgn(upload(text + game("(" * 200)), workers=2)


def test_a_file_too_long_to_hold_gives_the_same_findings(monkeypatch):
    text = game(Round="3", White="ROSSI, Ugo") * 250 + game(Round="1", Date="2004.08.22")
    held = list(check(text).findings)
    assert "2004.08.22" in {finding.expected for finding in held if finding.game == 1}
    monkeypatch.setattr("abbina.pgn.workers._AHEAD", 1)
    assert list(check(text).findings) == held


@pytest.mark.parametrize("seed", range(40))
def test_the_shortcuts_for_plain_games_change_no_finding(seed):
    rng = random.Random(seed)
    bits = [
        "{on time}",
        "{...}",
        "{",
        "\n",
        "\n\n",
        "\n1. e4",
        "1-0\n",
        "Nf6",
        "4.",
        '[Site "?"]\n',
    ]
    words = [*MOVES.split(), "1-0"]
    for _ in range(rng.randint(1, 2)):
        words.insert(rng.randrange(1, len(words)), rng.choice(bits))
    text = FIRST + game(" ".join(words)) + SECOND
    unusual = text.replace("\n[", "\n\t[").replace(" 1-0", " … 1-0")
    plain, careful = (
        [(f.game, f.line, f.rule, f.why.code, f.expected) for f in check(each).findings]
        for each in (text, unusual)
    )
    assert plain == careful


@pytest.mark.parametrize("seed", range(60))
def test_damaged_files_lose_no_game_and_no_move(seed):
    rng = random.Random(seed)
    text = (ROOT / "samples" / "partite.pgn").read_text(encoding="utf-8").replace('"0-0"', '"*"')
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(text))
        text = (
            text[:at] + rng.choice([*'{}()[]"\n;%\\', "1-0", ""]) + text[at + rng.randint(0, 9) :]
        )
    before, after = check(text), check(repair(text)[0])
    assert (after.games, after.plies) == (before.games, before.plies)


@pytest.mark.parametrize(
    "fragment",
    [
        ' ITA"]\n',
        "23. Nf3 Kg7 1-0\n",
        '[/2"]\n[Whi\n\n0. e4 ?x\n\n1. e4 §\n',
        '[Date "2004"]\n[Rou\n',
    ],
)
def test_the_remains_of_a_game_are_kept_apart_from_the_others(fragment):
    fixed, report = repair(f"{fragment}\n{SECOND}{FIRST}")
    assert fragment in fixed and FIRST + SECOND in fixed and report.games == 3


@pytest.mark.parametrize("seed", range(20))
def test_the_remains_of_games_from_several_files_stay_apart(seed):
    fragments = [' ITA"]\n', "23. Nf3 Kg7\n", '[Date "2004"]\n[Rou\n', "1. e4 §\n", "9. e4 {a\n"]
    chosen = random.Random(seed).choices(fragments, k=4)
    merged = io.BytesIO()
    repair_pgn([PgnData(f"{n}.pgn", text.encode()) for n, text in enumerate(chosen)], merged)
    assert check(merged.getvalue()).games == 4
    assert repair(merged.getvalue())[0] == merged.getvalue().decode()


@pytest.mark.parametrize(
    ("tag", "value", "saved", "read"),
    [
        ("White", "Cantù, Niccolò", "mac_roman", "latin_1"),
        ("White", "Müller, Jürgen", "mac_roman", "cp1252"),
        ("White", "Rossi, Niccolò", "cp850", "cp1252"),
        ("White", "Höfer, Ugo", "cp850", "cp1252"),
        ("White", "Wałęsa, Jan", "cp1250", "cp1252"),
        ("Black", "Cantù, Niccolò", "utf_8", "cp1252"),
        ("Black", "ROSSI, NICOLÒ", "utf_8", "cp1252"),
        ("Black", "D’Amico, Ugo", "utf_8", "cp1252"),
        ("Black", "Martín, Ugo", "utf_8", "cp1252"),
        ("Event", "Campionato Città di Arco", "utf_8", "cp1252"),
        ("Event", "Campionato Città di Arco", "cp850", "latin_1"),
        ("WhiteTeam", "Forlì", "cp850", "latin_1"),
    ],
)
def test_a_tag_in_the_wrong_encoding_is_reported_and_left_alone(tag, value, saved, read):
    garbled = value.encode(saved).decode(read).replace("\xa0", " ")
    fixed, report = repair(game(**{tag: garbled}), accept=True, encoding="utf-8")
    [finding] = (finding for finding in report.remaining if finding.tag == tag)
    assert values(fixed, tag) == [garbled] and "--encoding" in str(finding.message)
    assert check(repair(fixed, tags={tag: "Arco, Ugo"})[0]).findings.count("error") == 0


@pytest.mark.parametrize(
    "value", ["16° Open «Città»", "L’Aja–Brno", "SÃO JOÃO", "Džindži", "Premio 500€", "Ugo\u200e\t"]
)
def test_proper_signs_are_not_taken_for_a_wrong_encoding(value):
    assert "file.encoding" not in {finding.rule for finding in check(game(Event=value)).findings}
