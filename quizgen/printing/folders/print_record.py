"""A record of the files that were printed into a folder, so that only those are ever removed."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path

import msgspec

from quizgen.assignment import KEYS, SHEETS
from quizgen.files import write_atomically

_FILE_NAME = ".printed.json"


def record_and_tidy(
    folder: Path, written: Sequence[Path], is_replaced: Callable[[Path], bool]
) -> None:
    """Note what was written, and remove our replaced files. One that was edited is not ours."""
    earlier = _recorded(folder)
    record = {_name(path, folder): _digest(path) for path in written}
    for path in [path for name in (SHEETS, KEYS) for path in (folder / name).rglob("*")]:
        name = _name(path, folder)
        if name in record or name not in earlier or not path.is_file():
            continue
        if not is_replaced(path):
            record[name] = earlier[name]
        elif _digest(path) == earlier[name]:
            path.unlink()
    write_atomically(folder / _FILE_NAME, msgspec.json.encode(record))


def _recorded(folder: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((folder / _FILE_NAME).read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        return {}


def _name(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
