"""Who runs a game, and what they did."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from conteur.store.tables import Base, Member


class CoMaster(Base):
    """A game master besides the one who leads."""

    __tablename__ = "co_masters"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    name: Mapped[str]
    """As it was typed. She has no rights until the board has found her."""
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"))
    leads_once_found: Mapped[bool] = mapped_column(default=False)

    member: Mapped[Member | None] = relationship(lazy="joined")


class Act(Base):
    """Something that a game master did."""

    __tablename__ = "acts"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    at: Mapped[datetime]
    who: Mapped[str]
    door: Mapped[str]
    verb: Mapped[str]
    arguments: Mapped[dict[str, Any]]
    after_entry: Mapped[int]
    last_entry: Mapped[int]
    """It wrote the journal's entries after `after_entry`, up to this one. If the two are equal, it wrote none."""
