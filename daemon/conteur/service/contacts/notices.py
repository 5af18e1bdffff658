"""What the daemon says to those who asked for reminders."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from conteur.game.events import MasterEvent, PrivateEvent
from conteur.game.values import Turn


@dataclass(frozen=True)
class Asked(PrivateEvent):
    """A reminder. It may leave the board, so it holds public facts only."""

    field: str
    """The label of the profile field."""
    may_reply: bool
    """The channel brings a "stop" back."""


@dataclass(frozen=True)
class TurnOpen(Asked):
    turn: Turn
    deadlines: tuple[tuple[Turn, datetime], ...]
    is_vote: bool


@dataclass(frozen=True)
class VoteMissing(Asked):
    turn: Turn
    due: datetime


@dataclass(frozen=True)
class DeadlineNear(Asked):
    """The same for all the living, whether or not they have anything to do."""

    turn: Turn
    due: datetime
    tentative: bool


Outcome = Literal["invited", "no_code", "confirmed", "no_mailbox", "failed", "not_read", "stopped", "cleared"]


@dataclass(frozen=True)
class ContactNoted(PrivateEvent):
    outcome: Outcome
    field: str
    address: str = ""
    code: str = ""


@dataclass(frozen=True)
class ContactRefused(PrivateEvent):
    """Says what the field may hold. It does not repeat what it held, which may be a webhook's secret."""

    field: str
    channels: tuple[str, ...]
    ntfy_hosts: tuple[str, ...]


@dataclass(frozen=True)
class ReminderInvitation(PrivateEvent):
    """Goes to an address that may be a stranger's."""


@dataclass(frozen=True)
class ProfilesUnreadable(MasterEvent):
    reason: str
