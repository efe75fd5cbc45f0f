"""What `fix` says is left agrees with what `check` finds in its output."""

import io
import random

import pytest

from abbina.pgn import Context, check_pgn, repair_pgn
from tests.pgn.games import game, upload

ODD_TAGS = {
    "Event": ["Open di Arco", "Coppa a squadre", "3° Open", "Open 04-05", "Campionato under 16"],
    "Site": ["Arco", "Roma ITA", "Pola CRO", "ITA", "London ENG", "Bratto"],
    "Round": ["1", "3", "?", "1.2", "02", None],
    "Date": ["2004.12.30", "2005.01.02", "2005.??.??", "23/8/2004", "????.??.??"],
    "EventDate": [None, "2004.12.30", "2004.??.??"],
    "White": ["Abate, Eva", "ZANNI,Ada", "Ugo Neri", "D'Amico, A", "bye", "NN", "De Luca, Nicolò"],
    "Black": ["BYE", "Dell'Orto, Ida", "Brolo, M"],
    "Result": ["*", "0-1", "½-½", "+/-", "0-0", None],
    "ECO": [None, "c60", "C60a", "?"],
    "PlyCount": [None, "9"],
    "Annotator": ["FRA-ITA", "Ugo"],
    "WhiteElo": ["0", "1850"],
}
ODD_MOVES = [
    "",
    "1-0",
    "1. e4 e5 2. Cf3 {...}",
    "1. e4 $138 1-0",
    "1. f3 e5 2. g4 Qh4 *",
    "1. e4 *",
]
SETTINGS = [{"PlyCount": ""}, {"ECO": ""}, {"EventDate": ""}, {"Site": "Roma"}, {"Round": "4"}]


def odd_file(rng):
    def odd():
        return {
            tag: rng.choice(ODD_TAGS[tag]) for tag in rng.sample([*ODD_TAGS], rng.randint(0, 3))
        }

    shared = odd()
    moves = (
        rng.choice(ODD_MOVES) if rng.random() < 0.2 else None for _ in range(rng.randint(1, 4))
    )
    return "".join(game(each, **shared | odd()) for each in moves)


@pytest.mark.parametrize("seed", range(3))
def test_fix_reports_an_error_whenever_check_finds_one_in_its_output(seed):
    rng, outcomes = random.Random(seed), set()
    for _ in range(60):
        files = upload(odd_file(rng)) + upload(odd_file(rng)) * rng.randint(0, 1)
        context = Context(kind=rng.choice([None, "individual", "club-teams", "national-teams"]))
        tags, output = rng.choice([*SETTINGS, *[None] * 10]), io.BytesIO()
        report = repair_pgn(files, output, context, accept=rng.random() < 0.7, tags=tags)
        if report.games:
            clean = check_pgn(upload(output.getvalue()), context).clean
            assert clean or report.remaining.count("error"), (tags, files)
            outcomes.add(clean)
    assert outcomes == {True, False}
