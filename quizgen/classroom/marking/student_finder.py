"""The marked student whom a teacher means by a name, an email, an id, a code or a row."""

from collections.abc import Sequence

from question_bank.codes import tidy_code
from question_bank.errors import InputError, quoted
from question_bank.sheet import Sheet
from question_bank.student import Student, comparable
from quizgen.classroom.marking.results import Result
from quizgen.classroom.matching.directory import Directory, describe
from quizgen.classroom.matching.people import PeopleIndex


class StudentFinder:
    def __init__(self, marked: Sequence[Result], sheets: Sequence[Sheet]) -> None:
        self._directory = Directory(sheets)
        self._marked = {result.key: result for result in marked}
        # Those who handed nothing in are here too, so that a namesake is not taken for them.
        people = {sheet.code: sheet.student for sheet in sheets}
        people |= {result.key: result.student for result in marked}
        self._people = PeopleIndex((key, who) for key, who in people.items() if who)
        self._by_code: dict[str, set[str]] = {}
        self._by_place: dict[str, set[str]] = {}
        for result in marked:
            self._by_code.setdefault(result.sheet.code, set()).add(result.key)
            self._by_place.setdefault(comparable(result.submission.place), set()).add(result.key)

    def find(self, typed: str, also_called: Sequence[str] = ()) -> Result:
        """Refuses if any of the student's other names is someone else's."""
        key = self._key(typed)
        if key not in self._marked:
            sheet = self._directory.by_code[key]
            raise InputError(f"Nothing has been handed in for {describe(sheet)}.")
        for name in also_called:
            holders = self._people.holders(Student(name, name)).values()
            if holders and not any(key in keys for keys in holders):
                raise InputError(
                    f"{quoted(typed)} and {quoted(name)} are different students; "
                    "correct one of them."
                )
        return self._marked[key]

    def _key(self, typed: str) -> str:
        anyone, code = Student(typed, typed, typed), tidy_code(typed)
        keys = (
            next(iter(self._people.holders(anyone).values()), None)
            or self._by_code.get(code)
            or self._by_place.get(comparable(typed))
        )
        if keys and len(keys) == 1:
            return min(keys)
        if keys:
            raise InputError(
                f"{quoted(typed)} fits several students; give an id, an email, "
                "or the file and row, as in “responses.csv, row 7”."
            )
        if sheet := self._directory.by_code.get(code):
            raise InputError(f"Nothing has been handed in for {describe(sheet)}.")
        near = self._people.near(anyone) or self._directory.codes.nearest(typed)
        offer = f" Did you mean {self._described(*near)}?" if len(near) == 1 else ""
        raise InputError(f"Nobody here is {quoted(typed)}.{offer}")

    def _described(self, key: str) -> str:
        sheet = self._directory.by_code.get(key)
        return describe(sheet) if sheet else self._marked[key].name
