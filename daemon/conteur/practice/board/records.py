"""What the practice board keeps."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto


@dataclass(eq=False)
class Member:
    id: str
    name: str
    password: str = field(repr=False)
    accepts_messages: bool = True
    can_send_messages: bool = True
    needs_approval: bool = False
    active: bool = True
    date_format: str = "D M d, Y g:i a"
    newest_first: bool = False
    days_shown: int = 0
    """Hides older posts from him. 0 shows them all."""
    wrong_passwords: int = 0
    last_wrote_at: datetime | None = None


@dataclass(eq=False)
class Topic:
    id: str
    title: str
    url: str
    locked: bool = False
    closed_to: set[Member] = field(default_factory=set)
    posts: list["Post"] = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Post:
    id: str
    topic: Topic = field(repr=False)
    author: Member
    text: str
    sent_at: datetime
    approved: bool = True
    marked_edited_at: datetime | None = None


class Place(Enum):
    """Where a message is, on its recipient's side."""

    ON_ITS_WAY = auto()
    HELD = auto()
    INBOX = auto()
    DELETED = auto()


@dataclass(eq=False)
class Message:
    id: str
    sender: Member
    recipient: Member
    subject: str
    text: str
    sent_at: datetime
    edited_at: datetime | None = None
    withdrawn: bool = False
    place: Place = Place.ON_ITS_WAY
    kept_by_sender: bool = True
