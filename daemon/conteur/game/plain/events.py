"""What every plain game says. The texts are in `templates/common/LANGUAGE/plain/`."""

from dataclasses import dataclass
from datetime import datetime

from conteur.game.cards import Card
from conteur.game.commands import Order
from conteur.game.engine import DEAL
from conteur.game.events import PrivateEvent, PublicEvent
from conteur.game.records import Correction, Death
from conteur.game.values import Seat, Turn


@dataclass(frozen=True)
class TurnEnded(PublicEvent):
    turn: Turn
    deaths: tuple[Death, ...]
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class TurnOpened(PublicEvent):
    """It tells the end of the turn before in the same post, since each post costs a flood delay."""

    ended: TurnEnded | None
    turn: Turn
    alive: tuple[Seat, ...]
    due: datetime
    votes_are_final: bool

    @property
    def signal(self) -> str:
        return self.turn.name


@dataclass(frozen=True)
class Removed(PublicEvent):
    death: Death


@dataclass(frozen=True)
class GameEnded(PublicEvent):
    winner: str
    roles: tuple[tuple[Seat, str], ...]
    corrections: tuple[Correction, ...]


@dataclass(frozen=True)
class RoleDealt(PrivateEvent):
    role: str
    actions: tuple[str, ...]
    team: tuple[Seat, ...]

    @property
    def signal(self) -> str:
        return DEAL


@dataclass(frozen=True)
class Standing(PrivateEvent):
    role: str
    alive: bool
    team: tuple[Seat, ...]
    actions: tuple[str, ...]
    """Those that he may order now."""
    order: Order | None
    vote: Seat | None
    cards: tuple[Card, ...]
    deadlines: tuple[tuple[Turn, datetime], ...]
