"""The forum engines that have an adapter, by the name that the configuration uses."""

from collections.abc import Callable
from typing import NamedTuple

from conteur.boards import phpbb
from conteur.boards.board import Account, Board, Post, PublicTopic
from conteur.boards.http import Page
from conteur.boards.inspector import Inspector
from conteur.boards.landing import check_same_site, landing_page
from conteur.boards.phpbb import inspector, public
from conteur.clock import Clock
from conteur.errors import UserError
from conteur.phrases import Phrase

FarEnough = Callable[[Post], bool]
Progress = Callable[[int, int | None], None]
"""Is told how many posts have been read, and of how many."""


class _Engine(NamedTuple):
    open: Callable[[Account, Clock], Board]
    read_saved_page: Callable[[bytes], list[Post]]
    read_saved_topic: Callable[[bytes], PublicTopic]
    read_public_topic: Callable[[str, Clock, FarEnough, Progress], PublicTopic]
    inspect: Callable[[Account, Clock], Inspector]
    front_page: Callable[[Page], str | None]
    """The board's address, if this engine served the page. No two engines claim the same page."""


class Recognised(NamedTuple):
    engine: str
    url: str
    """The board's front page."""
    topic_url: str


_ENGINES = {
    "phpbb": _Engine(
        phpbb.PhpBB,
        phpbb.read_saved_page,
        public.read_saved_topic,
        public.read_public_topic,
        inspector.PhpBBInspector,
        inspector.front_page,
    ),
}
ENGINES = tuple(_ENGINES)


def open_board(engine: str, account: Account, clock: Clock) -> Board:
    """Makes no request: the board logs in when it is first used."""
    return _named(engine).open(account, clock)


def inspect_board(engine: str, account: Account, clock: Clock) -> Inspector:
    return _named(engine).inspect(account, clock)


def recognise(topic_url: str, clock: Clock) -> Recognised:
    """Which board a link to a topic leads to. It asks as a guest, and a private topic's login form tells as much."""
    page = landing_page(topic_url, clock)
    for name, engine in _ENGINES.items():
        if url := engine.front_page(page):
            check_same_site(page.url, url)
            return Recognised(name, url, _topic_shown(page, engine.open(Account(url, "", ""), clock)))
    if page.status != 200:
        raise UserError(
            Phrase(
                "That link gives HTTP {status}: it is mistyped, or the site turns programs away.", status=page.status
            )
        )
    raise UserError(Phrase("That page is not of a forum that Conteur knows. It knows: {engines}.", engines=ENGINES))


def _topic_shown(page: Page, board: Board) -> str:
    if page.status == 404:
        raise UserError(Phrase("The topic does not exist, or has been deleted."))
    addresses = [page.url, *(str(link["href"]) for link in page.soup.select("head link[rel=canonical][href]"))]
    for link in filter(None, map(board.topic_link, addresses)):
        return link
    raise UserError(Phrase("That is a page of the forum, but not a topic. Open any topic, and copy its address whole."))


def read_saved_page(engine: str, page: bytes) -> list[Post]:
    """The posts of a topic page, oldest first. Any other page raises `BoardError`, which names what it lacks."""
    return _named(engine).read_saved_page(page)


def read_saved_topic(engine: str, page: bytes) -> PublicTopic:
    return _named(engine).read_saved_topic(page)


def read_public_topic(engine: str, url: str, clock: Clock, far_enough: FarEnough, progress: Progress) -> PublicTopic:
    """As a guest, from the end back to the page on which a post is `far_enough`."""
    return _named(engine).read_public_topic(url, clock, far_enough, progress)


def _named(engine: str) -> _Engine:
    if engine not in _ENGINES:
        raise UserError(f"There is no board engine named {engine!r}. Choose among: {', '.join(ENGINES)}.")
    return _ENGINES[engine]
