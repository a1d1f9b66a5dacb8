"""The sheet that a student is handed."""

from collections.abc import Iterator, Sequence

from question_bank.blocks import Paragraph
from question_bank.labels import question_number
from question_bank.quiz import Quiz
from question_bank.sheet import (
    ChoicePart,
    EquationPart,
    FormulaPart,
    LinePart,
    Part,
    Problem,
    Sheet,
    WrittenPart,
)
from quizgen.printing.document import AnswerBox, Booklet, Document, Heading, Item, Task

_WORKING_LINES = 4


def sheets_document(quiz: Quiz, sheets: Sequence[Sheet]) -> Document:
    booklets = tuple(booklet(quiz.title, sheet, _items(quiz, sheet)) for sheet in sheets)
    return Document(quiz.title, booklets, is_handed_out=True)


def booklet(title: str, sheet: Sheet, items: Iterator[Item], no_name: str | None = "") -> Booklet:
    student = sheet.student
    if student is None:
        return Booklet(title, tuple(items), no_name, code=sheet.code)
    details = (student.id if student.name else None, student.section)
    return Booklet(
        title, tuple(items), student.display_name, " · ".join(filter(None, details)), sheet.code
    )


def marks_words(marks: float) -> str:
    return f"{marks:g} mark{'s' * (marks != 1)}"


def problem_heading(problem: Problem) -> Heading:
    number = question_number(problem)
    return Heading(
        f"{number}. {problem.title}", marks_words(sum(part.marks for part in problem.parts))
    )


def _items(quiz: Quiz, sheet: Sheet) -> Iterator[Item]:
    if quiz.instructions:
        yield Paragraph(quiz.instructions)
    for problem in sheet.problems:
        yield problem_heading(problem)
        yield from problem.blocks
        yield from map(_task, problem.parts)


def _task(part: Part) -> Task:
    options = tuple(option.text for option in part.options) if isinstance(part, ChoicePart) else ()
    return Task(part.label, part.prompt, f"[{part.marks:g}]", options, part.blocks, _box(part))


def _box(part: Part) -> AnswerBox:
    match part:
        case ChoicePart():
            return AnswerBox(hint="one letter", is_narrow=True)
        case WrittenPart():
            return AnswerBox(count=0, working_lines=_WORKING_LINES)
        case LinePart():
            return AnswerBox(hint="an equation, or two points (x, y)", is_wide=True)
        case FormulaPart():
            return AnswerBox(hint="a formula", is_wide=True)
    is_equation = isinstance(part, EquationPart)
    return AnswerBox(
        before="ŷ =" if is_equation else "",
        unit=part.unit,
        hint=part.precision_words,
        count=len(part.expected[0].exact),
        is_wide=is_equation,
        working_lines=_WORKING_LINES * (2 if is_equation else 1),
    )
