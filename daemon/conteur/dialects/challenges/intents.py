"""What a player wants, while it may still lack something that a command needs."""

from dataclasses import dataclass
from typing import Literal

from conteur.game.values import Value
from conteur.rules.challenges.sheets import Nature, Sign

Doubt = Literal[
    "unsure",
    "condition",
    "negation",
    "several_moves",
    "too_long",
    "which_character",
    "which_scene",
    "which_sign",
    "which_nature",
    "which_opponent",
    "which_ability",
    "maybe_action",  # It may be only talk.
    "unknown_name",
    "unknown_ability",
    "needs_celerity",
    "celerity_alone",
    "for_good",  # He wants no retest, and no challenge is under way.
]


@dataclass(frozen=True)
class Act(Value):
    text: str = ""
    nature: Nature | None = None
    against: str | None = None
    sign: Sign | None = None
    maybe_against: tuple[str | None, ...] = ()
    """He must be asked which. None stands for nobody."""


@dataclass(frozen=True)
class Intent(Value):
    character: str
    kind: Literal["declare", "skip", "throw", "leave", "retest", "counter", "pass", "cancel", "never_retest"]
    scene: str | None = None
    acts: tuple[Act, ...] = ()
    celerity: int = 0
    quick: bool = False
    ability: str | None = None
    sign: Sign | None = None
    later_signs: tuple[Sign, ...] = ()
    no_retest: bool = False
    """Said along with a sign or an action."""
    may_answer_an_offer: bool = False
    """It was said before the action."""


@dataclass(frozen=True)
class Unsure:
    """He must be asked. The options are what he may have meant."""

    doubt: Doubt
    options: tuple[Intent, ...] = ()
    act: int = 0
    """Which of a declaration's actions it is about."""
    name: str | None = None
    """The ability that is not on his sheet."""
