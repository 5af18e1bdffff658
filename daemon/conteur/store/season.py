"""Experience across games. A change here needs a migration."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from conteur.store.tables import Base

RANKING, PROFILES = "ranking", "profiles"


class Earning(Base):
    """What one game paid one member."""

    __tablename__ = "earnings"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), primary_key=True)
    xp: Mapped[int]
    won: Mapped[bool]
    paid_at: Mapped[datetime]
    """When the game first ended. A correction does not move it."""


class Adjustment(Base):
    """What an import adds to a member's earnings, or takes from them, to reach the totals in the file."""

    __tablename__ = "adjustments"

    id: Mapped[int] = mapped_column(primary_key=True)
    board: Mapped[str] = mapped_column(index=True)
    name: Mapped[str]
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"), unique=True)
    """None until a member of that name is seen."""
    xp: Mapped[int]
    won: Mapped[int]
    played: Mapped[int]
    imported_at: Mapped[datetime]
    looked_up: Mapped[bool] = mapped_column(default=False)
    """The board was asked for this name."""


class Publication(Base):
    """Whether a board's ranking post, or its profiles, may be behind the ledger."""

    __tablename__ = "publications"

    board: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    """ranking or profiles."""
    setting: Mapped[str | None]
    """The config's `ranking_topic` or `xp_field`, as the daemon last saw it."""
    due: Mapped[bool]
    failures: Mapped[int] = mapped_column(default=0)
    retry_at: Mapped[datetime | None]
    error: Mapped[str | None]

    def settle(self) -> None:
        self.due, self.failures, self.retry_at, self.error = False, 0, None, None


class RankingPost(Base):
    """One that has `tried_at` may have been posted anew, and is looked for before anything else is written."""

    __tablename__ = "ranking_posts"

    board: Mapped[str] = mapped_column(primary_key=True)
    topic_link: Mapped[str | None]
    """The `ranking_topic` that led to `topic_id`."""
    topic_id: Mapped[str]
    post_id: Mapped[str | None]
    text: Mapped[str | None]
    """None while it is unknown what the post says."""
    refused_edits: Mapped[int] = mapped_column(default=0)
    tried_at: Mapped[datetime | None]
    tried_text: Mapped[str | None]


class ShownXp(Base):
    """What was last written in a member's profile."""

    __tablename__ = "shown_xp"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), primary_key=True)
    field: Mapped[str]
    xp: Mapped[int | None]
    """None while it is unknown."""
    tries: Mapped[int]
    """Since the last one that worked."""
