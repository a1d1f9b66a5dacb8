"""Leaky buckets. Each holds some seconds of backlog, which drain as the clock runs."""

from collections.abc import Sequence

from sqlalchemy import bindparam, case, delete, select

from quizgen.web.storage.database import Database, upsert
from quizgen.web.storage.tables import backlogs

_OF_SOURCES = select(backlogs).where(backlogs.c.source.in_(bindparam("sources", expanding=True)))


def backlogs_of(database: Database, sources: Sequence[str], now: float) -> list[float]:
    with database.reading() as connection:
        rows = connection.execute(_OF_SOURCES, {"sources": sources})
        ends = {row.source: row.clears_at for row in rows}
    return [max(ends.get(source, now) - now, 0) for source in sources]


def add(database: Database, source: str, seconds: float, most: float, now: float) -> float | None:
    """The backlog with the seconds added, or None if it is already at its most."""
    end = backlogs.c.clears_at
    with database.writing() as connection:
        connection.execute(delete(backlogs).where(end < now))
        new = upsert(connection, backlogs).values(source=source, clears_at=now + seconds)
        added = new.on_conflict_do_update(
            index_elements=backlogs.primary_key,
            set_={"clears_at": case((end > now, end), else_=now) + seconds},
            where=end < now + most,
        )
        clears_at: float | None = connection.scalar(added.returning(end))
    return None if clears_at is None else clears_at - now
