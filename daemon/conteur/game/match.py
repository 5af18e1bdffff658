"""The state that all games of hidden roles share: nights of orders and days of votes, with cards and deaths."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from conteur.game.actions import CANCEL
from conteur.game.ballot import Ballot
from conteur.game.cards import Card, Debt
from conteur.game.commands import Order, Vote
from conteur.game.records import Correction, Death
from conteur.game.ruleset import State
from conteur.game.timers import Timer
from conteur.game.values import Seat, Turn

FAIR_NOTICE = timedelta(hours=2)
"""Whoever gets a seat or a role closer than this to a deadline owes nothing for it."""


@dataclass
class Seated:
    role: str
    seated_at: datetime | None = None
    """When a replacement took the seat."""


@dataclass(kw_only=True)
class Match(State):
    players: Mapping[Seat, Seated]
    phase: str = "lobby"
    """`lobby`, `dealing`, `night`, `day`, `over`, or one of the rule set's own."""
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

    cards: list[Card] = field(default_factory=list)
    deaths: list[Death] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)

    # What a rule set decides

    def is_public(self, card: Card) -> bool:
        raise NotImplementedError

    def weights(self) -> dict[Seat, int]:
        """What each seat's vote is worth in the public count."""
        raise NotImplementedError

    def why_no_vote(self, seat: Seat) -> str | None:
        """The reason to refuse any vote of his today."""
        return None

    def costs_a_card(self, kind: str) -> bool:
        return True

    def excuse(self, vote: Vote, ballot: Ballot) -> None:
        """A vote that was posted in time has been seen after the close."""

    def let_off(self, seat: Seat) -> bool:
        """Drops a card that he has earned in this turn and not yet been given. Says whether there was one."""
        return False

    # What follows from the above

    @property
    def is_day(self) -> bool:
        return self.phase == "day"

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

    def deadlines(self) -> tuple[tuple[Turn, datetime], ...]:
        return tuple((timer.turn, timer.due) for timer in sorted(self.timers.values(), key=lambda timer: timer.due))

    def standing_order(self, seat: Seat) -> Order | None:
        """The last one sent, which need not be the last one to arrive. The dead have none."""
        own = sorted((order for order in self.orders if order.by == seat), key=lambda order: order.sent_at)
        return own[-1] if own and own[-1].action != CANCEL.name and seat in self.alive else None

    def standing_vote(self, seat: Seat) -> Vote | None:
        return self.ballot.standing_votes().get(seat) if self.phase == "day" else None

    def death_was_news(self, seat: Seat, sent_at: datetime) -> bool:
        """Whether whoever named him at that time still took him for alive."""
        told_at = self.fresh_deaths.get(seat)
        return seat in self.fresh_deaths and (told_at is None or sent_at < told_at)

    def note_deaths_told(self, at: datetime) -> None:
        self.fresh_deaths = {seat: told_at or at for seat, told_at in self.fresh_deaths.items()}

    def cards_of(self, seat: Seat, kind: str | None = None) -> list[Card]:
        return [card for card in self.cards if card.seat == seat and kind in (None, card.kind)]

    def shown_cards(self) -> tuple[Card, ...]:
        alive = self.alive
        return tuple(card for card in self.cards if card.seat in alive and self.is_public(card))

    def debts(self, seats: Iterable[Seat], kind: str, timer: Timer) -> list[Debt]:
        """Of those who have not yet met this timer, the ones who can fairly be asked to."""
        costly = self.costs_a_card(kind)
        return [
            Debt(seat, kind, fatal=costly and bool(self.cards_of(seat, kind)), costs_a_card=costly)
            for seat in seats
            if seat not in timer.spared
            if not (seated_at := self.players[seat].seated_at) or timer.due - seated_at >= FAIR_NOTICE
        ]

    def give_cards(self, seats: Iterable[Seat], kind: str, turn: Turn) -> tuple[Card, ...]:
        cards = tuple(Card(seat, kind, turn.name) for seat in seats if seat in self.alive)
        self.cards += cards
        return cards

    def bury(self, seats: Collection[Seat], cause: str) -> tuple[Death, ...]:
        """In the order of the seats: the order of the blows would tell who dealt each."""
        deaths = tuple(Death(seat, self.players[seat].role, cause, self.turn) for seat in self.alive if seat in seats)
        self.deaths += deaths
        return deaths
