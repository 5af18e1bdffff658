"""Texts that have not reached the board: to paste, failed, or only shown in shadow mode."""

from dataclasses import dataclass
from datetime import datetime

from conteur.service.table import Table


@dataclass(frozen=True)
class Unsent:
    number: int
    kind: str
    """post, edit, room, message or mail."""
    to: str | None
    """A member's or a room's name; None for the topic."""
    subject: str
    text: str
    """In the board's markup. Secret unless `to` is None."""
    at: datetime
    link: str | None = None
    """The topic to post it in, or the post to edit."""
    error: str | None = None


def to_paste(table: Table) -> list[Unsent]:
    """In the order in which she should send them."""
    return []


def failed(table: Table) -> list[Unsent]:
    return []


def would_have_sent(table: Table, limit: int = 50) -> list[Unsent]:
    """In shadow mode, the latest first."""
    return []
