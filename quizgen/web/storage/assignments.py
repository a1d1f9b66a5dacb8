"""Served assignments: their sheets, their rules, and whether the solutions are out."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select, update

from question_bank.policy import Policy
from question_bank.quiz import Quiz
from question_bank.sheet import Sheet
from quizgen.classroom.marking.ledger import Repeats
from quizgen.web.storage.database import AnyRow, Database, as_json, insert_new, insert_or_update
from quizgen.web.storage.fingerprints import sheet_fingerprints
from quizgen.web.storage.tables import assignments, fingerprints, sheets, works

LTI_PREFIX = "lti-"  # of the ids of assignments that an LMS opens, which have no folder


class Rules(Struct, frozen=True):
    name: str  # tells the teacher's classes apart
    quiz: Quiz
    policy: Policy  # the one in force
    repeats: Repeats


class Served(NamedTuple):
    id: str
    rules: Rules
    is_released: bool


class SharedSheet(NamedTuple):
    assignment: Served
    sheet: Sheet


SERVED_COLUMNS = (assignments.c.id.label("served"), assignments.c.rules, assignments.c.is_released)
IS_AMONG = assignments.c.id.in_(bindparam("among", expanding=True))

_SHEET = (
    select(*SERVED_COLUMNS, sheets.c.content)
    .join_from(sheets, assignments)
    .where(sheets.c.code == bindparam("code"), IS_AMONG)
)
_HIDDEN = (
    select(fingerprints.c.digest)
    .join(assignments)
    .where(fingerprints.c.digest.in_(bindparam("digests", expanding=True)))
    .where(IS_AMONG | assignments.c.id.startswith(LTI_PREFIX))
    .where(~assignments.c.is_released)
    .limit(1)
)


def served_in(row: AnyRow) -> Served:
    return Served(row.served, _rules(row.rules), row.is_released)


@lru_cache(maxsize=64)
def _rules(content: str) -> Rules:
    return msgspec.json.decode(content, type=Rules)


def decode_sheet(content: str) -> Sheet:
    return msgspec.json.decode(content, type=Sheet)


def publish(database: Database, assignment_id: str, rules: Rules, dealt: Sequence[Sheet]) -> None:
    """Add an assignment or bring it up to date. Work, and the release of solutions, are kept."""
    stored = select(sheets.c.code, sheets.c.content).where(sheets.c.assignment_id == assignment_id)
    with database.reading() as connection:
        known = {row.code: row.content for row in connection.execute(stored)}
    new = [sheet for sheet in dealt if sheet.code not in known]
    own = {"assignment_id": assignment_id}
    changed = [
        own | {"code": sheet.code, "position": position, "content": content}
        for position, sheet in enumerate(dealt)
        if (content := as_json(sheet)) != known.get(sheet.code)
    ]
    named = [
        own | {"code": sheet.code, "sheet_code": sheet.code, "extra_attempts": 0}
        for sheet in new
        if sheet.student
    ]
    digests = {digest for sheet in new for digest in sheet_fingerprints(sheet)}
    with database.writing() as connection:
        store_rules(connection, assignment_id, rules)
        insert_or_update(connection, sheets, "content", *changed)
        insert_new(connection, works, *named)
        hide(connection, assignment_id, digests)


def store_rules(connection: Connection, assignment_id: str, rules: Rules) -> None:
    """Adds the assignment if it is new."""
    row = {"id": assignment_id, "rules": as_json(rules), "is_released": False}
    insert_or_update(connection, assignments, "rules", row)


def hide(connection: Connection, assignment_id: str, digests: Collection[str]) -> None:
    # In order, so that two sheets with some data in common cannot deadlock.
    rows = ({"assignment_id": assignment_id, "digest": each} for each in sorted(digests))
    insert_new(connection, fingerprints, *rows)


def listed(database: Database, among: Sequence[str]) -> list[Served]:
    with database.reading() as connection:
        rows = connection.execute(select(*SERVED_COLUMNS).where(IS_AMONG), {"among": among})
        return sorted(map(served_in, rows), key=lambda served: among.index(served.id))


def sheets_of(database: Database, assignment_id: str) -> tuple[Sheet, ...]:
    stored = select(sheets.c.content).where(sheets.c.assignment_id == assignment_id)
    with database.reading() as connection:
        return tuple(map(decode_sheet, connection.scalars(stored.order_by(sheets.c.position))))


def find_sheet(database: Database, among: Sequence[str], code: str) -> SharedSheet | None:
    with database.reading() as connection:
        row = connection.execute(_SHEET, {"code": code, "among": among}).first()
    return SharedSheet(served_in(row), decode_sheet(row.content)) if row else None


def set_released(database: Database, assignment_id: str, is_released: bool) -> None:
    change = update(assignments).where(assignments.c.id == assignment_id)
    with database.writing() as connection:
        connection.execute(change.values(is_released=is_released))


def is_hidden(database: Database, among: Sequence[str], digests: Collection[str]) -> bool:
    """Whether any of the fingerprints is that of a sheet whose solutions are not yet released."""
    with database.reading() as connection:
        return bool(connection.scalar(_HIDDEN, {"digests": list(digests), "among": among}))
