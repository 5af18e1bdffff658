"""Game masters, what they did, and how they run a game."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "co_masters",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id"), nullable=False, index=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Integer(), sa.ForeignKey("members.id")),
        sa.Column("leads_once_found", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "acts",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id"), nullable=False, index=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("who", sa.Text(), nullable=False),
        sa.Column("door", sa.Text(), nullable=False),
        sa.Column("verb", sa.Text(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("after_entry", sa.Integer(), nullable=False),
        sa.Column("last_entry", sa.Integer(), nullable=False),
    )
    op.add_column("games", sa.Column("mode", sa.Text(), nullable=False, server_default="live"))
    op.add_column("games", sa.Column("paused_at", sa.DateTime()))
    op.add_column("games", sa.Column("reviews_chapters", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("outbox", sa.Column("board", sa.Text()))
    op.execute("UPDATE outbox SET board = (SELECT board FROM games WHERE games.id = outbox.game_id)")
    with op.batch_alter_table("outbox") as outbox:
        outbox.alter_column("board", nullable=False)
        outbox.alter_column("game_id", nullable=True)
