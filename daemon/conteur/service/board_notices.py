"""What the daemon has to say on boards that limit it."""

from dataclasses import dataclass
from datetime import datetime

from conteur.game.events import MasterEvent, PrivateEvent
from conteur.game.values import Seat


@dataclass(frozen=True)
class SlowDeal(MasterEvent):
    minutes: int


@dataclass(frozen=True)
class OrderTimeInDoubt(MasterEvent):
    """It counts. To wait for her answer would show the table that somebody had acted at the last moment."""

    seat: Seat
    after: datetime
    before: datetime


@dataclass(frozen=True)
class OrdersByMail(PrivateEvent):
    """She pastes it in a private message, so a mail that holds the code comes from that member."""

    mailbox: str
    token: str
    code: str
