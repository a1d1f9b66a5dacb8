"""A marked submission as Gradescope's results.json, with the keys kept for later."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from grader import PartReport, Policy, Report, Verdict, mark
from question_bank.errors import quoted
from question_bank.keys import under_policy
from question_bank.quiz import Quiz
from question_bank.sheet import Sheet
from question_bank.words import first_of
from quizgen.exports.gradescope.answers import Typed

Visibility: TypeAlias = Literal["visible", "after_published"]

_MOST_UNREAD_SHOWN = 5
_LONGEST_SHOWN = 2000


class _Test(Struct, frozen=True):
    name: str
    output: str
    visibility: Visibility
    score: float = 0
    max_score: float = 0


class Results(Struct, frozen=True):
    score: float
    output: str
    tests: tuple[_Test, ...] = ()
    # The default format is HTML, in which a student's own text would be markup.
    output_format: str = "text"
    test_output_format: str = "text"
    test_name_format: str = "text"
    visibility: Visibility = "visible"
    stdout_visibility: str = "hidden"


def marked(quiz: Quiz, sheet: Sheet, typed: Typed, notes: Sequence[str]) -> Results:
    report = mark(sheet, typed.answers, quiz.marking)
    visibility: Visibility = "visible" if quiz.online.feedback else "after_published"
    tests = [
        _test(part, typed.doubts.get(label), visibility) for label, part in report.parts.items()
    ]
    working = "\n\n".join(_working(sheet, report, quiz.marking))
    tests.append(_Test("Answers and working", working, "after_published"))
    # Gradescope shows no total while any test is waiting to be published.
    outcome = f"{report.score:g} out of {report.out_of:g}" if quiz.online.feedback else "received"
    lines = (f"Sheet {sheet.code}: {outcome}.", *notes, *_not_read(typed, report))
    return Results(report.score, "\n".join(lines), tuple(tests))


def _not_read(typed: Typed, report: Report) -> Iterator[str]:
    for label, part in report.parts.items():
        if label in typed.doubts or part.verdict is Verdict.UNREADABLE:
            yield f"{label} could not be read. {typed.doubts.get(label, part.finding.comment)}"
    if blanks := [label for label in report.parts if label not in typed.answers | typed.doubts]:
        yield f"No answer was found for {', '.join(blanks)}."
    if typed.unread:
        shown = first_of(list(map(quoted, typed.unread[:_MOST_UNREAD_SHOWN])), len(typed.unread))
        yield f"Not read, as they do not start with the label of a part: {shown}."


def _test(part: PartReport, doubt: str | None, visibility: Visibility) -> _Test:
    if doubt:
        name, output = f"{part.label}, {part.topic}: {Verdict.UNREADABLE.heading}.", doubt
    else:
        cut = "… (the rest is in your file)" if len(part.typed) > _LONGEST_SHOWN else ""
        echo = f"Your answer: {part.typed[:_LONGEST_SHOWN]}{cut}\n" if part.typed else ""
        name, output = part.heading, echo + part.finding.comment
    return _Test(name, output, visibility, part.score, part.out_of)


def _working(sheet: Sheet, report: Report, policy: Policy) -> Iterator[str]:
    for problem in sheet.problems:
        for part in under_policy(problem, policy).parts:
            correction = report.parts[part.label].finding.correction
            yield f"{part.label} = {part.key}\n{correction}".rstrip()
