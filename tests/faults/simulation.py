"""Plays one whole game through the real service, with the faults that a seed draws."""

import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, partial
from pathlib import Path

from sqlalchemy.exc import OperationalError

from conteur.clock import FastClock
from conteur.practice.demo import START, practice_config
from conteur.practice.performance import PASSWORD
from conteur.practice.rehearsal import Rehearsal
from conteur.service.context import Context
from conteur.service.process.tick import LONGEST_REST, tick
from conteur.store.database import Database
from tests.faults import verdict
from tests.faults.faults import CALM, Crash, Faults, FaultyWire
from tests.faults.memory_mail import MemoryMail
from tests.faults.tables import ANSWERS, TABLES
from tests.service.near_board import NearBoard
from tests.service.scene import empty_database

SEEDS_A_DEAL = 150
"""These share their three twins."""
MOST_STEPS = 60
"""In one wait."""
SECOND, SOON = timedelta(seconds=1), timedelta(seconds=20)
PAUSES = [seconds * SECOND for seconds in (1, 1, 1, 31, 61, 31, 61, 121, 1, 61, 61, 121, 301)]
"""Between the steps of a daemon that has something to read or send. Idle steps would be most of the work."""
IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None


class Stuck(Exception):
    pass


@dataclass
class Report:
    seed: int
    rules: str
    fired: Counter
    problems: list[str]
    story: list[str]


class Simulation:
    def __init__(self, kind, deal, seed, closes_early=False):
        self.closes_early = closes_early
        self.exits, self.world = ExitStack(), FastClock(START)
        self.faults = Faults(self.world, seed)
        self.board = self.exits.enter_context(NearBoard(self.world, flood_delay=0))
        self.mail = MemoryMail(self.faults) if kind.has_mail else None
        self.table = kind(self.board, self.mail, deal)
        folder = Path(self.exits.enter_context(tempfile.TemporaryDirectory(dir=IN_MEMORY)))
        keys = self.table.furnish_board() | {"flood_delay": "0s"}
        self.config = practice_config(
            folder, self.board.url, self.table.bot.name, self.mail, keys, timing={"recheck": "6h"}
        )
        (folder / "conteur.db").write_bytes(empty_database())
        database = self.exits.enter_context(closing(Database(self.config.database, durable=False)))
        self.table.sit_down(Context(self.config, database, self.world))
        self._start_daemon()
        self.exits.callback(lambda: self.service.close())

    def _start_daemon(self):
        self.service, self.faults.crashed = Rehearsal(self.config, self.faults, PASSWORD, self.mail), False
        self.faults.watch_database(self.service.context.database)
        for worker in self.service.daemon.workers:
            if hasattr(worker, "mailbox"):
                worker.mailbox = self.mail
            elif hasattr(worker, "board"):
                http = worker.board.session.http
                http._session = FaultyWire(http._session, self.faults, self.table.bot)

    def play(self):
        for wait in self.table.play():
            timer = self.table.state().next_timer()
            if wait != ANSWERS:
                if self.closes_early:
                    self.table.close_turn()
                self._run_until(partial(self.table.has_closed, timer.name), is_idle=True)
            self._run_until(partial(verdict.is_answered, self.table), is_idle=False)
            # The players take a while to come, and read their messages.
            self.faults.error = timedelta(0)
            self.world.advance_to(self.world.now() + CALM)
            for member in self.table.members.values():
                self.board.open_inbox(member)

    def _run_until(self, is_done, is_idle):
        """An idle daemon sleeps until its next appointment. One that has met a fault goes on soon.

        It also wakes when the tick's rest is over: what a fault made the tick put off is no appointment any more.
        """
        faults, is_troubled, rested_at = self.faults, False, None
        for number in range(MOST_STEPS):
            if not is_troubled and is_done():
                return
            moments = [faults.clock_mended_at]
            if is_troubled or not is_idle:
                moments.append(self.world.now() + (SOON if is_troubled else PAUSES[min(number, len(PAUSES) - 1)]))
            if is_idle:
                moments += [moment - faults.error for moment in self.service._appointments(faults.now())]
                if rested_at and rested_at > faults.now():
                    moments.append(rested_at - faults.error)
            self.world.advance_to(max(min(filter(None, moments)), self.world.now() + SECOND))
            if faults.error and self.world.now() >= faults.clock_mended_at:
                faults.error = timedelta(0)
            if is_troubled := not self._step():
                rested_at = faults.now() + LONGEST_REST
        raise Stuck(f"the daemon is stuck {'before a deadline' if is_idle else 'with something unread or unsent'}")

    def _step(self):
        """As the daemon does, it outlives an error in a worker or in the tick. Says whether there was none."""
        timer, went_well = self.table.state().next_timer(), True
        self.faults.deadline = timer and timer.due
        for job in [*(worker.step for worker in self.service.daemon.workers), partial(tick, self.service.context)]:
            try:
                job()
            except OperationalError:
                went_well = False
            except Crash:
                self.service.close()
                self._start_daemon()
                return False
        return went_well


@cache
def twin_of(kind, deal, closes_early=False):
    simulation = Simulation(kind, deal, None, closes_early)
    with simulation.exits:
        simulation.play()
        assert not list(verdict.repeats_and_losses(simulation.table))
        return verdict.outcome_of(simulation.table)


def simulate(seed):
    kind, deal = TABLES[seed % len(TABLES)], seed // SEEDS_A_DEAL
    twin, simulation = twin_of(kind, deal), Simulation(kind, deal, seed)
    with simulation.exits:
        try:
            simulation.play()
            problems = []
        except Exception as error:
            problems = [f"the game did not end: {error!r}"]
        problems += verdict.repeats_and_losses(simulation.table)
        problems += verdict.differences(verdict.outcome_of(simulation.table), twin)
    return Report(seed, kind.rules, simulation.faults.fired, problems, simulation.faults.story)
