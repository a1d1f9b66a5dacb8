"""One row of a responses file, as it was read and as it is saved."""

from datetime import datetime

from msgspec import Struct

from question_bank.student import Student


class Submission(Struct, frozen=True, omit_defaults=True, kw_only=True):
    file: str  # its name in a message
    row: int
    code: str | None = None  # as typed, or as found in the question
    is_drawn: bool = False  # a platform chose the sheet at random, so it says nothing of whose
    student: Student | None = None
    other_emails: tuple[str, ...] = ()  # a form may both collect an email and ask for one
    answers: dict[str, str] = {}  # by label, for each part that the file has a place for
    dates: tuple[str, ...] = ()  # the labels of answers that a spreadsheet turned into dates
    marks: dict[str, str] = {}  # awarded by the teacher, by label, as typed
    when: str = ""  # as written
    times: tuple[datetime, ...] = ()  # two, month first and day first, if the file allows both
    attempt: int = 0
    is_handed_in: bool = True  # not so an unfinished attempt, or a row left empty
    fault: str = ""  # why its answers cannot be told apart
    reading: int = 0  # counts up with each file read; a row keeps its own until it changes

    @property
    def place(self) -> str:
        return f"{self.file}, row {self.row}"

    @property
    def is_answered(self) -> bool:
        return any(self.answers.values())

    @property
    def is_marks_only(self) -> bool:
        return bool(self.marks) and not self.is_answered

    @property
    def work(self) -> tuple[object, ...]:
        """What stays the same when only the code or the name is corrected."""
        answers = frozenset(item for item in self.answers.items() if item[1])
        return self.times[:1], answers, frozenset(self.marks.items())
