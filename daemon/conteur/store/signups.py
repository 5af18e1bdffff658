"""Sign-ups. A change here needs a migration."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from conteur.store.tables import Base, Member


class Setup(Base):
    """What the game master has chosen for the deal."""

    __tablename__ = "setups"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    roles: Mapped[list[str]] = mapped_column(default=list)
    """Empty for the suggested cast."""
    given: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """The role of each seat that she dealt by hand."""
    last_seat: Mapped[int] = mapped_column(default=0)
    """A seat's number is never used twice, so nothing meant for one who left can reach another."""
    waits_for_answers: Mapped[bool] = mapped_column(default=True)


class SignupTopic(Base):
    """A sign-up topic, as one game uses it."""

    __tablename__ = "signup_topics"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    topic_id: Mapped[str | None]
    size: Mapped[int | None]
    from_post: Mapped[str | None]
    """The first post that counts, if the game master named one."""
    listed: Mapped[str | None]
    """A digest of the list as it was last queued."""
    told_enough: Mapped[bool] = mapped_column(default=False)
    closed_at: Mapped[datetime | None]
    """By the board's clock. Posts from then on are for the next game."""
    is_leaving: Mapped[bool] = mapped_column(default=False)
    """The game has started, and stays in this topic until its last list has gone."""


class Wish(Base):
    """What one post says of its author's playing, or what the game master decided about him."""

    __tablename__ = "wishes"
    __table_args__ = (UniqueConstraint("game_id", "post_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    post_id: Mapped[str | None]
    kind: Mapped[str | None]
    """join, leave, unsure, old (a join from long ago), erased (a join that is gone), dropped, or None for talk."""
    for_another: Mapped[bool] = mapped_column(default=False)
    said_at: Mapped[datetime]
    excerpt: Mapped[str] = mapped_column(default="")
    reported: Mapped[bool] = mapped_column(default=False)

    member: Mapped[Member] = relationship(lazy="joined")
