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
    is_person: bool = False
    """Somebody at a browser: his login and forms outlast the clock's jumps, and the login page lets him in."""
    caption: str = ""
    """What the login page says of a person."""
    wrong_passwords: int = 0
    last_wrote_at: datetime | None = None
    profile: dict[str, str] = field(default_factory=dict)
    """By label."""
    may_start_topics: bool = True
    may_move_topics: bool = False
    may_edit_profiles: bool = False
    default_group: "Group | None" = field(default=None, repr=False)
    """On a real board, it would colour his name."""


@dataclass(eq=False)
class Group:
    id: str
    name: str
    leaders: set[Member] = field(default_factory=set)
    members: set[Member] = field(default_factory=set)
    """Without its leaders."""
    applicants: set[Member] = field(default_factory=set)

    def holds(self, member: Member | None) -> bool:
        return member in self.members or member in self.leaders


@dataclass(eq=False)
class Section:
    """One of the board's forums."""

    id: str
    name: str
    group: Group | None = None
    """If there is one, nobody else may read the forum."""
    counts_posts: bool = True

    def admits(self, member: Member | None) -> bool:
        return self.group is None or self.group.holds(member)


@dataclass(eq=False)
class Topic:
    id: str
    title: str
    url: str
    locked: bool = False
    closed_to: set[Member] = field(default_factory=set)
    posts: list["Post"] = field(default_factory=list, repr=False)
    forum: Section | None = None
    """None for a public topic that only the front page lists."""
    pinned: bool = False
    stubs_in: list[Section] = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Post:
    id: str
    topic: Topic = field(repr=False)
    author: Member
    text: str
    sent_at: datetime
    approved: bool = True
    marked_edited_at: datetime | None = None
    counted: bool = True
    """In its author's total. That is settled when it is written, wherever its topic goes later."""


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
    read: bool = False
    place: Place = Place.ON_ITS_WAY
    kept_by_sender: bool = True
