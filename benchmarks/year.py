"""One daemon plays a game a month for a simulated year, each with new members, and its memory is read every month.

The board lives in the parent process, since it keeps every post, and both share one clock that jumps.
"""

import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path

from arena import BOT, Arena, mebibytes, new_names, report

from conteur.clock import FastClock
from conteur.game.commands import Spare
from conteur.practice.rehearsal import Rehearsal
from conteur.service.config import load_config
from conteur.service.table import open_table

START = datetime(2026, 1, 1, 8, tzinfo=UTC)
STEP, MONTH = timedelta(hours=24), timedelta(days=365) / 12
PLAYERS, SETTLING_MONTHS, FLAT = 7, 3, 1.05


class SharedClock(FastClock):
    def __init__(self, seconds) -> None:
        self._seconds = seconds

    @property
    def _now(self) -> datetime:
        return START + timedelta(seconds=self._seconds.value)

    @_now.setter
    def _now(self, moment: datetime) -> None:
        self._seconds.value = (moment - START).total_seconds()


def run_daemon(config: Path, clock: SharedClock, orders: Connection) -> None:
    rehearsal = Rehearsal(load_config(config), clock, "secret", None)
    while until := orders.recv():
        rehearsal.run_until(until)
        orders.send("done")


def play(arena: Arena, game: int, spoken: set[tuple[int, str]]) -> None:
    """A few post each day and one writes each night; nobody is carded."""
    with open_table(arena.context, game) as table:
        if table.game.stage != "playing":
            return
        timer, alive = table.state.next_timer(), table.overview.alive
        if not timer.running or (game, timer.name) in spoken:
            return
        spoken.add((game, timer.name))
        table.apply(Spare(timer.name, tuple(alive), whole_turn=True))
        names = [table.holder(seat).name for seat in alive]
    (board,) = arena.boards
    if timer.secret:
        board.send_message(board.member_named(names[0]), board.member_named(BOT), "hola", f"espío a {names[1]}")
    else:
        arena.talk(board, game, 6)


def main() -> int:
    processes = get_context("spawn")
    clock, (ours, theirs) = SharedClock(processes.RawValue("d", 0)), processes.Pipe()
    with ExitStack() as exits:
        arena = Arena(exits, clock, boards=1)
        daemon = processes.Process(target=run_daemon, args=(arena.config_path, clock, theirs))
        daemon.start()
        theirs.close()
        exits.callback(daemon.kill)
        spoken, sizes = set(), []
        for month in range(1, 13):
            game = arena.add_game(arena.boards[0], new_names(month)[:PLAYERS])
            while clock.now() < START + month * MONTH:
                play(arena, game, spoken)
                ours.send(clock.now() + STEP)
                ours.recv()
            sizes.append(mebibytes(daemon.pid))
            print(f"month {month}: {sizes[-1]:.1f} MiB, {len(arena.topics)} games, {len(spoken)} turns", flush=True)
    growth = max(sizes) / sizes[SETTLING_MONTHS - 1]
    return int(not report(f"a simulated year: most memory, against month {SETTLING_MONTHS}", growth, FLAT, "times"))


if __name__ == "__main__":
    sys.exit(main())
