"""What has happened in a game of Titanic. Nothing here changes once it is written."""

from dataclasses import dataclass
from typing import Literal

from conteur.game.ballot import Pile
from conteur.game.cards import Card
from conteur.game.commands import Order
from conteur.game.records import Correction as Correction
from conteur.game.records import Death as Death
from conteur.game.values import Seat, Value, Words

Cause = Literal["killed", "lynched", "scurvy", "removed"]
"""Those that a `Death` can have aboard."""
Decider = Literal["votes", "politico", "lots", "master", "nobody"]


@dataclass(frozen=True)
class Finding(Value):
    """What one player is told of a night."""

    night: int
    kind: Literal["spy", "watch", "visitors", "whisper"]
    target: Seat | None = None
    seats: tuple[Seat, ...] = ()
    roles: tuple[str, ...] = ()
    blocked: bool = False
    text: Words | None = None


@dataclass(frozen=True)
class Deed(Value):
    order: Order
    role: str
    outcome: Literal["done", "blocked", "void", "saved", "lazaro", "forestalled"]
    """`void`: the target was already dead. `forestalled`: the Justiciera shot this killer first."""


@dataclass(frozen=True)
class NightRecord(Value):
    number: int
    deeds: tuple[Deed, ...]
    cards: tuple[Card, ...]
    deaths: tuple[Death, ...]
    seduced: Seat | None
    """The killer who made the Stripper pay for her visit."""


@dataclass(frozen=True)
class Verdict(Value):
    """Public. It reads the same however the lynch was decided."""

    number: int
    piles: tuple[Pile, ...]
    cards: tuple[Card, ...]
    deaths: tuple[Death, ...]


@dataclass(frozen=True)
class DayRecord(Value):
    verdict: Verdict
    totals: tuple[tuple[Seat, int], ...]
    redirect: tuple[Seat, Seat] | None
    weightless: Seat | None
    tied: tuple[Seat, ...]
    decided_by: Decider
