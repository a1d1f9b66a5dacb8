"""Whose scores the gradebook is still owed.

A row holds no score, only the fact that one is due. The score is worked out when it is sent, by
one sender at a time, so there is never an older one waiting to overwrite a newer.
"""

from random import uniform
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, exists, insert, select, update

from quizgen.web.storage.database import Database
from quizgen.web.storage.lti_tables import outbox
from quizgen.web.storage.tables import attempts

HOLD = 60  # seconds; longer than a sending can take, and then a dead worker's scores are free
FIRST_WAIT, LONGEST_WAIT = 2, 900
_GAP = 1.1  # Moodle refuses two scores for a student within one second

_CHANGED = update(outbox).values(version=outbox.c.version + 1, due=0)
_ONE_CHANGED = _CHANGED.where(outbox.c.work_id == bindparam("work"))


class Parcel(NamedTuple):
    work_id: int
    assignment_id: str
    version: int
    stamp: float  # later than that of any earlier sending, so a platform can drop a straggler
    tries: int


def open_for(connection: Connection, assignment_id: str, work_id: int) -> None:
    blank = {"version": 0, "held_until": 0, "stamp": 0, "tries": 0, "failure": ""}
    connection.execute(insert(outbox).values(work_id=work_id, assignment_id=assignment_id, **blank))


def score_changed(connection: Connection, work_id: int) -> None:
    """Call this in the transaction that changes it. Work from outside an LMS has no row."""
    connection.execute(_ONE_CHANGED, {"work": work_id})


def all_changed(connection: Connection, assignment_id: str) -> None:
    connection.execute(_CHANGED.where(outbox.c.assignment_id == assignment_id))


def hurry(database: Database, assignment_id: str) -> None:
    waiting = (outbox.c.assignment_id == assignment_id) & outbox.c.due.is_not(None)
    with database.writing() as connection:
        connection.execute(update(outbox).where(waiting).values(due=0))


def take(database: Database, most: int, now: float) -> list[Parcel]:
    """Some that are due, held against other senders. Those that have failed least go first."""
    is_free = (outbox.c.due <= now) & (outbox.c.held_until <= now)
    free = select(outbox.c.work_id).where(is_free).order_by(outbox.c.tries, outbox.c.stamp)
    with database.writing() as connection:
        ids = connection.scalars(free.limit(most).with_for_update(skip_locked=True)).all()
        if not ids:
            return []
        held = (
            update(outbox)
            .where(outbox.c.work_id.in_(ids), is_free)
            .values(held_until=now + HOLD, stamp=now, tries=outbox.c.tries + 1)
            .returning(*outbox.c[Parcel._fields])
        )
        return [Parcel(*row) for row in connection.execute(held)]


def settle(database: Database, parcel: Parcel, failure: str, now: float) -> None:
    """Record how a sending went. If the score changed meanwhile, it stays due."""
    is_current = outbox.c.version == parcel.version
    retry = now + wait_after(parcel.tries) if failure else None
    outcome = {
        "due": case((is_current, retry), else_=outbox.c.due),
        "held_until": now + _GAP,
        "tries": parcel.tries if failure else 0,
        "failure": failure,
    }
    with database.writing() as connection:
        if not connection.execute(update(outbox).where(_is_held(parcel)).values(outcome)).rowcount:
            # The hold lapsed, so this may have landed after a newer score. That one goes again.
            score_changed(connection, parcel.work_id)


def wait_after(tries: int) -> float:
    """Doubles each time. It is spread out, so that a platform is not rushed when it comes back."""
    return min(FIRST_WAIT * 2.0 ** min(tries - 1, 20), LONGEST_WAIT) * uniform(0.75, 1)


def undelivered(database: Database, assignment_id: str) -> dict[int, str]:
    """By work: why the latest try failed, if one has."""
    owed = select(outbox.c.work_id, outbox.c.failure).where(
        outbox.c.assignment_id == assignment_id,
        outbox.c.due.is_not(None),
        exists().where(attempts.c.work_id == outbox.c.work_id),
    )
    with database.reading() as connection:
        return {row.work_id: row.failure for row in connection.execute(owed)}


def _is_held(parcel: Parcel) -> ColumnElement[bool]:
    return (outbox.c.work_id == parcel.work_id) & (outbox.c.stamp == parcel.stamp)
