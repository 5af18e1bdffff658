"""What an undo has put by."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from conteur.store.tables import Base


class HeldMove(Base):
    """A vote or an order for a turn that has not opened again yet."""

    __tablename__ = "held_moves"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    sequence: Mapped[int] = mapped_column(primary_key=True)
    """Its entry in the journal."""
    tried_in: Mapped[str | None]
    """The last turn in which it could not come back."""
