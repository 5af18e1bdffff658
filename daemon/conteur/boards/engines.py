"""The forum engines that have an adapter, by the name that the configuration uses."""

from collections.abc import Callable
from typing import NamedTuple

from conteur.boards import phpbb
from conteur.boards.board import Account, Board, Post
from conteur.clock import Clock
from conteur.errors import UserError


class _Engine(NamedTuple):
    open: Callable[[Account, Clock], Board]
    read_saved_page: Callable[[bytes], list[Post]]


_ENGINES = {"phpbb": _Engine(phpbb.PhpBB, phpbb.read_saved_page)}
ENGINES = tuple(_ENGINES)


def open_board(engine: str, account: Account, clock: Clock) -> Board:
    """Makes no request: the board logs in when it is first used."""
    return _named(engine).open(account, clock)


def read_saved_page(engine: str, page: bytes) -> list[Post]:
    """The posts of a topic page, oldest first. Any other page raises `BoardError`, which names what it lacks."""
    return _named(engine).read_saved_page(page)


def _named(engine: str) -> _Engine:
    if engine not in _ENGINES:
        raise UserError(f"There is no board engine named {engine!r}. Choose among: {', '.join(ENGINES)}.")
    return _ENGINES[engine]
