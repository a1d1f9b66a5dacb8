"""Marks that a teacher gives in the browser. They are applied as `quizgen grade` applies them."""

from collections.abc import Mapping

import msgspec
from sqlalchemy import delete, insert, select

from grader.report import PartReport
from quizgen.classroom.marking.ledger import Override
from quizgen.classroom.marking.overrides import read_mark
from quizgen.tables.rows import LONGEST_CELL
from quizgen.web.storage import outbox
from quizgen.web.storage.database import Database, as_json
from quizgen.web.storage.lti_tables import overrides
from quizgen.web.storage.tables import works
from quizgen.web.storage.works import Work


def overrides_of(
    database: Database, assignment_id: str, work_id: int | None = None
) -> tuple[Override, ...]:
    stored = select(overrides.c.content).join(works).where(works.c.assignment_id == assignment_id)
    if work_id is not None:
        stored = stored.where(overrides.c.work_id == work_id)
    with database.reading() as connection:
        return tuple(msgspec.json.decode(row, type=Override) for row in connection.scalars(stored))


def give_marks(database: Database, work: Work, marks: Mapping[PartReport, str]) -> None:
    """Replace the work's marks. Each is for the answer in its report, and lapses with it."""
    rows = [
        {"work_id": work.id, "label": part.label, "content": as_json(_override(work, part, typed))}
        for part, typed in marks.items()
    ]
    with database.writing() as connection:
        outbox.score_changed(connection, work.id)
        connection.execute(delete(overrides).where(overrides.c.work_id == work.id))
        if rows:
            connection.execute(insert(overrides), rows)


def _override(work: Work, part: PartReport, typed: str) -> Override:
    read_mark(typed, part.label, part.out_of)
    # With no answer at all, the mark would stand for whatever is typed there later.
    answer = part.typed[:LONGEST_CELL] or " "
    return Override("", 0, work.code, part.label, typed, "", answer, part.out_of)
