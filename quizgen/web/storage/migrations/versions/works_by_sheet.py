"""An index, without which deleting each sheet looks through every work of its assignment."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_index("works_sheet", "works", ["assignment_id", "sheet_code"])
