"""What every game remembers. Nothing here changes once it is written."""

from dataclasses import dataclass
from typing import Literal

from conteur.game.values import Seat, Turn, Value


@dataclass(frozen=True)
class Death(Value):
    """Public. It never says whose doing it was."""

    seat: Seat
    role: str
    cause: str
    """`lynched`, `killed` (at night), `scurvy`, `removed` (by the game master), or one of the rule set's own."""
    turn: Turn


@dataclass(frozen=True)
class Correction(Value):
    """Something that the game master did to a seat."""

    turn: Turn
    what: Literal["spared", "carded", "pardoned", "removed", "replaced", "vote_admitted", "vote_set", "vote_voided"]
    seat: Seat
