"""What is said about a chapter under review."""

from dataclasses import dataclass
from datetime import datetime

from conteur.game.events import MasterEvent, PublicEvent


@dataclass(frozen=True)
class StoryDelayed(PublicEvent):
    """The table is never told why."""

    place: str | None

    @property
    def topic_url(self) -> str | None:
        return self.place


@dataclass(frozen=True)
class DraftReady(MasterEvent):
    """The draft itself follows, and then `DraftChoices`."""

    number: int


@dataclass(frozen=True)
class DraftChoices(MasterEvent):
    """With no `default_at`, the game waits for her."""

    number: int
    default_at: datetime | None


@dataclass(frozen=True)
class DraftStillWaits(MasterEvent):
    number: int


@dataclass(frozen=True)
class DraftSentAsItWas(MasterEvent):
    number: int


@dataclass(frozen=True)
class OwnChapterNotFound(MasterEvent):
    """Her link leads to no post that a game master made in the topic since the draft."""

    number: int
