"""What can be wrong with the service. Nothing in a trouble is a game's secret."""

from dataclasses import dataclass, field
from typing import Literal

from conteur.phrases import Phrase
from conteur.service import notices

Kind = Literal["stopped", "storage", "stalled", "login", "reading", "topic", "late", "sending", "stuck", "disk"]
"""The gravest first."""


@dataclass
class Trouble:
    kind: Kind
    name: str = ""
    """Of the board, the mailbox, the game or the worker."""
    reason: str = ""
    games: set[int] | None = None
    """Those that it harms. None for all of them."""
    reported: set[int] = field(default_factory=set)
    """The games whose masters already know, from another notice."""
    notice: notices.SourceDown | None = None
    is_symptom: bool = False
    """Another trouble explains it. It starts no alert, and keeps one that has gone from being called over."""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"

    @property
    def headline(self) -> Phrase:
        return headline(self.key)

    def __str__(self) -> str:
        return " ".join(f"{self.headline}: {self.reason.rstrip('.')}".split()) if self.reason else str(self.headline)


def headline(key: str) -> Phrase:
    kind, _, name = key.partition(":")
    return {
        "stopped": Phrase("the daemon is not running"),
        "storage": Phrase("the database can't be written"),
        "stalled": Phrase("the daemon has stalled ({name})", name=name),
        "login": Phrase("a login was refused ({name})", name=name),
        "reading": Phrase("nothing can be read from {name}", name=name),
        "topic": Phrase("a topic of {name} can't be read", name=name),
        "late": Phrase("{name} is no longer being polled", name=name),
        "sending": Phrase("texts for {name} can't be sent", name=name),
        "stuck": Phrase("{name} is stuck", name=name),
        "disk": Phrase("the disk is nearly full"),
    }[kind]
