"""Finding our students among the rows of a gradebook, without guessing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from question_bank.student import Student, comparable
from quizgen.classroom.gradebooks.download import Download
from quizgen.classroom.gradebooks.platforms import CANVAS
from quizgen.classroom.marking.directory import are_strangers
from quizgen.classroom.reading.identity_columns import plain_id
from quizgen.classroom.reading.rows import Row

# How Moodle and Canvas keep text from being taken as a formula.
_GUARDED = re.compile(r"""'([=+\-@].*)|="(=.*)\"""", re.DOTALL)


def unguarded(cell: str) -> str:
    guarded = _GUARDED.fullmatch(cell)
    return (guarded[1] or guarded[2]) if guarded else cell


def find_rows(download: Download, students: Sequence[Student]) -> list[Row | str]:
    """For each student, their row, or the reason that none can be taken as theirs."""
    index = _Index(download, students)
    found = [index.row_of(student) for student in students]
    claims = Counter(row.number for row in found if isinstance(row, Row))
    return [
        f"row {row.number} fits more than one of the students who were marked"
        if isinstance(row, Row) and claims[row.number] > 1
        else row
        for row in found
    ]


class _Index:
    def __init__(self, download: Download, students: Sequence[Student]) -> None:
        self._identity = identity = download.identity
        # Canvas's own number is not the school's, so a different one tells nobody apart.
        own_id = download.column_headed("ID") if download.platform is CANVAS else None
        self._school_ids = [column for column in identity.id if column != own_id]
        self._our_names = Counter(_name_key(student) for student in students)
        self._by_key: dict[str, set[Row]] = defaultdict(set)
        self._by_name: dict[str, set[Row]] = defaultdict(set)
        for row in download.rows:
            for key in _keys(row, identity.id + identity.email + identity.login):
                self._by_key[key].add(row)
            if name := _name_key(identity.student(row)):
                self._by_name[name].add(row)

    def row_of(self, student: Student) -> Row | str:
        keys = [_key(key) for key in (student.id, student.email) if key]
        by_key = [self._by_key[key] for key in keys if key in self._by_key]
        namesakes = self._by_name.get(_name_key(student), set())
        if not by_key:
            return self._row_by_name(student, namesakes)
        rows = by_key[0] & by_key[-1]
        if not rows:
            return "their id and their email are on different rows"
        if len(rows) > 1:
            return f"{len(rows)} rows have their id or email"
        (row,) = rows
        # A teacher's own numbering can coincide with a platform's.
        is_by_id_alone = _key(student.email or "") not in self._by_key
        if is_by_id_alone and namesakes and row not in namesakes:
            return f"their id is on row {row.number}, but their name is on another"
        if is_by_id_alone and are_strangers(student, self._identity.student(row)):
            return f"row {row.number} has their id, but another name"
        return row

    def _row_by_name(self, student: Student, namesakes: set[Row]) -> Row | str:
        if not namesakes:
            return "no row has their id, email or name"
        if len(namesakes) > 1 or self._our_names[_name_key(student)] > 1:
            return "only their name matches, and someone else has it too"
        (row,) = namesakes
        # Spreadsheets drop the zeros at the start of an id.
        ids = {key.lstrip("0") for key in _keys(row, self._school_ids)}
        if student.id and ids and _key(student.id).lstrip("0") not in ids:
            return f"row {row.number} has their name, but another id"
        if student.email and _keys(row, self._identity.email):
            return f"row {row.number} has their name, but another email"
        return row


def _key(text: str) -> str:
    return comparable(unguarded(plain_id(text)))


def _keys(row: Row, columns: Sequence[int]) -> set[str]:
    return {_key(row.cell(column)) for column in columns} - {"", "-"}


def _name_key(student: Student | None) -> str:
    """The same for "Ada Sample" and "Sample, Ada"."""
    last, _, first = unguarded(student.name or "" if student else "").partition(",")
    return comparable(f"{first} {last}").replace("’", "'")
