"""Writing files so that neither a crash nor a second run loses what is there."""

import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

_LONGEST_NAME = 40
_LOCK = ".quizgen.lock"
_STARTED = time.time()
# Seconds to wait for a virus scanner or OneDrive, which hold each new file open for a moment.
_PAUSES = (0.02, 0.1, 0.4)


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_leftovers(path.parent.absolute())
    unfinished = path.with_name(f".quizgen-{os.getpid()}-{threading.get_native_id()}.tmp")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(path, unfinished)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _replace(path: Path, new: Path) -> None:
    """Windows refuses while any program has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            new.replace(path)
            return
        time.sleep(pause)
    new.replace(path)


@cache
def _remove_leftovers(folder: Path) -> None:
    """A file that has lain unfinished since before this run began is from one that was killed."""
    for path in folder.glob(".quizgen-*.tmp"):
        with suppress(OSError):
            if path.stat().st_mtime < _STARTED:
                path.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no other process is changing the folder. Killing a process frees its lock."""
    from fasteners import InterProcessLock

    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    lock = InterProcessLock(folder / _LOCK)
    with ExitStack() as held:
        if is_new:
            held.callback(_remove_if_unused, folder)
        try:
            lock.acquire()
        except threading.ThreadError:
            lock.lockfile.close()  # some network drives have no locks; work goes on without one
        else:
            held.callback(lock.release)
        yield


def _remove_if_unused(folder: Path) -> None:
    """So that a command that is refused leaves nothing behind."""
    with suppress(OSError):
        if [path.name for path in folder.iterdir()] == [_LOCK]:
            (folder / _LOCK).unlink()
            folder.rmdir()


def file_stem(*words: str) -> str:
    """Letters and digits alone, so that a person's name never chooses a path."""
    encoding = sys.getfilesystemencoding()  # under an ASCII locale, no file can be called Zoë
    nameable = (word.encode(encoding, "ignore").decode(encoding) for word in words)
    cleaned = (re.sub(r"[\W_]+", "-", word)[:_LONGEST_NAME].strip("-") for word in nameable)
    return "-".join(filter(None, cleaned))
