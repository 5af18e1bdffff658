"""What the table and its players are told of an undo."""

from dataclasses import dataclass
from datetime import datetime

from conteur.game.events import PrivateEvent, PublicEvent
from conteur.game.values import Seat, Turn


@dataclass(frozen=True)
class Corrected(PublicEvent):
    """It repeats nothing of what is taken back, which may never have been posted."""

    since: datetime | None
    """When the first post that no longer holds was written, if there was one in this topic."""
    withdraws_correction: bool
    revived: tuple[Seat, ...]
    """Only those whose death was told."""
    deadlines: tuple[tuple[Turn, datetime], ...]
    moves_are_kept: bool
    topic: str | None = None

    @property
    def topic_url(self) -> str | None:
        return self.topic


@dataclass(frozen=True)
class TakenBack(PrivateEvent):
    """What he was told from `since` on no longer holds. With `send_again`, neither does a move of his."""

    since: datetime
    withdraws_correction: bool
    send_again: bool


@dataclass(frozen=True)
class VoteRestored(PrivateEvent):
    """It had been refused, because of what is taken back."""

    target: Seat
