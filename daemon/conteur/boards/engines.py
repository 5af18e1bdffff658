"""The forum engines that have an adapter, by the name that the configuration uses."""

from collections.abc import Callable
from typing import NamedTuple

from conteur.boards import phpbb
from conteur.boards.board import Account, Board, Post, PublicTopic
from conteur.boards.phpbb import public
from conteur.clock import Clock
from conteur.errors import UserError

FarEnough = Callable[[Post], bool]
Progress = Callable[[int, int | None], None]
"""Is told how many posts have been read, and of how many."""


class _Engine(NamedTuple):
    open: Callable[[Account, Clock], Board]
    read_saved_page: Callable[[bytes], list[Post]]
    read_saved_topic: Callable[[bytes], PublicTopic]
    read_public_topic: Callable[[str, Clock, FarEnough, Progress], PublicTopic]


_ENGINES = {"phpbb": _Engine(phpbb.PhpBB, phpbb.read_saved_page, public.read_saved_topic, public.read_public_topic)}
ENGINES = tuple(_ENGINES)


def open_board(engine: str, account: Account, clock: Clock) -> Board:
    """Makes no request: the board logs in when it is first used."""
    return _named(engine).open(account, clock)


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
