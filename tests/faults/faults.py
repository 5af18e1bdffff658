"""What goes wrong, and when. Every request, letter and write to the database asks here first."""

import random
import sqlite3
from collections import Counter
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from types import SimpleNamespace

import requests
from sqlalchemy.exc import OperationalError

from conteur.practice.board.records import Place

KINDS = (
    *("crash before a request", "crash after a request", "crash after an accepted write"),
    *("crash before a commit", "crash after a commit", "crash after a mail left"),
    *("lost answer to a post", "lost answer to a message", "lost answer to another write", "lost answer to a mail"),
    *("time-out", "5xx", "429", "truncated page", "lapsed login", "full inbox"),
    *("mail time-out", "new UIDVALIDITY", "full disk", "clock jumps forward", "clock jumps back"),
)
SPELL, CALM = timedelta(minutes=3), timedelta(minutes=15)
"""Faults come in spells. With its back-off one stays under the outage limit, past which a game rightly changes."""
SMALL_JUMP, BIG_JUMP = 120, 7200
"""In seconds. Near a deadline only the small one leaves the players their time."""


class Crash(BaseException):
    """No `except Exception` sees it, as none sees a SIGKILL."""


class Faults:
    """Also the daemon's clock, which may differ from everybody else's. With no seed, nothing ever goes wrong."""

    def __init__(self, world, seed):
        self.world, self.random, self.fired = world, random.Random(seed), Counter()
        self.rate = 0 if seed is None else self.random.choice((0.5, 1, 2))
        self.error, self.deadline, self.crashed, self.story = timedelta(0), None, False, []
        self.spell_began = self.disk_full_until = world.now() - CALM

    def now(self):
        return self.world.now() + self.error

    def sleep(self, seconds):
        self.world.sleep(seconds)

    def strikes(self, kind, chance):
        if self.crashed:
            raise Crash
        now = self.world.now()
        if SPELL < now - self.spell_began < CALM or self.random.random() >= chance * self.rate:
            return False
        if now - self.spell_began >= CALM:
            self.spell_began = now
        self.fired[kind] += 1
        self.story.append(f"{now:%d %H:%M:%S} {kind}")
        return True

    def may_crash(self, where, chance):
        if self.strikes(f"crash {where}", chance):
            self.crashed = True
            raise Crash

    def may_jump(self):
        is_far = self.deadline is None or self.deadline - self.world.now() > timedelta(seconds=2 * BIG_JUMP)
        for kind, sign in (("clock jumps forward", 1), ("clock jumps back", -1)):
            if not self.error and self.strikes(kind, 0.004):
                self.error = sign * timedelta(seconds=self.random.randint(5, BIG_JUMP if is_far else SMALL_JUMP))
                self.story[-1] += f" by {abs(self.error)}"

    @property
    def clock_mended_at(self):
        """It is then set right, which is another jump."""
        return self.spell_began + 2 * SPELL if self.error else None

    def watch_database(self, database):
        transaction, changes = database.transaction, {}

        @contextmanager
        def faulty_transaction(*arguments, **settings):
            with transaction(*arguments, **settings) as session:
                yield session
                session.flush()
                link = session.connection().connection.dbapi_connection
                wrote, changes[link] = link.total_changes != changes.get(link, 0), link.total_changes
                if wrote:
                    self._before_commit()
            if wrote:
                self.may_crash("after a commit", 0.003)

        database.transaction = faulty_transaction

    def _before_commit(self):
        self.may_crash("before a commit", 0.003)
        if self.strikes("full disk", 0.004):
            self.disk_full_until = self.world.now() + timedelta(seconds=self.random.choice((0, 5, 60)))
        if self.world.now() <= self.disk_full_until:
            raise OperationalError("COMMIT", None, sqlite3.OperationalError("database or disk is full"))


class FaultyWire:
    """Stands between the adapter's HTTP client and the board."""

    def __init__(self, wire, faults, bot):
        self.wire, self.board, self.cookies, self.faults, self.bot = wire, wire.board, wire.cookies, faults, bot

    def request(self, method, url, **more):
        faults, board = self.faults, self.board
        faults.may_crash("before a request", 0.002)
        faults.may_jump()
        if faults.strikes("time-out", 0.005):
            faults.sleep(30)
            raise requests.Timeout
        if faults.strikes("5xx", 0.005):
            return _answer(faults.random.choice((500, 502, 503)))
        if faults.strikes("429", 0.004):
            return _answer(429, faults.random.choice(({}, {"Retry-After": "45"})))
        if faults.strikes("lapsed login", 0.005):
            board.lapse_logins()
        self._may_fill_inbox()
        before = self._written()
        with self.wire.request(method, url, **more) as response:
            if (after := self._written()) != before:
                what = "a post" if after[0] != before[0] else "a message" if after[1] != before[1] else "another write"
                faults.may_crash("after an accepted write", 0.02)
                if faults.strikes(f"lost answer to {what}", 0.03 if what == "a message" else 0.06):
                    return self._lose(response)
            faults.may_crash("after a request", 0.002)
            return (
                _cut(response, faults)
                if response.content and faults.strikes("truncated page", 0.005)
                else nullcontext(response)
            )

    def _lose(self, response):
        how = self.faults.random.choice(("hang up", "gateway", "cut"))
        if how == "gateway":
            return _answer(504)
        if how == "cut" and response.content:
            return _cut(response, self.faults)
        raise requests.ConnectionError

    def _may_fill_inbox(self):
        board = self.board
        places = {message.place for message in board.messages_to(self.bot)}
        if {Place.ON_ITS_WAY, Place.INBOX} <= places and self.faults.strikes("full inbox", 0.04):
            limit, board.inbox_limit = board.inbox_limit, 1
            board.open_inbox(self.bot)
            board.inbox_limit = limit

    def _written(self):
        board = self.board
        posts = [post.text for topic in board.topics.values() for post in topic.posts]
        groups = [len(group.members) for group in board.groups.values()]
        profiles = [dict(member.profile) for member in board.members.values()]
        return len(posts), len(board.messages), posts, groups, profiles, [each.forum for each in board.topics.values()]


def _cut(response, faults):
    content = response.content[: faults.random.randrange(response.content.rindex(b"</html>"))]
    return _answer(response.status_code, response.headers, content)


def _answer(status, headers=None, content=b""):
    response = SimpleNamespace(status_code=status, headers=headers or {}, content=content)
    response.iter_content = lambda size: iter([content])
    return nullcontext(response)
