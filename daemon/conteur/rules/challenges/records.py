"""The facts that events are made of. None holds a sealed sign, except `SheetView` for its owner."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from conteur.game.values import Value
from conteur.rules.challenges.sheets import Nature, Sign, Who

Step = Literal["declare", "throw", "retest", "counter", "opposition", "approval"]
"""What a scene waits for. The last two are the storyteller's, and have no time-out."""
Side = Literal["actor", "defender"]
SIDES: tuple[Side, Side] = ("actor", "defender")
Outcome = Literal["success", "failure"]
Use = Literal["retest", "counter"]
Edge = Literal["tier", "celerity", "pool", "lot", "rank"]
"""Why an action precedes the next: not physical, more Celerity, a larger pool, lots, or the next is a later extra."""


@dataclass(frozen=True)
class Place(Value):
    scene: str
    topic: str | None = None
    """None for the game's own."""
    quick: bool = False
    """A quick challenge: `scene` is then a number such as "#3", and there are no rounds to speak of."""


@dataclass(frozen=True)
class ActionView(Value):
    number: int
    """No other action of the chronicle has it."""
    actor: Who
    nature: Nature
    text: str
    """May be empty."""
    defender: Who | None = None
    difficulty: int | None = None
    """With neither this nor a defender, the storyteller has not said, or has said that it needs no challenge."""
    rank: int = 1
    """1 for his first action of the round, 2 for his first extra one..."""
    celerity: int = 0
    """The level in use."""


@dataclass(frozen=True)
class Slot(Value):
    """A place in the order of play."""

    actor: Who
    rank: int


@dataclass(frozen=True)
class Initiative(Value):
    round: int
    order: tuple[Slot, ...]
    """Every action of the round."""
    position: int
    """Of this action in `order`, from 1."""
    edge: Edge | None
    """None for the last."""
    silent: tuple[Who, ...] = ()
    """Those who had declared nothing by the time-out."""


@dataclass(frozen=True)
class Throw(Value):
    actor_sign: Sign
    defender_sign: Sign
    """The house's, against a difficulty."""
    winner: Side | None
    """None: the pools were equal, and they throw again."""
    decided_by: Literal["signs", "pools", "equal_pools"]
    """When pools are hidden, a defender who wins on equal ones wins by `pools`."""
    pools: tuple[int, int] | None = None
    """The actor's, then the defender's or the difficulty. Only on a tie, and if the house shows them."""
    drawn: tuple[Side, ...] = ()
    """Whose sign came by lot: a silent player's, or the house's."""


@dataclass(frozen=True)
class Spend(Value):
    """One point of an ability."""

    who: Who
    ability: str


@dataclass(frozen=True)
class Exchange(Value):
    """A throw, a retest with its throw, or a retest with its counter."""

    throw: Throw | None = None
    retest: Spend | None = None
    counter: Spend | None = None


@dataclass(frozen=True)
class Gauge(Value):
    name: str
    """A nature or an ability."""
    left: int
    full: int
    staked: int = 0
    """How many of the traits left are bid in challenges under way."""


@dataclass(frozen=True)
class Awaited(Value):
    """What a scene needs from a character, or from the storyteller about a character."""

    place: Place
    character: Who
    step: Step
    due: datetime | None
    """None while no time-out runs."""
    action: ActionView | None = None
    """None for `declare`."""


@dataclass(frozen=True)
class Request(Value):
    """A retest or a counter that awaits the storyteller."""

    number: int
    place: Place
    who: Who
    use: Use
    ability: str
    action: ActionView


@dataclass(frozen=True)
class Sealed(Value):
    place: Place | None
    """None: for any scene."""
    signs: tuple[Sign, ...]
    purpose: Literal["throw", "action", "advance"]
    """The throw at hand, his actions to come, or left in advance."""


@dataclass(frozen=True)
class SheetView(Value):
    who: Who
    pools: tuple[Gauge, ...]
    """Physical, social, mental."""
    celerity: int
    abilities: tuple[Gauge, ...]
    wounds: tuple[str, ...] = ()
    no_retest: bool = False
    no_counter: bool = False
    scenes: tuple[Place, ...] = ()
    awaited: tuple[Awaited, ...] = ()
    planned: tuple[tuple[Place, ActionView], ...] = ()
    """Declared, and not yet begun."""
    sealed: tuple[Sealed, ...] = ()
    """Empty unless its own player asked for it."""


@dataclass(frozen=True)
class SceneView(Value):
    place: Place
    round: int
    cast: tuple[Who, ...]
    difficulty: int | None
    awaited: tuple[Awaited, ...]
    """Empty while it is paused."""
    actions: tuple[ActionView, ...]
    """The one at hand, then those to come."""
