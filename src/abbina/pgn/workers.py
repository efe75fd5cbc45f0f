"""Replays games, on several cores if asked. Other processes see only movetext, never the rules."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from abbina.errors import LimitError
from abbina.messages import located
from abbina.pgn.game import PgnGame, Score
from abbina.workers import pool

Progress = Callable[[int, int], object]  # games done, games in all

_WORTH_WORKERS = 300  # games; with fewer, starting the workers takes longer than the work
_BATCH_CHARACTERS = 60_000
_QUEUED = 3  # batches for each helper: enough to keep it busy while this process does one
_TAGS_NEEDED = ("Result", "ECO", "FEN", "Variant")


class _Job(NamedTuple):
    file: str
    line: int
    movetext: str
    tags: dict[str, str]


def replayed(
    games: Iterable[PgnGame], total: int, workers: int, progress: Progress | None, *, respell: bool
) -> Iterator[PgnGame]:
    """The same games in the same order, each with its `score`."""
    if workers > 1 and total >= _WORTH_WORKERS:
        batches = _with_helpers(games, workers - 1, respell)
    else:
        batches = (_scored(batch, _replay(_jobs(batch), respell)) for batch in _batches(games))
    for done, game in enumerate((game for batch in batches for game in batch), 1):
        yield game
        if progress:
            progress(done, total)


def _with_helpers(games: Iterable[PgnGame], helpers: int, respell: bool) -> Iterator[list[PgnGame]]:
    """This process replays a batch too, whenever its helpers have enough to do."""
    from concurrent.futures import Future

    waiting: deque[tuple[list[PgnGame], Future[list[Score]]]] = deque()
    with pool(helpers) as processes:
        for batch in _batches(games):
            if sum(not scores.done() for _, scores in waiting) < _QUEUED * helpers:
                scores = processes.submit(_replay, _jobs(batch), respell)
            else:
                scores = Future()
                scores.set_result(_replay(_jobs(batch), respell))
            waiting.append((batch, scores))
            while waiting and (waiting[0][1].done() or len(waiting) > 2 * _QUEUED * helpers):
                oldest, scores = waiting.popleft()
                yield _scored(oldest, scores.result())
        for batch, scores in waiting:
            yield _scored(batch, scores.result())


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
