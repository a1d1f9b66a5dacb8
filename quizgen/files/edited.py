"""Telling the files that quizgen wrote from those that a teacher has edited, and keeping those."""

import hashlib
from pathlib import Path

import msgspec

from quizgen.files.names import first_free, numbered


def file_digest(path: Path) -> str:
    """Empty if there is no such file."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def recorded_digests(record: Path) -> dict[str, str]:
    """By file name. With no usable record, every file counts as edited and none is lost."""
    try:
        return msgspec.json.decode(record.read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        return {}


def keep_edited(path: Path) -> str:
    """Move a file out of the way, and give a note that says so."""
    return f"{path.name} had been edited, so it was kept as {set_aside(path, 'edited')}."


def set_aside(path: Path, why: str) -> Path:
    return path.rename(first_free(numbered(path.with_stem(f"{path.stem}-{why}"))))
