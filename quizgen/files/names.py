"""File names: made from people's words, and numbered so that none is used twice."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from unicodedata import category

_LONGEST_NAME = 40


def file_stem(*words: str) -> str:
    """Letters and digits alone, so that a person's name never chooses a path."""
    encoding = sys.getfilesystemencoding()  # under an ASCII locale, no file can be called Zoë
    nameable = (word.encode(encoding, "ignore").decode(encoding) for word in words)
    return "-".join(filter(None, map(_hyphenated, nameable)))


def _hyphenated(word: str) -> str:
    # Many scripts write their vowels as marks.
    kept = "".join(c if category(c)[0] in "LNM" else "-" for c in word)
    return re.sub("-+", "-", kept)[:_LONGEST_NAME].strip("-")


def numbered(path: Path, start: int = 1) -> Iterator[Path]:
    """marks-1.csv, marks-2.csv and so on, without end."""
    return (path.with_stem(f"{path.stem}-{number}") for number in count(start))


def plain_then_numbered(path: Path) -> Iterator[Path]:
    """marks.csv, marks-2.csv and so on."""
    yield path
    yield from numbered(path, start=2)


def first_free(paths: Iterable[Path]) -> Path:
    return next(path for path in paths if not path.exists())
