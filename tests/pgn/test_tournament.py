import subprocess
import sys
from dataclasses import replace

import pytest

from abbina.errors import InputError
from abbina.formats.trf import write_trf
from abbina.model import Details, Game, Player, Result, Round, Tournament
from abbina.pgn import export_pgn
from abbina.pgn.export import export_headers
from tests.corpus import ROOT
from tests.pgn.games import check, game, repair, rules, values

NAMES = ["FERRABÒ, Nicolò", "Brolo, Marta", "Brolo, Mario", "Tessarolo, Ugo", "Zanni, Ada"]
OPEN = Tournament(
    players=tuple(
        Player(n, n, name, rating=2100 - 100 * n if n < 5 else None, fide_id=f"80000{n}")
        for n, name in enumerate(NAMES, 1)
    ),
    rounds=(
        Round(
            (
                Game(1, 3, Result.WIN, Result.LOSS),
                Game(4, 2, Result.FORFEIT_LOSS, Result.FORFEIT_WIN),
            ),
            {5: Result.PAIRING_BYE},
        ),
        Round(
            (
                Game(2, 1, Result.DRAW, Result.DRAW),
                Game(5, 4, Result.FORFEIT_LOSS, Result.FORFEIT_LOSS),
            ),
            {3: Result.HALF_BYE},
        ),
    ),
    details=Details("26° Festival", "Arco", "ITA", round_dates=("2004/08/22", "2004/08/23")),
)
BLANK = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "EventDate": None,
    "Result": "*",
}
SECOND = {"White": "Brolo, Marta", "Black": "Ferrabo', Nicolo'", "Result": "1/2-1/2"}


def test_export_conforms_and_agrees_with_its_tournament():
    text = export_pgn(OPEN)
    assert values(text, "White") == [
        "Ferrabo', Nicolo'",
        "Tessarolo, Ugo",
        "Zanni, Ada",
        "Brolo, Marta",
    ]
    assert values(text, "Result") == ["1-0", "0-1", "1-0", "1/2-1/2"]
    assert set(values(text, "Event")) == {"XXVI Festival"}
    assert rules(text) == rules(text, tournament=OPEN) == {}
    assert values(export_pgn(OPEN, 2), "Date") == ["2004.08.23"]
    with pytest.raises(InputError, match="from 1 to 2"):
        export_pgn(OPEN, 3)


@pytest.mark.parametrize(
    ("last_day", "date"), [("2004/08/29", "2004.08.??"), ("2004/09/22", "2004.??.??")]
)
def test_without_a_schedule_a_round_has_the_month_or_year_of_the_event(last_day, date):
    details = Details("Open", "Arco /ITA", "ITA", start_date="2004/08/22", end_date=last_day)
    tournament = replace(OPEN, details=details)
    text = export_pgn(tournament, 2)
    assert (values(text, "Date"), values(text, "Site")) == ([date], ["Arco ITA"])
    assert check(text).clean
    assert values(repair(game(**SECOND | BLANK), tournament=tournament)[0], "Date") == [date]


def test_export_keeps_users_text_inside_its_tag():
    odd = replace(OPEN, details=Details('Open "A"]\n[Result "0-1'))
    assert values(export_pgn(odd, 2), "Result") == ["1/2-1/2"]


def test_export_does_not_load_python_chess(tmp_path):
    write_trf(OPEN, tmp_path / "open.trf")
    code = (
        "import sys; from abbina.cli.main import main; "
        "sys.exit(main(['pgn', 'export', 'open.trf', '-o', 'open.pgn']) or 'chess' in sys.modules)"
    )
    code = f"import sys; sys.path.insert(0, {str(ROOT / 'src')!r}); {code}"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert (tmp_path / "open.pgn").read_text() == export_pgn(OPEN)


def test_the_tournament_fills_the_tags_in_and_adds_its_forfeits():
    text = game(White="Nicolo Ferrabo", Black="Brolo,M", **BLANK)
    fixed, report = repair(text, tournament=OPEN)
    for tag in (
        "Event",
        "Site",
        "Date",
        "Round",
        "White",
        "Black",
        "Result",
        "WhiteElo",
        "EventDate",
    ):
        assert values(fixed, tag) == values(export_pgn(OPEN, 1), tag)
    assert values(fixed, "PlyCount") == ["5"]
    assert [str(left.message) for left in report.remaining] == ["there is no game of round 2."]


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("board.colours", game(**SECOND | {"White": SECOND["Black"], "Black": SECOND["White"]})),
        ("board.result", game(**SECOND | {"Result": "1-0"})),
        ("board.round", game(Round="1", **SECOND)),
        ("board.duplicate", game(**SECOND) * 2),
        ("board.unknown", game(White="Zanni, Ada", Black="Brolo, Mario")),
        ("board.missing", game("1-0", White="Zanni, Ada", Black="bye", Round="1")),
        ("elo.source", game(WhiteElo="1850", **SECOND)),
    ],
    ids=lambda value: value[:15],
)
def test_disagreements_with_the_tournament(rule, text):
    assert (rule, "error") in [(f.rule, f.severity) for f in check(text, tournament=OPEN).findings]
    fixed = repair(text, tournament=OPEN)[0]
    for tag in ("White", "Result", "Round"):
        assert values(fixed, tag) == values(text, tag) or rule == "board.missing"


def test_a_game_with_a_result_in_the_tournament_is_no_double_forfeit():
    text = game("0-0", **SECOND | {"Result": "0-0"})
    fixed, report = repair(text, accept=True, tournament=OPEN)
    assert values(fixed, "Result") == ["0-0"]
    assert "board.result" in {finding.rule for finding in report.remaining}


def test_the_tournament_knows_where_a_broadcast_game_was_played():
    text = game(Site="https://example.org/broadcast/1", **SECOND)
    assert values(repair(text, tournament=OPEN)[0], "Site") == values(text, "Site")
    assert values(repair(text, True, tournament=OPEN)[0], "Site") == ["Arco ITA"]


def test_a_misspelt_name_is_only_a_guess():
    text = game(**SECOND | {"Black": "Ferabo, Nicolo"})
    assert values(repair(text, tournament=OPEN)[0], "Black") == ["Ferabo, Nicolo"]
    assert values(repair(text, True, tournament=OPEN)[0], "Black") == [SECOND["Black"]]


def test_a_game_off_its_scheduled_day_goes_in_the_note():
    report = repair(game(Date="2004.08.25", **SECOND), tournament=OPEN)[1]
    assert "giocata il 2004.08.25 anziché il 2004.08.23" in report.archivist_note()


def test_a_field_of_women():
    women = replace(OPEN, players=tuple(replace(player, sex="w") for player in OPEN.players))
    assert rules(export_pgn(women), tournament=women) == {"event.women": "warning"}


def test_the_export_of_a_womens_event_over_new_year():
    details = Details("Open", "Arco", "ITA", round_dates=("2026/12/30", "2027/01/02"))
    players = tuple(replace(player, sex="w") for player in OPEN.players)
    for round_number in (None, 1):
        headers = export_headers(replace(OPEN, details=details, players=players), round_number)
        assert set(values(headers.text, "Event")) == {"Open 2026-27"} and not rules(headers.text)
        assert ['add "femminile"' in str(warning) for warning in headers.warnings] == [True]


@pytest.mark.parametrize(
    ("details", "name", "asks"),
    [
        (OPEN.details, "Zanni Aristide", None),
        (OPEN.details, "Zanni", "Complete the name of Zanni"),
        (replace(OPEN.details, name=""), "Zanni, Ada", 'Event "?"'),
        (replace(OPEN.details, city=""), "Zanni, Ada", 'Site "?"'),
        (
            Details("Open", "Arco", "ITA", start_date="2026/05/02"),
            "Zanni, Ada",
            "round 2 has no date",
        ),
    ],
)
def test_an_export_passes_the_check_or_asks_for_what_it_lacks(details, name, asks):
    players = (*OPEN.players[:-1], replace(OPEN.players[-1], name=name))
    headers = export_headers(replace(OPEN, details=details, players=players))
    assert check(headers.text).clean == (asks is None)
    assert [asks in str(warning) for warning in headers.warnings] == [True] * bool(asks)


@pytest.fixture
def players(tmp_path):
    people = [
        "Tessarolo, Ugo",
        "Brolo, Marta",
        "Brolo, Mario",
        "Ferrabo, Nicolo",
        "Pace, Pietro Dario",
    ]
    rows = "".join(
        f"<player><fideid>{n}</fideid><name>{name}</name><rating>{1900 + n}</rating></player>"
        for n, name in enumerate(people, 1)
    )
    (tmp_path / "fide.xml").write_text(f"<playerslist>{rows}</playerslist>")
    return [tmp_path / "fide.xml"]


@pytest.mark.parametrize(
    ("tags", "safely", "guessed", "says"),
    [
        ({"White": "Ferrabo', Nicolo'"}, None, None, None),
        ({"White": "Pace, Pierdario", "WhiteFideId": "5"}, "Pace, Pietro Dario", None, "should be"),
        ({"White": "Ferrabo', N.", "WhiteFideId": "4"}, "Ferrabo', Nicolo", None, "should be"),
        ({"White": "Tessarolo, U."}, None, "Tessarolo, Ugo", "probably"),
        ({"White": "Ugo, Tessarolo"}, None, "Tessarolo, Ugo", "probably"),
        ({"White": "Brolo, M."}, None, None, "Brolo, Mario; Brolo, Marta"),
        ({"White": "Pace, Pierdario"}, None, None, "nearest: Pace, Pietro Dario"),
        ({"White": "Tesarolo, Ugo"}, None, None, "nearest: Tessarolo, Ugo"),
        ({"White": "Zanni, Ada", "WhiteFideId": "1"}, None, None, "belongs to Tessarolo"),
        ({"White": "Zanni, Ada"}, None, None, "no such name"),
    ],
)
def test_names_against_a_list(players, tags, safely, guessed, says):
    text = game(**tags)
    found = [str(f.message) for f in check(text, players=players).findings if f.tag == "White"]
    assert [says in message for message in found] == [True] * bool(says)
    assert values(repair(text, players=players)[0], "White") == [safely or tags["White"]]
    assert values(repair(text, True, players=players)[0], "White") == [
        guessed or safely or tags["White"]
    ]


def test_a_list_only_fills_a_missing_rating(players):
    fixed = repair(game(WhiteElo="1700"), True, players=players)[0]
    assert (values(fixed, "WhiteElo"), values(fixed, "BlackElo")) == (["1700"], ["1902"])


def test_moves_are_never_deleted_on_the_tournaments_word_alone():
    text = game(White=NAMES[3], Black=NAMES[1], Round="1", Result="0-1")
    fixed, report = repair(text, accept=True, tournament=OPEN)
    assert "3. Bb5 0-1" in fixed
    assert "pgn.forfeit_in_event" in {finding.why.code for finding in report.remaining}
