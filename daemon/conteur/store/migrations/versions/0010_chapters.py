"""Chapters under review, and games that change topic."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "chapters",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id"), nullable=False, index=True),
        sa.Column("row_id", sa.Integer(), sa.ForeignKey("outbox.id"), nullable=False, index=True),
        sa.Column("known_entry", sa.Integer(), nullable=False),
        sa.Column("event", sa.JSON(), nullable=False),
        sa.Column("heading", sa.Text(), nullable=False),
        sa.Column("story", sa.Text(), nullable=False),
        sa.Column("facts", sa.Text(), nullable=False),
        sa.Column("drafted_at", sa.DateTime(), nullable=False),
        sa.Column("default_at", sa.DateTime()),
        sa.Column("hers_since", sa.DateTime()),
        sa.Column("her_post", sa.Text()),
        sa.Column("her_post_at", sa.DateTime()),
        sa.Column("settled_at", sa.DateTime()),
    )
    op.create_table(
        "topic_moves",
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("wanted", sa.Text()),
        sa.Column("moved_at", sa.DateTime()),
    )
