"""The students on a class list."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from pathlib import Path

from msgspec.structs import replace

from question_bank.errors import InputError, quoted
from question_bank.student import Student, comparable
from quizgen.classroom.identity_columns import find_identity_columns
from quizgen.classroom.rows import Row
from quizgen.classroom.tables import Table, read_grids

MAX_STUDENTS = 10_000

_STAFF_ROLE = re.compile(r"(non-editing |editing)?teacher|instructor|ta|teaching assistant")
_TITLE = re.compile(r"\b(class|roster|register|students|period|section)\b|^list\b|:|^[#`]", re.I)
_FOOTER = re.compile(r"total\b.*|\d+ students|[-=_`]{3,}", re.IGNORECASE)


def read_roster(path: Path) -> tuple[Student, ...]:
    """The students in the order listed, from a plain list or a platform's download."""
    table = _find_table(path)
    students: list[Student] = []
    first_rows: dict[tuple[str, str], int] = {}
    for row, student in _listed_students(table):
        for field, value in student.identifiers.items():
            if field == "name" and (student.id or student.email):
                continue
            first_row = first_rows.setdefault((field, value), row.number)
            if first_row != row.number:
                fix = "add an id or email to tell them apart" if field == "name" else "correct it"
                raise InputError(
                    f"{table.source}, rows {first_row} and {row.number} have the same {field}, "
                    f"{quoted(getattr(student, field))}; remove one row, or {fix}."
                )
        students.append(student)
        if len(students) > MAX_STUDENTS:
            raise InputError(
                f"{table.source} lists more than {MAX_STUDENTS:,} students, which is the limit."
            )
    if not students:
        raise InputError(f"{table.source} lists no students.")
    return tuple(students)


def _find_table(path: Path) -> Table:
    grids = []
    for grid in read_grids(path):
        if table := grid.find_header(_student_headings):
            return _rejoin_names(table)
        grids.append(grid)
    return _supply_headings(max(grids, key=lambda grid: len(grid.rows)))


def _student_headings(cells: Sequence[str]) -> int:
    return len(find_identity_columns(cells).student_columns)


def _rejoin_names(table: Table) -> Table:
    """Under the single heading "Name", the comma in "Sample, Ada" separates nothing."""
    if len(table.headings) > 1 or not find_identity_columns(table.headings).name:
        return table
    rows = (Row(row.number, (", ".join(filter(None, row.cells)),)) for row in table.rows)
    return replace(table, rows=tuple(rows))


def _supply_headings(grid: Table) -> Table:
    """Headings for a bare list of names, of emails, or of both."""
    rows = tuple(dropwhile(_is_title, grid.rows))
    if len(rows) > 2 and rows[1].number - rows[0].number > 1 == rows[2].number - rows[1].number:
        raise InputError(
            f"{grid.place(rows[0])} could be a title or a student; "
            "put the heading Name above the first student."
        )
    headings: dict[int, str] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if not cell:
                continue
            heading = "Email" if "@" in cell else "ID" if cell.isdigit() else "Name"
            is_taken = column not in headings and heading in headings.values()
            if is_taken or headings.setdefault(column, heading) != heading:
                raise InputError(
                    f"{grid.place(row)}: it is not clear what {quoted(cell)} is; put headings in "
                    "the first row, such as Name (or First name and Last name), Email and ID."
                )
    width = max(headings, default=0) + 1
    return replace(grid, rows=rows, headings=tuple(headings.get(i, "") for i in range(width)))


def _is_title(row: Row) -> bool:
    text = " ".join(row.cells).strip()
    return "@" not in text and bool(_TITLE.search(text))


def _listed_students(table: Table) -> Iterator[tuple[Row, Student]]:
    columns = find_identity_columns(table.headings)
    roles = [i for i, heading in enumerate(table.headings) if comparable(heading) == "role"]
    for row in table.rows:
        table.check_fits(row)
        student = columns.student(row)
        is_staff = any(_STAFF_ROLE.fullmatch(comparable(row.cell(i))) for i in roles)
        if student and not (is_staff or row.cells == table.headings or _is_footer(student)):
            yield row, student


def _is_footer(student: Student) -> bool:
    """Whether the row only closes the list, as "Total: 28" does."""
    texts = (student.name, student.email, student.id)
    return "@" not in (student.email or "") and any(_FOOTER.fullmatch(text or "") for text in texts)
