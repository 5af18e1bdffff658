"""Times every page of the console, for a game of 30 players and 10,000 posts. It fails if one takes 200 ms."""

import random
import re
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import requests
from sqlalchemy import update

from conteur.clock import FastClock
from conteur.console.server import serving
from conteur.game.commands import Begin, Delivered, Expire, Vote
from conteur.practice.demo import practice_config
from conteur.service.context import Context
from conteur.service.people.console_links import new_link
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.table import Table, open_table
from conteur.store.database import Database
from conteur.store.tables import Incoming, Member, Outgoing, SeenPost

PLAYERS, DAYS, POSTS_A_DAY, VOTES_A_DAY = 30, 5, 2000, 125
LIMIT_MS, RUNS = 200, 9
BOARD = "http://board.invalid/"
"""Only named: nothing here connects to a board."""
PAGES = ["", "players", "players/1", "votes", "votes?day=1", "chapters", "history", "history?page=10", "settings"]
PAGES += [f"{page}?reveal=1" for page in ("secrets", "forecast", "history", "texts")]


def play(context: Context, clock: FastClock) -> None:
    """Loups-Garous, where votes can change, straight through the rules. The posts are stored as the daemon would."""
    names, lots = [f"Joueur {number}" for number in range(PLAYERS)], random.Random(1)
    plan = NewGame(f"{BOARD}viewtopic.php?t=1", names, "loups-garous", "Brume", "Margaux", seed="s", story_seed="s")
    game_id = create_game(context, plan).id
    with open_table(context, game_id) as table:
        for number, holder in enumerate(table.game.seats):
            holder.member = Member(board=table.game.board, remote_id=str(number), name=holder.name, former_names=[])
            holder.wanted = None
        table.session.flush()
        table.apply(Begin())
        table.apply(Delivered("deal", table.now))
    for day in range(1, DAYS + 1):
        while not reach_council(context, clock, game_id, day):
            pass
        for number in range(POSTS_A_DAY // 100):
            clock.advance_to(clock.now() + timedelta(minutes=5))
            with open_table(context, game_id) as table:
                for post in range(100):
                    place = number * 100 + post
                    talk(table, lots, str(day * POSTS_A_DAY + place), place % (POSTS_A_DAY // VOTES_A_DAY) == 0)
    with context.database.transaction() as session:
        session.execute(update(Outgoing).values(status="sent"))


def reach_council(context: Context, clock: FastClock, game_id: int, day: int) -> bool:
    with open_table(context, game_id) as table:
        timer = table.state.next_timer()
        if timer.awaits:
            table.apply(Delivered(timer.awaits, table.now))
        elif timer.name == f"day-{day}":
            return True
        elif timer.due > table.now:
            clock.advance_to(timer.due)
        else:
            table.apply(Expire(timer.name))
    return False


def talk(table: Table, lots: random.Random, post: str, is_vote: bool) -> None:
    alive = table.overview.alive
    holder, body = table.holder(lots.choice(alive)), "Je ne sais pas trop quoi en penser. " * 15
    whose = {"game_id": table.game.id, "member_id": holder.member_id, "sent_at": table.now}
    item = Incoming(kind="post", remote_id=post, body=body, seen_at=table.now, status="done", **whose)
    table.session.add_all([item, SeenPost(post_id=post, html=body, checked_at=table.now, **whose)])
    if is_vote:
        table.session.flush()
        table.apply(Vote(holder.seat, lots.choice(alive[-8:]), table.now, post), holder.seat, item)


def measure(context: Context) -> float:
    with serving(context) as address, requests.Session() as browser:
        browser.trust_env = False
        with context.database.transaction() as session:
            link = new_link(context, session, next(iter(context.config.boards)), "Margaux")
        browser.post(link, {"csrf": re.search(r'name="csrf" value="(\w+)', browser.get(link).text)[1]})
        print(f"{'page':32} {'first':>7} {'median':>7} {'worst':>7} {'CPU':>7}  (ms)")
        medians = []
        for page in ("/", *(f"/games/1/{page}" for page in PAGES)):
            times, worked = [], []
            for _ in range(RUNS + 1):
                start, cpu = time.perf_counter(), time.process_time()
                assert browser.get(address + page, allow_redirects=False).status_code == 200, page
                times.append(1000 * (time.perf_counter() - start))
                worked.append(1000 * (time.process_time() - cpu))
            medians.append(statistics.median(times[1:]))
            print(
                f"{page:32} {times[0]:7.0f} {medians[-1]:7.0f} {max(times[1:]):7.0f} {statistics.median(worked):7.0f}"
            )
    return max(medians)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        config = practice_config(Path(folder), BOARD, "Conteur", None, console={"port": 0})
        clock = FastClock(datetime(2026, 4, 10, 18, tzinfo=UTC))
        context = Context(config, Database(config.database), clock)
        play(context, clock)
        slowest = measure(context)
        context.database.close()
    print(f"The slowest page takes {slowest:.0f} ms. The limit is {LIMIT_MS} ms.")
    return int(slowest >= LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
