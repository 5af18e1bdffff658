"""Posts whose time is known only roughly."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("posts", sa.Column("sent_by", sa.DateTime(), nullable=True))
