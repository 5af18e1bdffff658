"""Everything that can happen to a game."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from conteur.game.experience import Record
from conteur.game.values import Seat, Value, Words


@dataclass(frozen=True)
class Command(Value):
    pass


# From players


@dataclass(frozen=True)
class Order(Command):
    by: Seat
    action: str
    targets: tuple[Seat, ...]
    sent_at: datetime
    text: Words | None = None


@dataclass(frozen=True)
class Vote(Command):
    by: Seat
    target: Seat
    sent_at: datetime
    post: str
    admitted: bool = False
    """Its time was in doubt, and the game master let it count."""
    by_master: bool = False
    """She set it herself, so it has no post."""


@dataclass(frozen=True)
class Unvote(Command):
    by: Seat
    sent_at: datetime
    post: str


@dataclass(frozen=True)
class SpoiledVote(Command):
    """A post that looks like a vote and could not be read as one."""

    by: Seat
    reason: str
    sent_at: datetime
    post: str
    candidates: tuple[Seat, ...] = ()


@dataclass(frozen=True)
class VoteAltered(Command):
    """A post that held a vote no longer holds that vote."""

    by: Seat
    post: str
    deleted: bool


@dataclass(frozen=True)
class AskStanding(Command):
    by: Seat


# From the daemon


@dataclass(frozen=True)
class Begin(Command):
    records: tuple[Record, ...] = ()
    """A seat that has none is a newcomer's."""


@dataclass(frozen=True)
class Expire(Command):
    timer: str


@dataclass(frozen=True)
class Delivered(Command):
    """All the texts that carry this signal are out."""

    signal: str
    at: datetime
    surely_by: datetime | None = None
    """For a post that a moderator approved at some time between `at` and this."""


# From the game master


@dataclass(frozen=True)
class MoveDeadline(Command):
    timer: str
    due: datetime
    announced: bool = True


@dataclass(frozen=True)
class Spare(Command):
    """These seats get no card when this timer expires."""

    timer: str
    seats: tuple[Seat, ...]
    by_master: bool = True
    """False when the daemon does it, out of doubt."""
    whole_turn: bool = False
    """Nor for an earlier deadline of this turn whose cards are still to come."""


@dataclass(frozen=True)
class SetVote(Command):
    """Takes the place of all that he posted before `sent_at`. With no target, he may vote again."""

    by: Seat
    target: Seat | None
    sent_at: datetime


@dataclass(frozen=True)
class GiveCard(Command):
    seat: Seat
    kind: str
    timer: str
    """The turn that earned it."""


@dataclass(frozen=True)
class Pardon(Command):
    seat: Seat
    kind: str | None = None
    timer: str | None = None
    """The turn that earned it; by default, the latest."""


@dataclass(frozen=True)
class Remove(Command):
    seat: Seat


@dataclass(frozen=True)
class Replace(Command):
    """Another member now holds this seat."""

    seat: Seat
    clear_cards: bool = False


@dataclass(frozen=True)
class End(Command):
    """Stops the game where it stands, with its epilogue."""

    winner: str | None = None


@dataclass(frozen=True)
class Join(Command):
    """A new seat, at a table that is already playing."""

    seat: Seat


@dataclass(frozen=True)
class Ruling(Command):
    """The answer to a question that the rules asked."""

    question: str
    choice: str


@dataclass(frozen=True)
class Clue(Command):
    """Takes the place of the next clue that the rules would give. With no text, that clue is vetoed."""

    text: Words | None


def to_json(value: object) -> dict[str, Any]:
    """A command or an event, as the journal keeps it."""
    return {"type": type(value).__name__, **to_jsonable_python(value)}


def command_from_json(stored: dict[str, Any]) -> Command:
    kinds = {kind.__name__: kind for kind in Command.__subclasses__()}
    return TypeAdapter(kinds[stored["type"]]).validate_python(stored)
