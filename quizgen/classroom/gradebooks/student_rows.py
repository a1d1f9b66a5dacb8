"""Finding our students among the rows of a gradebook, without guessing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from question_bank.student import Student, comparable
from quizgen.classroom.gradebooks.download import Download
from quizgen.classroom.gradebooks.platforms import CANVAS
from quizgen.classroom.identity_columns import plain_id
from quizgen.classroom.matching.people import Fit, PeopleIndex
from quizgen.tables.rows import Row

# How Moodle and Canvas keep text from being taken as a formula.
_GUARDED = re.compile(r"""'([=+\-@].*)|="(=.*)\"""", re.DOTALL)


def unguarded(cell: str) -> str:
    guarded = _GUARDED.fullmatch(cell)
    return (guarded[1] or guarded[2]) if guarded else cell


def find_rows(download: Download, students: Sequence[Student]) -> list[Row | str]:
    """For each student, their row, or the reason that none can be taken as theirs."""
    plain = list(map(_plain, students))
    finder = _RowFinder(download, plain)
    found = list(map(finder.row_of, plain))
    claims = Counter(row.number for row in found if isinstance(row, Row))
    return [
        f"row {row.number} fits more than one of the students who were marked"
        if isinstance(row, Row) and claims[row.number] > 1
        else row
        for row in found
    ]


class _RowFinder:
    def __init__(self, download: Download, students: Sequence[Student]) -> None:
        self._email_columns = download.identity.email
        # Canvas's own number is not the school's, so a different one tells nobody apart.
        own_id = download.column_headed("ID") if download.platform is CANVAS else None
        self._id_columns = [column for column in download.identity.id if column != own_id]
        self._ours = PeopleIndex(enumerate(students))
        # The school's 007 is not the platform's 7.
        self._rows = PeopleIndex(_people_in(download), ignores_zeros=False)

    def row_of(self, student: Student) -> Row | str:
        fit, rows, holders = self._rows.look_up(student)
        match fit:
            case Fit.NOBODY:
                return "no row has their id, email or name"
            case Fit.SEVERAL:
                return f"{len(rows):,} rows have their {' and '.join(holders)}"
            case Fit.CONFLICT:
                return f"their {' and '.join(holders)} are on different rows"
            case Fit.STRANGER:
                (row,) = rows
                return f"row {row.number} has their id, but another name"
            case Fit.ONE:
                (row,) = rows
                return self._by_name_alone(student, row) if holders.keys() == {"name"} else row
            case _:
                assert_never(fit)

    def _by_name_alone(self, student: Student, row: Row) -> Row | str:
        if len(self._ours.holders(student)["name"]) > 1:
            return "only their name matches, and someone else has it too"
        # Spreadsheets drop the zeros at the start of an id.
        ids = {key.lstrip("0") for key in _keys(row, self._id_columns)}
        if student.id and ids and student.id.lstrip("0") not in ids:
            return f"row {row.number} has their name, but another id"
        if student.email and _keys(row, self._email_columns):
            return f"row {row.number} has their name, but another email"
        return row


def _people_in(download: Download) -> Iterator[tuple[Row, Student]]:
    """A school's id or email may be in any of the platform's columns, such as its login."""
    identity = download.identity
    for row in download.rows:
        if student := identity.student(row):
            yield row, Student(_plain(student).name)
        for key in _keys(row, identity.id + identity.email + identity.login):
            yield row, Student(email=key, id=key)


def _plain(student: Student) -> Student:
    return Student(unguarded(student.name or ""), _key(student.email or ""), _key(student.id or ""))


def _key(text: str) -> str:
    return comparable(unguarded(plain_id(text)))


def _keys(row: Row, columns: Sequence[int]) -> set[str]:
    return {_key(row.cell(column)) for column in columns} - {"", "-"}
