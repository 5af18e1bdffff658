"""What the daemon answers when a player's message makes no command."""

from dataclasses import dataclass

from conteur.dialects.challenges.intents import Doubt, Intent
from conteur.game.events import PrivateEvent, Refusal
from conteur.rules.challenges.records import Awaited, Gauge


@dataclass(frozen=True)
class MoveUnclear(Refusal):
    character: str
    doubt: Doubt
    options: tuple[Intent, ...] = ()
    act: int = 0
    name: str | None = None
    abilities: tuple[Gauge, ...] = ()
    """All those of his sheet."""
    awaited: tuple[Awaited, ...] = ()


@dataclass(frozen=True)
class AnswerLapsed(Refusal):
    """It answers a question about a step that has passed."""

    awaited: tuple[Awaited, ...]


@dataclass(frozen=True)
class NoMoveNoted(PrivateEvent):
    awaited: tuple[Awaited, ...]


@dataclass(frozen=True)
class TalkWithheld(PrivateEvent):
    """It may show a sign, and the storyteller may have to throw against him."""

    awaited: tuple[Awaited, ...]


@dataclass(frozen=True)
class PlayerHelp(PrivateEvent):
    awaited: tuple[Awaited, ...]


@dataclass(frozen=True)
class PartNotNoted(Refusal):
    """Of a message that names several scenes."""

    scene: str


@dataclass(frozen=True)
class ReadingsDeclined(Refusal):
    """He meant none of them. Being a refusal, it closes the question, which talk does not."""

    awaited: tuple[Awaited, ...]
