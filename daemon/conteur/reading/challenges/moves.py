"""What a message can turn out to be."""

from dataclasses import dataclass
from typing import Literal

Action = Literal["declare", "throw", "retest", "counter", "pass", "cancel"]
Reason = Literal[
    "condition",  # Also hesitation and questions.
    "negation",
    "unsure",  # It may be a move, or only prose.
    "several_moves",
    "missing_sign",
    "missing_nature",
    "missing_deed",
    "missing_ability",
    "unknown_ability",
    "unknown_name",
    "unclear_target",
    "too_long",
]


@dataclass(frozen=True)
class Move:
    action: Action
    targets: tuple[str, ...] = ()
    nature: str | None = None
    sign: str | None = None
    """A declaration or a retest may bring its sign along."""
    ability: str | None = None


@dataclass(frozen=True)
class UnclearMove:
    """It looks like a move, and its sender must be asked."""

    reason: Reason
    options: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Claim:
    """What one clause seems to ask for."""

    move: Move
    position: int
    doubt: Reason | None = None
    is_faint: bool = False
    """Worth a question only if the message holds nothing better."""


def faint(move: Move, position: int, doubt: Reason = "unsure") -> Claim:
    return Claim(move, position, doubt, is_faint=True)
