"""How a part is split into a platform's gaps, and how the gaps are put together again.

A variant's gaps come in the order of its sheet's parts. Every part has at least one, even if it
is void, so that a download can always be read by position.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from grader.anticipation import two_points
from question_bank.numbers import typeset
from question_bank.sheet import (
    ChoicePart,
    EquationPart,
    FormulaPart,
    LinePart,
    ListPart,
    Part,
    Sheet,
    WrittenPart,
)


class Gap(NamedTuple):
    """The gaps of a part match, one for one, the boxes that `anticipate` gives for it."""

    takes: Literal["number", "choice", "formula", "words"]
    before: str = ""  # "Slope:"
    after: str = ""  # a unit


def gaps_of(part: Part) -> tuple[Gap, ...]:
    match part:
        case ChoicePart():
            return (Gap("choice"),)
        case WrittenPart():
            return (Gap("words"),)
        case FormulaPart():
            return (Gap("formula"),)
        case LinePart():
            return tuple(Gap("number", f"At x = {typeset(x)}, y =") for x in part.ends)
        case EquationPart():
            return Gap("number", "Slope:"), Gap("number", "Intercept:")
        case ListPart():
            rows = range(1, len(part.expected[0].exact) + 1)
            return tuple(Gap("number", f"Point {row}:", part.unit) for row in rows)
    return (Gap("number", after=part.unit),)


def option_texts(part: ChoicePart) -> dict[str, str]:
    """Each option as it is shown, by letter. Feedback and keys refer to the letters."""
    return {letter: f"{letter}. {option.text}" for letter, option in part.lettered.items()}


def gap_count(parts: Sequence[Part]) -> int:
    return sum(len(gaps_of(part)) for part in parts)


def joined_answers(sheet: Sheet, typed: Sequence[str]) -> dict[str, str]:
    """What was typed in each of a variant's gaps, as the grader's answers by label."""
    remaining = iter(typed)
    return {
        part.label: _joined(part, [next(remaining) for _ in gaps_of(part)]) for part in sheet.parts
    }


def _joined(part: Part, typed: list[str]) -> str:
    if not any(typed):
        return ""
    # An empty gap beside a filled one must not be read as 0 or 1, nor let the others move up.
    values = [text or "?" for text in typed]
    match part:
        case ChoicePart():
            # A download loses whatever looks like a tag in an option's words.
            letter, point, _ = values[0].partition(". ")
            return letter if point and letter in part.lettered else values[0]
        case LinePart():
            return two_points(part, values)
        case EquationPart():
            return "y = ({})x + ({})".format(*values)
    return "; ".join(values)
