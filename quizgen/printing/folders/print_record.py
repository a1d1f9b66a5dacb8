"""A record of what was printed into a folder, so that nothing else is replaced or removed."""

import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

import msgspec

from quizgen.assignment import KEYS, SHEETS
from quizgen.files.edited import file_digest, keep_edited, recorded_digests
from quizgen.files.writing import write_atomically

_FILE_NAME = ".printed.json"


class PrintRecord:
    """Files are known by their content, since Windows and macOS may spell a name differently."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._earlier = recorded_digests(folder / _FILE_NAME)
        self._ours = set(self._earlier.values())
        self._written: dict[str, str] = {}

    def write(self, path: Path, content: bytes) -> None:
        """An edited file is moved aside. One that would not change may stay open in a viewer."""
        digest = sha256(content).hexdigest()
        present = file_digest(path)
        if present != digest:
            if present and present not in self._ours:
                # One write, at once: other threads are printing, and a later file may fail.
                sys.stderr.write(keep_edited(path) + "\n")
            write_atomically(path, content)
        self._written[self._name(path)] = digest

    def remove(self, is_replaced: Callable[[Path], bool]) -> None:
        """Remove the files of earlier runs that have been replaced, unless they were edited."""
        fresh = {name.casefold(): self._folder / name for name in self._written}
        for path in [path for name in (SHEETS, KEYS) for path in (self._folder / name).rglob("*")]:
            name = self._name(path)
            if name not in self._earlier or not path.is_file() or not is_replaced(path):
                continue
            is_fresh = name.casefold() in fresh and path.samefile(fresh[name.casefold()])
            if not is_fresh and file_digest(path) == self._earlier[name]:
                path.unlink()
            del self._earlier[name]

    def save(self) -> None:
        record = dict(sorted((self._earlier | self._written).items()))
        write_atomically(self._folder / _FILE_NAME, msgspec.json.encode(record))

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()
