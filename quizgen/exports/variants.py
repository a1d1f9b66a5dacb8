"""A sheet as one question on a platform: its stem, its gaps and its worked solution."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.anticipation import Box, anticipate
from question_bank.blocks import Paragraph
from question_bank.policy import Policy
from question_bank.quiz import Quiz
from question_bank.sheet import CalculatedPart, FormulaPart, LinePart, Part, Sheet
from quizgen.gaps import Gap, gaps_of
from quizgen.printing.document import Heading, Item, Task
from quizgen.printing.documents.keys import solutions_document
from quizgen.printing.documents.sheets import marks_words, problem_heading

_HOW_TO_TYPE = (
    "Type numbers like -1.5, with a decimal point and the keyboard's minus sign. "
    "Do not use commas, fractions, units or %."
)


class Answering(NamedTuple):
    """The place in a stem where a part is answered."""

    part: Part
    marks: float  # under the policy; its gaps share them equally
    gaps: tuple[tuple[Gap, Box], ...]


def stem(
    quiz: Quiz, sheet: Sheet, policy: Policy, only_correct: bool = False
) -> Iterator[Item | Answering]:
    """The code comes first and in plain text: it is all that a download says of the variant."""
    yield Paragraph(f"Sheet code: {sheet.code}")
    if quiz.instructions:
        yield Paragraph(quiz.instructions)
    if any(isinstance(part, CalculatedPart | LinePart) for part in sheet.parts):
        yield Paragraph(_HOW_TO_TYPE)
    for problem in sheet.problems:
        marks = [policy.marks_for(part.label, part.marks) for part in problem.parts]
        boxes = anticipate(problem, policy, only_correct)
        yield Heading(problem_heading(problem).text, marks_words(sum(marks)))
        yield from problem.blocks
        for part, worth in zip(problem.parts, marks, strict=True):
            yield Task(part.label, _prompt(part), f"[{worth:g}]", blocks=part.blocks)
            yield Answering(part, worth, tuple(zip(gaps_of(part), boxes[part.label], strict=True)))


def _prompt(part: Part) -> str:
    match part:
        case CalculatedPart():
            return f"{part.prompt} Answer to {part.precision_words}."
        case LinePart():
            return f"{part.prompt} Here, give the two points at these values of x."
        case FormulaPart():
            return f"{part.prompt} Start with =, and use no $ signs."
    return part.prompt


def solution(quiz: Quiz, sheet: Sheet) -> tuple[Item, ...]:
    """The sheet's key, with its working."""
    return solutions_document(quiz, [sheet]).booklets[0].items


def total_marks(sheet: Sheet, policy: Policy) -> float:
    return sum(policy.marks_for(part.label, part.marks) for part in sheet.parts)


def labels_of(sheets: Sequence[Sheet], is_wanted: Callable[[Part], bool]) -> str:
    """For a note: "2a, 14b", or nothing if no sheet has such a part."""
    return ", ".join({p.label: 0 for sheet in sheets for p in sheet.parts if is_wanted(p)})


def notes_on_drawing(sheets: Sequence[Sheet]) -> Iterator[str]:
    """What the teacher should know of any platform that draws one variant at random."""
    if any(sheet.student for sheet in sheets):
        yield (
            "Variants are drawn at random, so students will not get the sheets that were made "
            "for them. No names are in the file, and the code in each question picks the data."
        )
    if len({tuple(part.label for part in sheet.parts) for sheet in sheets}) > 1:
        yield "The sheets do not all have the same parts, so some variants ask more than others."
