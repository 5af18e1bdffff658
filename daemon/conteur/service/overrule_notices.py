"""What players and game masters are told of her decisions."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy.orm import Session

from conteur.game.events import Event, MasterEvent, PrivateEvent, PublicEvent
from conteur.game.receipts import OrderRefused, Receipt, TargetDied
from conteur.game.ruleset import State
from conteur.game.values import Turn
from conteur.service.restoring.holding import hold_on
from conteur.service.turns.deadline_marks import review_key
from conteur.store.tables import Game, Mark


@dataclass(frozen=True)
class Paused(PublicEvent):
    pass


@dataclass(frozen=True)
class Resumed(PublicEvent):
    deadlines: tuple[tuple[Turn, datetime], ...]


@dataclass(frozen=True)
class DatesSkipped(PublicEvent):
    first_day: datetime
    last_day: datetime
    cancelled: bool = False


@dataclass(frozen=True)
class StillPaused(PrivateEvent):
    """Follows a text that names a deadline."""


@dataclass(frozen=True)
class EnteredByMaster(PrivateEvent):
    """Follows the receipt for what she entered in his name."""


@dataclass(frozen=True)
class Excused(PrivateEvent):
    days: tuple[datetime, datetime] | None
    """The first and the last. None for the open turn."""
    has_cards: bool
    """If not, the game waits for him instead."""


@dataclass(frozen=True)
class ExcuseCancelled(PrivateEvent):
    pass


@dataclass(frozen=True)
class MasterAdded(MasterEvent):
    name: str
    leads: bool
    waiting: tuple[tuple[int, str], ...]
    """The open questions, which the newcomer has not seen."""


@dataclass(frozen=True)
class MasterNotFound(MasterEvent):
    name: str


def with_pause_note(game: Game, events: list[Event]) -> list[Event]:
    dated = (event for event in events if any(getattr(event, key, None) for key in ("closes", "due", "deadlines")))
    # After a restore, a text must read as it did the first time, to be found on the board.
    if game.paused_at and not hold_on(game) and isinstance(event := next(dated, None), PrivateEvent):
        return [*events, StillPaused(event.to)]
    return events


def without_spent_deadline(session: Session, game: Game, state: State, event: Event) -> Event:
    """Once she has closed a turn, the answer to an order that came just before offers no time to change it."""
    if not isinstance(event, Receipt | OrderRefused | TargetDied):
        return event
    is_about_the_time = isinstance(event, OrderRefused) and event.reason in ("late", "seen_late")
    timer = state.timers.get(event.turn.name)
    if timer and not is_about_the_time and session.get(Mark, (game.id, review_key(timer))):
        return replace(event, closes=None)
    return event
