"""From the ledger to a marked class."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from grader import Report, mark
from grader.report import Finding, Ground
from question_bank.errors import InputError, quoted
from question_bank.labels import every_part
from question_bank.sheet import Sheet
from question_bank.student import comparable
from quizgen.assignment import Assignment, load
from quizgen.classroom.marking.directory import Directory
from quizgen.classroom.marking.finding import StudentFinder
from quizgen.classroom.marking.ledger import Ledger, Override, load_ledger
from quizgen.classroom.marking.matching import Match, Matcher, Unmatched, by_person
from quizgen.classroom.marking.other_sheets import remarks_on_other_sheets
from quizgen.classroom.marking.overrides import read_mark
from quizgen.classroom.marking.repeats import doubt_about_order, in_order
from quizgen.classroom.marking.results import Award, Query, Result, Results
from quizgen.classroom.reading.rows import LONGEST_CELL
from quizgen.classroom.responses.rereading import without_copies
from quizgen.classroom.responses.response_columns import PartFinder
from quizgen.classroom.responses.submissions import Submission

Track = Callable[[Sequence[str]], Iterable[str]]
"""Goes through the people to be marked, perhaps showing how far it has got."""

_DATE_COMMENT = "A spreadsheet turned this answer into a date, so it could not be marked."


def load_results(folder: Path) -> Results:
    """The results that `quizgen grade` last gave for the assignment in a folder."""
    assignment, ledger = load(folder), load_ledger(folder)
    if not ledger.responses:
        raise InputError(f"Nothing in {folder} has been marked yet; run quizgen grade first.")
    return mark_class(assignment, ledger)


def mark_class(assignment: Assignment, ledger: Ledger, track: Track = iter) -> Results:
    directory = Directory(assignment.sheets)
    marker = _Marker(assignment, ledger)
    people, unmatched = marker.match(Matcher(directory, ledger.allows_swaps))
    on_roster = [sheet.code for sheet in assignment.sheets if sheet.code in people]
    keys = list(dict.fromkeys((*on_roster, *people)))
    marked = {key: marker.result(key, people[key]) for key in track(keys)}
    if overrides := [row for rows in ledger.overrides.values() for row in rows if row.mark]:
        finder = StudentFinder(list(marked.values()), directory)
        for override in overrides:
            marker.apply(override, finder, marked)
    results = tuple(marked.values())
    return Results(
        assignment,
        marker.policy,
        results,
        missing=tuple(s for s in assignment.sheets if s.student and s.code not in marked),
        unmatched=tuple(sorted(unmatched, key=lambda each: (each.file, each.row))),
        queries=(*marker.queries, *(query for result in results for query in _dates(result))),
        notes=(*marker.notes, *remarks_on_other_sheets(results, assignment.sheets)),
    )


class _Marker:
    """Marks one person at a time, and collects what the teacher should hear about."""

    def __init__(self, assignment: Assignment, ledger: Ledger) -> None:
        self.ledger, self.policy = ledger, ledger.policy or assignment.quiz.marking
        self.parts = PartFinder(every_part(assignment.sheets))
        self.queries: list[Query] = []
        self.notes: list[str] = []

    def match(self, matcher: Matcher) -> tuple[dict[str, list[Match]], list[Unmatched]]:
        files = (file.submissions for file in self.ledger.responses.values())
        rows = sorted(
            without_copies(files, partial(is_matched, matcher)), key=lambda r: (r.file, r.row)
        )
        outcomes = [matcher.match(row) for row in rows if row.is_handed_in]
        people, contested = by_person([each for each in outcomes if isinstance(each, Match)])
        self.notes += (
            f"{row.place}: {row.student.display_name} has an unfinished attempt, not marked."
            for row in rows
            if not row.is_handed_in and row.student and row.when and row.code
        )
        return people, [*(each for each in outcomes if isinstance(each, Unmatched)), *contested]

    def result(self, key: str, rows: list[Match]) -> Result:
        rows = in_order(rows, self.ledger.date_order)
        # A row with marks and no answers adds them to the student's attempt, and is not another.
        marks_only = [m for m in rows if m.submission.marks and not m.submission.is_answered]
        attempts = [m for m in rows if m.submission.is_answered or not m.submission.marks]
        match, submission, report = self._choose(attempts or marks_only[-1:])
        others = tuple(other.submission for other in attempts if other is not match)
        result = Result(key, match.student, match.sheet, report, submission, others, {})
        if match.remark:
            self.notes.append(f"{submission.place}: {match.remark}")
        awarded = [match] if attempts else []
        for row in (each.submission for each in (*awarded, *marks_only)):
            for label, typed in row.marks.items():
                try:
                    printed = next((p.marks for p in match.sheet.parts if p.label == label), None)
                    result = _with_award(result, label, typed, row.place, printed)
                except InputError as error:
                    self.queries.append(Query(row.file, row.row, str(error)))
        return result

    def _choose(self, attempts: list[Match]) -> tuple[Match, Submission, Report]:
        repeats, candidates = self.ledger.repeats, attempts
        if repeats != "best":
            end = 0 if repeats == "first" else -1
            candidates = [attempts[end]]
            if doubt := doubt_about_order(attempts, self.ledger.date_order, end):
                row = attempts[end].submission
                reason = f"This may not be the student's {repeats} attempt: {doubt}."
                self.queries.append(Query(row.file, row.row, reason))
        elsewhere = _answers_by_sheet(attempts)
        tried = []
        for match in reversed(candidates):
            row = _on_sheet(_completed(match.submission, elsewhere[match.sheet.code]), match.sheet)
            tried.append((match, row, self._report(match, row)))
        return max(tried, key=lambda attempt: attempt[2].score)

    def _report(self, match: Match, row: Submission) -> Report:
        answers = {label: text for label, text in row.answers.items() if label not in row.dates}
        report = mark(match.sheet, answers, self.policy)
        for label in row.dates:
            part = report.parts[label]
            finding = Finding(Ground.UNREADABLE, _DATE_COMMENT, part.finding.correction)
            report.parts[label] = replace(part, typed=row.answers[label], finding=finding)
        return report

    def apply(self, override: Override, finder: StudentFinder, marked: dict[str, Result]) -> None:
        try:
            if override.fault or not override.student:
                raise InputError(override.fault or "It has a mark but no student.")
            key = finder.find_agreed(override.student, override.also_called).key
            if (label := self.parts.label(override.part)) is None:
                known = ", ".join(self.parts.labels)
                raise InputError(f"There is no part {quoted(override.part)}. Choose from: {known}.")
            place = f"{override.file}, row {override.row}"
            answer = marked[key].submission.answers.get(label, "")
            if override.answer and comparable(override.answer) != comparable(answer[:LONGEST_CELL]):
                self.notes.append(f"{place} marks an answer that has since been replaced.")
                return
            marked[key] = _with_award(
                marked[key], label, override.mark, place, override.out_of, override.reason
            )
        except InputError as error:
            self.queries.append(Query(override.file, override.row, str(error)))


def is_matched(matcher: Matcher, row: Submission) -> bool:
    return isinstance(matcher.match(row), Match)


def _answers_by_sheet(attempts: list[Match]) -> dict[str, dict[str, Submission]]:
    """For each sheet and part, the latest row from a file that has a column for the part."""
    latest: dict[str, dict[str, Submission]] = {}
    for match in attempts:
        rows = dict.fromkeys(match.submission.answers, match.submission)
        latest.setdefault(match.sheet.code, {}).update(rows)
    return latest


def _completed(row: Submission, elsewhere: dict[str, Submission]) -> Submission:
    """A file with no column for a part leaves that part as another file gave it."""
    lacking = {label: other for label, other in elsewhere.items() if label not in row.answers}
    if not lacking:
        return row
    answers = row.answers | {label: other.answers[label] for label, other in lacking.items()}
    dates = (*row.dates, *(label for label, other in lacking.items() if label in other.dates))
    return msgspec.structs.replace(row, answers=answers, dates=dates)


def _on_sheet(row: Submission, sheet: Sheet) -> Submission:
    """A follow-up sheet has only some of the parts that a form asks for."""
    labels = {part.label for part in sheet.parts}
    if row.answers.keys() <= labels:
        return row
    answers = {label: text for label, text in row.answers.items() if label in labels}
    dates = tuple(label for label in row.dates if label in labels)
    return msgspec.structs.replace(row, answers=answers, dates=dates)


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


def _dates(result: Result) -> Iterator[Query]:
    row = result.submission
    for label in row.dates:
        if label not in result.awards and result.report.parts[label].out_of:
            yield Query(
                row.file,
                row.row,
                f"The answer to {label} is a date, {quoted(row.answers[label])}, which is what a "
                "spreadsheet makes of a fraction; format the cell as text and type it again.",
            )
