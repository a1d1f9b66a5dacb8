"""An assignment's sheets, looked up by code or by whom they were made for."""

from collections.abc import Sequence
from functools import cached_property

from question_bank.sheet import Sheet
from quizgen.classroom.matching.people import PeopleIndex
from quizgen.classroom.matching.spelling import NearWords


class Directory(PeopleIndex[str]):
    """The roster, in which a student's key is the code of their own sheet."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        super().__init__((sheet.code, sheet.student) for sheet in sheets if sheet.student)
        self.by_code = {sheet.code: sheet for sheet in sheets}

    @cached_property
    def codes(self) -> NearWords[str]:
        return NearWords((code, code) for code in self.by_code)


def describe(sheet: Sheet) -> str:
    if sheet.student:
        return f"{sheet.student.display_name} (sheet {sheet.code})"
    return f"sheet {sheet.code}"
