"""Finding the word that a mistyped one was meant to be, without comparing it with them all."""

import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")

_LONGEST = 40
_MOST_CANDIDATES = 8


class NearWords(Generic[T]):
    """Two words are near if dropping at most one character from each makes them the same."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._index: dict[int, list[tuple[str, T]]] = {}
        for word, value in entries:
            entry = (bare(word), value)
            for form in _shortened(entry[0]):
                bucket = self._index.setdefault(hash(form), [])
                if len(bucket) < _MOST_CANDIDATES:
                    bucket.append(entry)

    def nearest(self, typed: str) -> set[T]:
        word = bare(typed)
        near = [entry for form in _shortened(word) for entry in self._index.get(hash(form), ())]
        return {value for known, value in near if known == word} or {value for _, value in near}


def are_near(one: str, other: str) -> bool:
    return not _shortened(bare(one)).isdisjoint(_shortened(bare(other)))


def bare(word: str) -> str:
    """Letters and digits alone, without their accents."""
    letters = unicodedata.normalize("NFKD", word[: 2 * _LONGEST].casefold())
    return "".join(filter(str.isalnum, letters))[:_LONGEST]


def _shortened(word: str) -> set[str]:
    return {word, *(word[:i] + word[i + 1 :] for i in range(len(word)))} - {""}
