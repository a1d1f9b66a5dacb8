"""A marked class: who did which sheet, what each part earned, and what needs the teacher."""

from dataclasses import dataclass, field

from msgspec import Struct

from grader import Report, Verdict
from question_bank.policy import Policy
from question_bank.sheet import Sheet
from question_bank.student import Student
from quizgen.assignment import Assignment
from quizgen.classroom.matching.matcher import Unmatched
from quizgen.classroom.responses.submissions import Submission


class Award(Struct, frozen=True):
    """A mark that the teacher gave, in place of the automatic one."""

    mark: float
    automatic: float
    reason: str
    place: str
    is_share: bool  # it was given out of a known total, so it follows the policy's marks


class Query(Struct, frozen=True):
    """Something that the teacher must settle before a mark is final."""

    file: str
    row: int
    reason: str


@dataclass
class Remarks:
    """What the teacher should hear about, collected while a class is marked."""

    queries: list[Query] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Result:
    key: str  # the same for one person from run to run
    student: Student | None  # as the roster has them, if it does; never the sheet's other owner
    sheet: Sheet
    report: Report  # with the teacher's own marks in its scores
    submission: Submission  # the attempt that counts
    other_attempts: tuple[Submission, ...]
    awards: dict[str, Award]  # by label

    @property
    def name(self) -> str:
        """What the teacher calls them."""
        return self.student.display_name if self.student else self.submission.place

    @property
    def unmarked(self) -> list[str]:
        """The labels of parts that are waiting for the teacher's mark."""
        return [
            label
            for label, part in self.report.parts.items()
            if part.verdict is Verdict.UNMARKED and part.out_of and label not in self.awards
        ]

    @property
    def unsettled_dates(self) -> list[str]:
        """The labels of answers that a spreadsheet turned into dates, where that costs marks."""
        dates = (label for label in self.submission.dates if label not in self.awards)
        return [label for label in dates if self.report.parts[label].out_of]

    @property
    def mistakes(self) -> dict[str, str]:
        """The mistake behind each part that lost marks, by label, where one was found."""
        parts = self.report.parts.items()
        return {label: p.mistake for label, p in parts if p.mistake and p.score < p.out_of}

    @property
    def is_final(self) -> bool:
        """False while a written part is unmarked or an answer is a date, so the score is low."""
        return not (self.unmarked or self.unsettled_dates)


@dataclass(frozen=True, slots=True)
class Results:
    assignment: Assignment
    policy: Policy
    marked: tuple[Result, ...]  # one for each student: in roster order, then anyone else
    missing: tuple[Sheet, ...]  # named sheets whose students have handed nothing in
    unmatched: tuple[Unmatched, ...]
    queries: tuple[Query, ...]
    notes: tuple[str, ...]  # worth knowing, with nothing to put right

    @property
    def needs_teacher(self) -> bool:
        return bool(self.unmatched or self.queries or any(r.unmarked for r in self.marked))
