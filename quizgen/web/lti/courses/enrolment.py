"""A student's own sheet: drawn at their first launch, and the same ever after."""

from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import func, insert, select, update
from sqlalchemy.exc import IntegrityError

from question_bank.drawing import Dealer
from question_bank.errors import InputError
from question_bank.sheet import Sheet
from question_bank.student import Student
from quizgen.web.lti.courses.activities import Activity
from quizgen.web.storage import outbox
from quizgen.web.storage.assignments import decode_sheet, hide, listed
from quizgen.web.storage.database import Database, as_json
from quizgen.web.storage.fingerprints import sheet_fingerprints
from quizgen.web.storage.tables import fingerprints, sheets, works

# A short quiz may have fewer possible sheets than the class has students.
_TRIES_FOR_NEW_DATA = 4
_TRIES = 8


def sheet_code_for(database: Database, activity: Activity, student: Student) -> str:
    assignment_id = activity.assignment_id
    for number in range(_TRIES):
        if known := _own_sheet(database, assignment_id, student):
            if known.student != student:
                _rename(database, assignment_id, replace(known, student=student))
            return known.code
        for served in listed(database, [assignment_id]):
            sheet = Dealer(served.rules.quiz, activity.seed).deal(f"{number}:{student.id}", student)
            digests = sheet_fingerprints(sheet)
            if number >= _TRIES_FOR_NEW_DATA or not _repeats(database, assignment_id, digests):
                # The code is taken, or the student's other tab has just done this.
                with suppress(IntegrityError):
                    _add(database, assignment_id, sheet, digests)
                    return sheet.code
    raise InputError("This activity has just been changed. Open it again from your course.")


def _own_sheet(database: Database, assignment_id: str, student: Student) -> Sheet | None:
    own = (works.c.assignment_id == assignment_id) & (works.c.person == student.id)
    with database.reading() as connection:
        content = connection.scalar(select(sheets.c.content).join(works).where(own))
    return decode_sheet(content) if content else None


def _rename(database: Database, assignment_id: str, sheet: Sheet) -> None:
    own = (sheets.c.assignment_id == assignment_id) & (sheets.c.code == sheet.code)
    with database.writing() as connection:
        connection.execute(update(sheets).where(own).values(content=as_json(sheet)))


def _repeats(database: Database, assignment_id: str, digests: set[str]) -> bool:
    seen = select(func.count()).where(
        fingerprints.c.assignment_id == assignment_id, fingerprints.c.digest.in_(digests)
    )
    with database.reading() as connection:
        return bool(digests) and connection.scalar(seen) == len(digests)


def _add(database: Database, assignment_id: str, sheet: Sheet, digests: set[str]) -> None:
    assert sheet.student
    own = {"assignment_id": assignment_id, "code": sheet.code}
    work = {"sheet_code": sheet.code, "extra_attempts": 0, "person": sheet.student.id}
    with database.writing() as connection:
        connection.execute(insert(sheets), own | {"position": 0, "content": as_json(sheet)})
        added = connection.execute(insert(works).returning(works.c.id), own | work)
        outbox.open_for(connection, assignment_id, added.scalar_one())
        hide(connection, assignment_id, digests)
