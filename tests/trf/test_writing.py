from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abbina.formats.trf import EDITIONS, parse_trf, read_trf, trf_text, write_trf
from abbina.model import (
    Adjustment,
    Colour,
    Details,
    Forbidden,
    Game,
    Player,
    Result,
    Round,
    Scoring,
    Tournament,
    VirtualPoints,
)
from abbina.pairing import SYSTEMS
from tests.corpus import CORPUS, needs_corpus
from tests.trf.lines import FIVE, event, player

FORGERIES = ["x\n142 3", "x\r001    9", '\n### abbina system "lim"', "\u2028XXZ 1", " é ", "TEAM"]
TEXTS = st.just("") | st.text(max_size=40) | st.sampled_from(FORGERIES)
DATES = TEXTS | st.sampled_from(["2026/05/04", "1999/12/31", "1987", "04/05/2026"])
RATINGS = st.none() | st.integers(1, 3000)
POINTS = st.fractions(-2, 12, max_denominator=4)
ROUNDS = st.integers(1, 6)
RESULTS = ["10", "01", "==", "=0", "00", "WL", "DD", "+-", "--", "**", "XX"]
BYES = st.sampled_from([Result(code) for code in "UFHZR"])


@st.composite
def rounds(draw, ids):
    order = draw(st.permutations(ids))
    boards = draw(st.integers(0, len(ids) // 2))
    games = tuple(
        Game(
            *order[2 * board : 2 * board + 2],
            *map(Result, draw(st.sampled_from(RESULTS))),
            draw(st.none() | st.integers(1, 99)),
        )
        for board in range(boards)
    )
    byes = {player: draw(BYES) for player in order[2 * boards :] if draw(st.booleans())}
    return Round(games, byes, draw(st.dictionaries(TEXTS, TEXTS, max_size=1)))


@st.composite
def tournaments(draw):
    def few(strategy):
        return tuple(draw(st.lists(strategy, max_size=2)))

    numbers = draw(st.lists(st.integers(1, 9), min_size=1, max_size=6, unique=True))
    ids = [100 - number for number in numbers]
    words = ["title", "sex", "federation", "fide_id", "national_id", "category", "region", "club"]
    figures = ["rating", "k_factor", "national_rating", "seeding_rating"]
    personal = dict.fromkeys(words, TEXTS) | dict.fromkeys(figures, RATINGS)
    personal |= {"birth": DATES, "withdrawn": st.booleans(), "expelled": st.booleans()}
    players = tuple(
        Player(id, number, draw(TEXTS), **draw(st.fixed_dictionaries({}, optional=personal)))
        for id, number in zip(ids, numbers, strict=True)
    )
    someone = st.sampled_from(ids)
    group = st.frozensets(someone, min_size=1)
    played = few(rounds(ids))
    ahead = st.integers(len(played) + 1, 6)
    bookings = st.dictionaries(someone, BYES | st.just(Result.ABSENT), min_size=1)
    values = st.dictionaries(st.sampled_from(Result), POINTS, max_size=2)
    kinds = st.none() | st.sampled_from(Result)
    texts = ["name", "city", "chief_arbiter", "time_control", "time_control_code", "description"]
    details = dict.fromkeys(texts, TEXTS) | {"start_date": DATES, "end_date": DATES}
    details |= dict.fromkeys(["federation", "national_federation"], TEXTS | st.just("ITA"))
    details |= {"seeding": st.sampled_from(["", "NRO", "FIDON"])}
    return Tournament(
        players=players,
        rounds=played,
        planned_rounds=draw(st.none() | ROUNDS),
        system=draw(st.sampled_from(list(SYSTEMS))),
        options=draw(st.dictionaries(st.sampled_from(["cycles", "swap"]), TEXTS | st.just("2"))),
        scoring=draw(
            st.just(Scoring()) | st.builds(Scoring, POINTS, POINTS, POINTS, values, values)
        ),
        initial_colour=draw(st.none() | st.sampled_from(Colour)),
        booked=draw(st.dictionaries(ahead, bookings, max_size=2)),
        forbidden=few(st.builds(Forbidden, group, st.integers(1, 3), st.none() | ROUNDS)),
        baku=draw(st.booleans()),
        virtual_points=few(st.builds(VirtualPoints, group, POINTS, ROUNDS, ROUNDS)),
        adjustments=few(
            st.builds(Adjustment, POINTS, st.none() | group, st.none() | ROUNDS, kinds)
        ),
        tiebreaks=few(TEXTS | st.just("PTS")),
        details=Details(
            **draw(st.fixed_dictionaries({}, optional=details)),
            round_dates=few(DATES),
            deputy_arbiters=few(TEXTS),
        ),
        remarks=few(TEXTS),
    )


@settings(max_examples=70, deadline=None, derandomize=True, database=None)
@given(tournaments(), st.sampled_from(EDITIONS))
def test_whatever_is_written_reads_back_the_same(tournament, edition):
    text = trf_text(tournament, edition=edition)
    read_back, warnings = parse_trf(text.encode())
    assert read_back == tournament.with_numbers_as_ids()
    assert not any("points column" in str(w) or "comment" in str(w) for w in warnings)
    assert text.splitlines() == text.split("\r\n")[:-1]
    assert sum(line.startswith("001") for line in text.splitlines()) == len(tournament.players)


def test_the_columns():
    white = Player(7, 1, "Rossi, Nicolò", 2105, "FM", "m", "ITA", "812345", "1990")
    game = Game(7, 3, Result.DRAW, Result.DRAW)
    tournament = Tournament((white, Player(3, 2, "Verdi, Anna")), (Round((game,)),))
    assert trf_text(tournament, ranks={7: 2, 3: 1}).splitlines()[-2:] == [
        "001    1 m FM Rossi, Nicolò                     2105 ITA      812345 1990/00/00  0.5    2"
        "     2 w =",
        "001    2      Verdi, Anna                                                        0.5    1"
        "     1 b =",
    ]


def test_each_edition_has_its_own_records():
    lines = "142 5", "152 B", "162  P 0.5", "250       1.0   1   2    1    2", "XXP 1 2"
    tournament = event(*FIVE[:4], player(5, "0000 - U"), *lines, "240 H   2    3")
    new, old = (trf_text(tournament, edition=edition).splitlines() for edition in (2026, 16))
    assert {"142 5", "152 B", lines[3], "260   1 999    1    2", "240 H   2    3"} < set(new)
    assert {"XXR 5", "XXC black1", "BBU  0.5", "XXA    1  1.0  1.0", "XXP 1 2"} < set(old)
    assert not any(line.startswith(("###", "XX", "BB")) for line in new)
    newer = [line for line in old if line.startswith(("###", "1", "2"))]
    assert newer == ["260   1 999    1    2"]  # checkers know a ban by this record
    assert any(line.endswith("1 b 0  0000 - H") for line in old)


def test_baku_is_spelt_out_for_checkers_that_size_the_group_differently():
    tournament = event("142 5", "192 FIDE_DUTCH_BAKU", *FIVE)
    assert "250       1.0   1   2    1    4" in trf_text(tournament).splitlines()


def test_unknown_records_survive():
    unknown = ["DAT 12  x", "### checked by the arbiter", "013 Club    1    2", "### abbina new 1"]
    assert set(unknown) < set(trf_text(event(*unknown, *FIVE)).splitlines())


@pytest.mark.parametrize("forged", ["142 3", "xxz 1", "x\n142 3", '### abbina system "lim"'])
def test_a_line_that_is_passed_on_cannot_change_the_event(forged):
    tournament = event(*FIVE)
    read_back = parse_trf(trf_text(replace(tournament, other_records=(forged,)))).tournament
    assert replace(read_back, other_records=()) == tournament


def test_a_comment_never_overrules_an_edit():
    long_name = "Della Torre e Tasso di Valsassina, Massimiliano"
    game = Game(1, 2, Result.ADJOURNED, Result.ADJOURNED)
    tournament = Tournament((Player(1, 1, long_name), Player(2, 2, "B")), (Round((game,)),))
    text = trf_text(replace(tournament, system="harkness"))
    edits = {"2 w ?": "2 w =", "1 b ?": "1 b =", "Della": "Dalla", "CUSTOM_SWISS": "FIDE_DUBOV"}
    for old, new in edits.items():
        text = text.replace(old, new, 1)
    edited, warnings = parse_trf(text)
    assert edited.round(1).games == (Game(1, 2, "=", "="),)
    assert (edited.players[0].name[:5], edited.system) == ("Dalla", "dubov")
    assert sum("is ignored" in str(warning) for warning in warnings) == 2


def test_a_file_on_disk(tmp_path):
    tournament = event("012 Città", *FIVE)
    write_trf(tournament, tmp_path / "open.trf")
    assert read_trf(tmp_path / "open.trf") == (tournament, ())


@needs_corpus
@pytest.mark.parametrize("edition", EDITIONS)
def test_other_programs_files_survive_a_rewrite(edition):
    paths = [path for path in (CORPUS / "trf").glob("*.trf") if "team" not in path.name]
    assert paths
    for path in paths:
        tournament = read_trf(path).tournament
        assert parse_trf(trf_text(tournament, edition=edition)).tournament == tournament, path


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_record_092_names_the_system_unless_there_is_a_description(system, edition):
    tournament = replace(event(*FIVE), system=system)
    text = trf_text(tournament, edition=edition)
    [line] = [line for line in text.splitlines() if line.startswith("092 ")]
    assert system in line.lower() and "description" not in text
    assert parse_trf(text).tournament == tournament
    described = replace(tournament, details=Details(description="Rapid"))
    assert "092 Rapid\r\n" in trf_text(described, edition=edition)
