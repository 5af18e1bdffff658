"""The forum engines that have an adapter, by the name that the configuration uses."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from conteur.boards.board import Account, Board, FarEnough, Post, Progress, PublicTopic
from conteur.boards.http import Page
from conteur.boards.inspector import Inspector
from conteur.boards.landing import check_same_site, landing_page
from conteur.boards.web.pieces import language_of
from conteur.boards.web.skin import check_selectors
from conteur.clock import Clock, SystemClock
from conteur.errors import UserError
from conteur.phrases import Phrase

if TYPE_CHECKING:
    from conteur.boards.web.base import WebBoard

ENGINES = ("phpbb", "mybb", "smf", "flaskbb", "forumotion", "xenforo", "discourse", "custom")
"""Each is a package beside this file, whose `ENGINE` is its subclass of `WebBoard`."""


class Recognised(NamedTuple):
    engine: str
    url: str
    """The board's front page."""
    topic_url: str
    language: str | None = None
    """That of the page, if it says."""


def engine_named(engine: str) -> "type[WebBoard]":
    if engine not in ENGINES:
        raise UserError(f"There is no board engine named {engine!r}. Choose among: {', '.join(ENGINES)}.")
    found: type[WebBoard] = import_module(f"conteur.boards.{engine}").ENGINE
    return found


def open_board(engine: str, account: Account, clock: Clock) -> Board:
    """Makes no request: the board logs in when it is first used."""
    if account.selectors and engine != "custom":
        # Now, while the configuration is being read. The custom engine checks its own.
        check_selectors(account.selectors)
    return engine_named(engine)(account, clock)


def inspect_board(engine: str, account: Account, clock: Clock) -> Inspector:
    return engine_named(engine)(account, clock)


def recognise(topic_url: str, clock: Clock) -> Recognised:
    """Which board a link to a topic leads to. It asks as a guest, and a private topic's login form tells as much."""
    page = landing_page(topic_url, clock)
    for name, engine in _all():
        if url := engine.front_page(page):
            check_same_site(page.url, url)
            return Recognised(name, url, _topic_shown(page, engine(Account(url), clock)), language_of(page.soup))
    if page.status != 200:
        raise UserError(
            Phrase(
                "That link gives HTTP {status}: it is mistyped, or the site turns programs away.", status=page.status
            )
        )
    raise UserError(
        Phrase(
            "That page is not of a forum that Conteur knows. It knows: {engines}. "
            "Describe any other in the config, as a custom board: see docs/boards/custom.md.",
            engines=[name for name in ENGINES if name != "custom"],
        )
    )


def recognise_saved(page: bytes) -> str | None:
    """The engine that served a saved page of a topic."""
    return next((name for name, engine in _all() if engine.served(page)), None)


def _topic_shown(page: Page, board: Board) -> str:
    if page.status == 404:
        raise UserError(Phrase("The topic does not exist, or has been deleted."))
    addresses = [page.url, *(str(link["href"]) for link in page.soup.select("head link[rel=canonical][href]"))]
    for link in filter(None, map(board.topic_link, addresses)):
        return link
    raise UserError(Phrase("That is a page of the forum, but not a topic. Open any topic, and copy its address whole."))


def read_saved_page(engine: str, page: bytes) -> list[Post]:
    """The posts of a topic page, oldest first. Any other page raises `BoardError`, which names what it lacks."""
    return list(read_saved_topic(engine, page).posts)


def read_saved_topic(
    engine: str, page: bytes, account: Account | None = None, saved_at: datetime | None = None
) -> PublicTopic:
    """`page` is in UTF-8. `account` gives selectors and a date format, and `saved_at` says which day was "today"."""
    clock = SystemClock()
    return engine_named(engine)(account or Account(""), clock).read_saved(page, saved_at or clock.now())


def read_public_topic(
    engine: str, url: str, clock: Clock, far_enough: FarEnough, progress: Progress, account: Account | None = None
) -> PublicTopic:
    """As a guest, from the end back to the page on which a post is `far_enough`."""
    named = engine_named(engine)
    guest = replace(account, username="", password="") if account else Account(named.board_url(url))
    return named(guest, clock).read_public(url, far_enough, progress)


def _all() -> Iterator[tuple[str, "type[WebBoard]"]]:
    return ((name, engine_named(name)) for name in ENGINES)
