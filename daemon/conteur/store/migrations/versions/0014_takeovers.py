"""Games that were begun by hand."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "takeovers",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("from_post", sa.Text),
        sa.Column("command", sa.JSON, nullable=False),
    )
