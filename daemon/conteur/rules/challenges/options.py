"""The house options of Challenges."""

from datetime import timedelta
from typing import Literal, Self

from pydantic import model_validator

from conteur.game.options import Length, Options, ZoneName


class ChallengesOptions(Options):
    timezone: ZoneName = "Europe/Paris"
    defender_bids: bool = False
    """The defender stakes a trait too, if he has one, and loses it when the action succeeds."""
    equal_pools: Literal["defender", "throw_again"] = "defender"
    """What follows the same sign and equal pools."""
    tie_pools: Literal["shown", "hidden"] = "shown"
    """Whether a tie's result gives the two pools, or only who won."""
    remind_after: Length | None = None
    """When a player is reminded, from the start of a wait. If none, at half of `time_out`."""
    time_out: Length = timedelta(hours=48)
    """How long a scene waits for a player."""
    on_silence: Literal["move_on", "ask"] = "move_on"
    """At the time-out: skip the action, draw the sign or close the window; or ask the storyteller."""

    @property
    def reminder_delay(self) -> timedelta:
        return self.remind_after or self.time_out / 2

    @model_validator(mode="after")
    def _check_delays(self) -> Self:
        if self.reminder_delay >= self.time_out:
            raise ValueError("remind_after must be shorter than time_out")
        return self
