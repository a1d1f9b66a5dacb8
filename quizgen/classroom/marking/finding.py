"""The student whom a teacher means by a name, an email, an id or a code."""

from collections.abc import Sequence

from question_bank.codes import tidy_code
from question_bank.errors import InputError, quoted
from question_bank.sheet import Sheet
from question_bank.student import Student, comparable
from quizgen.classroom.marking.directory import Directory, describe, search_terms
from quizgen.classroom.marking.results import Result


class StudentFinder:
    def __init__(self, marked: Sequence[Result], directory: Directory) -> None:
        self._directory = directory
        self._index: dict[tuple[str, str], list[Result]] = {}
        for result in marked:
            terms = search_terms(result.student) if result.student else {}
            terms |= {"code": result.sheet.code, "place": comparable(result.submission.place)}
            for term in terms.items():
                self._index.setdefault(term, []).append(result)

    def find_agreed(self, typed: str, also_called: Sequence[str]) -> Result:
        """As `find`, but refuses if the student's other names are those of someone else."""
        result = self.find(typed)
        for name in also_called:
            holders = self._directory.holders(Student(name, name)).values()
            is_on_roster = result.key in self._directory.by_code
            if is_on_roster and holders and not any(result.key in codes for codes in holders):
                raise InputError(
                    f"{quoted(typed)} and {quoted(name)} are different students; "
                    "correct one of them."
                )
        return result

    def find(self, typed: str) -> Result:
        anyone = Student(typed, typed, typed)
        terms = search_terms(anyone) | {"code": tidy_code(typed), "place": comparable(typed)}
        on_roster = self._directory.holders(anyone)
        for field, term in terms.items():
            found = self._index.get((field, term), [])
            if max(len(found), len(on_roster.get(field, ()))) > 1:
                raise InputError(
                    f"{quoted(typed)} fits several students; give an id, an email, "
                    "or the file and row, as in “responses.csv, row 7”."
                )
            if found:
                return found[0]
            if field in on_roster:
                raise self._nothing_from(self._directory.by_code[min(on_roster[field])])
        if sheet := self._directory.by_code.get(terms["code"]):
            raise self._nothing_from(sheet)
        near = self._directory.near_students(anyone) or self._directory.near_codes(typed)
        offer = f" Did you mean {describe(self._directory.by_code[min(near)])}?" if near else ""
        raise InputError(f"Nobody here is {quoted(typed)}.{offer if len(near) == 1 else ''}")

    @staticmethod
    def _nothing_from(sheet: Sheet) -> InputError:
        return InputError(f"Nothing has been handed in for {describe(sheet)}.")
