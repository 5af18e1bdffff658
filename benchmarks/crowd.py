"""200 games of 15 players on four boards, in a real `conteur run`; then one board hangs, and the others carry on."""

import sys
from contextlib import ExitStack
from datetime import timedelta
from statistics import median

from arena import Arena, mebibytes, report, wait_for
from deadline import close_turn
from idle import visit_console
from sqlalchemy import func, select

from conteur.clock import SystemClock
from conteur.store.tables import Game, Source

GAMES, BOARDS, POSTS = 200, 4, 6
TURNS = 3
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
        # The rounds of polls are asked for below, so that none falls in the middle of a timing.
        arena = Arena(exits, SystemClock(), BOARDS, timing='poll = "20m"')
        homes = {arena.add_game(board): board for board in arena.boards * (GAMES // BOARDS)}
        pid = exits.enter_context(arena.daemon())
        busy = list(homes)[:BUSY_GAMES]
        close_nights(arena, busy)
        for game in busy:
            arena.talk(homes[game], game, POSTS)
        poll_everything(arena)
        visit_console(arena)

        hung, elsewhere = arena.boards[0], [game for game in busy if homes[game] is not arena.boards[0]]
        usual, others = [close_turn(arena, game) for game in elsewhere[:TURNS]], elsewhere[TURNS : 2 * TURNS]
        stuck = [game for game, board in homes.items() if board is hung]
        # The board takes each request, and answers none while its lock is held.
        with hung.lock:
            for game in stuck:
                arena.set_deadline(game, arena.context.clock.now() + timedelta(seconds=2))
            delays = [close_turn(arena, game) for game in others]
            assert all(arena.due(game) < arena.context.clock.now() for game in stuck), "the board did not hang"
        for name, closes in (("no board hangs", usual), ("one hangs", delays)):
            print(f"{name}, deadline to chapter queued:", *(f"{close.after_due:.2f} s" for close in closes))
        added = median(close.after_due for close in delays) - median(close.after_due for close in usual)
        results = [
            report(f"{GAMES} games of 15 players: peak memory", mebibytes(pid, "VmHWM"), 200, "MiB"),
            report("one board hangs: last read to chapter queued elsewhere", max(d.after_read for d in delays), 1, "s"),
            # The board's second, the worker's second, the reading, and the second above.
            report("one board hangs: deadline to chapter queued elsewhere", max(d.after_due for d in delays), 4, "s"),
            # Two closes differ by up to a second anyway, since that is how often a worker looks.
            report("one board hangs: delay added to the others' turns", added, 1, "s"),
        ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
