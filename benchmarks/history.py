"""The CPU time of a tick, with some history and ten times as much: in the open game, and in games that are over."""

import statistics
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from arena import Arena, report
from sqlalchemy import insert

from conteur.clock import FastClock
from conteur.practice.rehearsal import Rehearsal
from conteur.service.process.tick import LONGEST_REST, tick
from conteur.service.table import open_table
from conteur.store.tables import Incoming, JournalEntry, Outgoing, SeenPost

POSTS, ENDED_GAMES, ROUNDS = 1000, 2, 41
START = datetime(2026, 4, 10, 8, tzinfo=UTC)


class Case:
    def __init__(self, exits: ExitStack, scale: int) -> None:
        self.clock = FastClock(START)
        self.arena = arena = Arena(exits, self.clock, boards=1)
        (board,) = arena.boards
        games = [arena.add_game(board) for _ in range(ENDED_GAMES * scale + 1)]
        for game in games[:-1]:
            with open_table(arena.context, game) as table:
                table.game.stage, table.game.next_due = "ended", None
            self._add_history(game, POSTS)
        self._add_history(games[-1], POSTS * scale)
        self.rehearsal = Rehearsal(arena.context.config, self.clock, "secret", None)
        exits.callback(self.rehearsal.close)
        arena.set_deadline(games[-1], START + timedelta(minutes=1))
        self.rehearsal.run_until(START + timedelta(minutes=5))
        arena.talk(board, games[-1], 10)
        self.rehearsal.run_until(START + timedelta(minutes=10))

    def _add_history(self, game: int, posts: int) -> None:
        """Written straight to the tables. For ten posts, one entry in the journal and one text sent."""
        at, body = START - timedelta(days=1), "No sé qué pensar de todo esto. " * 10
        with open_table(self.arena.context, game) as table:
            session, last = table.session, table.last_entry
            whose = {"game_id": game, "member_id": table.game.seats[0].member_id, "sent_at": at}
            seen = {"html": body, "checked_at": at, **whose}
            session.execute(insert(SeenPost), [{"post_id": str(-number), **seen} for number in range(1, posts + 1)])
            item = {"kind": "post", "body": body, "seen_at": at, "status": "done", **whose}
            session.execute(insert(Incoming), [item] * posts)
            text = {"board": table.game.board, "kind": "message", "label": "Reminder", "text": body, "priority": 1}
            sent = {"game_id": game, "created_at": at, "sent_at": at, "status": "sent", **text}
            session.execute(insert(Outgoing), [sent] * (posts // 10))
            state = session.get_one(JournalEntry, (game, last)).state
            entry = {"game_id": game, "at": at, "actor": "daemon", "command": {}, "events": [], "state": state}
            session.execute(insert(JournalEntry), [{"sequence": last + 1 + n, **entry} for n in range(posts // 10)])

    def idle_tick(self) -> float:
        tick(self.rehearsal.context)
        return _cost(lambda: tick(self.rehearsal.context))

    def full_tick(self) -> float:
        self.clock.sleep(LONGEST_REST.total_seconds())
        return _cost(lambda: tick(self.rehearsal.context))

    def poll(self) -> float:
        self.clock.sleep(self.arena.context.config.timing.poll.total_seconds())
        return _cost(self.rehearsal.daemon.step)


def _cost(job: Callable[[], None]) -> float:
    """On this thread alone, which leaves the board's server out."""
    started = time.thread_time()
    job()
    return time.thread_time() - started


def main() -> int:
    measures = {"an idle tick": Case.idle_tick, "a tick that visits the game": Case.full_tick, "a poll": Case.poll}
    results = []
    with ExitStack() as exits:
        cases = Case(exits, 1), Case(exits, 10)
        for name, measure in measures.items():
            # In turn, so that the machine's load weighs on both alike.
            costs = [[measure(case) for case in cases] for _ in range(ROUNDS)]
            small, large = (1000 * statistics.median(column) for column in zip(*costs, strict=True))
            results.append(
                report(f"ten times the history, {name}: {small:.2f} to {large:.2f} ms", large / small, 1.2, "times")
            )
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
