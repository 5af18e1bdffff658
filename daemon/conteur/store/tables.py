"""Everything that Conteur keeps. A change here needs a migration."""

from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    MetaData,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from conteur.store.portable import AnyText


class UtcTime(TypeDecorator[datetime]):
    """SQLite would drop the offset without converting."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class Base(DeclarativeBase):
    # SQLite's batch migrations can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        datetime: UtcTime,
        str: AnyText,
        dict[str, Any]: JSON,
        list[str]: JSON,
        list[dict[str, Any]]: JSON,
    }


class Member(Base):
    """Known by the id that his board gave him, since he can be renamed."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("board", "remote_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    board: Mapped[str]
    remote_id: Mapped[str]
    name: Mapped[str]
    former_names: Mapped[list[str]] = mapped_column(default=list)


class Game(Base):
    __tablename__ = "games"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    rules: Mapped[str]
    board: Mapped[str]
    topic_url: Mapped[str]
    topic_id: Mapped[str | None]
    master_name: Mapped[str]
    master_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"))
    stage: Mapped[str] = mapped_column(index=True)
    """signups, preparing, greeting, playing, then ended or cancelled."""
    problem: Mapped[str | None]
    story_seed: Mapped[str]
    created_at: Mapped[datetime]
    greeting_ends_at: Mapped[datetime | None]
    began_at: Mapped[datetime | None]
    next_due: Mapped[datetime | None]
    """Copied from the state, for the workers."""
    mode: Mapped[str] = mapped_column(default="live", server_default="live")
    """live, shadow (nothing is sent) or paste (the game master sends it)."""
    paused_at: Mapped[datetime | None]
    reviews_chapters: Mapped[bool] = mapped_column(default=False, server_default=false())

    master: Mapped[Member | None] = relationship(lazy="joined")
    seats: Mapped[list["Holder"]] = relationship(order_by="Holder.id", back_populates="game")
    rooms: Mapped[list["RoomTopic"]] = relationship(order_by="RoomTopic.id", back_populates="game")


class Holder(Base):
    """Who holds a seat. It is outside the game's state, which knows no people."""

    __tablename__ = "holders"
    __table_args__ = (UniqueConstraint("game_id", "seat"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    seat: Mapped[str]
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"), index=True)
    seated_at: Mapped[datetime | None]
    former_member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"))
    """Whoever was replaced. What he posted before `seated_at` still counts."""
    wanted: Mapped[str | None]
    """The name of the member who is to take the seat, until the board has found him."""
    problem: Mapped[str | None]
    character: Mapped[str | None]
    gender: Mapped[str | None]
    nicknames: Mapped[list[str]] = mapped_column(default=list)
    heard: Mapped[bool] = mapped_column(default=False)
    address: Mapped[str | None]
    address_confirmed: Mapped[bool] = mapped_column(default=False)
    token: Mapped[str | None] = mapped_column(unique=True)

    game: Mapped[Game] = relationship(back_populates="seats")
    member: Mapped[Member | None] = relationship(lazy="joined", foreign_keys=member_id)
    former_member: Mapped[Member | None] = relationship(foreign_keys=former_member_id)

    @property
    def name(self) -> str:
        return self.member.name if self.member else self.wanted or self.seat


class Incoming(Base):
    """The inbox: each post, edit, deletion, message, mail and delivery report, as it came."""

    __tablename__ = "inbox"
    __table_args__ = (Index(None, "status", "sent_at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    key: Mapped[str | None] = mapped_column(unique=True)
    """For a message or a mail, which must be stored only once."""
    board: Mapped[str | None]
    remote_id: Mapped[str | None]
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"), index=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    room: Mapped[str | None]
    """For a post that is not in the game's topic."""
    subject: Mapped[str] = mapped_column(default="")
    body: Mapped[str] = mapped_column(default="")
    previous: Mapped[str | None]
    """The body before an edit or a deletion."""
    raw: Mapped[bytes | None]
    sent_at: Mapped[datetime]
    not_before: Mapped[datetime | None]
    """An edit, or what the board dates only roughly, was made between this and `sent_at`."""
    seen_at: Mapped[datetime]
    status: Mapped[str] = mapped_column(default="pending")
    """pending, done, held (until its sender says more) or set_aside."""
    outcome: Mapped[str | None]
    asked: Mapped[dict[str, Any] | None]
    """The question that it got back, which its sender's next message may answer."""
    handled_at: Mapped[datetime | None]

    member: Mapped[Member | None] = relationship()


class SeenPost(Base):
    """The last reading of a post. Only a stored copy reveals every edit."""

    __tablename__ = "posts"
    __table_args__ = (Index(None, "game_id", "sent_at"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    post_id: Mapped[str] = mapped_column(primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    sent_at: Mapped[datetime]
    sent_by: Mapped[datetime | None]
    """Where the board shows no exact time, it was sent between `sent_at` and this."""
    html: Mapped[str]
    checked_at: Mapped[datetime]
    gone: Mapped[bool] = mapped_column(default=False)
    room: Mapped[str | None]


class RoomTopic(Base):
    """A room's private forum, as one game uses it."""

    __tablename__ = "rooms"
    __table_args__ = (UniqueConstraint("game_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    name: Mapped[str]
    forum_id: Mapped[str]
    group_id: Mapped[str | None]
    takes_orders: Mapped[bool]
    status: Mapped[str] = mapped_column(default="new", index=True)
    """new, blocked (the game does without it for now), open, closing or closed."""
    topic_id: Mapped[str | None]
    wanted: Mapped[list[str]] = mapped_column(default=list)
    """The ids on the board of those who should have access."""
    granted: Mapped[list[str]] = mapped_column(default=list)
    """Of those who were given it, or whom the game master was told to give it."""
    retry_at: Mapped[datetime | None]

    game: Mapped["Game"] = relationship(back_populates="rooms")


class JournalEntry(Base):
    """One step of a game, stored with its outcome so that later rules can't change the past."""

    __tablename__ = "journal"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    sequence: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(index=True)
    actor: Mapped[str]
    incoming_id: Mapped[int | None] = mapped_column(ForeignKey("inbox.id"))
    command: Mapped[dict[str, Any]]
    events: Mapped[list[dict[str, Any]]]
    state: Mapped[dict[str, Any]]


class FreeText(Base):
    """A whisper or its answer, to which the journal only points."""

    __tablename__ = "texts"

    id: Mapped[int] = mapped_column(primary_key=True)
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"))
    text: Mapped[str]


class Outgoing(Base):
    """The outbox. A row that has `first_tried_at` may have arrived, and is looked for before it is sent again."""

    __tablename__ = "outbox"
    __table_args__ = (Index(None, "status", "kind"), Index(None, "game_id", "label"))

    id: Mapped[int] = mapped_column(primary_key=True)
    board: Mapped[str]
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    """None for an answer to a game master that concerns no one game."""
    kind: Mapped[str]
    """post, edit, room (a post in one), message or mail."""
    label: Mapped[str]
    """The event that it tells."""
    seat: Mapped[str | None]
    recipient: Mapped[str | None]
    """A member's id on the board, a mail address, a room's name, or the link to a topic other than the game's."""
    subject: Mapped[str] = mapped_column(default="")
    text: Mapped[str]
    priority: Mapped[int]
    signal: Mapped[str | None]
    running_post: Mapped[str | None]
    answers_id: Mapped[int | None] = mapped_column(ForeignKey("inbox.id"))
    timer: Mapped[str | None]
    """For a reminder: the deadline that it is about, which falls at `expires_at`."""
    expires_at: Mapped[datetime | None]
    created_at: Mapped[datetime]
    status: Mapped[str] = mapped_column(default="pending")
    """draft (until the game master approves it), pending, held (by a moderator), sent, failed or dropped.

    In shadow and paste mode, also kept and skipped."""
    attempts: Mapped[int] = mapped_column(default=0)
    first_tried_at: Mapped[datetime | None]
    checked_at: Mapped[datetime | None]
    retry_at: Mapped[datetime | None]
    error: Mapped[str | None]
    remote_id: Mapped[str | None]
    sent_at: Mapped[datetime | None]

    game: Mapped[Game | None] = relationship()
    answers: Mapped[Incoming | None] = relationship()


class Query(Base):
    """A question for the game master. Each choice carries the commands that it stands for; the first is the default."""

    __tablename__ = "questions"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    label: Mapped[str]
    text: Mapped[str]
    choices: Mapped[list[dict[str, Any]]]
    holds: Mapped[str | None]
    subject: Mapped[str | None]
    asked_at: Mapped[datetime]
    default_at: Mapped[datetime | None]
    closed_at: Mapped[datetime | None]
    answer: Mapped[str | None]
    answered_by: Mapped[str | None]


class Source(Base):
    """How far a topic, an inbox or the mailbox has been read, and whether it works."""

    __tablename__ = "sources"

    key: Mapped[str] = mapped_column(primary_key=True)
    cursor: Mapped[str | None]
    read_at: Mapped[datetime | None]
    """By its own clock: all that was sent before this is stored, edits included."""
    tried_at: Mapped[datetime | None]
    failures: Mapped[int] = mapped_column(default=0)
    failing_since: Mapped[datetime | None]
    retry_at: Mapped[datetime | None]
    error: Mapped[str | None]


class Login(Base):
    """An account on a board, or the mailbox."""

    __tablename__ = "logins"

    key: Mapped[str] = mapped_column(primary_key=True)
    refusal: Mapped[str | None]
    """While this is set nothing logs in, restart or not: a few wrong passwords lock the account."""
    paused_until: Mapped[datetime | None]
    wrote_at: Mapped[datetime | None]
    send_failures: Mapped[int] = mapped_column(default=0)
    send_again_at: Mapped[datetime | None]


class Outage(Base):
    __tablename__ = "outages"

    id: Mapped[int] = mapped_column(primary_key=True)
    source: Mapped[str] = mapped_column(index=True)
    began_at: Mapped[datetime]
    ended_at: Mapped[datetime]


class Mark(Base):
    """Something that is done once in a game has been done."""

    __tablename__ = "marks"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
