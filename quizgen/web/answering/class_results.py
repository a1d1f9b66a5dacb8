"""A class's attempts as `quizgen grade` sees them: marked here, or downloaded for it to mark."""

from collections.abc import Sequence
from typing import NamedTuple

from question_bank.labels import every_part
from question_bank.sheet import Sheet
from quizgen import assignment as saved
from quizgen.classroom.marking import ledger
from quizgen.classroom.marking.class_marking import mark_class
from quizgen.classroom.marking.results import Result, Results
from quizgen.classroom.responses.submissions import Submission
from quizgen.tables.writing import xlsx_bytes
from quizgen.web.answering.marking import remembered_mark
from quizgen.web.storage.assignments import Rules, Served, sheets_of
from quizgen.web.storage.database import Database
from quizgen.web.storage.overrides import overrides_of
from quizgen.web.storage.works import Attempt, Work, works_of

_SOURCE = "the download"
_STUDENT_FIELDS = ("name", "email", "id", "section")
_HEADINGS = ("sheet", *_STUDENT_FIELDS, "attempt", "submitted (UTC)")
_FIRST_ROW = 2


class Entry(NamedTuple):
    work: Work
    result: Result | None  # if one of its attempts is the one that counts
    remark: str


class ClassResults(NamedTuple):
    entries: list[Entry]
    results: Results


def class_results(database: Database, served: Served) -> ClassResults:
    works, sheets = works_of(database, served.id), sheets_of(database, served.id)
    return _marked(served.rules, sheets, works, overrides_of(database, served.id))


def own_result(database: Database, work: Work) -> Result | None:
    """What the class's results would hold for a student who has a sheet of their own."""
    overrides = overrides_of(database, work.assignment.id, work.id)
    return _marked(work.assignment.rules, (work.sheet,), [work], overrides).entries[0].result


def _marked(
    rules: Rules,
    sheets: tuple[Sheet, ...],
    works: Sequence[Work],
    overrides: tuple[ledger.Override, ...],
) -> ClassResults:
    rows = dict(enumerate(_rows(works), _FIRST_ROW))
    submissions = tuple(_submission(number, *row) for number, row in rows.items())
    results = mark_class(
        saved.Assignment(saved.FORMAT, "", rules.quiz, sheets),
        ledger.Ledger(
            ledger.FORMAT,
            policy=rules.policy,
            repeats=rules.repeats,
            responses={_SOURCE: ledger.ResponsesFile(_SOURCE, "", submissions)},
            overrides={_SOURCE: overrides},
        ),
        mark_sheet=remembered_mark,
    )
    counted = {rows[result.submission.row][0].id: result for result in results.marked}
    remarks = {rows[each.row][0].id: each.reason for each in results.unmatched}
    for result in results.marked:
        made = {rows[row.row][0].id for row in (result.submission, *result.other_attempts)}
        if len(made) > 1:
            remarks |= dict.fromkeys(made, f"{result.name} has answered on more than one sheet.")
    entries = [Entry(work, counted.get(work.id), remarks.get(work.id, "")) for work in works]
    return ClassResults(entries, results)


def download(database: Database, served: Served) -> bytes:
    """A workbook of text cells, since a spreadsheet would run or reformat answers in a CSV file."""
    labels = [part.label for part in every_part(sheets_of(database, served.id))]
    rows = [
        (
            work.sheet.code,
            *(getattr(work.student, field) or "" for field in _STUDENT_FIELDS),
            str(attempt.number),
            str(attempt.handed_in),
            *(attempt.answers.get(label, "") for label in labels),
        )
        for work, attempt in _rows(works_of(database, served.id))
    ]
    return xlsx_bytes([(*_HEADINGS, *labels), *rows], "Answers")


def _rows(works: Sequence[Work]) -> list[tuple[Work, Attempt]]:
    made = ((work, attempt) for work in works for attempt in work.attempts)
    return sorted(made, key=lambda row: row[1].handed_in)


def _submission(row: int, work: Work, attempt: Attempt) -> Submission:
    return Submission(
        file=_SOURCE,
        row=row,
        code=work.sheet.code,
        student=work.student,
        answers=dict(attempt.answers),
        when=str(attempt.handed_in),
        times=(attempt.handed_in,),
        attempt=attempt.number,
    )
