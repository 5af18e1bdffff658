"""Named deadlines, and where they fall on the table's wall clock."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Literal

from conteur.game.options import Options
from conteur.game.values import Seat, Turn

DAY = timedelta(days=1)
SLACK = timedelta(hours=2)
"""How much shorter a turn may be made so that it closes at the usual hour."""


@dataclass
class Timer:
    turn: Turn
    due: datetime
    set_at: datetime
    length: timedelta
    closes: Literal["posts", "messages"]
    """What players send to meet this deadline."""
    awaits: str | None = None
    """The signal of the post that announces it. It can't expire before that post is visible."""
    tentative: bool = False
    """It follows a turn that is still open, and players may already act for it."""
    spared: list[Seat] = field(default_factory=list)
    opened_at: datetime | None = None
    """Since when players can act for it. Unlike `set_at`, it stays put when the deadline moves."""
    remind_after: timedelta | None = None
    """From `opened_at`. By default the operator says how long before a deadline reminders go."""
    concerns: tuple[Seat, ...] | None = None
    """The only seats that it could be waiting for, as anybody can tell. By default, all the living."""

    def __post_init__(self) -> None:
        self.opened_at = self.opened_at or self.set_at

    @property
    def name(self) -> str:
        return self.turn.name

    @property
    def running(self) -> bool:
        return self.awaits is None and not self.tentative

    @property
    def secret(self) -> bool:
        """Who has met it is private, so nothing about them may delay it."""
        return self.closes == "messages"


def tolerance(length: timedelta) -> timedelta:
    """The share of a turn that polling and flood control may eat without the deadline moving."""
    return min(timedelta(minutes=5), length / 5)


def next_minute(moment: datetime) -> datetime:
    whole = moment.replace(second=0, microsecond=0)
    return whole if whole == moment else whole + timedelta(minutes=1)


def deadline(start: datetime, length: timedelta, options: Options) -> datetime:
    """When a turn ends. Whole days are counted on the wall clock, so that 22:00 stays 22:00 across a clock change."""
    start = next_minute(start.astimezone(UTC))
    if length % DAY:
        return next_minute(start + length)
    end = start.astimezone(options.zone) + length
    if options.closes_at is not None:
        earliest = end - SLACK
        end = datetime.combine(earliest.date(), options.closes_at, options.zone)
        if end < earliest:
            end += DAY
    return end.astimezone(UTC)


def deadline_after(previous: datetime, now: datetime, length: timedelta, options: Options) -> datetime:
    """Counts from the previous deadline if that has only just passed; a late turn gets its full length."""
    just_passed = timedelta(0) <= now - previous <= tolerance(length)
    return deadline(previous if just_passed else now, length, options)
