"""The file that keeps a student's progress between rounds in the terminal."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from quizgen.files.edited import set_aside
from quizgen.files.saved import DamagedError, Saved, read_saved
from quizgen.files.writing import write_atomically
from quizgen.practice.progress import Progress

FORMAT = 1
FILE_NAME = "progress.json"


class _Saved(Saved, frozen=True):
    progress: Progress


class ProgressFile:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.path = folder / FILE_NAME
        self.is_saved = True
        self._warn = warn
        self._latest = Progress()

    def load(self) -> Progress:
        """The latest progress. Load before each step, since another window may have added to it."""
        if not self.is_saved:
            return self._latest
        try:
            return read_saved(self.path, _Saved, FORMAT).progress
        except (FileNotFoundError, NotADirectoryError):
            return Progress()
        except PermissionError:
            # Windows refuses for a moment while another program has the file.
            if not self._latest.problems:
                raise
            return self._latest
        except DamagedError:
            self._set_aside()
            return Progress()

    def save(self, progress: Progress) -> None:
        """A full disk or a locked folder is no reason to stop practising."""
        self._latest = progress
        try:
            write_atomically(self.path, msgspec.json.encode(_Saved(FORMAT, progress)) + b"\n")
        except OSError as error:
            if self.is_saved:
                self._warn(f"Your progress cannot be saved in {self.path}: {error.strerror}.")
            self.is_saved = False
        else:
            self.is_saved = True

    def _set_aside(self) -> None:
        kept = set_aside(self.path, "damaged")
        self._warn(f"Your progress file is damaged, so you start afresh. It is kept as {kept}.")
