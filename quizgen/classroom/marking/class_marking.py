"""From the ledger to a marked class. It reads no responses file and writes nothing."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader import Report, mark
from grader.report import Finding, Ground
from question_bank.errors import InputError, quoted
from question_bank.policy import Policy
from question_bank.sheet import Sheet
from quizgen.assignment import Assignment, load
from quizgen.classroom.marking.attempts import (
    completed,
    doubt_about_order,
    in_order,
    without_blanks,
)
from quizgen.classroom.marking.ledger import Ledger, Repeats, load_ledger
from quizgen.classroom.marking.other_sheets import remarks_on_other_sheets
from quizgen.classroom.marking.results import Query, Remarks, Result, Results
from quizgen.classroom.marking.teacher_marks import with_marks_by_hand, with_overrides
from quizgen.classroom.matching.grouping import by_person
from quizgen.classroom.matching.matcher import Match, Matcher, Unmatched
from quizgen.classroom.responses.rereading import without_copies
from quizgen.classroom.responses.submissions import Submission

Track = Callable[[Sequence[str]], Iterable[str]]
"""Goes through the people to be marked, perhaps showing how far it has got."""
MarkSheet = Callable[[Sheet, Mapping[str, str], Policy], Report]

_DATE_COMMENT = "A spreadsheet turned this answer into a date, so it could not be marked."


def load_results(folder: Path) -> Results:
    """The results that `quizgen grade` last gave for the assignment in a folder."""
    assignment, ledger = load(folder), load_ledger(folder)
    if not ledger.responses:
        raise InputError(f"Nothing in {folder} has been marked yet; run quizgen grade first.")
    return mark_class(assignment, ledger)


def mark_class(
    assignment: Assignment, ledger: Ledger, track: Track = iter, mark_sheet: MarkSheet = mark
) -> Results:
    sheets, policy, remarks = assignment.sheets, ledger.policy or assignment.quiz.marking, Remarks()
    people, unmatched = _people(sheets, ledger, remarks)
    on_roster = [sheet.code for sheet in sheets if sheet.code in people]
    keys = list(dict.fromkeys((*on_roster, *people)))
    marker = _Marker(ledger, policy, remarks, mark_sheet)
    automatic = [marker.result(key, people[key]) for key in track(keys)]
    overrides = [row for rows in ledger.overrides.values() for row in rows]
    marked = with_overrides(automatic, overrides, sheets, remarks)
    return Results(
        assignment,
        policy,
        marked,
        missing=tuple(sheet for sheet in sheets if sheet.student and sheet.code not in people),
        unmatched=tuple(sorted(unmatched, key=lambda each: (each.file, each.row))),
        queries=(*remarks.queries, *(query for each in marked for query in _date_queries(each))),
        notes=(*remarks.notes, *remarks_on_other_sheets(marked, sheets)),
    )


def _people(
    sheets: Sequence[Sheet], ledger: Ledger, remarks: Remarks
) -> tuple[dict[str, list[Match]], list[Unmatched]]:
    matcher = Matcher(sheets, ledger.allows_swaps)
    files = (file.submissions for file in ledger.responses.values())
    rows = sorted(without_copies(files, matcher.is_matched), key=lambda row: (row.file, row.row))
    outcomes = [matcher.match(row) for row in rows if row.is_handed_in]
    people, contested = by_person([each for each in outcomes if isinstance(each, Match)])
    remarks.notes += (
        f"{row.place}: {row.student.display_name} has an unfinished attempt, not marked."
        for row in rows
        if not row.is_handed_in and row.student and row.when and row.code
    )
    return people, [*(each for each in outcomes if isinstance(each, Unmatched)), *contested]


class _Marker:
    """Marks one person at a time."""

    def __init__(
        self, ledger: Ledger, policy: Policy, remarks: Remarks, mark_sheet: MarkSheet
    ) -> None:
        self._repeats, self._date_order = ledger.repeats, ledger.date_order
        self._policy, self._remarks, self._mark_sheet = policy, remarks, mark_sheet

    def result(self, key: str, rows: list[Match]) -> Result:
        rows = in_order(rows, self._date_order)
        # A row with marks and no answers adds them to the student's attempt, and is not another.
        marks_only = [m.submission for m in rows if m.submission.is_marks_only]
        attempts = [match for match in rows if not match.submission.is_marks_only]
        match, counted, report = self._chosen(without_blanks(attempts or rows[-1:]))
        others = tuple(other.submission for other in attempts if other is not match)
        result = Result(key, match.student, match.sheet, report, counted, others, {})
        if match.remark:
            self._remarks.notes.append(f"{counted.place}: {match.remark}")
        self._remarks.notes += _passed_over(result, self._repeats)
        with_marks = [counted, *marks_only] if attempts else marks_only
        return with_marks_by_hand(result, with_marks, self._remarks)

    def _chosen(self, attempts: Sequence[Match]) -> tuple[Match, Submission, Report]:
        candidates = attempts[::-1]  # of equal scores, the latest wins
        if self._repeats != "best":
            end = 0 if self._repeats == "first" else -1
            candidates = [attempts[end]]
            if doubt := doubt_about_order(attempts, self._date_order, end):
                row = attempts[end].submission
                reason = f"This may not be the student's {self._repeats} attempt: {doubt}."
                self._remarks.queries.append(Query(row.file, row.row, reason))
        rows = zip(candidates, completed(candidates, attempts), strict=True)
        tried = ((match, row, self._report(match.sheet, row)) for match, row in rows)
        return max(tried, key=lambda attempt: attempt[2].score)

    def _report(self, sheet: Sheet, row: Submission) -> Report:
        answers = {label: text for label, text in row.answers.items() if label not in row.dates}
        parts = dict(self._mark_sheet(sheet, answers, self._policy).parts)
        for label in row.dates:
            part = parts[label]
            finding = Finding(Ground.UNREADABLE, _DATE_COMMENT, part.finding.correction)
            parts[label] = replace(part, typed=row.answers[label], finding=finding)
        return Report(parts)


def _passed_over(result: Result, repeats: Repeats) -> Iterator[str]:
    """Blank attempts that did not count, and answers that the latest attempt has lost."""
    counted, others = result.submission, result.other_attempts
    blank = next((row for row in reversed(others) if not row.is_answered), None)
    if blank and counted.is_answered:
        yield f"{blank.place} is blank, so {result.name}'s answers in {counted.place} count."
    empty = (label for label, text in counted.answers.items() if not text)
    dropped = [label for label in empty if any(row.answers.get(label) for row in others)]
    if dropped and repeats == "latest":
        yield (
            f"{counted.place}: {result.name}'s latest attempt leaves out {', '.join(dropped)}, "
            "which an earlier one answered."
        )


def _date_queries(result: Result) -> Iterator[Query]:
    row = result.submission
    for label in result.unsettled_dates:
        yield Query(
            row.file,
            row.row,
            f"The answer to {label} is a date, {quoted(row.answers[label])}, which is what a "
            "spreadsheet makes of a fraction; format the cell as text and type it again.",
        )
