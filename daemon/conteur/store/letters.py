"""What is kept of the game masters' messages and mail."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from conteur.store.tables import Base, Incoming, Member


class Listening(Base):
    """When the daemon first read a board's inbox, by the board's clock. Nothing older is a command."""

    __tablename__ = "listening"

    board: Mapped[str] = mapped_column(primary_key=True)
    since: Mapped[datetime]


class Pending(Base):
    """The last request of a game master's that had to wait for her next message."""

    __tablename__ = "pending_requests"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), primary_key=True)
    wants: Mapped[str | None]
    """yes, game (which one?) or side (as a game master, or as a player?). None once it is settled."""
    item_id: Mapped[int] = mapped_column(ForeignKey("inbox.id"))
    text: Mapped[str]
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    token: Mapped[str | None]
    asked_at: Mapped[datetime]

    item: Mapped[Incoming] = relationship()


class MasterAddress(Base):
    __tablename__ = "master_addresses"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), primary_key=True)
    address: Mapped[str]
    token: Mapped[str] = mapped_column(unique=True)
    code: Mapped[str | None]
    """Until she has sent it back."""
    wrong_codes: Mapped[int] = mapped_column(default=0)

    member: Mapped[Member] = relationship()
