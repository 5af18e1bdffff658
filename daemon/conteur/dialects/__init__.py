"""How the people of a rule set talk to the daemon, where orders aimed at players don't cover it.

A dialect is found through the `conteur.dialects` entry point of its rule set's name. Most rule sets need none.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, Protocol

from conteur.game.commands import Command
from conteur.game.events import Event
from conteur.game.values import Seat
from conteur.phrases import Phrase


@dataclass(frozen=True)
class Message:
    by: Seat
    """`MASTER` for the game master."""
    text: str
    sent_at: datetime
    asked: dict[str, Any] | None = None
    """The `asks` of his last message that was more than talk."""


@dataclass(frozen=True)
class Setting:
    names: Mapping[Seat, Sequence[str]]
    """What each player is called, his account's name first."""
    topic_link: Callable[[str], str | None]
    """The usual form of a link, or None if it names no topic of the game's board."""
    own_words: Path | None = None


@dataclass(frozen=True)
class Understanding:
    """With nothing in it, the message was mere manners."""

    commands: tuple[Command, ...] = ()
    says: tuple[Event, ...] = ()
    asks: dict[str, Any] | None = None
    """Whatever will be needed to read the answer, if `says` asks something. It is stored as JSON."""
    for_master: bool = False
    """It is talk, which she should read."""
    is_puzzled: bool = False
    """Nothing was made of it, and `says` is mere help."""
    only_looks: bool = False
    """Its commands change nothing."""
    warning: tuple[Phrase, ...] = ()
    if_agreed: "Understanding | None" = None
    """If `says` asks her to confirm: for the doors that show the `warning` and ask by themselves."""


class Dialect(Protocol):
    def understand(self, state: Any, message: Message, setting: Setting) -> Understanding:
        """Changes nothing, and may be called more than once for a message."""

    def check_words(self, own_words: Path) -> None:
        """Raises `UserError` if a community's word files for this dialect hold a mistake."""


@cache
def find_dialect(rules: str) -> Dialect | None:
    installed = entry_points(group="conteur.dialects")
    dialect: Dialect | None = installed[rules].load()() if rules in installed.names else None
    return dialect
