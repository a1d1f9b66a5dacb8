"""Assignments, students' work and practice."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _part_of(parent: str) -> sa.ForeignKey:
    return sa.ForeignKey(parent, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "secrets",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "assignments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("is_released", sa.Boolean, nullable=False),
    )
    op.create_table(
        "sheets",
        sa.Column("assignment_id", sa.Text, _part_of("assignments.id"), primary_key=True),
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_table(
        "fingerprints",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("assignment_id", sa.Text, _part_of("assignments.id"), primary_key=True),
    )
    op.create_table(
        "works",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("assignment_id", sa.Text, nullable=False),
        sa.Column("sheet_code", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("extra_attempts", sa.Integer, nullable=False),
        sa.Column("student", sa.Text),
        sa.Column("person", sa.Text),
        sa.Column("name", sa.Text),
        sa.Column("sitting", sa.Text),
        sa.ForeignKeyConstraint(
            ["assignment_id", "sheet_code"],
            ["sheets.assignment_id", "sheets.code"],
            ondelete="CASCADE",
        ),
        sa.UniqueConstraint("code", "assignment_id", name="works_code"),
        sa.UniqueConstraint("assignment_id", "person", name="works_person"),
        sa.Index("works_name", "assignment_id", "name"),
    )
    op.create_table(
        "attempts",
        sa.Column("work_id", sa.Integer, _part_of("works.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("answers", sa.Text, nullable=False),
        sa.Column("handed_in", sa.DateTime, nullable=False),
    )
    op.create_table(
        "backlogs",
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("clears_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "learners",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("last_seen", sa.DateTime, nullable=False, index=True),
    )
