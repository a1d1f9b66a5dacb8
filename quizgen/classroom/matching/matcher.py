"""Whose work a row of responses is, and on which sheet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from question_bank.codes import is_valid_code, tidy_code
from question_bank.errors import quoted
from question_bank.sheet import Sheet
from question_bank.student import Student
from quizgen.classroom.matching.directory import Directory, describe
from quizgen.classroom.matching.people import Fit, are_strangers, search_terms
from quizgen.classroom.responses.submissions import Submission


@dataclass(frozen=True, slots=True)
class Match:
    submission: Submission
    sheet: Sheet
    student: Student | None  # as the roster has them, if it does
    own_code: str | None = None  # of the sheet that was made for them
    remark: str = ""  # a discrepancy that leaves no real doubt
    is_unconfirmed: bool = False  # an id or email in the row is not the roster's


class Unmatched(Struct, frozen=True):
    file: str
    row: int
    reason: str
    likely: str | None = None  # a sheet's code


class _NoMatchError(Exception):
    def __init__(self, reason: str, likely: Collection[str] = ()) -> None:
        self.reason, self.likely = reason, likely


class Matcher:
    def __init__(self, sheets: Sequence[Sheet], allows_swaps: bool) -> None:
        self._directory = Directory(sheets)
        self._sheets, self._allows_swaps = self._directory.by_code, allows_swaps

    def is_matched(self, submission: Submission) -> bool:
        return isinstance(self.match(submission), Match)

    def match(self, submission: Submission) -> Match | Unmatched:
        if submission.fault:
            return Unmatched(submission.file, submission.row, submission.fault)
        try:
            return self._match(self._with_roster_email(submission))
        except _NoMatchError as why:
            likely = min(why.likely) if len(why.likely) == 1 else None
            offer = f" The likely match is {describe(self._sheets[likely])}." if likely else ""
            return Unmatched(submission.file, submission.row, why.reason + offer, likely)

    def _with_roster_email(self, submission: Submission) -> Submission:
        """Of a row's emails, the roster's counts. Two students' emails are nobody's."""
        student = submission.student
        if not (student and submission.other_emails):
            return submission
        known = {
            code: email
            for email in (*submission.other_emails, student.email)
            for code in self._directory.holders(Student(email=email)).get("email", ())
        }
        if len(known) > 1:
            owners = " and of ".join(describe(self._sheets[code]) for code in known)
            raise _NoMatchError(f"It has the emails of {owners}; correct one of them.")
        email = next(iter(known.values()), student.email)
        return replace(submission, student=replace(student, email=email))

    def _match(self, submission: Submission) -> Match:
        sheet = self._sheets.get(tidy_code(submission.code or ""))
        if submission.is_drawn:
            return self._on_drawn_sheet(submission, sheet)
        own = self._own_sheet(submission.student, sheet)
        if sheet is None:
            return self._without_code(submission, own)
        if own is None and sheet.student:
            return self._by_code_alone(submission, sheet, sheet.student)
        if own is None:
            return Match(submission, sheet, submission.student)
        if sheet.student and own is not sheet and not self._allows_swaps:
            raise _NoMatchError(
                f"The code is that of {describe(sheet)}, but the student is {describe(own)}; "
                "correct one of them, or use --allow-swaps if that is the sheet they worked on."
            )
        is_unconfirmed = own is not sheet and _is_by_name_alone(submission, own)
        return Match(submission, sheet, own.student, own.code, is_unconfirmed=is_unconfirmed)

    def _on_drawn_sheet(self, submission: Submission, sheet: Sheet | None) -> Match:
        """The code alone picks the data, and the id, email or name alone picks the person."""
        if sheet is None and not submission.code:
            raise _NoMatchError("Its question shows no sheet code.")
        if sheet is None:
            return self._without_code(submission, None)
        if own := self._own_sheet(submission.student, None):
            is_unconfirmed = _is_by_name_alone(submission, own)
            return Match(submission, sheet, own.student, own.code, is_unconfirmed=is_unconfirmed)
        return Match(submission, sheet, submission.student)

    def _own_sheet(self, student: Student | None, coded: Sheet | None) -> Sheet | None:
        """The sheet that was made for the student whom a row names, if the roster has them."""
        if student is None:
            return None
        fit, codes, holders = self._directory.look_up(student)
        if coded and coded.code in codes:
            return coded
        if fit is Fit.SEVERAL:
            shared = " and ".join(holders)
            raise _NoMatchError(f"{len(codes):,} students have this {shared}; add an id or email.")
        if fit is Fit.CONFLICT:
            claims = (
                f"the {field} is that of {describe(self._sheets[min(holding)])}"
                for field, holding in holders.items()
            )
            raise _NoMatchError(f"It fits several students: {', and '.join(claims)}.")
        own = self._sheets[min(codes)] if codes else None
        if own and fit is Fit.STRANGER:
            raise _NoMatchError(
                f"The id is that of {describe(own)}, but the name is {quoted(student.name)}; "
                "correct one of them."
            )
        return own

    def _by_code_alone(self, submission: Submission, sheet: Sheet, owner: Student) -> Match:
        student = submission.student
        if student is None:
            return Match(submission, sheet, owner, sheet.code)
        without_id = replace(student, id=None)
        if are_strangers(student, owner) and sheet.code not in self._directory.near(without_id):
            if self._allows_swaps:
                return Match(submission, sheet, student)
            raise _NoMatchError(
                f"The code is that of {describe(sheet)}, but {quoted(student.name)} is not on the "
                "roster; correct the name, or use --allow-swaps if someone else used that sheet.",
                {sheet.code},
            )
        remark = ""
        if student.identifiers.keys() & owner.identifiers.keys():
            remark = (
                f"{quoted(student.display_name)} is not on the roster, so the code alone matched "
                f"the row to {describe(sheet)}."
            )
        return Match(submission, sheet, owner, sheet.code, remark, is_unconfirmed=True)

    def _without_code(self, submission: Submission, own: Sheet | None) -> Match:
        typed, student = submission.code, submission.student
        near = self._directory.codes.nearest(typed) if typed else set()
        if typed and is_valid_code(tidy_code(typed)):
            raise _NoMatchError(
                f"No sheet here has the code {quoted(typed)}; it may belong to another assignment.",
                near,
            )
        if own and (own.code in near or not near):
            remark = f"No sheet has the code {quoted(typed)}, so {describe(own)} was marked."
            is_unconfirmed = own.code not in near and _is_by_name_alone(submission, own)
            return Match(
                submission, own, own.student, own.code, remark if typed else "", is_unconfirmed
            )
        if not typed and len(self._sheets) == 1:
            (only,) = self._sheets.values()
            if not only.student:
                return Match(submission, only, student)
        likely = near or (self._directory.near(student) if student else set())
        if typed:
            raise _NoMatchError(f"No sheet has the code {quoted(typed)}.", likely)
        if student:
            who = quoted(student.display_name)
            raise _NoMatchError(f"It has no sheet code, and {who} is not on the roster.", likely)
        raise _NoMatchError("It has no sheet code, and no id, email or name.")


def _is_by_name_alone(submission: Submission, own: Sheet) -> bool:
    """Whether only a name, which two people may share, says that the row is this student's."""
    assert submission.student and own.student
    typed, known = search_terms(submission.student), search_terms(own.student)
    shared = typed.keys() & known.keys() - {"name"}
    return bool(shared) and all(typed[field] != known[field] for field in shared)
