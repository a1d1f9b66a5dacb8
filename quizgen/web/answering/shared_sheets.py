"""Beginning a sheet that has no name on it. Each person gets a code that opens only their work."""

from random import SystemRandom

from question_bank.codes import draw_code
from question_bank.errors import InputError
from question_bank.student import Student
from quizgen.classroom.identity_columns import find_identity_columns
from quizgen.classroom.matching.people import search_terms
from quizgen.tables.rows import Row
from quizgen.web.storage.assignments import SharedSheet, find_sheet
from quizgen.web.storage.database import Database
from quizgen.web.storage.works import Claim, add_claim, claims_like

LONGEST_NAME = 100
_COLUMNS = find_identity_columns(("name", "login"))


def read_student(name: str, id_or_email: str) -> Student:
    """The student as `quizgen grade` will read them from the download."""
    if max(len(name), len(id_or_email)) > LONGEST_NAME:
        raise InputError(f"A name, number or email may have {LONGEST_NAME} characters.")
    student = _COLUMNS.student(Row(1, (name, id_or_email)))
    if not student or not any(map(str.isalpha, student.name or "")):
        raise InputError("Please type your name, so that your teacher knows whose work this is.")
    return student


def begin(database: Database, shared: SharedSheet, student: Student, sitting: str) -> str:
    """The student's own code. A name alone reopens work only in the sitting that began it."""
    terms = search_terms(student)
    best_field, value = next(iter(terms.items()))  # the id, else the email, else the name
    person = f"{best_field}:{value}"
    mine = Claim(_new_code(database, shared), shared.sheet.code, person, terms["name"], sitting)
    with database.writing() as connection:
        found = claims_like(connection, shared.assignment.id, mine)
        if not any(_may_be_one(mine, other) for other in found):
            add_claim(connection, shared, student, mine)
            found = claims_like(connection, shared.assignment.id, mine)
    for claim in found:
        if claim == mine._replace(code=claim.code):
            return claim.code
    raise InputError(
        "Someone has already begun with that name, number or email. If it was you, type your "
        "personal code below; your teacher can look it up. If not, add your middle name or initial."
    )


def _may_be_one(first: Claim, second: Claim) -> bool:
    """Namesakes are two people only if each has an id or an email."""
    by_name_alone = any(claim.person.startswith("name:") for claim in (first, second))
    return first.person == second.person or by_name_alone


def _new_code(database: Database, shared: SharedSheet) -> str:
    while find_sheet(database, [shared.assignment.id], code := draw_code(SystemRandom())):
        pass
    return code
