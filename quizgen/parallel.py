"""Sharing pure work among the computer's cores."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Jobs of a few milliseconds that repay a helper: a fork is cheap, but a fresh process must start.
_JOBS_A_HELPER = {"fork": 8, "spawn": 100}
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
    batch = min(max(len(items) // (25 * processes), 1), _LARGEST_BATCH)
    helpers = ProcessPoolExecutor(processes, multiprocessing.get_context(method))
    try:
        return [first, *helpers.map(work, items[1:], chunksize=batch)]
    finally:
        helpers.shutdown(cancel_futures=True)
