"""What the service asks of any forum engine."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo
from typing import Protocol

from conteur.phrases import Phrase


class BoardError(Exception):
    """The board failed, or sent a page that lacks a piece. After a write, it is unknown whether the text arrived.

    The message is logged, so it never holds a password, a session id, a message's text or its sender or recipient.
    """

    def __init__(self, message: str | Phrase, retry_after: timedelta | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnexpectedPage(BoardError):
    """The page lacks a piece, which the message names."""

    def __init__(self, message: str | Phrase, page: bytes) -> None:
        super().__init__(message)
        self.page = page
        """In UTF-8, for a bug report. It still holds tokens and private text."""


class Challenged(BoardError):
    """A CAPTCHA or a check against robots stands in the way. Only a person can lift it."""


class LoginRefused(BoardError):
    """A wrong password or a CAPTCHA. Trying again would lock the account."""


class TopicUnavailable(BoardError):
    """This one topic is gone or closed to the account. The rest of the board works."""


class Refused(BoardError):
    """The board answered and did not take the text: a locked topic, a length limit, or no reason at all."""


class Flooded(Refused):
    """Too soon after the last post or message, or past an hourly cap. `retry_after` says how long to wait."""


class Unreachable(Refused):
    """This member takes no private messages."""


class NotAllowed(Refused):
    """The account lacks the right, or the forum, group, member or field does not exist. Trying again will not help."""


@dataclass(frozen=True)
class Account:
    """Where and as whom to log in, with the limits that an administrator may have changed."""

    url: str
    username: str = ""
    """Empty for a guest, who only reads."""
    password: str = ""
    flood_delay: timedelta | None = None
    max_length: int | None = None
    selectors: Mapping[str, str] = field(default_factory=dict)
    """CSS selectors that replace the engine's own, by their names in `Skin`."""
    date_format: str | None = None
    timezone: tzinfo | None = None
    """In which the board shows times to this account."""
    language: str | None = None

    def __repr__(self) -> str:
        return f"Account({self.username!r} at {self.url!r})"


@dataclass(frozen=True)
class Abilities:
    markup: str
    max_length: int
    flood_delay: timedelta
    """Between any two posts or messages. Edits are exempt."""
    marker: str = "red"
    """How votes are marked, unless the game says otherwise."""
    writes: bool = True
    """False where the board can only be read."""
    message_delay: timedelta | None = None
    """Between two messages, where they have a flood clock of their own."""
    messages_per_hour: int | None = None
    merges_posts: bool = False
    """A member's second post in a row may be added to his first, which keeps its id and time."""
    repeat_delay: timedelta | None = None
    """For this long, the same text to the same place is refused."""
    measure: Callable[[str], int] = len
    """A text's length as the board counts it against `max_length`."""


@dataclass(frozen=True)
class Member:
    id: str
    name: str


@dataclass(frozen=True)
class Post:
    id: str
    author: Member
    sent_at: datetime
    html: str
    """The body alone, the same from one reading to the next unless it was edited. Quotes are `blockquote`, code is
    `pre` or `code`, and there is no signature."""
    edit_marked: bool = False
    leeway: timedelta = timedelta(0)
    """It was sent between `sent_at` and this much later. Zero where the board tells the exact time."""


FarEnough = Callable[[Post], bool]
Progress = Callable[[int, int | None], None]
"""Is told how many posts have been read, and of how many."""


@dataclass(frozen=True)
class Topic:
    posts: Sequence[Post]
    """Oldest first, and only those that every reader can see."""
    as_of: datetime
    """By the board's clock: nothing posted before this is missing."""
    locked: bool = False


@dataclass(frozen=True)
class PublicTopic:
    """Read with no account."""

    posts: Sequence[Post]
    post_url: Callable[[str], str]
    language: str | None
    offset: int | None
    """How many posts come before these in the topic, if that is known."""


@dataclass(frozen=True)
class PrivateMessage:
    id: str
    author: Member
    sent_at: datetime
    """When the text took its present form: the time of the last edit, if there was one."""
    subject: str
    html: str
    leeway: timedelta = timedelta(0)
    """As a post's."""


@dataclass(frozen=True)
class Inbox:
    message_ids: Sequence[str]
    """Oldest first, from all its pages."""
    as_of: datetime
    holding_back: bool = False
    """The inbox is full, and the board keeps messages out of it."""


@dataclass(frozen=True)
class Posted:
    id: str | None
    """None only while it is not visible."""
    sent_at: datetime
    visible: bool = True
    """False while it waits for a moderator."""


@dataclass(frozen=True)
class Listed:
    """A topic in a forum's list."""

    id: str
    title: str
    author_id: str
    pinned: bool = False


@dataclass(frozen=True)
class Group:
    members: Sequence[Member]
    """Without its leaders, or those who have only asked to join."""
    leaders: Sequence[Member]


@dataclass(frozen=True)
class Profile:
    fields: Mapping[str, str]
    """By the label that a reader sees, less its colon. A link gives its whole address."""
    posts: int | None


class Board(Protocol):
    """One account on one board, used by one thread. It logs in when it needs to, and again when the login lapses."""

    abilities: Abilities

    def me(self) -> Member: ...

    def forget_refusal(self) -> None:
        """After `LoginRefused`, it tries no login until this is called."""

    def find_member(self, name: str) -> Member | None:
        """The member of exactly this name, case aside."""

    def topic_link(self, written: str) -> str | None:
        """A pasted link less its page and session id, or None if it names no topic. Makes no request."""

    def find_topic(self, url: str) -> str:
        """The id of the topic that a link to it, or to one of its posts, leads to."""

    def post_url(self, post_id: str) -> str:
        """Makes no request."""

    def read_topic(self, topic_id: str, from_post: str | None = None) -> Topic:
        """From `from_post` or a little before it (also when that post is gone) to the end."""

    def reply(self, topic_id: str, text: str) -> Posted: ...

    def edit(self, post_id: str, text: str) -> None: ...

    def find_reply(self, topic_id: str, text: str, since: datetime, exclude: Collection[str]) -> Posted | None:
        """Whether a `reply` tried at `since` arrived. `exclude` holds the ids of the account's other posts."""

    def list_inbox(self) -> Inbox: ...

    def read_message(self, message_id: str) -> PrivateMessage | None:
        """None if its sender withdrew it."""

    def make_room(self, message_ids: Collection[str]) -> None:
        """Deletes these messages and asks for those that were held back."""

    def send_message(self, member_id: str, subject: str, text: str) -> str:
        """Returns the new message's id."""

    def find_message(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        """Whether a `send_message` tried at `since` arrived. `exclude` holds the ids of other messages sent."""

    # Each of the following raises `NotAllowed` where the account lacks the right.

    def topic_url(self, topic_id: str) -> str:
        """Makes no request."""

    def list_topics(self, forum_id: str) -> Sequence[Listed]:
        """From all its pages, without board-wide announcements or the stubs of topics that were moved away."""

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        """Returns the new topic's id. One that is held for approval raises `NotAllowed`, and is listed."""

    def move_topics(self, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
        """Leaves no stub behind, and leaves alone those that are no longer in `forum_id`."""

    def read_group(self, group_id: str) -> Group:
        """Only a group that the account may manage."""

    def add_to_group(self, group_id: str, member_ids: Collection[str]) -> None:
        """Members go by id, since one may have been renamed. If one is gone, it adds the others before it raises."""

    def remove_from_group(self, group_id: str, member_ids: Collection[str]) -> None:
        """Never a leader: if one is named, it removes the others before it raises."""

    def read_profile(self, member_id: str) -> Profile: ...

    def write_profile(self, member_id: str, field: str, value: str) -> None:
        """Sets the field of that label in another member's profile, and changes nothing else."""
