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
    day: Length = timedelta(hours=48)
    night: Length = timedelta(minutes=30)
    tiebreak: Length = timedelta(hours=1)
    stripper_killed_by: Literal["any", "blue"] = "any"
    dead_detectors_learn: bool = True
    may_pass: tuple[ActingRole, ...] = ("justiciera",)
    inaction_cards: Literal["private", "public"] = "private"
    unbroken_tie: Literal["lots", "nobody", "master"] = "lots"
    politico_hour: Literal["tie", "always"] = "tie"
