"""Stand-ins for characters that no font here has, so that one emoji cannot stop a class's PDFs."""

from collections.abc import Iterable
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from question_bank.errors import InputError
from quizgen.printing.formats.fonts import fonts_for

T = TypeVar("T")

STAND_IN = "?"


def missing_characters(texts: Iterable[str]) -> str:
    return _missing("".join(sorted({c for text in texts if not text.isascii() for c in text})))


def _missing(characters: str) -> str:
    try:
        fonts_for(characters)
    except InputError:
        half = len(characters) // 2
        return _missing(characters[:half]) + _missing(characters[half:]) if half else characters
    return ""


def with_stand_ins(value: T, missing: str) -> T:
    return cast(T, _translated(value, dict.fromkeys(map(ord, missing), STAND_IN)))


def _translated(value: Any, table: dict[int, str]) -> Any:
    if type(value) is str:
        return value.translate(table)
    if type(value) is tuple:
        return tuple(_translated(each, table) for each in value)
    if isinstance(value, Struct):
        return replace(value, **{k: _translated(v, table) for k, v in asdict(value).items()})
    return value
