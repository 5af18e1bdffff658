"""What a game master has decided ahead of time."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from conteur.store.tables import Base


class Absence(Base):
    """Either for one deadline, or from one midnight to another."""

    __tablename__ = "absences"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    seat: Mapped[str | None]
    """None for dates that the whole table skips."""
    timer: Mapped[str | None]
    begins_at: Mapped[datetime]
    ends_at: Mapped[datetime]
