"""Kills a real `conteur run` while it is busy: python -m tests.faults.kills 100 --at-once 6"""

import argparse
import itertools
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

from conteur.clock import SystemClock
from conteur.game.orders import JUST_MISSED
from conteur.practice.board import PracticeBoard
from conteur.practice.mailbox import PracticeMailbox
from conteur.practice.performance import PASSWORD
from conteur.rules import find_rules
from conteur.service.config import load_config
from conteur.service.context import Context
from conteur.store.database import Database
from tests.faults import verdict
from tests.faults.simulation import Stuck, twin_of
from tests.faults.tables import ANSWERS, TABLES
from tests.service.scene import empty_database

LONGEST_WAIT_SECONDS = 900
_ONE_SIMULATION = threading.Lock()
_WORK = ("posting.php", "mode=compose", "mode=view", "i=ucp_groups", "mcp.php", "adm/")


class Budget:
    """The kills that are left, for all the games together."""

    def __init__(self, kills):
        self.left, self._lock = kills, threading.Lock()

    def take(self):
        with self._lock:
            self.left, had_any = max(self.left - 1, 0), self.left > 0
            return had_any


class _Mail(PracticeMailbox):
    folder = ()

    def deliver(self, raw):
        super().deliver(raw)
        self.folder += (raw,)


class KilledGame:
    """On the real clock. The game master closes each turn as soon as everybody has been answered."""

    def __init__(self, kind, seed, budget, chance=0.2):
        self.kind, self.budget, self.chance, self.random = kind, budget, chance, random.Random(seed)
        self.process, self.doomed, self.kills, self.exits = None, None, 0, ExitStack()

    def play(self):
        """Returns what went wrong."""
        with self.exits:
            self._set_up()
            try:
                for wait in self.table.play():
                    if wait != ANSWERS:
                        self._close_turn()
                    self._wait(verdict.is_answered, self.table)
            except Stuck as error:
                return [f"{error}: {self.log.read_text()[-2000:]}"]
            with _ONE_SIMULATION:
                outcome, twin = verdict.outcome_of(self.table), twin_of(self.kind, 0, closes_early=True)
            differences = verdict.differences(_without_reminders(outcome), _without_reminders(twin))
            return [*verdict.repeats_and_losses(self.table), *differences]

    def _close_turn(self):
        timer, ready_at = self.table.state().next_timer(), time.monotonic() + JUST_MISSED.total_seconds() + 5
        self.table.close_turn()
        self._wait(self.table.has_closed, timer.name)
        # An order that comes just after a night is refused as late, and the twin's players take their time.
        if timer.secret and find_rules(self.kind.rules).deals_roles:
            self._wait(lambda moment: time.monotonic() > moment, ready_at)

    def _set_up(self):
        clock, enter = SystemClock(), self.exits.enter_context
        folder, board = Path(enter(tempfile.TemporaryDirectory())), enter(PracticeBoard(clock, flood_delay=0))
        mail = enter(_Mail(clock)) if self.kind.has_mail else None
        self.table, self.file, self.log = self.kind(board, mail, 0), folder / "conteur.toml", folder / "log"
        account = {"url": board.url, "username": self.table.bot.name, "password_env": "BOARD", "flood_delay": "0s"}
        written = {"timing": {"poll": "3s"}, "console": {"enabled": False}}
        written["boards"] = {"practice": account | self.table.furnish_board()}
        self.environment = os.environ | {"BOARD": PASSWORD}
        if mail:
            written["mail"] = {"address": mail.account.address, "username": mail.account.username}
            written["mail"]["password_env"], self.environment["MAIL"] = "MAIL", mail.account.password
            for name, server in (("imap", mail.account.imap), ("smtp", mail.account.smtp)):
                written["mail"] |= {
                    f"{name}_host": server.host,
                    f"{name}_port": server.port,
                    f"{name}_security": "none",
                }
        self.file.write_text("\n".join(_toml_pairs(written)))
        (folder / "conteur.db").touch(0o600)
        (folder / "conteur.db").write_bytes(empty_database())
        database = enter(closing(Database(folder / "conteur.db")))
        self.table.sit_down(Context(load_config(self.file), database, clock))
        self._respond, board.respond = board.respond, self._respond_and_aim
        self.exits.callback(self._stop)

    def _respond_and_aim(self, target, *more):
        """A request that is no mere poll may start the fuse. The shortest ends before the answer has left."""
        response = self._respond(target, *more)
        process, is_work = self.process, any(sign in target for sign in _WORK)
        if is_work and self.doomed is not process and self.random.random() < self.chance and self.budget.take():
            self.doomed, fuse = process, self.random.uniform(0, self.random.choice((0, 0.02, 0.2, 2)))
            if fuse:
                threading.Timer(fuse, process.kill).start()
            else:
                process.kill()
        return response

    def _wait(self, is_done, argument):
        limit = time.monotonic() + LONGEST_WAIT_SECONDS
        while not self._keep_running() or not is_done(argument):
            if time.monotonic() > limit:
                raise Stuck("the daemon is stuck")
            time.sleep(0.5)

    def _keep_running(self):
        """False while a fuse burns."""
        if self.process and self.process.poll() is None:
            return self.doomed is not self.process
        if self.process:
            if self.process.returncode != -signal.SIGKILL:
                raise Stuck(f"the daemon ended by itself, with {self.process.returncode}")
            self.kills += 1
        with self.log.open("a") as log:
            command = [sys.executable, "-m", "conteur", "run", "--config", self.file]
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        return True

    def _stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()


def _toml_pairs(table, path=""):
    for key, value in table.items():
        yield from (
            _toml_pairs(value, f"{path}{key}.") if isinstance(value, dict) else [f"{path}{key} = {json.dumps(value)}"]
        )


def _without_reminders(outcome):
    """Whether one falls due depends on the hour at which the run is made."""
    sent = outcome["sent"].copy()
    for key in [key for key in sent if "Reminder" in key[1]]:
        del sent[key]
    return outcome | {"sent": sent}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int)
    parser.add_argument("--at-once", type=int, default=3, help="how many games, each with its own daemon and board")
    arguments = parser.parse_args()
    budget, seeds, results, started = Budget(arguments.kills), itertools.count(), [], time.monotonic()

    def play_games(_):
        while budget.left:
            seed = next(seeds)
            game = KilledGame(TABLES[seed % len(TABLES)], seed, budget)
            problems = game.play()
            results.append((game.kills, bool(problems)))
            told = f"game {seed}, {game.kind.rules}: {game.kills} kills, {time.monotonic() - started:.0f} s"
            print(told, *problems, sep="\n  ", flush=True)

    # It is made by Alembic, which bears no threads.
    empty_database()
    with ThreadPoolExecutor(arguments.at_once) as pool:
        list(pool.map(play_games, range(arguments.at_once)))
    kills, failed = map(sum, zip(*results, strict=True))
    print(f"{len(results)} games, {kills} kills, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
