"""Team events through the generator, the checker and the drop-in engine."""

import random
import subprocess
import sys
from itertools import combinations

import pytest

from abbina import Player, Team, Tournament, pair, read_trf, write_trf
from tests.corpus import ROOT


@pytest.mark.parametrize("system", ["team-swiss", "team-round-robin"])
def test_a_generated_event_passes_the_check_and_the_engine_repeats_it(abbina, tmp_path, system):
    whole, before = tmp_path / "whole.trf", tmp_path / "before.trf"
    options = "--teams", 8, "--rounds", 4 if system == "team-swiss" else 7, "--seed", 3
    assert abbina("generate", *options, "--system", system, "-o", whole).code == 0
    assert abbina("check", whole).code == 0
    event = read_trf(whole).tournament
    assert (event.system, len(event.teams)) == (system, 8)
    write_trf(event.before(4), before)
    script = "from abbina.cli.engine.main import run; run()"
    command = [sys.executable, "-c", script, before, "-p"]
    ran = subprocess.run(command, capture_output=True, cwd=ROOT / "src", check=True, text=True)
    made = {tuple(map(int, line.split())) for line in ran.stdout.splitlines()[1:]}
    assert {both for both in made if all(both)} == {g.players for g in event.pairings[3].games}


@pytest.mark.parametrize("size", range(4, 12))
def test_clubmates_meet_first_in_a_whole_round_robin(size):
    club = random.Random(size).sample(range(1, size + 1), 3 if size % 3 == 0 else 2)
    numbers = range(1, size + 1)
    event = Tournament(
        tuple(Player(n, n, f"Player {n}") for n in numbers),
        system="team-round-robin",
        options={"boards": "1", "clubmates-first": "yes"},
        teams=tuple(Team(n, n, f"Team {n}", (n,), club="Arco" * (n in club)) for n in numbers),
    )
    met = {}
    for number in range(1, size + size % 2):
        event = event.with_round(pair(event).round)
        met |= {tuple(sorted(game.players)): number for game in event.pairings[-1].games}
    assert met.keys() == set(combinations(numbers, 2))
    last = max(met[both] for both in combinations(sorted(club), 2))
    assert last == (3 if len(club) == 3 else 1)  # three clubmates need three rounds
