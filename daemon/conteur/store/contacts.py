"""Where members want their reminders. A change here needs a migration."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from conteur.store.tables import Base, Member


class Contact(Base):
    """The profile field of a member who has filled it in at some time."""

    __tablename__ = "contacts"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), primary_key=True)
    last_read: Mapped[str]
    """As the board's worker last found it."""
    written: Mapped[str] = mapped_column(default="")
    """As the tick has taken it in. Empty if he wants no reminders."""
    stopped: Mapped[bool] = mapped_column(default=False)
    told: Mapped[list[str]] = mapped_column(default=list)
    """What he has been told since the field last changed."""


class ReminderAddress(Base):
    """A mail address that a member has given. It is kept for good, so that no address is invited twice."""

    __tablename__ = "reminder_addresses"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), primary_key=True)
    address: Mapped[str] = mapped_column(primary_key=True)
    invitation: Mapped[str]
    """The token of the one confirmation mail, shared by all the members who give this address."""
    code: Mapped[str]
    """It goes only to the member's account, as the invitation goes only to the mailbox."""
    token: Mapped[str]
    """Of his reminders."""
    confirmed: Mapped[bool] = mapped_column(default=False)


class Nudge(Base):
    """A reminder that a player gets if he turns out to have asked for it."""

    __tablename__ = "nudges"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    kind: Mapped[str]
    """opening, vote or deadline."""
    timer: Mapped[str]
    turn: Mapped[str]
    due: Mapped[datetime]
    """The timer's, when this was planned."""
    expires_at: Mapped[datetime]
    status: Mapped[str] = mapped_column(default="unread", index=True)
    """unread (his profile), read, queued, then done, or dropped if it may be planned again."""
    attempts: Mapped[int] = mapped_column(default=0)
    retry_at: Mapped[datetime | None]

    member: Mapped[Member] = relationship()


class Parcel(Base):
    """A text that leaves the board: a reminder, or the mail that confirms an address."""

    __tablename__ = "parcels"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    nudge_id: Mapped[int | None] = mapped_column(ForeignKey("nudges.id"), index=True)
    channel: Mapped[str]
    """mail, discord, telegram or ntfy."""
    written: Mapped[str]
    """The profile field that it follows from. The config is asked again, when it leaves, where that leads."""
    subject: Mapped[str]
    text: Mapped[str]
    message_id: Mapped[str | None]
    status: Mapped[str] = mapped_column(default="pending", index=True)
    """pending, tried (it may have arrived), sent, failed or dropped."""
    attempts: Mapped[int] = mapped_column(default=0)
    retry_at: Mapped[datetime | None]
