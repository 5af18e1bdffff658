"""The state of a game of Titanic."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from conteur.game.ballot import Ballot
from conteur.game.cards import ABSTENTION, Card
from conteur.game.commands import Order, Vote
from conteur.game.match import Match, Seated
from conteur.game.values import Seat, Turn
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.records import DayRecord, Finding, NightRecord, Verdict


@dataclass
class Player(Seated):
    findings: list[Finding] = field(default_factory=list)
    role_since: datetime | None = None
    """When the Híbrido learned that he would kill."""


@dataclass
class Whisper:
    """One that can still be answered."""

    by: Seat
    to: Seat
    night: int


@dataclass
class HeldAnswer:
    whisper: Whisper
    answer: Order


@dataclass
class ClosedVote:
    """A day between the close of its vote and its verdict."""

    totals: dict[Seat, int]
    absent: list[Seat]
    picks: list[Order] = field(default_factory=list)
    masters_pick: Seat | None = None

    @property
    def leaders(self) -> list[Seat]:
        most = max(self.totals.values(), default=0)
        return [seat for seat, points in self.totals.items() if points == most > 0]


@dataclass(kw_only=True)
class Ship(Match):
    options: TitanicOptions
    players: dict[Seat, Player]
    phase: Literal["lobby", "dealing", "night", "day", "tiebreak", "over"] = "lobby"
    closed_vote: ClosedVote | None = None
    tie_closed_at: datetime | None = None

    bullets: int = 2
    lazaro: bool = True
    kills_on_odd_nights: bool | None = None
    last_protected: Seat | None = None
    redirect: tuple[Seat, Seat] | None = None
    whisper: Whisper | None = None
    held_answers: dict[str, HeldAnswer] = field(default_factory=dict)

    nights: list[NightRecord] = field(default_factory=list)
    days: list[DayRecord] = field(default_factory=list)

    @property
    def is_day(self) -> bool:
        return self.phase in ("day", "tiebreak")

    def weights(self) -> dict[Seat, int]:
        alive = self.alive
        return {seat: 2 if seat in alive else 1 for seat in self.players}

    def excuse(self, vote: Vote, ballot: Ballot) -> None:
        would_have_counted = ballot is self.ballot and vote.target in self.alive
        if self.closed_vote and would_have_counted and vote.by in self.closed_vote.absent:
            self.closed_vote.absent.remove(vote.by)

    def let_off(self, seat: Seat) -> bool:
        if self.closed_vote is None or seat not in self.closed_vote.absent:
            return False
        self.closed_vote.absent.remove(seat)
        return True

    def is_public(self, card: Card) -> bool:
        return card.kind == ABSTENTION or self.options.inaction_cards == "public"

    def earlier_verdicts(self) -> tuple[Verdict, ...]:
        """All but the latest."""
        return tuple(day.verdict for day in self.days[:-1])

    def turns_since_sectaria_died(self, turn: Turn) -> int | None:
        death = next((death for death in self.deaths if death.role == "sectaria"), None)
        return _position(turn) - _position(death.turn) if death else None


def _position(turn: Turn) -> int:
    return 2 * turn.number + (turn.kind == "day")
