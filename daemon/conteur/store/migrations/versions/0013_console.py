"""The console's links and sessions."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "console_passes",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("member_id", sa.Integer, sa.ForeignKey("members.id", ondelete="SET NULL")),
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.Column("news", sa.JSON, nullable=False),
        sa.Column("last_form", sa.Text),
    )
    op.create_table(
        "console_address",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("port", sa.Integer, nullable=False),
    )
