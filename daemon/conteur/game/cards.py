"""Yellow cards: two of one kind are death by scurvy."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from conteur.game.commands import Pardon
from conteur.game.events import Choice, PrivateEvent, PublicEvent, Question
from conteur.game.values import Seat, Value

INACTION = "inaction"
ABSTENTION = "abstention"


@dataclass(frozen=True)
class Card(Value):
    seat: Seat
    kind: str
    timer: str
    """The turn that earned it."""


@dataclass(frozen=True)
class Debt(Value):
    """What a seat would have left undone if a turn closed now."""

    seat: Seat
    kind: str
    fatal: bool
    costs_a_card: bool = True
    about: str | None = None
    """Names what it is owed for, where several things go on at once."""


def with_scurvy(cards: Iterable[Card]) -> set[Seat]:
    return {seat for (seat, _), count in Counter((card.seat, card.kind) for card in cards).items() if count >= 2}


@dataclass(frozen=True)
class Carded(PrivateEvent):
    kind: str
    fatal: bool


@dataclass(frozen=True)
class CardAnnounced(PublicEvent):
    seat: Seat
    kind: str


@dataclass(frozen=True)
class Pardoned(PrivateEvent):
    kind: str


@dataclass(frozen=True)
class PardonAnnounced(PublicEvent):
    seat: Seat
    kind: str


@dataclass(frozen=True)
class PardonOffered(Question):
    """Something sent in time reached the daemon only after it had earned a card."""

    card: Card
    sent_at: datetime
    alive: bool

    @property
    def choices(self) -> tuple[Choice, ...]:
        if not self.alive:
            return (Choice("ok"),)
        return Choice("yes", (Pardon(self.card.seat, self.card.kind, self.card.timer),)), Choice("no")
