"""Putting the teacher's own marks in place of the automatic ones."""

from collections.abc import Sequence
from dataclasses import replace

from grader import Report
from question_bank.errors import InputError, quoted
from question_bank.labels import every_part
from question_bank.sheet import Sheet
from question_bank.student import comparable
from quizgen.classroom.marking.ledger import Override
from quizgen.classroom.marking.overrides import read_mark
from quizgen.classroom.marking.results import Award, Query, Remarks, Result
from quizgen.classroom.marking.student_finder import StudentFinder
from quizgen.classroom.responses.response_columns import PartFinder
from quizgen.classroom.responses.submissions import Submission
from quizgen.tables.rows import LONGEST_CELL


def with_marks_by_hand(result: Result, rows: Sequence[Submission], remarks: Remarks) -> Result:
    """Those in columns such as "mark 1a", which are out of the marks printed on the sheet."""
    for row in rows:
        for label, typed in row.marks.items():
            printed = next((part.marks for part in result.sheet.parts if part.label == label), None)
            try:
                result = _with_award(result, label, typed, row.place, printed)
            except InputError as error:
                remarks.queries.append(Query(row.file, row.row, str(error)))
    return result


def with_overrides(
    marked: Sequence[Result], rows: Sequence[Override], sheets: Sequence[Sheet], remarks: Remarks
) -> tuple[Result, ...]:
    """Those in the teacher's tables of student, part and mark. A later row wins."""
    if not (overrides := [row for row in rows if row.mark]):
        return tuple(marked)
    students, parts = StudentFinder(marked, sheets), PartFinder(every_part(sheets))
    by_key = {result.key: result for result in marked}
    for row in overrides:
        try:
            if row.fault or not row.student:
                raise InputError(row.fault or "It has a mark but no student.")
            key = students.find(row.student, row.also_called).key
            by_key[key] = _with_override(by_key[key], row, parts, remarks)
        except InputError as error:
            remarks.queries.append(Query(row.file, row.row, str(error)))
    return tuple(by_key.values())


def _with_override(result: Result, row: Override, parts: PartFinder, remarks: Remarks) -> Result:
    if (label := parts.label(row.part)) is None:
        known = ", ".join(parts.labels)
        raise InputError(f"There is no part {quoted(row.part)}. Choose from: {known}.")
    place = f"{row.file}, row {row.row}"
    answer = result.submission.answers.get(label, "")
    if row.answer and comparable(row.answer) != comparable(answer[:LONGEST_CELL]):
        remarks.notes.append(f"{place} marks an answer that has since been replaced.")
        return result
    return _with_award(result, label, row.mark, place, row.out_of, row.reason)


def _with_award(
    result: Result, label: str, typed: str, place: str, out_of: float | None, reason: str = ""
) -> Result:
    """A mark that was given out of a known total keeps its share if the policy changes that."""
    if label not in result.report.parts:
        raise InputError(f"Sheet {result.sheet.code} has no part {label}.")
    part, score = result.report.parts[label], 0.0
    if part.out_of:
        total = out_of or part.out_of
        score = round(read_mark(typed, label, total) * part.out_of / total, 6)
    automatic = result.awards[label].automatic if label in result.awards else part.score
    award = Award(score, automatic, reason, place, is_share=bool(out_of))
    return replace(
        result,
        report=Report(result.report.parts | {label: replace(part, score=score)}),
        awards=result.awards | {label: award},
    )
