"""Team events beside gacrux, FIDE's checker: `conformance FOLDER` and `speed`.

Conformance: abbina pairs random events and writes them as TRF. gacrux reads each file, pairs every
round again and works out a random list of tie-breaks. A run can be resumed from its log.
"""

import argparse
import compileall
import contextlib
import io
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker

import abbina
from abbina import Result, Tournament, pair, random_rules, rank, write_trf
from abbina.generator import Rates, in_teams, play, random_bans, random_players
from abbina.pairing.cards import Cards
from abbina.pairing.checking import boards
from abbina.pairing.upfloaters.rules import MatchField
from benchmarks.peers import printed_boards
from tests.pairing.naive import matches as naive
from tests.standings.test_against_gacrux import by_gacrux

_ENUMERATED = 14  # teams; listing every pairing of more is too slow


def teams_of(count: int, rounds: int, random: Random, size: int, **options: str) -> Tournament:
    players = random_players(count * size, random)
    event = Tournament(players, planned_rounds=rounds, system="team-swiss", options=options)
    return in_teams(event, size)


def random_event(number: int, most: int) -> Tournament:
    random = Random(number)
    count = random.randint(21, 40) if number % 250 == 0 else random.randint(5, most)
    width, primary = random.choice((2, 2, 3, 4)), random.choice(("MP", "MP", "GP"))
    options = {
        "boards": str(width),
        "primary": primary,
        "secondary": random.choice(("yes", "yes", "no")),
        "preferences": random.choice(("A", "A", "B", "none")),
        "match-points": random.choice(("2 1 0", "2 1 0", "2 1 0", "3 1 0")),
    }
    rounds = random.randint(3, min(6, count - 2))
    event = teams_of(count, rounds, random, width + random.randint(0, 1), **options)
    baku = primary == "MP" and options["match-points"] == "2 1 0" and random.random() < 0.3
    bans = random_bans(event.teams, random.choice((0, 0, 0, count // 3)), random)
    mess = partial(random.uniform, 0)
    rates = Rates(
        draws=mess(0.6),
        forfeits=mess(0.1),
        double_forfeits=mess(0.02),
        half_byes=mess(0.04),
        zero_byes=mess(0.02),
        full_byes=mess(0.01),
        withdrawals=mess(0.1),
        late_entries=mess(0.03),
    )
    return play(replace(event, baku=baku, forbidden=bans), rates, random).tournament


def gacrux_says(*arguments: object) -> str:
    """Its command line, within this process, which saves starting it thousands of times."""
    output = io.StringIO()
    with (
        patch.object(sys, "argv", ["pairingchecker", *map(str, arguments), "-dT"]),
        contextlib.redirect_stdout(output),
    ):
        pairingchecker().common_main()
    return output.getvalue()


def cause_of(event: Tournament, number: int, path: Path) -> str:
    """Why gacrux pairs a round otherwise. A cause counts only if it gives gacrux's very round."""
    before, theirs = (
        event.before(number),
        printed_boards(gacrux_says("-i", path, "-p", "-n", number)),
    )
    ours, cards = set(boards(event.pairings[number - 1])), Cards(before)
    if len(event.teams) <= _ENUMERATED and naive.pair(before) != ours:
        return "ABBINA DIFFERS FROM THE ENUMERATION"

    def by_listed_number(white: int, black: int | None) -> tuple:
        if black is None or cards[white].colours or cards[black].colours:
            return white, black
        first = min(cards[white], cards[black], key=MatchField(before).standing)
        return (black, white) if (first.turn - first.tpn) % 2 else (white, black)

    if {by_listed_number(*board) for board in ours} == theirs:
        return "colours: gacrux counts teams never yet paired in the parity of 4.3.1"
    return "UNEXPLAINED"


def tiebreak_faults(event: Tournament, text: str, random: Random) -> list[str]:
    """The codes whose values differ, with the cause if it is known; or else the ranks."""
    codes = random_rules.tiebreaks(event, random)
    standings, theirs = rank(event, codes), by_gacrux(text, [*codes], len(event.rounds), False)
    faults = set()
    for row in standings.rows:
        team = row.player.id
        for item, ours, other in zip(standings.order, row.values, theirs[team][1:], strict=True):
            if item.is_placing or ours == other:
                continue
            if item.name == "BC" and other - ours == boards_left_empty(event, team):
                faults.add("BC: gacrux counts as won a board that both teams of a forfeit missed")
            else:
                faults.add(f"UNEXPLAINED: the value of {item.code}")
    if not faults and standings.ranks != {team: row[0] for team, row in theirs.items()}:
        faults.add(f"UNEXPLAINED: the ranks by {' '.join(codes)}")
    return sorted(faults)


def boards_left_empty(event: Tournament, team: int) -> int:
    """The sum of the numbers of the boards that paid nobody, in the team's wins by forfeit."""
    return sum(
        number
        for scores in event.contest.scores
        for score in scores
        if (team, Result.FORFEIT_WIN) in zip(score.match.teams, score.results, strict=True)
        for number, board in enumerate(score.boards, 1)
        if not any(board.points)
    )


def outcome_of(number: int, folder: Path, most: int) -> dict:
    event, path = random_event(number, most), folder / f"{number}.trf"
    write_trf(event, path)
    report = gacrux_says("-i", path, "-c")
    checked = re.findall(r"Round #(\d+) =+\s*(Checker)?", report)
    causes = [cause_of(event, int(n), path) for n, objection in checked if objection]
    if ("Check: True" in report) == bool(causes):
        causes.append("UNEXPLAINED: gacrux's verdict is missing, or isn't that of its rounds")
    for round_ in event.rounds[len(checked) :]:
        causes.append(
            "UNEXPLAINED: not checked"
            if round_.games
            else "not checked: gacrux drops a last round that has no game"
        )
    standings = tiebreak_faults(event, path.read_text(encoding="utf-8"), Random(number))
    if not causes and not standings:
        path.unlink()
    return {"event": number, "rounds": len(event.rounds), "causes": causes, "standings": standings}


def conformance(folder: Path, events: int, most: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    log = folder / "log.jsonl"
    lines = log.read_text().splitlines() if log.exists() else []
    done = [json.loads(line) for line in lines if line.endswith("}")][:events]
    with log.open("a") as file:
        for number in range(len(done), events):
            done.append(outcome_of(number, folder, most))
            print("\n" + json.dumps(done[-1]), end="", file=file, flush=True)
    print(f"{len(done):,} events, {sum(outcome['rounds'] for outcome in done):,} rounds")
    for kind in ("causes", "standings"):
        for cause, count in Counter(c for outcome in done for c in outcome[kind]).most_common():
            print(f"{count:6} {cause}")


def cpu_seconds(command: list) -> tuple[float, str]:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    output = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    return used() - start, output


def after_six_rounds(teams: int) -> Tournament:
    played = play(teams_of(teams, 6, Random(teams), 5), Rates(), Random(teams)).tournament
    return replace(played, planned_rounds=9)


def speed() -> None:
    """Round 7 of 9, on four boards with a reserve. A TRF can't hold 2,000 teams."""
    compileall.compile_dir(Path(abbina.__file__).parent, quiet=1)
    small, large = after_six_rounds(200), after_six_rounds(2000)
    with tempfile.TemporaryDirectory() as folder:
        write_trf(small, path := Path(folder, "teams.trf"))
        commands = {
            "gacrux": ["-m", "gacrux.pairingchecker", "-i", path, "-p", "-n", "7", "-dT"],
            "abbina pair": ["-m", "abbina", "pair", path],
            "abbina-engine": ["-c", "from abbina.cli.engine.main import run; run()", path, "-p"],
        }
        runs: dict[str, list[tuple[float, str]]] = {name: [] for name in commands}
        for name in ["gacrux", *["abbina pair", "abbina-engine"] * 5] * 2:  # they take turns
            runs[name].append(cpu_seconds([sys.executable, *commands[name]]))
    theirs, output = min(runs["gacrux"])
    assert printed_boards(output) == printed_boards(runs["abbina-engine"][0][1]) is not None
    for name, (seconds, _) in zip(runs, map(min, runs.values()), strict=True):
        print(f"200 teams, whole process: {name} {seconds:.3f} s, {theirs / seconds:.0f}x")

    def pairing_time(event: Tournament) -> float:
        fresh = replace(event, rounds=tuple(map(replace, event.rounds)))  # with nothing worked out
        start = time.process_time()
        pair(fresh)
        return time.process_time() - start

    few, many = (min(pairing_time(event) for _ in range(5)) for event in (small, large))
    print(f"pair() alone: 200 teams {few:.3f} s, 2,000 teams {many:.3f} s, {many / few:.1f}x")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python run.py benchmark teams", description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    parts.add_parser("speed")
    add = parts.add_parser("conformance").add_argument
    add("folder", type=Path, help="for the log, and the events that differ")
    add("--events", type=int, default=5000)
    add("--most", type=int, default=10, help="teams; one event in 250 has 21 to 40")
    options = parser.parse_args(arguments)
    if options.part == "speed":
        speed()
    else:
        conformance(options.folder, options.events, options.most)
