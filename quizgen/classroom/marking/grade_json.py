"""What `grade --json` prints."""

from collections.abc import Sequence

from msgspec import Struct

from question_bank.student import Student
from quizgen.classroom.marking.grading import Graded
from quizgen.classroom.marking.results import Award, Query, Result
from quizgen.classroom.matching.matcher import Unmatched
from quizgen.json_forms import PartJson, report_json


class ResultJson(Struct, frozen=True):
    code: str
    student: Student | None
    score: float
    out_of: float
    parts: list[PartJson]
    file: str
    row: int
    attempts: int
    teacher_marks: dict[str, Award]
    is_final: bool


class ChangeJson(Struct, frozen=True):
    code: str
    student: Student | None
    before: tuple[float, float]  # the score, and what it is out of
    after: tuple[float, float]


class GradedJson(Struct, frozen=True):
    sheets: list[ResultJson]
    missing: list[str]
    unmatched: Sequence[Unmatched]
    queries: Sequence[Query]
    notes: Sequence[str]
    changed: list[ChangeJson]


def graded_json(graded: Graded, shown: Sequence[Result], notes: Sequence[str]) -> GradedJson:
    results = graded.results
    changed = [
        ChangeJson(now.sheet.code, now.student, before, (now.report.score, now.report.out_of))
        for now, before in graded.changes
    ]
    return GradedJson(
        list(map(_result_json, shown)),
        [sheet.code for sheet in results.missing],
        results.unmatched,
        results.queries,
        (*results.notes, *notes),
        changed,
    )


def _result_json(result: Result) -> ResultJson:
    report, row = report_json(result.report), result.submission
    return ResultJson(
        code=result.sheet.code,
        student=result.student,
        score=report.score,
        out_of=report.out_of,
        parts=report.parts,
        file=row.file,
        row=row.row,
        attempts=len(result.other_attempts) + 1,
        teacher_marks=result.awards,
        is_final=result.is_final,
    )
