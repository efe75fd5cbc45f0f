"""Replays games, on several cores if asked. Other processes see only movetext, never the rules."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from abbina.errors import LimitError
from abbina.messages import located
from abbina.pgn.game import PgnGame, Score
from abbina.workers import pool

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Progress = Callable[[int, int], object]  # games done, games in all

_BATCH_CHARACTERS = 100_000
_WORTH_WORKERS = 3  # batches; with fewer, starting the workers takes longer than the work
_HEAD_START = 12  # batches that the helpers are given before the survey
_QUEUED = 3  # batches for each helper: enough to keep it busy while this process does one
_IN_MEMORY = 24  # batches, besides those
_TAGS_NEEDED = ("Result", "ECO", "FEN", "Variant")


class _Job(NamedTuple):
    file: str
    line: int
    movetext: str
    tags: dict[str, str]


def replayed(
    games: Iterable[PgnGame],
    *,
    respell: bool,
    workers: int = 1,
    survey: Callable[[], int] = lambda: 0,
    progress: Progress | None = None,
) -> Iterator[PgnGame]:
    """The same games in the same order, each with its `score`.

    `survey` is called before the first is given, while the helpers start work, and counts them.
    """
    batches = _batches(games)
    first = list(islice(batches, _WORTH_WORKERS))
    with ExitStack() as stack:
        scored: Iterable[list[PgnGame]]
        if workers > 1 and len(first) == _WORTH_WORKERS:
            helpers = stack.enter_context(pool(workers - 1))
            scored = _Shared(chain(first, batches), helpers, _QUEUED * (workers - 1), respell)
        else:
            scored = (
                _scored(each, _replay(_jobs(each), respell)) for each in chain(first, batches)
            )
        total = survey()
        for done, game in enumerate(chain.from_iterable(scored), 1):
            yield game
            if progress:
                progress(done, total)


class _Shared:
    """Batches replayed by helpers, and by this process whenever it would only wait for them."""

    def __init__(
        self, batches: Iterator[list[PgnGame]], helpers: "Executor", queued: int, respell: bool
    ) -> None:
        self._batches, self._helpers, self._respell = batches, helpers, respell
        self._queued = queued
        self._waiting: deque[tuple[list[PgnGame], Future[list[Score]] | None]] = deque()
        self._send(max(_HEAD_START, queued))

    def __iter__(self) -> Iterator[list[PgnGame]]:
        while self._waiting:
            oldest, scores = self._waiting[0]
            room = _IN_MEMORY + self._queued - len(self._waiting)
            busy = sum(not each.done() for _, each in self._waiting if each)
            self._send(min(room, self._queued - busy))
            if (
                scores
                and not scores.done()
                and room > self._queued
                and (batch := next(self._batches, None))
            ):
                self._waiting.append((_scored(batch, _replay(_jobs(batch), self._respell)), None))
                continue
            yield _scored(oldest, scores.result()) if scores else oldest
            self._waiting.popleft()

    def _send(self, most: int) -> None:
        for batch in islice(self._batches, max(most, 0)):
            self._waiting.append(
                (batch, self._helpers.submit(_replay, _jobs(batch), self._respell))
            )


def _batches(games: Iterable[PgnGame]) -> Iterator[list[PgnGame]]:
    batch, size = [], 0
    for game in games:
        batch.append(game)
        size += len(game.text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _jobs(games: list[PgnGame]) -> list[_Job]:
    return [
        _Job(game.file, game.moves_line, game.movetext, {tag: game[tag] for tag in _TAGS_NEEDED})
        for game in games
    ]


def _replay(jobs: list[_Job], respell: bool) -> list[Score]:
    from abbina.pgn.replay import read_score

    scores = []
    for file, line, movetext, tags in jobs:
        try:
            scores.append(read_score(movetext, line, tags, respell))
        except LimitError as error:
            raise LimitError(located(error.message, file, line)) from None
    return scores


def _scored(games: list[PgnGame], scores: list[Score]) -> list[PgnGame]:
    for game, score in zip(games, scores, strict=True):
        game.score = score
    return games
