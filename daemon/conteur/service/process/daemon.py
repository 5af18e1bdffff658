"""The running service: a tick on the main thread, and a thread for each worker."""

import gc
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

import schedule
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from conteur.boards.board import Account, Board
from conteur.boards.engines import open_board
from conteur.dialects import find_dialect
from conteur.errors import UserError
from conteur.mail.mailbox import Mailbox
from conteur.reading.addressing import room_words
from conteur.reading.mail import mail_words
from conteur.reading.master.grammar import load_grammar
from conteur.reading.names import Roster
from conteur.reading.replies import reply_words
from conteur.reading.signups import signup_words
from conteur.reading.vocabulary import LANGUAGES, load_vocabulary
from conteur.rules import installed_rules
from conteur.service.config import board_account, mail_account
from conteur.service.contacts.outside import outside_workers
from conteur.service.contacts.words import reminder_words
from conteur.service.context import ACTIVE, Context, log
from conteur.service.health.watch import Watch
from conteur.service.process.afresh import start_afresh
from conteur.service.process.crew import Crew, Guard
from conteur.service.process.footprint import return_freed_memory
from conteur.service.process.systemd import notify_systemd
from conteur.service.process.tick import tick
from conteur.service.process.workers import BoardWorker, MailWorker, Worker
from conteur.store.lock import lock_of
from conteur.store.tables import Game, Login
from conteur.story.theme import forget_scenes

TICK_SECONDS = 0.25
WATCH_SECONDS = 1
STATUS_SECONDS = 30
STOP_SECONDS = 45
"""Time for one request to be answered or to fail. A send that is cut short is looked for at the next start."""


class Daemon:
    def __init__(self, context: Context, workers: Sequence[Worker]) -> None:
        self.context, self.workers = context, workers
        self.boards: dict[str, tuple[str, Account, Board]] = {}
        """Each with the engine and the account that it was opened with."""
        self.refused_reload = False
        self._crew: Crew | None = None
        self._status: tuple[bool, float] | None = None

    def step(self) -> None:
        """One round of everything on this thread, which makes the demo and the tests repeatable."""
        for worker in self.workers:
            worker.step()
        tick(self.context)

    def adopt(self, other: "Daemon") -> None:
        """Goes on with the other's config. A step that is under way ends with the old one."""
        self.context, self.workers, self.boards = other.context, other.workers, other.boards
        self._status = None
        if self._crew:
            self._crew.assign(self.workers)

    def run(self, each_second: Callable[[], None] = lambda: None) -> None:
        """Until the context's `stopping` is set. A worker that dies or hangs for good ends it with an error."""
        lock, stop = lock_of(self.context.database, on_loss=start_afresh), self.context.stopping
        notify_systemd("READY=1")
        if not self._wait_for(lock.take, each_second):
            return
        crew = self._crew = Crew(self.context)
        crew.assign(self.workers)
        log.info("running")
        try:
            self._loop(crew, each_second)
        finally:
            stop.set()
            notify_systemd("STOPPING=1\nSTATUS=Stopping")
            # A worker that is still inside a request keeps the lock until the process ends.
            if busy := crew.wait(STOP_SECONDS):
                log.warning("stopped without waiting any longer for: %s", ", ".join(busy))
            else:
                lock.release()
                log.info("stopped")

    def _wait_for(self, take_lock: Callable[[float], bool], each_second: Callable[[], None]) -> bool:
        warned = False
        while not self.context.stopping.is_set():
            if take_lock(WATCH_SECONDS):
                return True
            if not warned:
                log.warning("another daemon is using this database; waiting for it to stop")
                notify_systemd("STATUS=Waiting for another daemon to stop")
            warned = True
            notify_systemd("WATCHDOG=1")
            each_second()
        return False

    def _loop(self, crew: Crew, each_second: Callable[[], None]) -> None:
        scheduler = schedule.Scheduler()
        ticks = scheduler.every(TICK_SECONDS)  # type: ignore[arg-type]
        ticks.seconds.do(Guard("tick", self.context.vitals).run, lambda: tick(self.context))
        scheduler.every(WATCH_SECONDS).seconds.do(self._watch, crew, each_second)
        while not self.context.stopping.wait(min(max(scheduler.idle_seconds or 0, 0), TICK_SECONDS)):
            # `schedule` follows the wall clock, and would sit out a step backwards.
            if any(_seconds_until(job) > WATCH_SECONDS for job in scheduler.jobs):
                scheduler.run_all()
            scheduler.run_pending()

    def _watch(self, crew: Crew, each_second: Callable[[], None]) -> None:
        if trouble := crew.trouble():
            raise UserError(f"{trouble} The daemon stops, so that it can be started again.")
        notify_systemd("WATCHDOG=1")
        each_second()
        now = time.monotonic()
        if not self._status or self._status[0] != self.refused_reload or now - self._status[1] >= STATUS_SECONDS:
            self._status = self.refused_reload, now
            if forget_scenes():
                gc.collect()
            return_freed_memory()
            # The tick reports a database that fails.
            with suppress(SQLAlchemyError, UserError):
                notify_systemd(f"STATUS={self.status_line()}")
                self._load_words()

    def _load_words(self) -> None:
        """That takes most of a second, which a deadline would otherwise wait for if the first vote came with it."""
        with self.context.database.transaction() as session:
            in_play = session.scalars(select(Game.rules).where(Game.stage.in_(ACTIVE)).distinct()).all()
        for language, rules in product(LANGUAGES, in_play):
            load_vocabulary(language, rules, self.context.config.vocabulary)

    def status_line(self) -> str:
        """Any user of the machine can read it."""
        with self.context.database.transaction() as session:
            games = session.scalar(select(func.count(Game.id)).where(Game.stage.in_(ACTIVE)))
            refused = session.scalars(select(Login.key).where(Login.refusal.is_not(None))).all()
        parts = [f"Games under way: {games}", f"Boards: {len(self.context.config.boards)}"]
        parts += [f"Login refused: {', '.join(refused)}"] if refused else []
        parts += ["The last reload was refused"] if self.refused_reload else []
        return ". ".join(parts)


def _seconds_until(job: schedule.Job) -> float:
    return job.next_run.timestamp() - time.time() if job.next_run else 0


def build_daemon(context: Context, config_path: Path, before: Daemon | None = None) -> Daemon:
    """A board whose account is the same as `before` stays logged in."""
    config = context.config
    with context.database.transaction() as session:
        for game in session.scalars(select(Game).where(Game.stage.in_(ACTIVE), Game.board.not_in(config.boards))):
            raise UserError(f"{config_path}: {game.name} is played on [boards.{game.board}]. Put that heading back.")
    if config.vocabulary:
        _check_words(config.vocabulary)
    boards = {}
    for name, settings in config.boards.items():
        login = settings.engine, board_account(config, name, config_path)
        known = before.boards.get(name) if before else None
        boards[name] = known if known and known[:2] == login else (*login, open_board(*login, context.clock))
    workers: list[Worker] = [BoardWorker(context, name, board) for name, (_, _, board) in boards.items()]
    mailbox = Mailbox(mail_account(config.mail, config_path), context.clock) if config.mail else None
    if mailbox:
        workers.append(MailWorker(context, mailbox))
    daemon = Daemon(context, [*workers, *outside_workers(context, config_path), Watch(context, mailbox, config_path)])
    daemon.boards = boards
    return daemon


def _check_words(folder: Path) -> None:
    """A mistake in them must stop the daemon at its start, not set every message aside."""
    Roster({}, folder)
    reply_words(folder)
    mail_words(folder)
    reminder_words(folder)
    room_words(folder)
    signup_words(folder)
    load_grammar(folder)
    for rules, language in product(installed_rules(), LANGUAGES):
        load_vocabulary(language, rules, folder)
    for dialect in filter(None, map(find_dialect, installed_rules())):
        dialect.check_words(folder)


def is_running(context: Context) -> bool:
    return lock_of(context.database).is_taken()
