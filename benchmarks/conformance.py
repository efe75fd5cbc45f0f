"""FIDE's test of an engine: random events both ways against bbpPairings 6, every round compared.

Even-numbered events are made by the peer and checked by abbina; odd ones the other way round.
Each is fixed by its number, and its outcome is appended to a log, so a run can be resumed.
bbpPairings has no tie-breaks, so every event's values and ranks are compared with gacrux's.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from abbina import random_rules
from abbina.formats.trf import read_trf, write_trf
from abbina.generator import Rates, play, random_bans, random_players
from abbina.model import Result, Scoring, Tournament
from abbina.pairing.checking import boards, check_round, ready_to_check
from abbina.standings import rank
from benchmarks.peers import gacrux_boards
from tests.pairing.naive import dutch as naive
from tests.standings.test_against_gacrux import by_gacrux

SCALES = [(1, 0.5, 0)] * 6 + [(3, 1, 0), (2, 1, 0), (3, 2, 1)]
PATIENCE = 120  # seconds; the peer's generator has been seen never to finish
NAIVE_PLAYERS = 14  # enumeration is too slow for more


class Peer(NamedTuple):
    path: Path
    system: str  # what its `--dutch` means
    edition: int  # of the TRF that it reads


def dimensions(random: Random, sizes: range) -> tuple[int, int]:
    players = random.choice(sizes)
    return players, random.randint(5, min(11, players - 2))


def by_peer(
    peer: Peer, number: int, sizes: range, path: Path
) -> tuple[Tournament, list[int]] | None:
    """The peer's event and the rounds that we pair otherwise; None if it couldn't make one."""
    random = Random(number)
    players, rounds = dimensions(random, sizes)
    win, draw, loss = random.choice(SCALES)
    settings = {
        "PlayersNumber": players,
        "RoundsNumber": rounds,
        "DrawPercentage": random.randint(5, 70),
        "ForfeitRate": random.randint(5, 40),
        "RetiredRate": random.randint(4, 40),
        "HalfPointByeRate": random.randint(3, 40),
        "PointsForWin": win,
        "PointsForDraw": draw,
        "PointsForLoss": loss,
        "PointsForPAB": random.choice([win, win, win, draw]),
    }
    configuration = path.with_suffix(".txt")
    configuration.write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
    command = [peer.path, "--dutch", "-g", configuration, "-o", path, "-s", str(number)]
    done = subprocess.run(command, capture_output=True, check=False, timeout=PATIENCE)
    if done.returncode == 1:  # it came to a round with no legal pairing
        return None
    done.check_returncode()
    event = ready_to_check(read_trf(path).tournament)
    played = enumerate(event.rounds, 1)
    return event, [r for r, round_ in played if check_round(event.before(r), round_, peer.system)]


def by_us(peer: Peer, number: int, sizes: range, path: Path) -> tuple[Tournament, list[int]]:
    """Our event, and the rounds that the peer pairs otherwise."""
    random = Random(number)
    size, rounds = dimensions(random, sizes)
    players = random_players(size, random)
    win, draw, loss = map(Fraction, random.choice(SCALES))
    bans = peer.system == "dutch"  # version 5 pairs by them, but its checker forgets them
    start = Tournament(
        players,
        planned_rounds=rounds,
        system=peer.system,
        scoring=Scoring(
            win, draw, loss, {Result.PAIRING_BYE: random.choice([win, win, win, draw])}
        ),
        baku=win == 2 * draw and random.random() < 0.25,
        forbidden=random_bans(players, random.choice([0, 0, 0, size // 3]) * bans, random),
    )
    mess = partial(random.uniform, 0)
    rates = Rates(
        draws=mess(0.7),
        forfeits=mess(0.12),
        double_forfeits=mess(0.02),
        half_byes=mess(0.06),
        zero_byes=mess(0.03),
        full_byes=mess(0.01),
        withdrawals=mess(0.15),
        late_entries=mess(0.15),
    )
    event, dead_end = play(start, rates, random)
    write_trf(event, path, edition=peer.edition)
    report = subprocess.run(
        [peer.path, "--dutch", path, "-c"], capture_output=True, check=True
    ).stdout
    checked = re.findall(r"Round #(\d+)\s*(Checker|No valid)?", report.decode())
    assert len(checked) >= len(event.rounds), f"the peer skipped rounds of event {number}"
    different = [int(r) for r, objection in checked[: len(event.rounds)] if objection]
    if dead_end:  # the peer must not find a round where we found none
        last = path.with_stem("last")
        write_trf(event.before(event.next_round), last, edition=peer.edition)
        if subprocess.run([peer.path, "--dutch", last, "-p"], capture_output=True).returncode != 1:
            different.append(event.next_round)
    return event, different


def referee(peer: Peer, event: Tournament, number: int, kept: Path) -> dict:
    """Keep the position of a disputed round, and ask the others whether they agree with us."""
    before = event.before(number)
    write_trf(before, kept)
    if peer.system != "dutch":  # the referees know only today's rules
        return {"round": number}
    recorded = event.round(min(number, len(event.rounds)))
    expected = check_round(before, recorded, "dutch").expected
    ours = set(boards(expected)) if expected else None
    verdict = {"round": number, "gacrux": gacrux_boards(kept) == ours}
    if len(event.players) <= NAIVE_PLAYERS:
        verdict["enumeration"] = naive.pair(before) == ours
    return verdict


def ranked_otherwise(event: Tournament, text: str, random: Random) -> list[str]:
    """A random list of tie-breaks, if gacrux finds other values or ranks by it in the file."""
    # In gacrux the Fore Buchholz values disturb the plain ones that follow them.
    codes = sorted(random_rules.tiebreaks(event, random), key=lambda c: "FB" in c or "/F" in c)
    ours = {row.player.id: (row.rank, *row.values) for row in rank(event, codes).rows}
    return [] if ours == by_gacrux(text, codes, len(event.rounds), False) else codes


def run_event(peer: Peer, folder: Path, large_every: int, most: int, number: int) -> dict:
    maker = by_us if number % 2 else by_peer
    sizes = range(41, 201) if number // 2 % large_every == 0 else range(8, most + 1)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "event.trf")
        for attempt in range(100):  # an event that the peer can't finish is replaced
            try:
                if made := maker(peer, number + attempt * 10**7, sizes, path):
                    break
            except subprocess.SubprocessError as error:
                if isinstance(error, subprocess.CalledProcessError) and error.returncode > 0:
                    raise
                shutil.copy(path, folder / f"{number}-{attempt}-crashed-the-peer.trf")
        text = path.read_text()
    event, different = made
    if codes := ranked_otherwise(event, text, Random(number)):
        (folder / f"{number}-ranks.trf").write_text(text)
    disputes = [referee(peer, event, r, folder / f"{number}-round-{r}.trf") for r in different]
    return {"event": number, "rounds": len(event.rounds), "disputes": disputes, "ranks": codes}


def summary(outcomes: list[dict]) -> None:
    print("| Made by | Checked by | Events | Rounds | Rounds that differ | Standings that differ |")
    print("|---|---|--:|--:|--:|--:|")
    for parity, names in enumerate(("bbpPairings | abbina", "abbina | bbpPairings")):
        own = [outcome for outcome in outcomes if outcome["event"] % 2 == parity]
        rounds, disputes = sum(o["rounds"] for o in own), sum(len(o["disputes"]) for o in own)
        ranks = sum(bool(outcome["ranks"]) for outcome in own)
        print(f"| {names} | {len(own):,} | {rounds:,} | {disputes} | {ranks} |")
    verdicts = Counter(
        f"{name} {'agrees' if agrees else 'disagrees'} with abbina"
        for outcome in outcomes
        for dispute in outcome["disputes"]
        for name, agrees in dispute.items()
        if name != "round"
    )
    for verdict, count in sorted(verdicts.items()):
        print(f"{verdict} on {count} of them")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.conformance", description=__doc__)
    parser.add_argument("peer", type=Path, help="the bbpPairings 6 program")
    parser.add_argument("folder", type=Path, help="for the log and the disputed positions")
    parser.add_argument("--old", action="store_true", help="the 2017 rules; the peer is version 5")
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--most", type=int, default=40, help="players in an ordinary event")
    parser.add_argument("--large-every", type=int, default=101, help="one has 41-200 players")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args(arguments)
    options.folder.mkdir(parents=True, exist_ok=True)
    log = options.folder / "log.jsonl"
    lines = log.read_text().splitlines() if log.exists() else []
    done = {o["event"]: o for o in (json.loads(line) for line in lines if line.endswith("}"))}
    waiting = [number for number in range(options.events) if number not in done]
    peer = Peer(options.peer.resolve(), *(("dutch-2017", 16) if options.old else ("dutch", 2026)))
    work = partial(run_event, peer, options.folder, options.large_every, options.most)
    with ProcessPoolExecutor(options.workers) as pool, log.open("a") as file:
        for outcome in tqdm(
            pool.map(work, waiting, chunksize=20), total=len(waiting), disable=None
        ):
            print("\n" + json.dumps(outcome), end="", file=file, flush=True)
            done[outcome["event"]] = outcome
    summary([outcome for number, outcome in done.items() if number < options.events])
    crashes = len(list(options.folder.glob("*-crashed-the-peer.trf")))
    print(f"Events replaced because the peer crashed or hung on them: {crashes}")


if __name__ == "__main__":
    main(sys.argv[1:])
