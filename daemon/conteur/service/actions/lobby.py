"""From sign-ups to the deal."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def enrol(table: Table, names: list[str] | None = None) -> Report:
    """By default, the proposed roster."""
    raise NotImplementedError


def drop(table: Table, names: list[str]) -> Report:
    """Off the table, or off the waiting list."""
    raise NotImplementedError


def deal(
    table: Table,
    roles: list[str] | None = None,
    given: dict[str, str] | None = None,
    reset: bool = False,
    show: bool = False,
) -> Report:
    """`given` has roles by player; an empty one goes back to the lot. With no argument, it only reports."""
    raise NotImplementedError


def start(table: Table, link: str, now: bool = False) -> Report:
    """Closes the sign-ups, and moves the game to that topic."""
    raise NotImplementedError
