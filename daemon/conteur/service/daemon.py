"""The running service: a tick on the main thread, and a thread for each worker."""

import os
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

import schedule
from filelock import FileLock, Timeout
from sqlalchemy import select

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
from conteur.service.context import ACTIVE, Context, describe, log
from conteur.service.tick import tick
from conteur.service.workers import BoardWorker, MailWorker, Worker
from conteur.store.tables import Game

TICK_SECONDS = 1
STOP_SECONDS = 20


class Daemon:
    def __init__(self, context: Context, workers: Sequence[Worker]) -> None:
        self.context, self.workers = context, workers
        self._last_errors: dict[str, str | None] = {}

    def step(self) -> None:
        """One round of everything on this thread, which makes the demo and the tests repeatable."""
        for worker in self.workers:
            worker.step()
        tick(self.context)

    def run(self) -> None:
        """Until the context's `stopping` is set."""
        lock, stop = daemon_lock(self.context), self.context.stopping
        notify_systemd("READY=1")
        if not _acquire(lock, stop):
            return
        threads = [threading.Thread(target=self._work, args=(worker, stop), daemon=True) for worker in self.workers]
        for thread in threads:
            thread.start()
        scheduler = schedule.Scheduler()
        scheduler.every(TICK_SECONDS).seconds.do(self._guarded, "tick", lambda: tick(self.context))
        log.info("running")
        while not stop.wait(min(max(scheduler.idle_seconds or 0, 0), TICK_SECONDS)):
            # `schedule` follows the wall clock, and would sit out a step backwards.
            if (scheduler.idle_seconds or 0) > TICK_SECONDS:
                scheduler.run_all()
            scheduler.run_pending()
            notify_systemd("WATCHDOG=1")
        notify_systemd("STOPPING=1")
        for thread in threads:
            thread.join(STOP_SECONDS / len(threads))
        # A worker that is still inside a request keeps the lock until the process ends.
        if not any(thread.is_alive() for thread in threads):
            lock.release()
        log.info("stopped")

    def _work(self, worker: Worker, stop: threading.Event) -> None:
        while not stop.is_set():
            self._guarded(worker.name, worker.step)
            stop.wait(TICK_SECONDS)

    def _guarded(self, name: str, job: Callable[[], None]) -> None:
        try:
            job()
            self._last_errors[name] = None
        except Exception as error:
            if self._last_errors.get(name) != describe(error):
                self._last_errors[name] = describe(error)
                log.error("%s failed, and will be tried again: %s", name, describe(error))


def build_daemon(context: Context, config_path: Path) -> Daemon:
    config = context.config
    with context.database.transaction() as session:
        for game in session.scalars(select(Game).where(Game.stage.in_(ACTIVE), Game.board.not_in(config.boards))):
            raise UserError(f"{config_path}: {game.name} is played on [boards.{game.board}]. Put that heading back.")
    if config.vocabulary:
        _check_words(config.vocabulary)
    workers: list[Worker] = [
        BoardWorker(context, name, open_board(board.engine, board_account(config, name, config_path), context.clock))
        for name, board in config.boards.items()
    ]
    if config.mail:
        workers.append(MailWorker(context, Mailbox(mail_account(config.mail, config_path), context.clock)))
    return Daemon(context, [*workers, *outside_workers(context, config_path)])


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


def daemon_lock(context: Context) -> FileLock:
    return FileLock(f"{context.database.path}.lock", mode=0o600, thread_local=False)


def is_running(context: Context) -> bool:
    try:
        with daemon_lock(context).acquire(timeout=0):
            return False
    except Timeout:
        return True


def _acquire(lock: FileLock, stop: threading.Event) -> bool:
    warned = False
    while not stop.is_set():
        try:
            lock.acquire(timeout=TICK_SECONDS)
        except Timeout:
            notify_systemd("WATCHDOG=1")
            if not warned:
                log.warning("another daemon is using this database; waiting for it to stop")
            warned = True
        else:
            return True
    return False


def notify_systemd(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        # If systemd no longer listens, its watchdog decides what follows.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)
