"""From the last read after a deadline to the chapter's being in the outbox, in a real `conteur run`."""

import sys
import time
from contextlib import ExitStack
from datetime import timedelta
from typing import NamedTuple

from arena import Arena, cpu_seconds, report, wait_for
from sqlalchemy import func, select

from conteur.clock import SystemClock
from conteur.service.collect.sources import sources_of
from conteur.service.table import open_table
from conteur.store.tables import Outgoing

TURNS = 3


class Delay(NamedTuple):
    """In seconds, until the post that closes the turn is seen to be stored."""

    after_due: float
    after_read: float


def close_turn(arena: Arena, game: int) -> Delay:
    """Brings the deadline forward from this process, as the command line would."""
    context, posts = arena.context, select(func.count()).where(Outgoing.game_id == game, Outgoing.signal.is_not(None))

    def announcements() -> int:
        with context.database.transaction() as session:
            return session.scalar(posts)

    wait_for(lambda: arena.due(game))
    before, due = announcements(), context.clock.now() + timedelta(seconds=2)
    arena.set_deadline(game, due)
    time.sleep(2)
    wait_for(lambda: announcements() > before, most=120, pause=0.05)
    queued_by = context.clock.now()
    with open_table(context, game) as table:
        last_read = max(source.tried_at for source in sources_of(table.session, context.config, table.game))
    assert due < last_read < queued_by
    return Delay((queued_by - due).total_seconds(), (queued_by - last_read).total_seconds())


def main() -> int:
    with ExitStack() as exits:
        arena = Arena(exits, SystemClock(), boards=1)
        (board,) = arena.boards
        game = arena.add_game(board)
        pid = exits.enter_context(arena.daemon())
        wait_for(lambda: board.request_count)
        delays = []
        for turn in range(1, TURNS + 1):
            before = cpu_seconds(pid)
            delays.append(close_turn(arena, game).after_read)
            print(f"turn {turn}: {delays[-1]:.2f} s; CPU, with the readings: {cpu_seconds(pid) - before:.2f} s")
            if turn == TURNS:
                break
            wait_for(lambda: arena.due(game) and arena.is_quiet())
            arena.talk(board, game, 30)
    return int(not report(f"last read to chapter queued, the slowest of {TURNS} turns", max(delays), 1, "s"))


if __name__ == "__main__":
    sys.exit(main())
