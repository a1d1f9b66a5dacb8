"""Platforms, their activities, and the outbox of scores."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _part_of(parent: str) -> sa.ForeignKey:
    return sa.ForeignKey(parent, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "lti_platforms",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_table(
        "lti_quizzes",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_table(
        "lti_spent_nonces",
        sa.Column("nonce", sa.Text, primary_key=True),
        sa.Column("expires", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "lti_activities",
        sa.Column("assignment_id", sa.Text, _part_of("assignments.id"), primary_key=True),
        sa.Column("platform_id", sa.Text, sa.ForeignKey("lti_platforms.id"), nullable=False),
        sa.Column("course", sa.Text, nullable=False),
        sa.Column("link", sa.Text, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("choice", sa.Text, nullable=False),
        sa.Column("is_outdated", sa.Boolean, nullable=False),
        sa.Column("line_item", sa.Text),
        sa.UniqueConstraint("course", "link", name="lti_activities_link"),
    )
    op.create_table(
        "lti_outbox",
        sa.Column("work_id", sa.Integer, _part_of("works.id"), primary_key=True),
        sa.Column("assignment_id", sa.Text, nullable=False, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("due", sa.Double, index=True),
        sa.Column("held_until", sa.Double, nullable=False),
        sa.Column("stamp", sa.Double, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("failure", sa.Text, nullable=False),
    )
    op.create_table(
        "lti_overrides",
        sa.Column("work_id", sa.Integer, _part_of("works.id"), primary_key=True),
        sa.Column("label", sa.Text, primary_key=True),
        sa.Column("content", sa.Text, nullable=False),
    )
