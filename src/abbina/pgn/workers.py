"""Replays games, on several cores if asked. Other processes see only movetext, never the rules."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from abbina.errors import LimitError
from abbina.messages import located
from abbina.pgn.game import PgnGame, Score
from abbina.workers import pool

Progress = Callable[[int, int], object]  # games done, games in all

_BATCH_CHARACTERS, _BATCH_GAMES = 100_000, 200  # whichever is reached first
_WORTH_WORKERS = 3  # batches; with fewer, starting the workers takes longer than the work
_AHEAD = 80  # batches in memory at once; a longer file is read again for the survey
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
    survey: Callable[[Iterable[PgnGame]], int] = lambda games: 0,
    progress: Progress | None = None,
) -> Iterator[PgnGame]:
    """The same games in the same order, each with its `score`.

    First, while any helpers start work, `survey` is shown the tags of them all and counts them.
    """
    batches = _batches(games)
    first, helpers = list(islice(batches, _WORTH_WORKERS)), None
    with ExitStack() as stack:
        if workers > 1 and len(first) == _WORTH_WORKERS:
            # In a check the rules keep this process as busy as a helper. Respelling is far slower.
            helpers = stack.enter_context(pool(workers if respell else workers - 1))

        def begin(batch: list[PgnGame]) -> Callable[[], list[Score]]:
            work = partial(_replay, _jobs(batch), respell)
            return helpers.submit(work).result if helpers else work

        begun = ((batch, begin(batch)) for batch in chain(first, batches))
        waiting = deque(islice(begun, _AHEAD))
        held = (game.heading() for batch, _ in waiting for game in batch)
        done, total = 0, survey(held if len(waiting) < _AHEAD else games)
        while waiting:
            batch, scores = waiting.popleft()
            waiting.extend(islice(begun, 1))
            for game, score in zip(batch, scores(), strict=True):
                game.score, done = score, done + 1
                yield game
                if progress:
                    progress(done, total)


def _batches(games: Iterable[PgnGame]) -> Iterator[list[PgnGame]]:
    batch, size = [], 0
    for game in games:
        batch.append(game)
        size += len(game.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_GAMES:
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
