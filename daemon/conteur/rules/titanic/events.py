"""What a game of Titanic says, and to whom."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from conteur.game.cards import Card
from conteur.game.commands import Order, Ruling
from conteur.game.engine import DEAL
from conteur.game.events import Choice, PrivateEvent, PublicEvent, Question
from conteur.game.receipts import Died as Died
from conteur.game.receipts import OrderRefused as OrderRefused
from conteur.game.receipts import Receipt as Receipt
from conteur.game.receipts import TargetDied as TargetDied
from conteur.game.values import Seat, Turn, Value, Words
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.records import Correction, DayRecord, Death, Finding, NightRecord, Verdict


@dataclass(frozen=True)
class Aboard(Value):
    """The public facts that end each chapter."""

    alive: tuple[Seat, ...]
    fallen: tuple[Death, ...]
    cards: tuple[Card, ...]
    """The public cards of the living."""


# For everyone


@dataclass(frozen=True)
class Opening(PublicEvent):
    aboard: Aboard
    options: TitanicOptions
    due: datetime

    @property
    def signal(self) -> str:
        return "opening"


@dataclass(frozen=True)
class Chapter(PublicEvent):
    """Tells the last lynch and the night, and opens the vote. With no `due`, the game has just ended."""

    number: int
    verdict: Verdict | None
    deaths: tuple[Death, ...]
    cards: tuple[Card, ...]
    aboard: Aboard
    due: datetime | None
    earlier: tuple[Verdict, ...] = ()
    """The verdicts before `verdict`, for the story to remember."""

    @property
    def signal(self) -> str:
        return f"chapter-{self.number}"


@dataclass(frozen=True)
class VoteClosed(PublicEvent):
    """The Político's hour begins."""

    number: int
    due: datetime

    @property
    def signal(self) -> str:
        return f"closed-{self.number}"


@dataclass(frozen=True)
class VerdictGiven(PublicEvent):
    """With no `due` for the night, the game has just ended."""

    verdict: Verdict
    aboard: Aboard
    due: datetime | None
    earlier: tuple[Verdict, ...] = ()
    """Only with the last verdict of a game, whose story no chapter will tell."""

    @property
    def signal(self) -> str:
        return f"verdict-{self.verdict.number}"


@dataclass(frozen=True)
class Removed(PublicEvent):
    death: Death


@dataclass(frozen=True)
class Epilogue(PublicEvent):
    """The game is over, and nothing is secret any more but the words of whispers."""

    winner: str
    roles: tuple[tuple[Seat, str], ...]
    aboard: Aboard
    nights: tuple[NightRecord, ...]
    days: tuple[DayRecord, ...]
    corrections: tuple[Correction, ...]
    cut_short: bool = False
    """The game master ended it, and named the winner."""


# For one seat


@dataclass(frozen=True)
class RoleDealt(PrivateEvent):
    role: str
    options: TitanicOptions

    @property
    def signal(self) -> str:
        return DEAL


@dataclass(frozen=True)
class Found(PrivateEvent):
    finding: Finding


@dataclass(frozen=True)
class AnswerRelayed(PrivateEvent):
    """To the Susurrante."""

    whispered_to: Seat
    text: Words


@dataclass(frozen=True)
class AnswerNoted(PrivateEvent):
    """To whoever answers a whisper. `outcome` is `relayed`, `held`, `vetoed` (he may try again) or `lapsed`."""

    outcome: str


@dataclass(frozen=True)
class TieToBreak(PrivateEvent):
    tied: tuple[Seat, ...]
    due: datetime
    urgent: ClassVar[bool] = True


@dataclass(frozen=True)
class Awakening(PrivateEvent):
    """To the Híbrido, when the Sectaria dies."""

    sits_out: Turn
    first_kill: Turn


@dataclass(frozen=True)
class Transformed(PrivateEvent):
    """To the Híbrido, who is now the Asesino."""

    first_kill: Turn


@dataclass(frozen=True)
class Standing(PrivateEvent):
    """All that a player knows. The Justiciera's bullets are left out: their number would show a block."""

    role: str
    alive: bool
    findings: tuple[Finding, ...]
    cards: tuple[Card, ...]
    order: Order | None
    allowed: tuple[str, ...]
    """The actions open to him for the coming night."""
    vote: Seat | None
    may_answer: bool
    deadlines: tuple[tuple[Turn, datetime], ...]


# For the game master


@dataclass(frozen=True)
class AnswerToReview(Question):
    """An answer to a whisper names a role, and so may reveal its author's."""

    question: str
    by: Seat
    text: Words

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(Choice(name, (Ruling(self.question, name),)) for name in ("no", "yes"))


@dataclass(frozen=True)
class TieToSettle(Question):
    """Asked at every tie, so that the wait doesn't show whether the Político chose."""

    turn: Turn
    tied: tuple[Seat, ...]

    @property
    def choices(self) -> tuple[Choice, ...]:
        return Choice("lots"), *(Choice(seat, (Ruling(self.turn.name, seat),), seat) for seat in self.tied)

    @property
    def holds(self) -> str:
        return self.turn.name
