"""A practice game that stays open: she plays one seat and runs the table, and the clock jumps when she says so."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import select, update

from conteur.clock import FastClock
from conteur.console.server import serving
from conteur.phrases import Phrase, translate
from conteur.practice.board import PracticeBoard
from conteur.practice.demo import PERFORMANCES, practice_config
from conteur.practice.extras import CityExtras, Extras, TurnExtras
from conteur.practice.performance import PASSWORD, Performance, Said
from conteur.practice.rehearsal import Rehearsal
from conteur.practice.script import read_script
from conteur.practice.turn_performance import TurnPerformance
from conteur.service.context import ACTIVE_GAMES, describe, log
from conteur.service.people.console_links import new_link
from conteur.store.console import Pass
from conteur.store.lock import lock_of
from conteur.store.tables import Game, Source

HEARTBEAT_SECONDS = 0.4
MOST_ROUNDS = 40
"""Of the players and the daemon answering each other, before she gets the table back."""
JUST_AFTER = timedelta(seconds=3)
WITHOUT_A_DEADLINE = timedelta(hours=1)


class RunningClock(FastClock):
    """Also runs by itself, as a real one does."""

    def __init__(self) -> None:
        self._ahead = timedelta(0)

    def now(self) -> datetime:
        return datetime.now(UTC) + self._ahead

    def sleep(self, seconds: float) -> None:
        self._ahead += timedelta(seconds=seconds)

    def advance_to(self, moment: datetime) -> None:
        self._ahead += max(moment - self.now(), timedelta(0))


class Playground:
    def __init__(self, performance: Performance, extras: Extras) -> None:
        self.performance, self.extras = performance, extras
        self.board, self.rehearsal, self.clock = performance.board, performance.rehearsal, performance.clock
        self.board_url, self.context = self.board.url, self.rehearsal.context
        self.player, self.master = extras.her, performance.master
        self.language: str = performance.script["options"]["language"]
        self._lock = threading.RLock()
        self._last_seen: object = None

    def console_link(self) -> str:
        with self.context.database.transaction() as session:
            return new_link(self.context, session, self.performance.game.board, self.master.name)

    def game(self) -> Game:
        with self.context.database.transaction() as session:
            return session.get_one(Game, self.performance.game.id)

    def advance(self, length: timedelta | None) -> None:
        """Moves the clock by that much, or past the next deadline, and returns once the daemon has caught up."""
        with self._lock, self._keeping_her_logged_in():
            self.catch_up()
            now = self.clock.now()
            end = now + length if length else min(self._deadlines(), default=now + WITHOUT_A_DEADLINE)
            while self.clock.now() < end and not self.context.stopping.is_set():
                deadlines, now = self._deadlines(), self.clock.now()
                stop = min([end, *deadlines, *(moment for moment in self.extras.moments() if moment > now)])
                if deadlines:
                    self.rehearsal.advance(stop)
                else:
                    self.clock.advance_to(stop)
                self.catch_up(reads_anyway=self.clock.now() >= stop)

    def catch_up(self, reads_anyway: bool = False) -> None:
        """Until neither the daemon nor a scripted player has anything more to say for now."""
        with self._lock:
            if reads_anyway:
                self._last_seen = None
            for _ in range(MOST_ROUNDS):
                if (written := self._written()) != self._last_seen:
                    self._last_seen = written
                    with self.context.database.transaction() as session:
                        # It reads the board now, rather than at its next poll.
                        session.execute(update(Source).values(tried_at=None))
                sent = self._sent()
                self.rehearsal.daemon.step()
                # What that step decided is sent by this one.
                self.rehearsal.daemon.step()
                if self.context.stopping.is_set() or (not self.extras.act() and self._sent() == sent):
                    return

    def keep_up(self) -> None:
        """Until the context's `stopping` is set."""
        last_error = None
        while not self.context.stopping.wait(HEARTBEAT_SECONDS):
            try:
                self.catch_up(reads_anyway=self._is_closing())
            except Exception as error:
                if last_error != (last_error := describe(error)):
                    log.error("the practice table failed, and will be tried again: %s", last_error)

    def _deadlines(self) -> list[datetime]:
        """The moments to come at which a turn can close."""
        return [due + JUST_AFTER for due in self._dues() if due + JUST_AFTER > self.clock.now()]

    def _is_closing(self) -> bool:
        """As when she has said "close now", which waits for the board to be read past that moment."""
        return any(due < self.clock.now() < due + 2 * JUST_AFTER for due in self._dues())

    def _dues(self) -> list[datetime]:
        with self.context.database.transaction() as session:
            return [game.next_due for game in session.scalars(ACTIVE_GAMES) if game.next_due and not game.paused_at]

    def _written(self) -> object:
        """Changes whenever anybody but the bot writes, edits or deletes."""
        with self.board.lock:
            posts = (post for topic in self.board.topics.values() for post in topic.posts)
            texts = [(post.id, post.text) for post in posts if post.author is not self.performance.bot]
            return texts, len(self.board.messages_to(self.performance.bot))

    def _sent(self) -> int:
        with self.board.lock:
            return len(self.board.messages) + sum(len(topic.posts) for topic in self.board.topics.values())

    @contextmanager
    def _keeping_her_logged_in(self) -> Iterator[None]:
        """The console's links and sessions age by the real time alone."""
        before, started = self.clock.now(), time.monotonic()
        try:
            yield
        finally:
            jump = self.clock.now() - before - timedelta(seconds=time.monotonic() - started)
            with self.context.database.transaction() as session:
                for each in session.scalars(select(Pass)):
                    each.expires_at += jump


@contextmanager
def open_playground(rules: str, language: str, seed: int) -> Iterator[Playground]:
    """The game has begun by the time that it is handed over. Nothing of it is kept afterwards."""
    clock = RunningClock()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="conteur-demo-")))
        board = stack.enter_context(PracticeBoard(clock, flood_delay=0, inbox_limit=1000))
        performance = PERFORMANCES[rules](board, None, seed, read_script(rules, language))
        keys = performance.furnish_board() | {"game_master": performance.master.name, "flood_delay": "0s"}
        timing = {"poll": performance.poll}
        config = practice_config(
            folder, board.url, performance.bot.name, None, keys, timing=timing, console={"port": 0}
        )
        rehearsal = stack.enter_context(closing(Rehearsal(config, clock, PASSWORD, None)))
        # The console tells by this lock whether a daemon is running.
        lock = lock_of(rehearsal.context.database)
        lock.take()
        stack.callback(lock.release)
        playground = Playground(performance, _begin(performance, rehearsal))
        _welcome_her(playground)
        playground.catch_up()
        stack.enter_context(serving(rehearsal.context, playground))
        thread = threading.Thread(target=playground.keep_up, name="practice table", daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(rehearsal.context.stopping.set)
        yield playground


def _begin(performance: Performance, rehearsal: Rehearsal) -> Extras:
    """Plays the demo as far as the deal, or the first scene."""
    for said in performance.play(rehearsal):
        if isinstance(said, Said) and said.label in ("RoleDealt", "SceneOpened"):
            break
    return TurnExtras(performance) if isinstance(performance, TurnPerformance) else CityExtras(performance)


def _welcome_her(playground: Playground) -> None:
    board, performance, language = playground.board, playground.performance, playground.language
    board.language, board.zone, board.bot = language, performance.state().options.zone, performance.bot
    board.red_button = isinstance(performance, TurnPerformance)
    # The greeting was answered for her.
    for message in board.messages_to(playground.player)[:-1] if board.red_button else ():
        message.read = True
    if board.member_named(performance.script["substitute"]) is None:
        board.add_member(performance.script["substitute"])
    for member, caption in (
        (playground.player, Phrase("Your seat at the table. Start with your private messages.")),
        (playground.master, Phrase("The game master, who can also direct the bot by private message.")),
    ):
        member.is_person, member.password, member.caption = True, PASSWORD, translate(caption, language)
