"""Each browser's round of practice, with its progress. Nothing here says who the student is."""

from datetime import timedelta

from sqlalchemy import delete, select

from quizgen.web.storage.database import Database, upsert, utc_now
from quizgen.web.storage.tables import learners

_KEPT_FOR = timedelta(days=365)


def load(database: Database, learner: str) -> tuple[str, int] | None:
    """The saved state and its turn."""
    with database.reading() as connection:
        row = connection.execute(select(learners).where(learners.c.id == learner)).first()
    return (row.state, row.turn) if row else None


def save(database: Database, learner: str, state: str, turn: int) -> None:
    """Of two requests that reach the same turn, the first stands."""
    values = {"state": state, "turn": turn, "last_seen": utc_now()}
    with database.writing() as connection:
        connection.execute(delete(learners).where(learners.c.last_seen < utc_now() - _KEPT_FOR))
        new = upsert(connection, learners).values(id=learner, **values)
        connection.execute(
            new.on_conflict_do_update(
                index_elements=learners.primary_key, set_=values, where=learners.c.turn < turn
            )
        )


def forget(database: Database, learner: str) -> None:
    with database.writing() as connection:
        connection.execute(delete(learners).where(learners.c.id == learner))
