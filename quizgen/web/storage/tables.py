"""The tables as they are now. A change here needs a migration too."""

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("rules", Text, nullable=False),  # JSON
    Column("is_released", Boolean, nullable=False),
)

sheets = Table(
    "sheets",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("code", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("content", Text, nullable=False),  # JSON
)

fingerprints = Table(
    "fingerprints",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
)

# One person's work on one sheet.
works = Table(
    "works",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment_id", Text, nullable=False),
    Column("sheet_code", Text, nullable=False),
    Column("code", Text, nullable=False),  # opens it: a named sheet's code, or a personal one
    Column("extra_attempts", Integer, nullable=False),
    # The rest is for a sheet with no name on it.
    Column("student", Text),  # JSON
    Column("person", Text),  # the id, else the email, else the name, in comparable form
    Column("name", Text),  # in comparable form
    Column("sitting", Text),  # the browser session that began it
    ForeignKeyConstraint(
        ["assignment_id", "sheet_code"], ["sheets.assignment_id", "sheets.code"], ondelete="CASCADE"
    ),
    UniqueConstraint("code", "assignment_id", name="works_code"),
    UniqueConstraint("assignment_id", "person", name="works_person"),
    Index("works_sheet", "assignment_id", "sheet_code"),
    Index("works_name", "assignment_id", "name"),
)

# The key makes a double click one attempt, on any number of workers.
attempts = Table(
    "attempts",
    metadata,
    Column("work_id", ForeignKey("works.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("answers", Text, nullable=False),  # JSON
    Column("handed_in", DateTime, nullable=False),  # UTC
)

# Leaky buckets, for slowing down guesses.
backlogs = Table(
    "backlogs",
    metadata,
    Column("source", Text, primary_key=True),
    Column("clears_at", Double, nullable=False, index=True),  # Unix time
)

learners = Table(
    "learners",
    metadata,
    Column("id", Text, primary_key=True),
    Column("state", Text, nullable=False),  # JSON
    Column("turn", Integer, nullable=False),
    Column("last_seen", DateTime, nullable=False, index=True),  # UTC
)
