"""What the service's benchmarks share: practice boards with games of Titanic on them, and a real daemon to watch."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import select, update

from conteur.boards import board as remote
from conteur.clock import Clock
from conteur.game.commands import Begin, Delivered, MoveDeadline, Spare
from conteur.practice.board import PracticeBoard, Topic
from conteur.service.config import load_config
from conteur.service.context import Context
from conteur.service.people.members import remember
from conteur.service.route.inbox import PENDING
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.table import open_table
from conteur.store.database import Database
from conteur.store.tables import Outgoing

NAMES = "Ana Bruno Carla Diego Elena Fermín Gala Hugo Irene Jorge Lucía Marco Nuria Óscar Pilar".split()  # noqa: SIM905
MASTER, BOT = "Marisa", "Conteur"
ENVIRONMENT = {"BOT_PASSWORD": "secret", "MALLOC_ARENA_MAX": "2"}
"""The second is as in the systemd unit."""


class Arena:
    def __init__(self, exits: ExitStack, clock: Clock, boards: int, timing: str = "") -> None:
        self.boards = [exits.enter_context(PracticeBoard(clock, flood_delay=0)) for _ in range(boards)]
        self.config_path = Path(exits.enter_context(tempfile.TemporaryDirectory()), "conteur.toml")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.console_port = free.getsockname()[1]
        written = f"[console]\nport = {self.console_port}\n[timing]\n{timing}\n"
        for number, board in enumerate(self.boards):
            board.add_member(BOT)
            board.add_member(MASTER)
            written += f'[boards.board{number}]\nurl = "{board.url}"\nusername = "{BOT}"\n'
            written += 'password_env = "BOT_PASSWORD"\nflood_delay = "0s"\n'
        self.config_path.write_text(written)
        config = load_config(self.config_path)
        self.context = Context(config, Database(config.database, durable=False), clock)
        exits.callback(self.context.database.close)
        self.topics: dict[int, Topic] = {}
        self.players: dict[int, list[str]] = {}

    def add_game(self, board: PracticeBoard, players: list[str] | None = None) -> int:
        """Dealt straight through the rules, with no greetings; its first night is open."""
        name, players = f"Titanic {len(self.topics) + 1}", players or new_names(len(self.topics))
        topic = board.new_topic(board.member_named(MASTER), name, "Empezamos.")
        game = create_game(self.context, NewGame(topic.url, players, name=name, master=MASTER, seed=name)).id
        with open_table(self.context, game) as table:
            for holder in table.game.seats:
                known = board.member_named(holder.name) or board.add_member(holder.name)
                holder.member = remember(table.session, table.game.board, remote.Member(known.id, known.name))
                holder.wanted = None
            table.game.topic_id = topic.id
            table.game.master = remember(
                table.session, table.game.board, remote.Member(board.member_named(MASTER).id, MASTER)
            )
            table.session.flush()
            table.apply(Begin())
            table.apply(Delivered("deal", table.now))
            while signal := table.state.next_timer().awaits:
                table.apply(Delivered(signal, table.now))
            table.session.execute(update(Outgoing).filter_by(game_id=game).values(status="sent"))
        self.topics[game], self.players[game] = topic, players
        return game

    def talk(self, board: PracticeBoard, game: int, posts: int) -> None:
        """Every other post is a vote."""
        with open_table(self.context, game) as table:
            alive = [table.holder(seat).name for seat in table.overview.alive]
        for number in range(posts):
            vote = f" Lo tengo claro: [color=red]{alive[0 if number % len(alive) else 1]}[/color]" * (number % 2 == 0)
            author = board.member_named(alive[number % len(alive)])
            board.post(author, self.topics[game], "No sé qué pensar de todo esto. " * 10 + vote)

    def due(self, game: int) -> datetime | None:
        with open_table(self.context, game) as table:
            return table.game.next_due

    def set_deadline(self, game: int, due: datetime) -> str:
        """Nobody is carded at it, so no question holds it up. Returns the turn's name."""
        with open_table(self.context, game) as table:
            name = table.state.next_timer().name
            table.apply(Spare(name, tuple(table.overview.alive), whole_turn=True))
            table.apply(MoveDeadline(name, due, announced=False))
            return name

    def is_quiet(self) -> bool:
        with self.context.database.transaction() as session:
            return not session.scalar(PENDING) and not session.scalar(select(Outgoing.id).filter_by(status="pending"))

    @contextmanager
    def daemon(self) -> Iterator[int]:
        """A real `conteur run`. Yields its process id."""
        command = [sys.executable, "-m", "conteur", "run", "--config", str(self.config_path)]
        with self.config_path.with_name("log").open("w+") as log:
            process = subprocess.Popen(command, env=os.environ | ENVIRONMENT, stderr=log)
            try:
                yield process.pid
            except BaseException:
                print(Path(log.name).read_text()[-2000:], file=sys.stderr)
                raise
            finally:
                process.kill()
                process.wait()


def new_names(game: int) -> list[str]:
    """A member plays one game at a time."""
    return [f"{name}{game or ''}" for name in NAMES]


def mebibytes(pid: int, field: str = "VmRSS") -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def cpu_seconds(pid: int) -> float:
    """Of all its threads, in the kernel too."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def wait_for(condition: Callable[[], object], most: float = 300, pause: float = 0.25) -> None:
    limit = time.monotonic() + most
    while not condition():
        if time.monotonic() > limit:
            raise TimeoutError("it never happened")
        time.sleep(pause)


def report(measure: str, figure: float, limit: float, unit: str) -> bool:
    holds = figure < limit
    print(f"{measure:64} {figure:8.2f} {unit:6} under {limit:<6g} {'holds' if holds else 'MISSED'}", flush=True)
    return holds
