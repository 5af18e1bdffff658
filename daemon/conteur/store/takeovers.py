"""Games that were begun by hand."""

from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from conteur.store.tables import Base


class Takeover(Base):
    __tablename__ = "takeovers"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    from_post: Mapped[str | None]
    """The id of the post that opened the turn."""
    command: Mapped[dict[str, Any]]
    """The situation, which is applied once the daemon has found the members and that post."""
