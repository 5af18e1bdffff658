"""The count of changes, and indexes for what is asked at every poll."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "changes",
        sa.Column("game_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_changes"),
    )
    op.create_index("ix_posts_game_id_sent_at", "posts", ["game_id", "sent_at"])
    op.create_index("ix_journal_at", "journal", ["at"])
