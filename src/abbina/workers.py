"""Other processes that share a long job, such as simulating events or replaying games."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from abbina.errors import InputError
from abbina.messages import Message

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_WORKERS = 61  # Windows allows no more


def cores() -> int:
    """The number of cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MOST_WORKERS)


@contextmanager
def pool(workers: int) -> Iterator["Executor"]:
    """A pool of processes, started in the same way on every system."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    processes = ProcessPoolExecutor(min(workers, MOST_WORKERS), get_context("spawn"), _obey_parent)
    try:
        yield processes
    except BrokenExecutor as error:
        raise InputError(Message("common.worker_lost")) from error
    finally:
        processes.shutdown(cancel_futures=True)


def _obey_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if the parent is killed."""
    import signal
    import threading
    from multiprocessing import parent_process

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
