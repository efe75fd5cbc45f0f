import csv
import unicodedata
from fractions import Fraction

import pytest

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.formats.trf import parse_trf, read_trf, trf_text
from abbina.model import Colour, Forbidden, Game, Result, Scoring, VirtualPoints
from tests.corpus import CORPUS, needs_corpus
from tests.trf.lines import FIVE, UNSCORED, event, player, read

HALF = Fraction(1, 2)


def scores(tournament):
    return [tournament.score(p.id) for p in tournament.players]


def error(*lines):
    with pytest.raises(InputError) as caught:
        read(*lines)
    assert caught.value.message.text("it") != str(caught.value)
    return str(caught.value)


def test_a_player_line():
    line = (
        "001    1 f  g Bianchi, Niccolò                  2301 ITA      812345 1990.03.04  0.0    1"
    )
    (read_back,) = event(line).players
    assert (read_back.name, read_back.sex, read_back.title) == ("Bianchi, Niccolò", "w", "GM")
    assert (read_back.rating, read_back.federation, read_back.fide_id) == (2301, "ITA", "812345")
    assert read_back.birth == "1990/03/04"


def test_an_italian_category_is_no_title():
    (read_back,) = event(player(1, title="1N", rating="0000", birth="1987/00/00")).players
    assert (read_back.title, read_back.category, read_back.rating) == ("", "1N", None)
    assert read_back.birth == "1987"


def test_games_and_byes():
    round_ = event(*FIVE).round(1)
    assert round_.games == (Game(1, 3, "1", "0"), Game(4, 2, "=", "="))
    assert round_.byes == {5: Result.PAIRING_BYE}


def test_boards_follow_the_scores_before_the_round():
    tournament = event(
        player(1, "3 w 0", "2 b  "),
        player(2, "4 b 0", "1 w  "),
        player(3, "1 b 1", "4 w  "),
        player(4, "2 w 1", "3 b  "),
    )
    assert tournament.round(2).games == (Game(3, 4), Game(2, 1))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "  \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_line_ends_and_encodings(ending, encoding):
    lines = ["012 Città", player(1, "2 w 1", name="Nicolò"), player(2, "1 b 0")]
    assert parse_trf(ending.join(lines).encode(encoding)) == read(*lines)


def test_windows_letters_that_are_valid_utf8_by_chance():
    valid_utf8_by_chance = "012 Città, NICOLÒ’\n" + player(1, name="Müller, Jürgen")
    assert parse_trf(valid_utf8_by_chance.encode("cp1252")) == parse_trf(valid_utf8_by_chance)


def test_names_padded_by_bytes_or_with_loose_accents():
    line = player(1, "2 w 1", name="Müller, Jürgen", rating="2100", points="1.0")
    other = player(2, "1 b 0")
    assert event(line.replace("Jürgen  ", "Jürgen"), other) == event(line, other)
    assert event(unicodedata.normalize("NFD", line), other) == event(line, other)


def test_quarter_points_beside_an_accent_are_not_taken_for_a_shift():
    line = player(1, "0000 - H", name="Nicolò", points="0.25")
    assert event("162  D0.25", line).players[0].name == "Nicolò"


def test_only_cr_and_lf_end_a_line():
    tournament, [warning] = read(player(1, name="A\x85B\u2028C"))
    assert tournament.players[0].name == "A\x85B\u2028C"
    assert "some letters of the name seem to be spoilt" in str(warning)


@pytest.mark.parametrize(
    ("cell", "result"),
    [
        ("0000 - +", Result.PAIRING_BYE),
        ("0000 - =", Result.HALF_BYE),
        ("0000 - -", Result.ZERO_BYE),
        ("0000 - f", Result.FULL_BYE),
        ("H", Result.HALF_BYE),
        ("", Result.ABSENT),
    ],
)
def test_every_spelling_of_a_bye(cell, result):
    assert event(*UNSCORED[:4], player(5, cell)).round(1).entry(5).result is result


@pytest.mark.parametrize("results", ["=0", "00", "--", "+-", "WL", "DD", "??"])
def test_results_need_not_mirror(results):
    tournament = event(player(1, f"2 b {results[0]}"), player(2, f"1 W {results[1]}"))
    assert tournament.round(1).games == (Game(2, 1, *results[::-1].replace("?", "X")),)


@pytest.mark.parametrize("results", ["11", "1=", "++", "+0", "1 ", "W="])
def test_contradictions_name_the_line_the_player_and_the_round(results):
    message = error("012 Open", player(1, f"2 w {results[0]}"), player(2, f"1 b {results[1]}"))
    assert message.startswith("open.trf, line 2: in round 1, player 1 (Player 1) has")
    assert "line 3" in message and "contradict" in message


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("2 w H", "1 b 0", "a bye with an opponent"),
        ("2 - U", "0000 - Z", "a bye with an opponent"),
        ("9 w 1", "1 b 0", "no other player has that number"),
        ("1 w 1", "", "no other player has that number"),
        ("2 w 1", "0000 - Z", "must name each other"),
        ("2 w 1", "1 w 0", "One must have White"),
        ("2 w k", "1 b 0", "is no result"),
        ("0000 w 1", "", "is no result"),
    ],
)
def test_bad_cells(first, second, cause):
    message = error(player(1, first), player(2, second))
    assert "line 1" in message and "round 1" in message and cause in message


def test_a_forfeit_needs_no_colours():
    assert event(player(1, "2 - -"), player(2, "1 - +")).round(1).entry(2).result == "+"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (FIVE[0], "already used on line 1"),
        (player(6, name="N" * 40, rating="2000", points="0.0"), "don't line up"),
        (player(6, rating="high"), "a rating"),
        (player(0), "a pairing number"),
        ("001 |6|Rossi|ITA|1900|m|", "Vega"),
        ("142 nine", "a round number"),
        ("152 green", "W or B"),
        ("162  W three", "points"),
        ("162  Q 1.0", "W, D, L, A, P or X"),
        ("240 Q   2    1", "F, H or Z"),
        ("240 H   2    9", "player 9"),
        ("250       1.0   3   1    1    2", "first and last round"),
        ("260   1  2 4 5", "columns 5-7"),
        ("299 -0.5 1 3", "record 299"),
        ("XXP 1 9", "player 9"),
        ('### abbina scoring {"win": "1e9999999"}', "damaged"),
        ('### abbina forbidden [{"players": [1, 9]}]', "damaged"),
    ],
)
def test_bad_records(line, cause):
    message = error(*FIVE, line)
    assert message.startswith("open.trf, line 6: ") and cause in message


@pytest.mark.parametrize("content", ["", "012 Open", "name,rating\nRossi,1900"])
def test_other_files_are_refused(content):
    assert "isn't a tournament report file" in error(content)


@pytest.mark.parametrize(
    "line",
    ["240H   2    3", "BBW3.0", *(code + player(6, points="0.0")[3:] for code in ("", "1", "010"))],
)
def test_a_mistyped_record_is_not_skipped_in_silence(line):
    tournament, (warning,) = read(*FIVE, line)
    assert "line 6: this line is skipped" in str(warning)
    assert tournament.other_records == (line.strip(),)
    assert read(*FIVE, f"### {line}").warnings == ()


def test_a_file_cut_short_is_noticed():
    _, warnings = read("062 3", player(1), player(3))
    assert ["announces 3 players" in str(warnings[0]), "number 2" in str(warnings[1])] == [True] * 2


@pytest.mark.parametrize(
    "content",
    [
        b" " * (limits.TRF_BYTES + 1),
        b"\n" * 1_000_000,
        player(1) + "\nXXP" + " 1" * 100_000,
        player(1, *["0000 - Z"] * (limits.ROUNDS + 1)),
        player(1) + f"\n142 {limits.ROUNDS + 1}",
    ],
    ids=["bytes", "lines", "record", "cells", "rounds"],
)
def test_limits(content):
    with pytest.raises(LimitError):
        parse_trf(content)


@pytest.mark.parametrize("points", ["0.5", "1.0"])
def test_a_booked_bye_may_be_in_the_points_or_not(points):
    tournament = event(FIVE[0], player(2, "4 b =", "0000 - H", points=points), *FIVE[2:])
    assert (len(tournament.rounds), tournament.score(2)) == (1, HALF)
    assert tournament.booked == {2: {2: Result.HALF_BYE}}


def test_a_pairing_bye_given_by_hand_is_a_booking():
    tournament = event(*FIVE[:2], player(3, "1 b 0", "0000 - U"), *FIVE[3:])
    assert (tournament.next_round, tournament.booked) == (2, {2: {3: Result.PAIRING_BYE}})


def test_byes_in_records_240_and_xxz():
    tournament = event(*FIVE, "240 H   3    1    2", "XXZ 4", "XXZ 5")
    assert tournament.booked == {2: {4: "Z", 5: "Z"}, 3: {1: "H", 2: "H"}}
    tournament, (warning,) = read(*FIVE, "240 H   1    1")
    assert tournament == event(*FIVE) and "ignored" in str(warning)


@pytest.mark.parametrize("record", ["162  P 0.5", "BBU  0.5", "XXS PAB=.5"])
def test_a_half_point_pairing_bye_is_still_a_pairing_bye(record):
    tournament = event(*UNSCORED, record)
    assert (tournament.round(1).pairing_bye, tournament.score(5)) == (5, HALF)


def test_point_scales():
    football = Scoring(Fraction(3), Fraction(1))
    assert event(*UNSCORED, "162  W 3.0    D 1.0").scoring == football
    assert event(*UNSCORED, "BBW  3.0", "BBD  1.0").scoring == football
    assert scores(event(*UNSCORED, "XXS W=3 D=1 BD=1.5")) == [3, 1.5, 0, 1, 1]


def test_stale_points_are_recomputed():
    tournament, (warning,) = read(player(1, "3 w 1", points="4.0"), *FIVE[1:])
    assert tournament.score(1) == 1
    assert "line 1" in str(warning) and "4.0" in str(warning)


def test_an_unstated_scale_is_inferred_only_if_every_line_fits():
    def with_points(*points):
        return read(*(f"{t[:80]}{p:4.1f}{t[84:]}" for t, p in zip(FIVE, points, strict=True)))

    tournament, (warning,) = with_points(3, 1, 0, 1, 3)
    assert scores(tournament) == [3, 1, 0, 1, 3] and "no point scale is stated" in str(warning)
    assert with_points(3, 1, 0, 1, 2).tournament.scoring == Scoring()


def test_irregular_points_are_applied():
    penalty, richer_draw = "299          -0.5    1    1    3", "299 D         0.8    1    2"
    expected = [HALF, Fraction(4, 5), -HALF, HALF, 1]
    assert scores(event(*UNSCORED, penalty, richer_draw)) == expected


@pytest.mark.parametrize(("written", "score"), [("", 4), ("4.0", 4), ("3.0", 3)])
def test_a_bonus_without_a_round_counts_as_the_points_column_shows(written, score):
    lines = player(1, "2 w 1", "2 b 1", points=written), player(2, "1 b 0", "1 w 0")
    assert read(*lines, "299           1.0  000    1").tournament.score(1) == score


def test_acceleration_in_both_spellings():
    expected = (VirtualPoints({1, 2}, 1, 1, 2), VirtualPoints({1, 2}, HALF, 3, 3))
    new = "250       1.0   1   3    1    2", "250       0.5   3   3    1    2"
    old = "XXA    1  1.0  1.0  0.5", "XXA 2 1 1 0.5", "XXA    3  0.0"
    assert event(*FIVE, *new).virtual_points == event(*FIVE, *old).virtual_points == expected


def test_forbidden_pairs():
    bans = event(*FIVE, "260   2   3    1    4    5", "XXP 2 3").forbidden
    assert bans == (Forbidden({1, 4, 5}, 2, 3), Forbidden({2, 3}))


def test_the_order_of_the_lines_seeds_only_on_request():
    assert list(event(*reversed(FIVE)).by_id) == [1, 2, 3, 4, 5]
    tournament = event("XXC rank black1", *reversed(FIVE))
    assert (list(tournament.by_id), tournament.initial_colour) == ([5, 4, 3, 2, 1], Colour.BLACK)


@pytest.mark.parametrize(("method", "strength"), [("FIDON", 1900), ("NIDOF", 2000), ("HBFN", 2000)])
def test_national_ratings(method, strength):
    national = f"ITA    1   1N {'':33} 2000 LOM      A12345"
    (read_back,) = event(f"172 ITA {method}", player(1, rating="1900"), national).players
    assert (read_back.category, read_back.region, read_back.national_id) == ("1N", "LOM", "A12345")
    assert (read_back.rating, read_back.national_rating) == (1900, 2000)
    assert read_back.strength == strength


@pytest.mark.parametrize(
    "text",
    ["2026/09/24", "2026-09-24", "24/09/2026", "24. 09. 2026", "9/24/2026", "Sep 24, 2026"],
)
def test_dates(text):
    assert event(f"042 {text}", *FIVE).details.start_date == "2026/09/24"


def test_an_ambiguous_date_is_settled_by_the_other_one_or_reported():
    assert event("042 05/04/2026", "052 05/14/2026", *FIVE).details.start_date == "2026/05/04"
    tournament, (warning,) = read("042 05/04/2026", *FIVE)
    assert tournament.details.start_date == "2026/04/05" and "day first" in str(warning)
    assert event("042 next spring", *FIVE).details.start_date == "next spring"


@pytest.mark.parametrize(
    ("lines", "system", "told"),
    [
        ([], None, False),
        (["042 2026/02/01"], None, False),
        (["042 2026/01/31"], "dutch-2017", True),
        (["042 2026/01/31", "192 FIDE_DUTCH"], "dutch-2017", True),
        (["042 2026/01/31", "192 FIDE_DUTCH_2026"], "dutch", False),
        (["042 2026/01/31", "192 FIDE_DUBOV"], "dubov", False),
        (["042 2027/01/31", "192 FIDE_DUTCH_2017"], "dutch-2017", False),
        (["042 2020/01/31", "092 Individual: Round-Robin"], "round-robin", False),
        (["092 Svizzero, poi girone all'italiana"], None, False),
        (["092 Memorial Heisenberger"], None, False),
        (["192 CUSTOM_LADDER"], None, True),
    ],
)
def test_the_type_code_or_the_date_names_the_system(lines, system, told):
    tournament, warnings = read(*lines, *FIVE)
    assert (tournament.system, bool(warnings)) == (system, told)


def test_the_date_can_be_left_out_of_it():
    tournament, warnings = parse_trf("\n".join(["042 2010/01/01", *FIVE]), by_date=False)
    assert (tournament.system, warnings) == (None, ())


@pytest.mark.parametrize(
    ("code", "options"),
    [
        ("FIDE_DOUBLEROUNDROBIN", {"cycles": "2"}),
        ("BERGER_DOUBLEROUNDROBIN", {"cycles": "2", "swap": "no"}),
        ("BERGER_ROUNDROBIN_G4", {"cycles": "4", "swap": "no"}),
    ],
)
def test_the_cycles_of_a_round_robin(code, options):
    assert event(f"192 {code}", *FIVE).options == options


def test_settings():
    tournament = event("142 009", "192 FIDE_BURSTEIN_BAKU", "202 BH/C1, SB", *FIVE)
    assert (tournament.planned_rounds, tournament.baku) == (9, True)
    assert tournament.tiebreaks == ("PTS", "BH/C1", "SB")


@needs_corpus
def test_other_programs_files():
    with (CORPUS / "trf" / "expected.csv").open(encoding="utf-8") as table:
        expected = list(csv.DictReader(table))
    assert expected
    for row in expected:
        path = CORPUS / "trf" / row["file"]
        if "team" in path.name:
            event = read_trf(path)[0]
            assert event.teams and all(round_.matches for round_ in event.rounds), path
            continue
        tournament, warnings = read_trf(path)
        assert len(tournament.players) == int(row["players"]), path
        assert len(tournament.rounds) == int(row["rounds"]), path
        total = row["note"].partition("add up to ")[2].partition(";")[0] or row["sum_of_points"]
        assert sum(scores(tournament)) == Fraction(total), path
        assert not any("points column" in str(warning) for warning in warnings), path


@pytest.mark.parametrize("edition", [16, 2026])
def test_a_forfeit_without_colours_is_given_none(edition):
    tournament = event(player(1, "2 - -"), player(2, "1 - +"))
    assert tournament.round(1).colourless == {1}
    text = trf_text(tournament, edition=edition)
    assert "2 - -" in text and "1 - +" in text
    assert not event(player(1, "2 w -"), player(2, "1 - +")).round(1).colourless


@pytest.mark.parametrize(("points", "result"), [("0.0", Result.REST), ("1.0", Result.PAIRING_BYE)])
def test_the_points_column_shows_whether_a_free_round_is_paid(points, result):
    lines = *FIVE[:4], player(5, "0000 - U", points=points)
    tournament, warnings = read(*lines, "192 BERGER_ROUNDROBIN")
    assert tournament.round(1).byes == {5: result}
    assert len(warnings) == (result is Result.REST)
    assert read(*lines).tournament.round(1).pairing_bye == 5


def test_a_knockout_may_have_several_byes():
    assert len(event(*FIVE, player(6, "0000 - U"), "192 CUSTOM_KNOCKOUT").round(1).byes) == 2


@pytest.mark.parametrize(
    ("written", "title"),
    [("gf", "WGM"), ("mf", "WIM"), ("ff", "WFM"), ("cf", "WCM"), ("m", "IM"), ("MF", "FM")],
)
def test_old_and_italian_titles_are_written_as_todays(written, title):
    tournament = event(player(1, title=written))
    assert tournament.players[0].title == title
    assert f"{title} Player 1" in trf_text(tournament)


def test_an_unknown_title_is_a_warning():
    assert event(player(1, title="AFM")).players[0].title == "AFM"
    [warning] = read(player(1, title="XY")).warnings
    assert 'line 1: "XY" is no FIDE title' in str(warning)


def test_two_players_with_one_fide_id():
    lines = [line[:57] + f"{id_:>11}" + line[68:] for line, id_ in zip(FIVE, "77008", strict=True)]
    [warning] = read(*lines).warnings
    assert "line 2: 1 Player 1 and 2 Player 2 have the same FIDE id, 7" in str(warning)


@pytest.mark.parametrize(
    ("first", "second", "suspect"),
    [
        ("+++", "", "round 1 "),
        ("+==", "=+=", "rounds 1 and 2 "),
        ("111", "+++", "round 2 "),
        ("+==", "", None),
        ("++1", "++=", None),
        ("+++ ", "", None),
    ],
)
def test_wins_typed_as_forfeits(first, second, suspect):
    boards, losers = len(first), dict(zip("+=1 ", "-=0 ", strict=True))
    cells = {number: [] for number in range(1, 2 * boards + 1)}
    for shift, results in enumerate((first, second)):
        for white, result in enumerate(results, 1):
            black = boards + 1 + (white + shift) % boards
            cells[white].append(f"{black} w {result}")
            cells[black].append(f"{white} b {losers[result]}")
    warnings = read(*(player(number, *card) for number, card in cells.items())).warnings
    assert [f"every win of {suspect}" in str(w) for w in warnings] == [True] * bool(suspect)
