"""What the daemon says about paste mode."""

from dataclasses import dataclass
from datetime import datetime

from conteur.game.events import Choice, PublicEvent, Question
from conteur.game.values import Turn


@dataclass(frozen=True)
class WriteToMaster(PublicEvent):
    """The bot's inbox is no longer read for this game."""

    master: str


@dataclass(frozen=True)
class AllOrdersIn(Question):
    """Only she can know. It has no default, since closing without them would lose orders that were sent in time."""

    turn: Turn
    due: datetime

    @property
    def choices(self) -> tuple[Choice, ...]:
        return (Choice("yes"),)

    @property
    def holds(self) -> str:
        return self.turn.name

    @property
    def subject(self) -> str:
        return f"orders:{self.turn.name}:{self.due.isoformat()}"
