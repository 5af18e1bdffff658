"""What a post may recall of earlier ones. All of it has been public."""

from dataclasses import dataclass

from conteur.game.values import Value
from conteur.rules.challenges.records import ActionView, Outcome, Place


@dataclass(frozen=True)
class Bout(Value):
    """A challenge that was settled."""

    scenario: int
    place: Place
    action: ActionView
    outcome: Outcome
    narrow: bool
    """The last signs were the same, and the pools decided."""

    @property
    def winner(self) -> str | None:
        """None for a difficulty."""
        return self._actor if self.outcome == "success" else self._defender

    @property
    def loser(self) -> str | None:
        return self._defender if self.outcome == "success" else self._actor

    @property
    def _actor(self) -> str:
        return self.action.actor.name

    @property
    def _defender(self) -> str | None:
        return self.action.defender.name if self.action.defender else None


@dataclass(frozen=True)
class Rivalry(Value):
    """Two characters who have met, whichever of them acted."""

    leader: str
    """Either one, if they are level."""
    trailer: str
    score: tuple[int, int]
    """The leader's wins, then the other's."""
    last: Bout


@dataclass(frozen=True)
class Form(Value):
    """How a character has fared, in attack and in defence."""

    name: str
    won: int = 0
    lost: int = 0
    run: int = 0
    """Wins in a row or, below zero, losses."""
    fresh_wound: str | None = None
    """Announced since his last challenge, and not healed."""


@dataclass(frozen=True)
class Past(Value):
    """As things stood before a challenge was settled."""

    scenario: int = 1
    settled: int = 0
    """How many challenges this scenario had seen."""
    forms: tuple[Form, ...] = ()
    """The actor's, then the defender's."""
    rivalry: Rivalry | None = None


@dataclass(frozen=True)
class Recap(Value):
    """A whole chronicle."""

    settled: int = 0
    first: Bout | None = None
    last: Bout | None = None
    forms: tuple[Form, ...] = ()
    """Most wins first."""
    rivalry: Rivalry | None = None
    """Of the two who met most often."""
    wounded: tuple[str, ...] = ()
    """Whoever was ever said to be."""
