"""What the daemon has to say about rooms."""

from dataclasses import dataclass
from typing import Literal

from conteur.game.events import MasterEvent, PrivateEvent, RoomEvent
from conteur.game.values import Seat

Cause = Literal["old_topics", "in_use", "no_right", "leader_plays"]


@dataclass(frozen=True)
class RoomOpening(RoomEvent):
    """The first post of a room's topic. Nobody has a role yet."""

    takes_orders: bool


@dataclass(frozen=True)
class Relayed(RoomEvent):
    by: Seat
    text: str

    @property
    def known_to(self) -> Seat:
        return self.by


@dataclass(frozen=True)
class RelayNoted(PrivateEvent):
    """What he wrote for a room has been passed on, if anybody else is in it."""

    room: str
    readers: tuple[Seat, ...]


@dataclass(frozen=True)
class OneRoomAtATime(PrivateEvent):
    """His message is addressed to two of his rooms. Neither gets it, since each would learn of the other."""


@dataclass(frozen=True)
class RoomOpened(PrivateEvent):
    """Its forum could not be used at first, or he has just been enrolled. The link is in `room_urls`."""

    room: str


@dataclass(frozen=True)
class Access:
    room: str
    group_id: str | None
    add: tuple[str, ...]
    remove: tuple[str, ...]
    then_holds: tuple[str, ...]
    """Members' names, as are the other two. Besides them, only she and the bot may be able to read it."""


@dataclass(frozen=True)
class GrantAccess(MasterEvent):
    """The bot may not manage these groups, so she has to."""

    changes: tuple[Access, ...]


@dataclass(frozen=True)
class RoomBlocked(MasterEvent):
    """The game does without this forum, by private message, and takes it up once the cause is gone.

    `old_topics`: she must move or delete those at `links`. `in_use`: another game has it. `no_right`: the bot can't
    read it, or start a topic there. `leader_plays`: a player leads its group, and so could read it.
    """

    room: str
    cause: Cause
    links: tuple[str, ...] = ()


@dataclass(frozen=True)
class RoomNotArchived(MasterEvent):
    """The bot may not move its topic. The next game does without this forum until she has."""

    room: str
    link: str


@dataclass(frozen=True)
class RoomCountsPosts(MasterEvent):
    """A post there raises its author's public count, which gives him away. An administrator can turn that off."""

    room: str
