"""Who may enter the web console."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from conteur.store.tables import Base, Member


class Pass(Base):
    """A one-time link, or the session that it was exchanged for. Only a digest of its secret is kept."""

    __tablename__ = "console_passes"

    digest: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str]
    """link or session."""
    board: Mapped[str]
    name: Mapped[str]
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id", ondelete="SET NULL"))
    """None until the board has found her."""
    expires_at: Mapped[datetime]
    news: Mapped[list[str]] = mapped_column(default=list)
    """What her last action did, until the next page has shown it."""
    last_form: Mapped[str | None]
    """So that a form which is sent twice acts once."""

    member: Mapped[Member | None] = relationship(lazy="joined")


class ConsoleAddress(Base):
    """Where the console last listened, for a config that leaves the port to the system."""

    __tablename__ = "console_address"

    id: Mapped[int] = mapped_column(primary_key=True)
    port: Mapped[int]
