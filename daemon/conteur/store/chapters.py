"""Chapters under review, and games that change topic."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from conteur.store.tables import Base, Outgoing


class Chapter(Base):
    """It is held for as long as its row in the outbox is a draft, so whatever drops that row withdraws it."""

    __tablename__ = "chapters"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    row_id: Mapped[int] = mapped_column(ForeignKey("outbox.id"), index=True)
    known_entry: Mapped[int]
    """The last entry of the journal that the table knows of."""
    event: Mapped[dict[str, Any]]
    heading: Mapped[str]
    story: Mapped[str]
    facts: Mapped[str]
    drafted_at: Mapped[datetime]
    default_at: Mapped[datetime | None]
    hers_since: Mapped[datetime | None]
    """When she said that she would post it herself."""
    her_post: Mapped[str | None]
    """The id of her post: as she gave it, or once it is found."""
    her_post_at: Mapped[datetime | None]
    settled_at: Mapped[datetime | None]
    """It may still be held then, behind an earlier one."""

    row: Mapped[Outgoing] = relationship(lazy="joined")


class TopicMove(Base):
    __tablename__ = "topic_moves"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    wanted: Mapped[str | None]
    """The link that she gave, until the board has been asked about it."""
    moved_at: Mapped[datetime | None]
