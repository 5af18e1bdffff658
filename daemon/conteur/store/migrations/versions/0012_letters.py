"""The game masters' messages and mail."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "listening",
        sa.Column("board", sa.Text(), primary_key=True),
        sa.Column("since", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "pending_requests",
        sa.Column("member_id", sa.Integer(), sa.ForeignKey("members.id"), primary_key=True),
        sa.Column("wants", sa.Text()),
        sa.Column("item_id", sa.Integer(), sa.ForeignKey("inbox.id"), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id")),
        sa.Column("token", sa.Text()),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "master_addresses",
        sa.Column("member_id", sa.Integer(), sa.ForeignKey("members.id"), primary_key=True),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False, unique=True),
        sa.Column("code", sa.Text()),
        sa.Column("wrong_codes", sa.Integer(), nullable=False),
    )
