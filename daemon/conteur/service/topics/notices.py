"""What is said when a game's topic changes."""

from dataclasses import dataclass
from typing import Literal

from conteur.game.events import MasterEvent, PublicEvent

Trouble = Literal["locked", "gone", "split"]
Objection = Literal["locked", "gone", "taken"]


@dataclass(frozen=True)
class GameLeft(PublicEvent):
    old: str
    new: str

    @property
    def topic_url(self) -> str:
        return self.old


@dataclass(frozen=True)
class GameArrived(PublicEvent):
    pass


@dataclass(frozen=True)
class TopicChanged(MasterEvent):
    """With `merged`, the game followed its posts by itself."""

    merged: bool


@dataclass(frozen=True)
class TopicRefused(MasterEvent):
    """The game stays where it was."""

    link: str
    objection: Objection


@dataclass(frozen=True)
class TopicLost(MasterEvent):
    """The game holds. `link` is where the post that opened the turn went, if that is known."""

    trouble: Trouble
    link: str | None


@dataclass(frozen=True)
class PostsSplitOff(MasterEvent):
    """The game goes on where it is."""

    link: str
