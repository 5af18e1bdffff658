"""What a player is told of his own orders, votes and fate, under any rules."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from conteur.game.commands import Order
from conteur.game.events import PrivateEvent, Refusal
from conteur.game.records import Death
from conteur.game.values import Turn


@dataclass(frozen=True)
class Receipt(PrivateEvent):
    """`standing` is not `order` when a later message has already replaced it. It is None after a `cancel`."""

    order: Order
    standing: Order | None
    turn: Turn
    closes: datetime | None
    fit_for_room: ClassVar[bool] = True


@dataclass(frozen=True)
class OrderRefused(Refusal):
    """For the reasons `late` and `seen_late`, `turn` is the one that it missed and `closes` is when that closed."""

    order: Order
    reason: str
    standing: Order | None
    turn: Turn
    closes: datetime | None
    fit_for_room: ClassVar[bool] = True


@dataclass(frozen=True)
class TargetDied(PrivateEvent):
    order: Order
    turn: Turn
    closes: datetime | None
    urgent: ClassVar[bool] = True


@dataclass(frozen=True)
class VoteWithdrawn(PrivateEvent):
    """A warning, sent only if having no vote at the close would earn him a card."""

    fatal: bool
    closes: datetime
    urgent: ClassVar[bool] = True


@dataclass(frozen=True)
class Died(PrivateEvent):
    death: Death
