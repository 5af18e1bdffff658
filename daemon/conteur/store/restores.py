"""Games that were brought back from a backup. A change here needs a migration."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from conteur.store.tables import Base


class Restore(Base):
    """A game's latest. Whatever the daemon did between `taken_at` and `restored_at` is known only to the board."""

    __tablename__ = "restores"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    taken_at: Mapped[datetime]
    restored_at: Mapped[datetime]
    told_at: Mapped[datetime | None]
    """When the game master was told what the board shows."""
    strays: Mapped[list[str]] = mapped_column(default=list)
    """The bot's posts since the backup for which the game has no text."""
    resumed_at: Mapped[datetime | None]
