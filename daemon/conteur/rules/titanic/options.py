"""Titanic's house options."""

from datetime import timedelta
from typing import Literal

from conteur.game.options import Length, Options, ZoneName

ActingRole = Literal[
    "stripper", "espia", "ermitano", "doctora", "susurrante", "justiciera", "politico", "sectaria", "asesino"
]


class TitanicOptions(Options):
    timezone: ZoneName = "Europe/Madrid"
    first_night: Length = timedelta(hours=24)
    """The length of night 1."""
    day: Length = timedelta(hours=48)
    """The length of a vote."""
    night: Length = timedelta(minutes=30)
    """From the verdict to the close of each later night. Orders are taken all day."""
    tiebreak: Length = timedelta(hours=1)
    """The length of the Político's hour."""
    stripper_killed_by: Literal["any", "blue"] = "any"
    """Who kills the Stripper when she blocks a shot: any killer, or ("blue") only the Sectaria and the Asesino."""
    dead_detectors_learn: bool = True
    """Whether a player killed in the night is still told what he spied, watched or sensed."""
    may_pass: tuple[ActingRole, ...] = ("justiciera",)
    """The roles for which passing counts as an order."""
    inaction_cards: Literal["private", "public"] = "private"
    """Whether a card for a missing order is told to its player alone, or in the chapter."""
    unbroken_tie: Literal["lots", "nobody", "master"] = "lots"
    """Who settles a tie that the Político leaves: lots, nobody (there is no lynch) or the game master."""
    politico_hour: Literal["tie", "always"] = "tie"
    """Whether his hour follows a tie or every vote, so that the wait betrays no hidden tie."""
