"""200 games of 15 players on four boards, in a real `conteur run`; then one board hangs, and the others carry on."""

import sys
import time
from contextlib import ExitStack
from datetime import timedelta

from arena import Arena, cpu_seconds, mebibytes, report, wait_for
from deadline import close_turn
from idle import visit_console
from sqlalchemy import func, select

from conteur.clock import SystemClock
from conteur.store.tables import Game, Source

GAMES, BOARDS, POSTS, IDLE_SECONDS = 200, 4, 6, 20
BUSY_GAMES = 40
"""These close a turn and count votes. They are more than the daemon's caches hold."""


def close_nights(arena: Arena, games: list[int]) -> None:
    due = arena.context.clock.now()
    for game in games:
        arena.set_deadline(game, due + timedelta(seconds=5))
    open_days = select(func.count()).where(Game.id.in_(games), Game.next_due > due + timedelta(hours=1))

    def all_closed() -> bool:
        with arena.context.database.transaction() as session:
            return session.scalar(open_days) == len(games)

    wait_for(all_closed, most=600, pause=1)


def poll_everything(arena: Arena) -> None:
    with arena.context.database.transaction() as session:
        for source in session.scalars(select(Source)):
            source.tried_at = None

    def all_read() -> bool:
        with arena.context.database.transaction() as session:
            return not session.scalar(select(Source.key).filter_by(tried_at=None))

    wait_for(lambda: all_read() and arena.is_quiet(), most=600, pause=1)


def main() -> int:
    with ExitStack() as exits:
        arena = Arena(exits, SystemClock(), BOARDS)
        homes = {arena.add_game(board): board for board in arena.boards * (GAMES // BOARDS)}
        pid = exits.enter_context(arena.daemon())
        busy = list(homes)[:BUSY_GAMES]
        close_nights(arena, busy)
        for game in busy:
            arena.talk(homes[game], game, POSTS)
        poll_everything(arena)
        visit_console(arena)
        before = cpu_seconds(pid)
        time.sleep(IDLE_SECONDS)
        print(f"between two polls, CPU: {100 * (cpu_seconds(pid) - before) / IDLE_SECONDS:.1f} %")

        hung, others = arena.boards[0], list(homes)[1:BOARDS]
        stuck = [game for game, board in homes.items() if board is hung]
        # The board takes each request, and answers none while its lock is held.
        with hung.lock:
            for game in stuck:
                arena.set_deadline(game, arena.context.clock.now() + timedelta(seconds=2))
            delays = [close_turn(arena, game) for game in others]
            assert all(arena.due(game) < arena.context.clock.now() for game in stuck), "the board did not hang"
        results = [
            report(f"{GAMES} games of 15 players: peak memory", mebibytes(pid, "VmHWM"), 200, "MiB"),
            report("one board hangs: last read to chapter queued elsewhere", max(d.after_read for d in delays), 1, "s"),
            # As with no hang: the board's second, the worker's second, the reading, and the second above.
            report("one board hangs: deadline to chapter queued elsewhere", max(d.after_due for d in delays), 4, "s"),
        ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
