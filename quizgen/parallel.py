"""Sharing pure work among the computer's cores."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Jobs of a few milliseconds that repay a helper: a fork is cheap, but a fresh process must start.
_JOBS_A_HELPER = {"fork": 8, "spawn": 200}
_LARGEST_BATCH = 25
_MOST_PROCESSES = 4  # each holds its own copy of the work


def map_on_all_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Like `map`, for work that depends on nothing but its item."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    method = "fork" if can_fork else "spawn"
    processes = min(os.cpu_count() or 1, len(items) // _JOBS_A_HELPER[method], _MOST_PROCESSES)
    if processes < 2:
        return list(map(work, items))
    first = work(items[0])  # fills the caches that a fork then shares
    size = min(max(len(items) // (8 * processes), 1), _LARGEST_BATCH)
    batches = [items[start : start + size] for start in range(1, len(items), size)]
    with ProcessPoolExecutor(processes - 1, multiprocessing.get_context(method)) as helpers:
        theirs = [helpers.submit(_each, work, batch) for batch in batches]
        # Helpers start from the front and this process from the back, so all finish together.
        own: list[list[Result]] = []
        try:
            while theirs and theirs[-1].cancel():
                theirs.pop()
                own.append(_each(work, batches.pop()))
            return [first, *chain(*(job.result() for job in theirs), *reversed(own))]
        finally:
            helpers.shutdown(cancel_futures=True)


def _each(work: Callable[[Item], Result], batch: Sequence[Item]) -> list[Result]:
    return list(map(work, batch))
