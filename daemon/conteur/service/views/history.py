"""What has happened in a game, and who did it."""

from dataclasses import dataclass
from datetime import datetime

from conteur.phrases import Phrase
from conteur.service.table import Table


@dataclass(frozen=True)
class Step:
    at: datetime
    """In the game's zone."""
    what: Phrase
    who: str | None
    """A game master or a player; None for the daemon."""
    door: str | None
    number: int | None
    """What `undo` takes, if this can be undone."""
    undone: bool = False


def history(table: Table, secrets: bool = False, limit: int = 50, offset: int = 0) -> list[Step]:
    """The latest first. Without `secrets`, no step shows a role, an order or who sent one."""
    raise NotImplementedError
