"""One idle game in a real `conteur run`, with the console on: just started, and after two turns of play."""

import re
import sys
import time
from contextlib import ExitStack

import requests
from arena import BOT, MASTER, Arena, cpu_seconds, mebibytes, report, wait_for
from deadline import close_turn

from conteur.clock import SystemClock
from conteur.service.people.console_links import new_link

SECONDS = 60
"""One whole poll."""


def visit_console(arena: Arena) -> None:
    with arena.context.database.transaction() as session:
        link = new_link(arena.context, session, "board0", MASTER)
    with requests.Session() as browser:
        browser.trust_env = False
        browser.post(link, {"csrf": re.search(r'name="csrf" value="(\w+)', browser.get(link).text)[1]})
        for page in ("", "votes", "history"):
            answer = browser.get(f"http://127.0.0.1:{arena.console_port}/games/1/{page}", allow_redirects=False)
            assert answer.status_code == 200, page


def main() -> int:
    with ExitStack() as exits:
        arena = Arena(exits, SystemClock(), boards=1)
        (board,) = arena.boards
        game = arena.add_game(board)
        pid = exits.enter_context(arena.daemon())
        wait_for(lambda: board.request_count > 3)
        wait_for(arena.is_quiet)
        time.sleep(5)
        fresh = mebibytes(pid)
        board.send_message(board.member_named("Ana"), board.member_named(BOT), "hola", "espío a Bruno")
        close_turn(arena, game)
        arena.talk(board, game, 30)
        close_turn(arena, game)
        visit_console(arena)
        wait_for(arena.is_quiet)
        before, asked = cpu_seconds(pid), board.request_count
        time.sleep(SECONDS + 1)
        share = 100 * (cpu_seconds(pid) - before) / (SECONDS + 1)
        assert board.request_count > asked, "it never polled"
        results = [
            report("one idle game, console on: memory, just started", fresh, 110, "MiB"),
            report("one idle game, console on: memory, after play", mebibytes(pid), 110, "MiB"),
            report("one idle game, console on: CPU", share, 1, "%"),
        ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
