"""What is said when the daemon takes a game over."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from conteur.game.events import MasterEvent, PrivateEvent, PublicEvent
from conteur.game.values import Seat, Turn, Value

Deadlines = tuple[tuple[Turn, datetime], ...]


@dataclass(frozen=True)
class CarriedOn(PublicEvent):
    turn: Turn | None
    alive: tuple[Seat, ...]
    facts: Value | None
    """The rule set's own, which its `where_we_are.j2` tells."""
    deadlines: Deadlines
    is_vote: bool
    through_master: bool
    """Orders still go to her, since the bot reads no message."""


@dataclass(frozen=True)
class NowWriteToMe(PrivateEvent):
    """His standing follows, in the same message."""

    rooms: tuple[str, ...]
    through_master: bool
    awaits_order: bool
    urgent: ClassVar[bool] = True


@dataclass(frozen=True)
class TakenOver(MasterEvent):
    deadlines: Deadlines
    put_back: bool
    """Her deadline had passed, or nearly, by the time that everybody was found."""


@dataclass(frozen=True)
class NoStartingPost(MasterEvent):
    post: str
