"""Writing files so that a crash loses nothing that was there."""

import os
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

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
