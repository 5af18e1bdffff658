"""The house options of Loups-Garous."""

from datetime import date, datetime, time, timedelta
from typing import Literal, Self

from pydantic import model_validator

from conteur.game.options import Hour, Length, Options, ZoneName
from conteur.game.timers import DAY


class LoupsGarousOptions(Options):
    timezone: ZoneName = "Europe/Paris"
    night_at: Hour = time(20)
    """The council closes and the night falls."""
    wolves_lock_at: Hour = time(14)
    """The wolves' vote locks, and the witch is told the victim."""
    council_at: Hour = time(17)
    """The night ends and the council opens."""
    cupid_time: Length = timedelta(hours=12)
    """How long Cupid has to choose, before the first night."""
    shortest_night: Length = timedelta(hours=12)
    """A night that falls closer than this to `council_at` runs on for another day."""
    cards: Literal["off", "votes", "actions", "both"] = "off"
    """What earns a yellow card when it is missed."""
    inaction_cards: Literal["private", "public"] = "private"
    """Whether a card for a missing order is announced, which exposes an idle wolf or Cupid."""
    votes: Literal["changeable", "final"] = "changeable"
    """Whether a player's last vote stands, or his first."""
    idle_wolves: Literal["nobody", "lots"] = "nobody"
    """The victim when no wolf has voted."""
    tie_without_angel: Literal["nobody", "lots"] = "nobody"
    """Who dies of a tie when no Angel lives."""
    first_night_starts: Literal["chosen", "time_up"] = "chosen"
    """Whether the first night falls when Cupid has chosen, or when his time is up, which hides when he was online."""
    idiot_spared: Literal["always", "once"] = "always"
    """How often the Idiot survives being voted out."""
    mixed_lovers: Literal["win", "nobody"] = "win"
    """Whether a wolf and a non-wolf in love win as the last two alive, or nobody does."""
    clues: Literal["send", "review"] = "send"
    """Whether the game master is shown each of the Tavernier's clues first."""
    night_causes: Literal["secret", "public"] = "secret"
    """Whether a chapter tells the devoured from the poisoned, and so that the poison is gone."""

    @property
    def council_length(self) -> timedelta:
        return _between(self.council_at, self.night_at)

    @property
    def hunt_length(self) -> timedelta:
        return _between(self.night_at, self.wolves_lock_at)

    @property
    def witch_window(self) -> timedelta:
        return _between(self.wolves_lock_at, self.council_at)

    @property
    def night_length(self) -> timedelta:
        return _between(self.night_at, self.council_at)

    @model_validator(mode="after")
    def _check_hours(self) -> Self:
        if self.closes_at is not None:
            raise ValueError("these rules have no closes_at. Set night_at, wolves_lock_at and council_at")
        parts = (self.hunt_length, self.witch_window, self.council_length)
        if not all(parts) or sum(parts, timedelta()) != DAY:
            raise ValueError("night_at, wolves_lock_at and council_at must differ, and come round in that order")
        return self


def _between(start: time, end: time) -> timedelta:
    return (datetime.combine(date.min, end) - datetime.combine(date.min, start)) % DAY
