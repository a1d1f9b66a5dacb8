"""Reading the JSON files that quizgen saves, each of which gives its format's version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from question_bank.errors import InputError


class Saved(msgspec.Struct, frozen=True):
    format: int


class DamagedError(InputError):
    pass


_Shape = TypeVar("_Shape", bound=Saved)


def read_saved(path: Path, shape: type[_Shape], known_format: int, cure: str = "") -> _Shape:
    """`cure` is a sentence that says what to do about a damaged file."""
    content = path.read_bytes()
    try:
        if (version := msgspec.json.decode(content, type=Saved).format) > known_format:
            raise InputError(f"{path} has format {version}, which needs a newer quizgen.")
        return msgspec.json.decode(content, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedError(f"{path} is damaged: {error}. {cure}".rstrip()) from None
