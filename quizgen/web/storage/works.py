"""Each person's work on a sheet, and their attempts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Executable, bindparam, insert, select, update

from question_bank.sheet import Sheet
from question_bank.student import Student
from quizgen.web.storage.assignments import (
    IS_AMONG,
    SERVED_COLUMNS,
    Served,
    SharedSheet,
    decode_sheet,
    served_in,
)
from quizgen.web.storage.database import AnyRow, Database, as_json, insert_new, utc_now
from quizgen.web.storage.tables import assignments, attempts, sheets, works


class Attempt(NamedTuple):
    number: int  # from 1
    answers: Mapping[str, str]  # by label, as typed; marks are worked out afresh
    handed_in: datetime  # UTC


@dataclass(frozen=True, slots=True)
class Work:
    id: int
    code: str  # whoever has this can open the work
    assignment: Served
    sheet: Sheet
    student: Student
    extra_attempts: int
    attempts: tuple[Attempt, ...]


class Claim(NamedTuple):
    """Who has begun a sheet that has no name on it."""

    code: str
    sheet_code: str
    person: str
    name: str
    sitting: str


_WORKS = (
    select(*SERVED_COLUMNS, sheets.c.content, *works.c["id", "code", "student", "extra_attempts"])
    .add_columns(*attempts.c["number", "answers", "handed_in"])
    .select_from(works.join(sheets).join(assignments).outerjoin(attempts))
    .where(IS_AMONG)
    .order_by(works.c.id, attempts.c.number)
)
_BY_CODE = _WORKS.where(works.c.code == bindparam("code"))
_BY_ID = _WORKS.where(works.c.id == bindparam("id"))
_NEW_ATTEMPT = insert(attempts)


def find_work(database: Database, among: Sequence[str], code: str) -> Work | None:
    return next(_works(database, _BY_CODE, among=among, code=code), None)


def numbered_work(database: Database, assignment_id: str, work_id: int) -> Work | None:
    return next(_works(database, _BY_ID, among=[assignment_id], id=work_id), None)


def works_of(database: Database, assignment_id: str) -> list[Work]:
    return list(_works(database, _WORKS, among=[assignment_id]))


def _works(database: Database, query: Executable, **values: object) -> Iterator[Work]:
    with database.reading() as connection:
        rows = connection.execute(query, values).all()
    return (_work(list(own)) for _, own in groupby(rows, lambda row: row.id))


def _work(rows: Sequence[AnyRow]) -> Work:
    first = rows[0]
    sheet = decode_sheet(first.content)
    made = tuple(
        Attempt(row.number, msgspec.json.decode(row.answers, type=dict[str, str]), row.handed_in)
        for row in rows
        if row.number
    )
    student = sheet.student or msgspec.json.decode(first.student, type=Student)
    return Work(first.id, first.code, served_in(first), sheet, student, first.extra_attempts, made)


def add_attempt(connection: Connection, work: Work, answers: Mapping[str, str]) -> None:
    """Raises IntegrityError if another request has added one since the work was read."""
    row = {"work_id": work.id, "number": len(work.attempts) + 1, "answers": as_json(answers)}
    connection.execute(_NEW_ATTEMPT, row | {"handed_in": utc_now()})


def allow_attempts(database: Database, work: Work, extra: int) -> None:
    with database.writing() as connection:
        connection.execute(update(works).where(works.c.id == work.id).values(extra_attempts=extra))


def claims_like(connection: Connection, assignment_id: str, claim: Claim) -> list[Claim]:
    similar = select(*works.c[Claim._fields]).where(
        works.c.assignment_id == assignment_id,
        (works.c.person == claim.person) | (works.c.name == claim.name),
    )
    return [Claim(*row) for row in connection.execute(similar)]


def add_claim(connection: Connection, shared: SharedSheet, student: Student, claim: Claim) -> None:
    """Does nothing if the person, or the code, is there already."""
    row = {"assignment_id": shared.assignment.id, "student": as_json(student), "extra_attempts": 0}
    insert_new(connection, works, row | claim._asdict())
