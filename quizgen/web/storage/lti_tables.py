"""The tables that LTI adds. Sheets and attempts are in answer entry's own."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Table, Text, UniqueConstraint

from quizgen.web.storage.tables import metadata

platforms = Table(
    "lti_platforms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("content", Text, nullable=False),  # JSON
)

# Quiz files that are offered beside the built-in quizzes.
quizzes = Table(
    "lti_quizzes",
    metadata,
    Column("name", Text, primary_key=True),
    Column("content", Text, nullable=False),  # JSON
)

spent_nonces = Table(
    "lti_spent_nonces",
    metadata,
    Column("nonce", Text, primary_key=True),
    Column("expires", Double, nullable=False, index=True),  # Unix time
)

# An assignment's place in a course.
activities = Table(
    "lti_activities",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("platform_id", ForeignKey("lti_platforms.id"), nullable=False),
    Column("course", Text, nullable=False),
    Column("link", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("choice", Text, nullable=False),  # JSON: what the teacher picked
    Column("is_outdated", Boolean, nullable=False),  # they picked again, after answers came in
    Column("line_item", Text),  # the address of its gradebook column
    UniqueConstraint("course", "link", name="lti_activities_link"),
)

# One row for each student of an activity. Times are Unix times.
outbox = Table(
    "lti_outbox",
    metadata,
    Column("work_id", ForeignKey("works.id", ondelete="CASCADE"), primary_key=True),
    Column("assignment_id", Text, nullable=False, index=True),
    Column("version", Integer, nullable=False),  # counts whatever may have changed the score
    Column("due", Double, index=True),  # null when the gradebook is up to date
    Column("held_until", Double, nullable=False),  # no other sender may take it before this
    Column("stamp", Double, nullable=False),  # of the latest sending
    Column("tries", Integer, nullable=False),  # since the last delivery
    Column("failure", Text, nullable=False),
)

overrides = Table(
    "lti_overrides",
    metadata,
    Column("work_id", ForeignKey("works.id", ondelete="CASCADE"), primary_key=True),
    Column("label", Text, primary_key=True),
    Column("content", Text, nullable=False),  # JSON
)
