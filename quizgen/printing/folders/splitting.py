"""Splitting a class among files, by section and by size, and naming each file's share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from question_bank.student import Student
from quizgen.files.names import file_stem

T = TypeVar("T")


def by_section(items: Iterable[T], owner: Callable[[T], Student | None]) -> dict[str, list[T]]:
    """Those in no section are under ""."""
    sections: dict[str, list[T]] = {}
    for item in items:
        student = owner(item)
        sections.setdefault(student.section or "" if student else "", []).append(item)
    return sections


def section_suffixes(sections: Iterable[str]) -> dict[str, str]:
    """What to add to a file's name for each section: "-7A", and nothing for no section."""
    names = list(dict.fromkeys(sections))
    plain = (f"-{file_stem(name) or 'section'}" if name else "" for name in names)
    return dict(zip(names, told_apart(plain), strict=True))


def told_apart(stems: Iterable[str]) -> Iterator[str]:
    """Stems that repeat are numbered, even if their case differs: Windows takes no note of it."""
    uses: dict[str, Iterator[int]] = {}
    for stem in stems:
        number = next(uses.setdefault(stem.upper().casefold(), count(1)))
        yield stem if number == 1 else f"{stem}_{number}"


def batches(
    items: Sequence[T], weight_each: int, most_weight: int
) -> Iterator[tuple[str, Sequence[T]]]:
    """As many as fit in one file, with what to add to its name."""
    size = max(most_weight // weight_each, 1)
    for number, start in enumerate(range(0, len(items), size), 1):
        yield f"_part{number}" if number > 1 else "", items[start : start + size]
