"""Several processes on one port. They share nothing but the database, so any can be replaced."""

import logging
import socket
from collections.abc import Sequence
from contextlib import closing, suppress
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from pathlib import Path
from time import sleep
from typing import Protocol

from question_bank.errors import InputError
from quizgen.web import server
from quizgen.web.site import Site
from quizgen.web.storage.database import Database

_log = logging.getLogger(__name__)

_PAUSE = 1  # seconds between looks at the workers, so that one that cannot start does not spin


class _Lifeline(Protocol):
    """A worker's end of a pipe, which breaks when the parent stops or dies.

    A signal would not do: on Windows it ends a process in the middle of its requests.
    """

    def recv(self) -> object: ...


def supervise(count: int, listener: socket.socket, database: str, folders: Sequence[Path]) -> None:
    """Returns when told to stop, once the workers have finished their requests."""
    processes = get_context("spawn")
    lifeline, own_end = processes.Pipe(duplex=False)

    def start() -> BaseProcess:
        arguments = (count, listener, database, folders, lifeline)
        worker = processes.Process(target=_work, args=arguments)
        worker.start()
        print(f"Started worker {worker.pid}.", flush=True)
        return worker

    workers: list[BaseProcess] = []
    with own_end, server.until_stopped():
        while True:
            workers.extend(start() for _ in range(count - len(workers)))
            sleep(_PAUSE)
            workers = [worker for worker in workers if worker.is_alive()]
            if len(workers) < count:
                _log.warning("A worker has stopped, and will be replaced.")
    for worker in workers:
        worker.join()


def _work(
    count: int, listener: socket.socket, database: str, folders: Sequence[Path], lifeline: _Lifeline
) -> None:
    def wait_for_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()

    try:
        with server.until_stopped(), closing(Database(database)) as opened:
            server.serve(Site(opened, folders), listener, count, wait_for_parent)
    except InputError as error:
        _log.error("%s", error)
