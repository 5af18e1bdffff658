"""A table of Loups-Garous to write tests on.

game = village(ana="loup-garou", bea="salvateur")
assert game.night(ana="devour v1", bea="protect v1").deaths == {}
"""

from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from conteur.game.commands import Begin, Delivered, Expire, Order, Unvote, Vote
from conteur.game.experience import Record
from conteur.rules.loups_garous import LoupsGarous
from conteur.rules.loups_garous.events import Chapter, Removed, VerdictGiven
from conteur.rules.loups_garous.options import LoupsGarousOptions
from tests.rules import table

RULES = LoupsGarous()
WOLF = "loup-garou"
SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


def paris(day, hour, minute=0, month=6):
    return datetime(2031, month, day, hour, minute, tzinfo=ZoneInfo("Europe/Paris")).astimezone(UTC)


START = paris(2, 20)


class Told(table.Told):
    def __add__(self, other):
        return Told([*self, *other])

    @property
    def deaths(self):
        accounts = [*self.all(Chapter | Removed), *(event.verdict for event in self.all(VerdictGiven))]
        return {death.seat: death.cause for account in accounts for death in account.deaths}


class Table:
    def __init__(self, state, now=START):
        self.state, self.now = state, now
        self.board_is_up, self.undelivered = True, []
        self._posts = count(1)

    @property
    def overview(self):
        return RULES.overview(self.state)

    @property
    def rooms(self):
        return {room.name: room.seats for room in RULES.rooms(self.state)}

    @property
    def dues(self):
        return {name: timer.due for name, timer in self.state.timers.items()}

    def owing(self, timer):
        return {debt.seat: debt for debt in RULES.debts(self.state, self.state.timers[timer])}

    def wait(self, length):
        self.now += length

    def decide(self, command):
        return Told(RULES.apply(self.state, command, self.now))

    def do(self, command):
        told = self.decide(command)
        self.undelivered += dict.fromkeys(event.signal for event in told if event.signal)
        return told + self.deliver() if self.board_is_up else told

    def deliver(self):
        signals, self.undelivered, self.board_is_up = self.undelivered, [], True
        return Told(event for signal in signals for event in self.do(Delivered(signal, self.now)))

    def order(self, by, words, sent_at=None):
        self.wait(SECOND)
        action, *targets = words.split()
        return self.do(Order(by, action, tuple(targets), sent_at or self.now))

    def vote(self, by, target, sent_at=None):
        """With no target, it withdraws his vote."""
        self.wait(SECOND)
        at, post = sent_at or self.now, f"p{next(self._posts)}"
        return self.do(Vote(by, target, at, post) if target else Unvote(by, at, post))

    def close(self, late_by=timedelta(0)):
        timer = self.state.next_timer()
        self.now = max(self.now, timer.due + late_by)
        return self.do(Expire(timer.name))

    def night(self, **orders):
        """Sends these orders and plays up to the council. The table then takes a while to read the chapter."""
        assert self.state.phase == "night"
        told = Told(event for seat, words in orders.items() for event in self.order(seat, words))
        while self.state.phase == "night":
            told += self.close()
        self.wait(10 * MINUTE)
        return told

    def day(self, **votes):
        assert self.state.phase == "day"
        return Told(event for seat, target in votes.items() for event in self.vote(seat, target)) + self.close()


def seated(roles, options=None, seed="seed"):
    return RULES.new_game(list(roles), list(roles.values()), LoupsGarousOptions(**options or {}), seed, roles)


def village(*, options=None, seed="seed", start=START, extras=4, chefs=("chef",), **roles):
    """A game that has just opened. It also seats `chef` and `extras` more villagers, v1 to v4."""
    plain = [*(seat for seat in chefs if seat not in roles), *(f"v{number + 1}" for number in range(extras))]
    game = Table(seated(roles | dict.fromkeys(plain, "villageois"), options, seed), start)
    game.opening = game.do(Begin(tuple(Record(seat, xp=100 - rank) for rank, seat in enumerate(chefs))))
    return game


def council(**kwargs):
    """A game in its first council, after a quiet night."""
    game = village(**kwargs)
    game.night()
    return game


def in_love(one, other, **kwargs):
    game = village(cupid="cupidon", **kwargs)
    game.order("cupid", f"link {one} {other}")
    return game
