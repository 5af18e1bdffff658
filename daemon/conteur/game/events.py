"""What a game has to say. The audience is part of the type, so a public template is never handed a secret."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from conteur.game.commands import Command
from conteur.game.values import Seat, Turn, Value


@dataclass(frozen=True)
class Event(Value):
    @property
    def signal(self) -> str | None:
        """If set, the rules get `Delivered(signal)` once every text that carries it is out."""
        return None


@dataclass(frozen=True)
class PublicEvent(Event):
    @property
    def running_post(self) -> str | None:
        """Events that share this name rewrite one post."""
        return None

    @property
    def topic_url(self) -> str | None:
        """Where it is posted, if not in the game's own topic."""
        return None


@dataclass(frozen=True)
class PrivateEvent(Event):
    to: Seat
    urgent: ClassVar[bool] = False
    fit_for_room: ClassVar[bool] = False
    """It may answer a post in a room, where others read it: it tells no more than that post and the room do."""


@dataclass(frozen=True)
class Refusal(PrivateEvent):
    """Says that what a player sent was not taken."""


@dataclass(frozen=True)
class RoomEvent(Event):
    """For whoever may enter that room once the command is done: in its forum, or else by private message."""

    room: str

    @property
    def known_to(self) -> Seat | None:
        """A seat that needs no message about it."""
        return None


@dataclass(frozen=True)
class MasterEvent(Event):
    pass


@dataclass(frozen=True)
class Choice(Value):
    name: str
    commands: tuple[Command, ...] = ()
    seat: Seat | None = None
    """Set when the choice is a player: she then answers with his name."""


@dataclass(frozen=True)
class Question(MasterEvent):
    """Asks the game master. If she says nothing in time, the first choice applies."""

    @property
    def choices(self) -> tuple[Choice, ...]:
        return (Choice("ok"),)

    @property
    def holds(self) -> str | None:
        """The timer that must not expire before the answer."""
        return None

    @property
    def subject(self) -> str | None:
        """If set, it has no default. It stays open until she answers, or the rules say that it is `Settled`."""
        return None


@dataclass(frozen=True)
class Settled(Event):
    """The question on this subject no longer needs an answer. Nobody is told."""

    subject: str


@dataclass(frozen=True)
class DeadlineMoved(PublicEvent):
    turn: Turn
    due: datetime


@dataclass(frozen=True)
class VoteOverruled(PrivateEvent):
    """The game master has set his vote, or with no target voided it."""

    target: Seat | None
    changeable: bool
    closes: datetime
    urgent: ClassVar[bool] = True
