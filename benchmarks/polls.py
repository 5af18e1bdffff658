"""What an idle poll costs in a short topic and in a long one: `python benchmarks/polls.py [POSTS...]`.

The real daemon plays on the practice board. All the posts fall in the current turn, which is the worst case for the
search for silent edits. The database's work is counted in steps of SQLite's virtual machine, which no load changes.
"""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Engine, event, insert, select

from conteur.clock import FastClock
from conteur.practice.board import PracticeBoard
from conteur.practice.board.records import Post
from conteur.practice.demo import practice_config
from conteur.practice.rehearsal import Rehearsal
from conteur.service.collect.sources import note_success, topic_key
from conteur.service.context import Context
from conteur.service.starting.creation import NewGame, create_game
from conteur.store.tables import Game, Incoming, Member, SeenPost

PLAYERS = ("Ana", "Bea", "Carlos", "Dani", "Eva", "Fermín", "Gala")
SIZES = (100, 10_000)
MOST_GROWTH = 1.2
TALK = "Sigo sin verlo claro."


@dataclass
class Cost:
    requests: int = 0
    steps: int = 0


@contextmanager
def _counting(board: PracticeBoard) -> Iterator[Cost]:
    cost, before, watched = Cost(), board.request_count, set()

    def step() -> None:
        cost.steps += 1

    def watch(connection, cursor, *_) -> None:
        watched.add(cursor.connection)
        cursor.connection.set_progress_handler(step, 1)

    event.listen(Engine, "before_cursor_execute", watch)
    yield cost
    event.remove(Engine, "before_cursor_execute", watch)
    for connection in watched:
        connection.set_progress_handler(None, 1)
    cost.requests = board.request_count - before


def measure(posts: int, folder: Path) -> tuple[Cost, int]:
    """An idle poll, and the requests of one that also searches for silent edits."""
    clock = FastClock(datetime(2026, 4, 10, 8, tzinfo=UTC))
    with PracticeBoard(clock, flood_delay=0) as board:
        board.add_member("Conteur")
        members = [board.add_member(name) for name in PLAYERS]
        topic = board.new_topic(board.add_member("Marisa"), "Titanic", "Empezamos.")
        config = practice_config(folder, board.url, "Conteur", None)
        with closing(Rehearsal(config, clock, "secret", None)) as rehearsal:

            def poll(after: timedelta = config.timing.poll) -> None:
                clock.advance_to(clock.now() + after)
                rehearsal.daemon.step()

            create_game(rehearsal.context, NewGame(topic.url, list(PLAYERS), name="Titanic", master="Marisa", seed="1"))
            for _ in range(3):
                poll()
            for member in members:
                board.send_message(member, board.member_named("Conteur"), "Hola", "Soy un marinero.")
            rehearsal.run_until(clock.now() + timedelta(hours=1))
            said = []
            for number in range(posts):
                clock.advance_to(clock.now() + timedelta(seconds=1))
                said.append(board.post(members[number % len(members)], topic, TALK))
            _store_as_read(rehearsal.context, said)
            poll()
            with _counting(board) as idle:
                poll()
            before = board.request_count
            poll(config.timing.recheck)
            return idle, board.request_count - before


def _store_as_read(context: Context, posts: list[Post]) -> None:
    """What reading them would have left in the database, without the minutes that it would take."""
    now = context.clock.now()
    with context.database.transaction() as session:
        game = session.scalars(select(Game)).one()
        ids = {member.name: member.id for member in session.scalars(select(Member))}
        seen, items = [], []
        for post in posts:
            both = {"game_id": game.id, "member_id": ids[post.author.name], "sent_at": post.sent_at}
            seen.append(both | {"post_id": post.id, "html": TALK, "checked_at": now})
            items.append(both | {"remote_id": post.id, "body": TALK, "seen_at": now, "kind": "post", "status": "done"})
        session.execute(insert(SeenPost), seen)
        session.execute(insert(Incoming), items)
        note_success(session, topic_key(game), now, now).cursor = posts[-1].id


def main() -> None:
    idle = []
    for posts in map(int, sys.argv[1:] or SIZES):
        with TemporaryDirectory() as folder:
            cost, search = measure(posts, Path(folder))
        idle.append(cost)
        print(
            f"idle poll, {posts:,} posts: {cost.requests} requests (target: 2, for a topic and an inbox), "
            f"{cost.steps:,} database steps; with the search for silent edits, {search:,} requests"
        )
    growth = idle[-1].steps / idle[0].steps
    print(f"an idle poll's database work grows {growth:.2f} times (target: at most {MOST_GROWTH})")
    sys.exit(growth > MOST_GROWTH or any(cost.requests != 2 for cost in idle))


if __name__ == "__main__":
    main()
