"""What has happened in a game of Loups-Garous. Nothing here changes once it is written.

Besides those of every game, a `Death` has the causes `grief`, `tie` (the Angel's), `devoured` and `poisoned`. The
last two both read `killed` until the epilogue's nights, unless the option `night_causes` is "public".
"""

from dataclasses import dataclass
from typing import Literal

from conteur.game.ballot import Pile
from conteur.game.cards import Card
from conteur.game.commands import Order
from conteur.game.records import Death
from conteur.game.values import Seat, Value, Words

Winner = Literal["village", "wolves", "lovers", "nobody"]
Outcome = Literal["done", "void", "outvoted", "immune", "healed", "twice_running", "not_the_victim"]
Bonus = Literal["chef", "angel", "lover"]
Decision = Literal["votes", "lots", "angel", "nobody"]


@dataclass(frozen=True)
class Square(Value):
    """The public facts that end each chapter."""

    alive: tuple[Seat, ...]
    fallen: tuple[Death, ...]
    cards: tuple[Card, ...]
    """The public cards of the living."""
    chef: Seat | None
    """None only when all are dead."""
    idiot: Seat | None
    """The Idiot, if a council has revealed him and he lives."""
    couple: tuple[Seat, ...]
    """Empty until a lover has died of grief; then both lovers."""


@dataclass(frozen=True)
class Vision(Value):
    """What the seer saw."""

    night: int
    target: Seat
    role: str


@dataclass(frozen=True)
class Hint(Value):
    """One of the Tavernier's clues."""

    night: int
    kind: Literal["wolf_among", "is_not", "written"]
    """Exactly one of three `seats` is a wolf; the one seat in `seats` has not this `role`; the game master's `text`."""
    seats: tuple[Seat, ...] = ()
    role: str | None = None
    text: Words | None = None


@dataclass(frozen=True)
class Couple(Value):
    lovers: tuple[Seat, ...]
    """Two, in the order of the seats."""
    by_lot: bool
    """Cupid did not choose in time."""


@dataclass(frozen=True)
class Hunt(Value):
    """The wolves' vote, once it has locked."""

    votes: tuple[Order, ...]
    """The last vote of each wolf who cast one for a living player."""
    victim: Seat | None
    by_lot: bool
    """Lots settled a tie or, if there are no `votes`, picked among all."""


@dataclass(frozen=True)
class Deed(Value):
    """An order that stood at dawn. A `pass` has no target, and a `heal` may have none."""

    order: Order
    role: str
    outcome: Outcome
    """`void`: its target was already dead. `outvoted`: the pack ate somebody else. `immune`: the Salvateur's doing
    (a healing potion is then kept). `healed`: the witch undid this bite. `twice_running`: the Salvateur named the
    lover of last night's target. `not_the_victim`: a healing ordered ahead was not called for."""


@dataclass(frozen=True)
class NightRecord(Value):
    """Secret until the epilogue."""

    number: int
    hunt: Hunt
    deeds: tuple[Deed, ...]
    hint: Hint | None
    silenced: Seat | None
    cards: tuple[Card, ...]
    deaths: tuple[Death, ...]
    """With their true causes."""


@dataclass(frozen=True)
class Verdict(Value):
    """Public."""

    number: int
    piles: tuple[Pile, ...]
    tied: tuple[Seat, ...]
    """Those who shared the most votes, if several did."""
    decided_by: Decision
    """`votes`: one had the most. After a tie, or with no `piles`: `angel` (who dies), `lots` or `nobody`."""
    spared: Seat | None
    """The Idiot, if the votes or the lots fell on him and he lives on."""
    cards: tuple[Card, ...]
    deaths: tuple[Death, ...]
    """In the order in which to tell them: a death by grief follows the one that caused it."""


@dataclass(frozen=True)
class Handover(Value):
    """The Angel's status changed hands."""

    giver: Seat
    taker: Seat


@dataclass(frozen=True)
class DayRecord(Value):
    verdict: Verdict
    handover: Handover | None
    """Secret until the epilogue."""


@dataclass(frozen=True)
class Score(Value):
    """How a seat's XP adds up."""

    seat: Seat
    won: bool
    dawns: int
    """Seen alive. Each is worth 20 to a winner and 10 to the others."""
    bonuses: tuple[Bonus, ...]
    """Each is worth 10."""

    @property
    def xp(self) -> int:
        return self.dawns * (20 if self.won else 10) + 10 * len(self.bonuses)
