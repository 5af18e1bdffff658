"""The state of a game of Titanic."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from conteur.game.ballot import Ballot
from conteur.game.cards import ABSTENTION, Card
from conteur.game.commands import Order
from conteur.game.ruleset import State
from conteur.game.values import Seat, Turn
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.records import Correction, DayRecord, Death, Finding, NightRecord


@dataclass
class Player:
    role: str
    findings: list[Finding] = field(default_factory=list)
    seated_at: datetime | None = None
    """When a replacement took the seat."""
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
class Ship(State):
    options: TitanicOptions
    players: dict[Seat, Player]
    phase: Literal["lobby", "dealing", "night", "day", "tiebreak", "over"] = "lobby"
    round: int = 1
    """Night 1, day 1, night 2, day 2..."""
    winner: str | None = None

    orders: list[Order] = field(default_factory=list)
    """Every valid order for the coming night."""
    night_closed_at: datetime | None = None
    fresh_deaths: dict[Seat, datetime | None] = field(default_factory=dict)
    """Who has died since the last night, and when the table could read it. None until the verdict is up."""
    ballots: list[Ballot] = field(default_factory=list)
    """The last two: a post can be approved a day late."""
    closed_vote: ClosedVote | None = None
    tie_closed_at: datetime | None = None

    bullets: int = 2
    lazaro: bool = True
    kills_on_odd_nights: bool | None = None
    last_protected: Seat | None = None
    redirect: tuple[Seat, Seat] | None = None
    whisper: Whisper | None = None
    held_answers: dict[str, HeldAnswer] = field(default_factory=dict)

    cards: list[Card] = field(default_factory=list)
    deaths: list[Death] = field(default_factory=list)
    nights: list[NightRecord] = field(default_factory=list)
    days: list[DayRecord] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)

    @property
    def is_day(self) -> bool:
        return self.phase in ("day", "tiebreak")

    @property
    def turn(self) -> Turn:
        return Turn("day" if self.is_day else "night", self.round)

    @property
    def coming_night(self) -> Turn:
        return Turn("night", self.round + self.is_day)

    @property
    def ballot(self) -> Ballot:
        return self.ballots[-1]

    @property
    def alive(self) -> tuple[Seat, ...]:
        """In the order of the seats, which says nothing of roles."""
        dead = {death.seat for death in self.deaths}
        return tuple(seat for seat in self.players if seat not in dead)

    def holder(self, *roles: str) -> Seat | None:
        """Dead or alive."""
        return next((seat for seat, player in self.players.items() if player.role in roles), None)

    def closes(self, turn: Turn) -> datetime | None:
        timer = self.timers.get(turn.name)
        return timer.due if timer else None

    def standing_order(self, seat: Seat) -> Order | None:
        """The last one sent, which need not be the last one to arrive."""
        own = sorted((order for order in self.orders if order.by == seat), key=lambda order: order.sent_at)
        return own[-1] if own and own[-1].action != "cancel" else None

    def death_was_news(self, seat: Seat, sent_at: datetime) -> bool:
        """Whether whoever named him at that time still took him for alive."""
        told_at = self.fresh_deaths.get(seat)
        return seat in self.fresh_deaths and (told_at is None or sent_at < told_at)

    def cards_of(self, seat: Seat, kind: str | None = None) -> list[Card]:
        return [card for card in self.cards if card.seat == seat and kind in (None, card.kind)]

    def is_public(self, card: Card) -> bool:
        return card.kind == ABSTENTION or self.options.inaction_cards == "public"

    def turns_since_sectaria_died(self, turn: Turn) -> int | None:
        death = next((death for death in self.deaths if death.role == "sectaria"), None)
        return _position(turn) - _position(death.turn) if death else None


def _position(turn: Turn) -> int:
    return 2 * turn.number + (turn.kind == "day")
