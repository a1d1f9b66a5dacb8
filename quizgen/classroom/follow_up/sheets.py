"""A second assignment, with a sheet for each student aimed at the marks that they lost."""

from collections.abc import Hashable, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from question_bank.blocks import Paragraph
from question_bank.codes import draw_code
from question_bank.drawing import seeded, with_scenarios
from question_bank.errors import InputError
from question_bank.keys import under_policy
from question_bank.labels import question_number
from question_bank.quiz import Quiz
from question_bank.scenario import MAX_NAME_LENGTH
from question_bank.sheet import Problem, Sheet
from quizgen import assignment as saved
from quizgen.assignment import Assignment
from quizgen.classroom.follow_up.advice import advice
from quizgen.classroom.follow_up.problems import data_of, draw_again, parts_to_ask
from quizgen.classroom.marking.results import Result, Results


class FollowUp(Struct, frozen=True):
    assignment: Assignment  # not yet saved
    added: int  # how many of its sheets are new
    # The names of those who get no sheet.
    full_marks: tuple[str, ...]
    waiting: tuple[str, ...]  # they have lost nothing yet, but the teacher has a part to settle
    missing: tuple[str, ...]


def follow_up(results: Results, folder: Path) -> FollowUp:
    """The follow-up to a marked class, keeping any sheets that `folder` already has."""
    before = _start_or_resume(results, folder)
    sheets = {sheet.code: sheet for sheet in before.sheets}
    earlier = (*results.assignment.sheets, *before.sheets)
    used = {data_of(problem) for sheet in earlier for problem in sheet.problems}
    without: list[Result] = []
    for result, code in _with_codes(results, before.seed):
        if code in sheets:
            continue
        if missed := _missed(result):
            problems = _problems(before, result, missed, used)
            sheets[code] = Sheet(code, result.student, tuple(problems))
        else:
            without.append(result)
    return FollowUp(
        replace(before, sheets=tuple(sheets.values())),
        added=len(sheets) - len(before.sheets),
        full_marks=tuple(result.name for result in without if result.is_final),
        waiting=tuple(result.name for result in without if not result.is_final),
        missing=tuple(s.student.display_name for s in results.missing if s.student),
    )


def _start_or_resume(results: Results, folder: Path) -> Assignment:
    seed = f"{seeded(results.assignment.seed, 'follow-up').getrandbits(128):032x}"
    quiz = _quiz(results, seed)
    if not saved.exists(folder):
        saved.refuse_leftovers(folder)
        return Assignment(saved.FORMAT, seed, quiz)
    existing = saved.load(folder)
    if (existing.seed, _outline(existing.quiz)) != (seed, _outline(quiz)):
        raise InputError(f"{folder} holds another assignment; use another --out folder.")
    return existing


def _outline(quiz: Quiz) -> object:
    """Two quizzes can have been given the same seed."""
    return quiz.title, [(question.kind, question.parts) for question in quiz.questions]


def _quiz(results: Results, seed: str) -> Quiz:
    quiz = results.assignment.quiz
    # A teacher's fixed data cannot be drawn afresh, so a built-in scenario takes its place.
    questions = (
        replace(question, scenarios=tuple(s for s in question.scenarios if not s.is_fixed))
        for question in quiz.questions
    )
    return with_scenarios(
        replace(
            quiz,
            title=f"Follow-up: {quiz.title}"[:MAX_NAME_LENGTH],
            questions=tuple(questions),
            # Changed marks are printed on the new sheets, and a voided part is never a miss.
            marking=replace(results.policy, marks={}, void=()),
        ),
        seed,
    )


def _with_codes(results: Results, seed: str) -> Iterator[tuple[Result, str]]:
    """A student's code is the same at every run, which is how their sheet is found again."""
    taken = {sheet.code for sheet in results.assignment.sheets}
    for result in results.marked:
        rng = seeded(seed, _identity(result), "code")
        while (code := draw_code(rng)) in taken:
            pass
        taken.add(code)
        yield result, code


def _identity(result: Result) -> str:
    return result.key if result.student else result.submission.place


def _missed(result: Result) -> set[str]:
    unsettled = {*result.unmarked, *result.unsettled_dates}
    parts = result.report.parts
    return {label for label, part in parts.items() if part.score < part.out_of} - unsettled


def _problems(
    assignment: Assignment, result: Result, missed: set[str], used: set[Hashable]
) -> Iterator[Problem]:
    rng, reports = seeded(assignment.seed, _identity(result), "data"), result.report.parts
    # With no name to print, the old code is all that says whose sheet this is.
    opening = [] if result.student else [f"This follows sheet {result.sheet.code}."]
    for before in result.sheet.problems:
        misses = [reports[part.label] for part in before.parts if part.label in missed]
        if not misses:
            continue
        asked = parts_to_ask(before, missed)
        question = assignment.quiz.questions[question_number(before) - 1]
        as_marked = under_policy(before, assignment.quiz.marking)
        marked = [reports[part.label] for part in asked]
        problem = draw_again(question, as_marked, asked, marked, rng, used)
        used.add(data_of(problem))
        lines, opening = (*opening, *advice(before, misses, result.awards)), []
        yield replace(problem, blocks=(*map(Paragraph, lines), *problem.blocks))
