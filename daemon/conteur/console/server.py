"""Serves the console from a thread of the daemon."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Protocol

from conteur.service.context import Context


class Practice(Protocol):
    """What `conteur demo --play` adds to the console."""

    board_url: str

    def advance(self, length: timedelta | None) -> None:
        """Moves the clock by that much, or past the next deadline, and returns once the daemon has caught up."""


@contextmanager
def serving(context: Context, practice: Practice | None = None) -> Iterator[str]:
    """Yields its address."""
    raise NotImplementedError
    yield
