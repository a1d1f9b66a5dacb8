"""Several processes on one port. They share nothing but the database, so any can be replaced."""

import logging
import os
import signal
import socket
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread
from time import sleep

from question_bank.errors import InputError
from quizgen.web import server
from quizgen.web.site import Site
from quizgen.web.storage.database import Database

_log = logging.getLogger(__name__)

_PAUSE = 1  # seconds before a replacement, so that one that cannot start does not spin


def supervise(count: int, listener: socket.socket, database: str, folders: Sequence[Path]) -> None:
    """Returns on Ctrl-C or SIGTERM, once the workers have finished their requests."""

    def start() -> BaseProcess:
        worker = get_context("spawn").Process(target=_work, args=(listener, database, folders))
        worker.start()
        print(f"Started worker {worker.pid}.", flush=True)
        return worker

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[BaseProcess] = []
    try:
        with suppress(KeyboardInterrupt):
            while True:
                workers = [worker for worker in workers if worker.is_alive()]
                workers.extend(start() for _ in range(count - len(workers)))
                wait([worker.sentinel for worker in workers])
                _log.warning("A worker has stopped, and will be replaced.")
                sleep(_PAUSE)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _work(listener: socket.socket, database: str, folders: Sequence[Path]) -> None:
    Thread(target=_stop_with_parent, daemon=True).start()
    try:
        server.serve(Site(Database(database), folders), listener)
    except InputError as error:
        _log.error("%s", error)


def _stop_with_parent() -> None:
    parent = parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
