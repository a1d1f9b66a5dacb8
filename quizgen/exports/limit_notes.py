"""Telling the teacher which parts a platform cannot express, and what was done instead."""

from collections.abc import Iterator, Mapping, Sequence

from question_bank.labels import every_part
from question_bank.sheet import Sheet


def limit_notes(sheets: Sequence[Sheet], limits: Mapping[type, str]) -> Iterator[str]:
    """`limits` has a sentence for each type of part that is affected."""
    parts = every_part(sheets)
    for shape, note in limits.items():
        if labels := [part.label for part in parts if isinstance(part, shape)]:
            yield f"{', '.join(labels)}: {note}"
