"""A table of Titanic to write tests on, with a clock and a board that never lags unless it is told to.

game = titanic(ana="sectaria", bea="doctora", dani="pasajero")
night = game.night(ana=kill("dani"), bea=protect("dani"))
assert night.deaths == {}
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count

from conteur.game.cards import Carded
from conteur.game.commands import Begin, Delivered, Expire, Order, Vote
from conteur.game.events import PrivateEvent, PublicEvent, Refusal
from conteur.game.ruleset import decide
from conteur.game.values import Words
from conteur.rules.titanic import Titanic
from conteur.rules.titanic.events import Chapter, Found, VerdictGiven
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.state import Player, Ship

RULES = Titanic()
START = datetime(2031, 6, 2, 20, 0, tzinfo=UTC)
"""A Monday, 22:00 in Madrid."""
SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


@dataclass(frozen=True)
class Wish:
    """An order that has no sender or time yet."""

    action: str
    targets: tuple[str, ...] = ()
    text: Words | None = None


def _verb(action):
    return lambda *targets: Wish(action, targets)


kill, block, spy, watch, protect, redirect, tiebreak = map(
    _verb, ["kill", "block", "spy", "watch", "protect", "redirect", "tiebreak"]
)
PASS, CANCEL = Wish("pass"), Wish("cancel")
_text_ids = count(1)


def whisper(target):
    return Wish("whisper", (target,), Words(next(_text_ids), 12))


def answer(words=3, names_a_role=False):
    return Wish("answer", (), Words(next(_text_ids), words, names_a_role))


class Told(list):
    """Events, and what a game master would note of them."""

    def __add__(self, other):
        return Told([*self, *other])

    def all(self, kind):
        return [event for event in self if isinstance(event, kind)]

    def one(self, kind):
        (event,) = self.all(kind)
        return event

    def to(self, seat):
        return Told(event for event in self.all(PrivateEvent) if event.to == seat)

    @property
    def public(self):
        return Told(self.all(PublicEvent))

    @property
    def refused(self):
        return {event.to: event.reason for event in self.all(Refusal)}

    @property
    def cards(self):
        return {event.to: event.kind for event in self.all(Carded)}

    @property
    def deaths(self):
        accounts = [*self.all(Chapter), *(event.verdict for event in self.all(VerdictGiven))]
        return {death.seat: death.cause for account in accounts for death in account.deaths}

    def learned(self, seat):
        findings = [event.finding for event in self.to(seat).all(Found)]
        return {
            finding.kind: "no result" if finding.blocked else finding.text or list(finding.seats or finding.roles)
            for finding in findings
        }


class Table:
    def __init__(self, ship, now=START):
        self.ship, self.now = ship, now
        self.board_is_up = True
        self.undelivered = []
        self._posts = count(1)

    @property
    def winner(self):
        return RULES.overview(self.ship).winner

    def due(self, timer):
        return self.ship.timers[timer].due

    def owing(self, timer):
        return {debt.seat: debt.fatal for debt in RULES.debts(self.ship, self.ship.timers[timer])}

    def wait(self, length):
        self.now += length

    def do(self, command):
        told = self._decide(command)
        self.undelivered += dict.fromkeys(event.signal for event in told if event.signal)
        return told + self.deliver() if self.board_is_up else told

    def deliver(self):
        signals, self.undelivered, self.board_is_up = self.undelivered, [], True
        return Told(event for signal in signals for event in self.do(Delivered(signal, self.now)))

    def order(self, by, wish, sent_at=None):
        self.wait(SECOND)
        return self.do(Order(by, wish.action, wish.targets, sent_at or self.now, wish.text))

    def vote(self, by, target, sent_at=None, **more):
        self.wait(SECOND)
        return self.do(Vote(by, target, sent_at or self.now, f"p{next(self._posts)}", **more))

    def close(self, late_by=timedelta(0)):
        timer = self.ship.next_timer()
        self.now = max(self.now, timer.due + late_by)
        return self.do(Expire(timer.name))

    def night(self, **wishes):
        """Sends these orders and closes the night. The table then takes a while to read the chapter."""
        assert self.ship.phase == "night"
        told = Told(event for seat, wish in wishes.items() for event in self.order(seat, wish)) + self.close()
        self.wait(10 * MINUTE)
        return told

    def day(self, **votes):
        """Posts these votes and closes the vote. After a tie, the Político's hour is left open."""
        assert self.ship.phase == "day"
        return Told(event for seat, target in votes.items() for event in self.vote(seat, target)) + self.close()

    def lynch(self, seat):
        return self.day(**dict.fromkeys(self.ship.alive, seat))

    def _decide(self, command):
        self.ship, events = decide(RULES, self.ship, command, self.now)
        return Told(events)


def seated(roles, options=None, seed="seed"):
    players = {seat: Player(role) for seat, role in roles.items()}
    return Ship(seed=seed, options=TitanicOptions(**options or {}), players=players)


def titanic(*, options=None, seed="seed", start=START, extras=5, **roles):
    """A game in its first night. `extras` passengers, p1 to p5, are there to be shot and lynched."""
    passengers = {f"p{number}": "pasajero" for number in range(1, extras + 1)}
    table = Table(seated(roles | passengers, options, seed), start)
    table.do(Begin())
    return table
