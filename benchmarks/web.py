"""How fast the desk serves a large event, and saves results while a hall reads the pairings."""

import argparse
import asyncio
import json
import multiprocessing
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from multiprocessing.connection import Connection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from abbina.event import Change, Event, EventFile, imported, results, rounds
from abbina.model import Game, Player, Tournament

_RESULTS = ("1-0", "0-1", "½-½")
_PRIZES = '[[prize]]\nname = "Overall"\nmoney = [500, 300, 200]\n'
_PAGES = (
    "players add player/{player} apart numbers round/{last} round/{last}/board/1 "
    "round/{last}/repair round/{next} standings crosstable working/{player} ties prizes export "
    "history settings print print/boards print/names print/slips print/cards print/standings "
    "print/crosstable round/{last}/why?player={player}"
)


class Desk:
    """The arbiter's browser. Each request returns how many milliseconds it took."""

    def __init__(self, url: str, games: tuple[Game, ...], round_number: int) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=120)
        self._connection.request("GET", f"/?{urlsplit(url).query}")
        with self._connection.getresponse() as response:
            self._headers = {"Cookie": response.headers["Set-Cookie"].partition(";")[0]}
            response.read()
        self._games, self._round, self._saves = games, round_number, 0
        self._token = re.findall('data-token="(.*?)"', self._send("history"))[0]

    def page(self, path: str) -> float:
        start = time.perf_counter()
        self._send(path)
        return (time.perf_counter() - start) * 1000

    def result(self) -> float:
        """A result that differs from the board's last one, so that every save writes."""
        turn, index = divmod(self._saves, len(self._games))
        self._saves += 1
        game, result = self._games[index], _RESULTS[(turn + index) % 3]
        form = {"token": self._token, "game": f"{game.white}-{game.black}", "result": result}
        form["replaces"] = " ".join(_RESULTS)
        start = time.perf_counter()
        reply = self._send(f"round/{self._round}/key", urlencode(form))
        assert json.loads(reply)["result"] == result
        return (time.perf_counter() - start) * 1000

    def _send(self, path: str, form: str | None = None) -> str:
        headers = self._headers | {"Content-Type": "application/x-www-form-urlencoded"}
        self._connection.request("POST" if form else "GET", f"/event/open/1/{path}", form, headers)
        with self._connection.getresponse() as response:
            assert response.status == 200, (path, response.status)
            return response.read().decode()


def _publish(event: Event) -> Change:
    return rounds.publish(event.section(), event.section().published + 1)


def _enter(entered: dict[int, str], event: Event) -> Change:
    return results.enter(event.section(), entered)


def _play(path: Path, count: int, last: int) -> tuple[Game, ...]:
    """An event of one more round than `last`, which is posted and has no result yet."""
    chance = random.Random(1)
    field = tuple(Player(n, n, f"Player {n}, Sample", 2600 - n) for n in range(1, count + 1))
    start = Tournament(field, planned_rounds=last + 1)
    wanted = {"name": "Open", "prizes": _PRIZES, "first-colour": "white"}
    file, _ = EventFile.create(path, lambda event: imported.add(event, "A", start, wanted))
    for number in range(1, last + 1):
        file.apply(_publish)
        if number < last:
            entered = {board + 1: chance.choice(_RESULTS) for board in range(count // 2)}
            file.apply(partial(_enter, entered))
    return file.read().section().round(last).games


@contextmanager
def _serving(folder: str, address: str) -> Iterator[str]:
    command = [sys.executable, "-m", "abbina", "serve", folder, "--no-browser", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--address", address], text=True, **pipes) as server:
        try:
            yield re.findall(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.kill()


def _crowd(urls: list[str], pause: float, pipe: Connection) -> None:
    """Phones that each keep a connection and read one page over and over, until told to stop."""
    times = []

    async def phone(url: str) -> None:
        address = urlsplit(url)
        request = f"GET {address.path} HTTP/1.1\r\nHost: {address.netloc}\r\n"
        request += "Accept-Encoding: gzip\r\n\r\n"
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        await asyncio.sleep(random.random() * pause)
        while not pipe.poll():
            start = time.perf_counter()
            writer.write(request.encode())
            head = await reader.readuntil(b"\r\n\r\n")
            assert head[9:12] == b"200" or (head[9:12] == b"503" and "-why-" in url), head
            await reader.readexactly(int(re.findall(rb"Content-Length: (\d+)", head)[0]))
            times.append((time.perf_counter() - start) * 1000)
            await asyncio.sleep(pause)
        writer.close()

    async def everyone() -> None:
        await asyncio.gather(*map(phone, urls))

    pipe.send("ready")
    asyncio.run(everyone())
    pipe.send(times)


def _typing(desk: Desk, count: int) -> list[float]:
    """Four results a second, which is faster than any arbiter."""
    times = []
    for _ in range(count):
        time.sleep(0.25)
        times.append(desk.result())
    return times


def _row(name: str, times: list[float]) -> None:
    print(f"| {name} | {len(times)} | {statistics.median(times):.0f} | {max(times):.0f} |")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--round", type=int, default=8, help="the round being played")
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--results", type=int, default=40)
    parser.add_argument("--no-pages", action="store_true", help="only save results")
    hall = "127.0.0.2" if sys.platform != "darwin" else "127.0.0.1"  # macOS has only one loopback
    options = parser.parse_args(arguments)
    last, middle = options.round, options.players // 2
    with tempfile.TemporaryDirectory() as folder:
        games = _play(Path(folder, "open.abbina"), options.players, last)
        with _serving(folder, hall) as url:
            desk = Desk(url, games, last)
            print("| Request | Times | Median (ms) | Slowest (ms) |\n|---|---:|---:|---:|")
            pages = _PAGES.format(last=last, next=last + 1, player=middle).split()
            for path in [] if options.no_pages else pages:
                # A result comes before each, so no page is served from a cache.
                _row(f"`{path}`", [desk.page(path) for _ in range(5) if desk.result()])
            _row("Save a result", _typing(desk, options.results))
            site = f"http://{hall}:{urlsplit(url).port}/hall/open/en/1"
            pairings = [f"{site}-round-{last}.html"] * options.clients
            views = (f"round-{last}", "standings", "player-{}", "why-{}")
            mixed = [f"{site}-{views[n % 4].format(n + 1)}.html" for n in range(options.clients)]
            for pace, urls, pause in (
                ("the pairings every 2 s", pairings, 2.0),
                ("the pairings without a pause", pairings, 0.0),
                ("pairings, standings, cards and reasons every 2 s", mixed, 2.0),
            ):
                ours, theirs = multiprocessing.Pipe()
                work = urls, pause, theirs
                crowd = multiprocessing.Process(target=_crowd, args=work, daemon=True)
                crowd.start()
                theirs.close()
                ours.recv()
                saves = _typing(desk, options.results)
                ours.send("stop")
                _row(f"Save a result while {options.clients} clients read {pace}", saves)
                _row("Their reads", ours.recv())
                crowd.join()
            file = EventFile(Path(folder, "open.abbina"))
            file.apply(partial(_enter, dict.fromkeys(range(1, len(games) + 1), "1-0")))
            file.apply(lambda event: rounds.draft(event.section()))
            _row("The next round's draft", [desk.page(f"round/{last + 1}") for _ in range(5)])


if __name__ == "__main__":
    main(sys.argv[1:])
