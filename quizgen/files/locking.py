"""Letting one run at a time change a folder."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fasteners import InterProcessLock

from question_bank.errors import InputError

_LOCK = ".quizgen.lock"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no other process is changing the folder. Killing a process frees its lock."""
    if folder.is_file():
        raise InputError(f"{folder} is a file, and a folder is needed.")
    with ExitStack() as leaving:
        for each in (*reversed(folder.parents), folder):
            if not each.exists():
                leaving.callback(_remove_if_empty, each)  # a refused command leaves nothing behind
        folder.mkdir(parents=True, exist_ok=True)
        lock = _acquired(folder / _LOCK)
        leaving.callback(_release, lock, folder / _LOCK)
        yield


def _acquired(path: Path) -> InterProcessLock | None:
    while True:
        lock = InterProcessLock(path)
        try:
            lock.acquire()
        except threading.ThreadError:
            lock.lockfile.close()
            return None  # Some network drives have no locks, and work goes on without one.
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path.parent)) from None
        # The run that was waited for removes its file, and a lock on that keeps nobody out.
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(lock.lockfile.fileno()), path.stat()):
                return lock
        lock.release()


def _release(lock: InterProcessLock | None, path: Path) -> None:
    """Windows will not remove a file that anyone has open. Elsewhere it must go while held."""
    if lock and sys.platform == "win32":
        lock.release()
    with suppress(OSError):
        path.unlink()
    if lock and lock.acquired:
        lock.release()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
