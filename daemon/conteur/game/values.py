"""The small words of every game."""

from dataclasses import dataclass
from typing import Self

Seat = str
"""A place at the table. Which member holds it is kept outside the game's state."""
MASTER: Seat = "master"
"""Stands for the game master wherever she is named, speaks or is spoken to as a player would be."""


class RuleError(Exception):
    """A deal, a script or a game master's command that the rules can't follow. The message says why."""


class Value:
    """A frozen dataclass all the way down, which copies of a state may therefore share."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True)
class Turn(Value):
    kind: str
    number: int

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.number}"


@dataclass(frozen=True)
class Words(Value):
    """A player's free text. The state holds only its id and what the rules need to know of it."""

    id: int
    count: int
    names_a_role: bool = False
