"""Telling the teacher which parts a platform cannot express, and what was done instead."""

from collections.abc import Iterator, Mapping, Sequence

from question_bank.sheet import Sheet


def limit_notes(sheets: Sequence[Sheet], limits: Mapping[type, str]) -> Iterator[str]:
    """`limits` has a sentence for each type of part that is affected."""
    shapes = {(part.label, type(part)): None for sheet in sheets for part in sheet.parts}
    for shape, note in limits.items():
        if labels := [label for label, each in shapes if each is shape]:
            yield f"{', '.join(labels)}: {note}"
