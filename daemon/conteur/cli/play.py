"""`conteur demo --play`: the terminal's side of a practice game."""

import signal
import sys
import time
from contextlib import suppress
from datetime import timedelta

from conteur.cli.terminal import tell
from conteur.game.options import parse_duration
from conteur.phrases import Phrase
from conteur.practice.performance import PASSWORD
from conteur.practice.playground import Playground, open_playground

LONGEST_JUMP = timedelta(days=7)


def play(rules: str, language: str, seed: int) -> None:
    # SIGINT too: a program that a shell started in the background is born ignoring it.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    tell(Phrase("Setting the table…"), language=language)
    with suppress(KeyboardInterrupt), open_playground(rules, language, seed) as playground:
        _show_the_way_in(playground)
        for line in sys.stdin:
            _obey(playground, line.strip().lower())
        while True:
            # With no keyboard, the console still moves the clock.
            time.sleep(1)
    tell()
    tell(Phrase("The practice game is closed. To set up your own forum: conteur init"), language=language)


def _tell(playground: Playground, said: object = "") -> None:
    tell(said, language=playground.language)


def _show_the_way_in(playground: Playground) -> None:
    name = playground.player.name
    _tell(playground)
    _tell(
        playground,
        Phrase(
            "The practice forum, where you play {name} (click that name; password: {password}):",
            name=name,
            password=PASSWORD,
        ),
    )
    _tell(playground, f"  {playground.board_url}")
    _show_link(playground)
    _tell(playground)
    _show_keys(playground)
    _show_time(playground)


def _show_keys(playground: Playground) -> None:
    _tell(
        playground, Phrase("Here, Enter jumps past the next deadline, and 30m, 6h or 1d moves the clock by that much.")
    )
    _tell(playground, Phrase("Type link for a new link to the console. Ctrl-C ends the game, and nothing is kept."))


def _show_link(playground: Playground) -> None:
    _tell(
        playground,
        Phrase("The console, where you run the table as {name} (the link works once):", name=playground.master.name),
    )
    _tell(playground, f"  {playground.console_link()}")


def _obey(playground: Playground, typed: str) -> None:
    if typed == "link":
        _show_link(playground)
        return
    try:
        length = parse_duration(typed) if typed else None
    except ValueError:
        length = timedelta(0)
    if length is not None and not timedelta(0) < length <= LONGEST_JUMP:
        _tell(playground, Phrase("That is not a length of up to 7d. The clock has not moved."))
        _show_keys(playground)
        return
    playground.advance(length)
    _show_time(playground)


def _show_time(playground: Playground) -> None:
    game, zone = playground.game(), playground.board.zone
    now = playground.clock.now().astimezone(zone)
    if game.stage != "playing":
        news = Phrase("The game is over, and the forum stays open for you to read.")
    elif game.paused_at:
        news = Phrase("The game is paused: resume it in the console.")
    elif game.next_due and game.next_due > now:
        news = Phrase("The next deadline is {due}.", due=game.next_due.astimezone(zone))
    else:
        news = Phrase("The game waits for the game master: look at the console.")
    _tell(playground, Phrase("It is {now}. {news}", now=now, news=news))
