import csv
import io
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from abbina.formats.trf import read_trf, write_trf
from abbina.formats.trf.ranks import recorded_ranks
from abbina.generator import Rates, play, players_rated
from abbina.model import Tournament
from abbina.standings import rank


@pytest.fixture
def generate(abbina, tmp_path):
    def run(line="", code=0):
        ran = abbina("generate", "-o", tmp_path / "random.trf", *line.split())
        assert ran.code == code, ran.err
        return tmp_path / "random.trf"

    return run


def test_a_released_call_writes_the_file_that_it_always_wrote(generate):
    path = generate("--players 21 --rounds 5 --seed 7 --double-forfeits 5% --baku")
    players = [line for line in path.read_bytes().splitlines() if line.startswith(b"001")]
    assert sha256(b"".join(players)).hexdigest()[:16] == "5373becae51c7a37"


def test_whatever_is_left_out_is_drawn_and_the_file_passes_the_check(generate, abbina):
    events = []
    for line in ("--seed 1", "--seed 2", "--seed 3 --system round-robin", "--random --players 12"):
        path = generate(line if "seed" in line else f"{line} --seed 4")
        events.append(event := read_trf(path).tournament)
        assert event.tiebreaks[3:] and len(event.rounds) == event.planned_rounds
        assert recorded_ranks(path) == rank(event).ranks
        assert abbina("check", path).code == 0
    assert len({len(event.players) for event in events}) > 2
    assert len({event.tiebreaks for event in events}) == 4


def test_each_run_gives_a_new_file(generate):
    first, second = (generate("--ratings 2000,1900,1800,0").read_bytes() for _ in range(2))
    assert first != second


def test_ratings_come_from_a_list_or_a_range(generate):
    players = read_trf(generate("--ratings 1900,2310,0,2150 --seed 1")).tournament.players
    assert [player.rating for player in players] == [2310, 2150, 1900, None]
    players = read_trf(generate("--ratings 1700-1750 --rounds 1 --seed 1")).tournament.players
    assert all(1700 <= player.rating <= 1750 for player in players)
    generate("--ratings 1900,2310 --players 3", code=2)


def test_byes_forfeits_and_odd_results_can_be_counted(generate):
    byes = "--half-byes 4x --zero-byes 3x --full-byes 2x --no-baku --tiebreaks BH,SB"
    games = "--forfeits 5x --double-forfeits 1x --half-zero 2x --zero-half 3x --zero-zero 4x"
    line = f"--random --players 24 --rounds 5 --seed 1 --unrated-games 0 {byes} {games}"
    event = read_trf(generate(line)).tournament
    seen = Counter("".join(game.results) for one in event.rounds for game in one.games)
    seen.update(bye for one in event.rounds for bye in one.byes.values())
    assert [seen[kind] for kind in ("H", "Z", "F", "--", "=0", "0=", "00")] == [4, 3, 2, 1, 2, 3, 4]
    assert seen["+-"] + seen["-+"] == 5
    assert (event.tiebreaks, event.baku) == (("PTS", "BH", "SB"), False)
    generate("--players 4 --rounds 1 --forfeits 3x", code=2)


def test_results_follow_fides_model():
    field = Tournament(players_rated([2000] * 6000), planned_rounds=1)
    games = play(field, Rates(draws=None), Random(1)).tournament.round(1).games
    seen = Counter(game.white_result for game in games)
    shares = [seen[result] / len(games) for result in "1=0"]
    assert shares == pytest.approx([0.355, 0.363, 0.282], abs=0.02)


def test_the_check_finds_ranks_that_break_the_tie_breaks(generate, abbina):
    path = generate("--players 20 --rounds 4 --seed 1 --tiebreaks BH")
    event = read_trf(path).tournament
    rows = rank(event).rows
    places = {row.player.id: place for place, row in enumerate(rows, 1)}

    def swapped(decided_by, event=event):
        at = next(n for n, row in enumerate(rows) if n and row.decided_by == decided_by)
        exchange = {rows[at].player.id: at, rows[at - 1].player.id: at + 1}
        write_trf(event, path, ranks=places | exchange)
        return abbina("check", path, "--format", "csv")

    assert swapped(None).code == 0  # level on everything
    ran = swapped(1)
    (row,) = csv.DictReader(io.StringIO(ran.out))
    assert (ran.code, row["rule"]) == (1, "rank") and "Buchholz" in row["text"]
    assert swapped(1, replace(event, tiebreaks=())).code == 0
    unknown = replace(event, tiebreaks=("PTS", "OTHER_LOTS", "BH"))
    assert (swapped(1, unknown).code, swapped(0, unknown).code) == (0, 1)


def test_a_file_that_abbina_pairs_on_keeps_its_ranks_in_order(generate, abbina, tmp_path):
    path, following = (
        generate("--players 20 --rounds 3 --seed 1 --tiebreaks SB"),
        tmp_path / "n.trf",
    )
    assert abbina("pair", path, "--rounds", 5, "-o", following).code == 0
    assert "the ranks follow" in abbina("check", following).err
