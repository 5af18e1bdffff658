"""What a private message can turn out to be."""

from dataclasses import dataclass, field
from typing import Literal

Doubt = Literal[
    "negation",
    "condition",
    "unknown_name",
    "ambiguous_name",
    "several_targets",
    "missing_target",
    "several_actions",
    "no_action",
    "not_your_action",
    "missing_text",
    "unsure",
]


@dataclass(frozen=True)
class Ordered:
    action: str
    targets: tuple[str, ...] = ()
    text: str | None = None


@dataclass(frozen=True)
class Unclear:
    """It looks like an order, and its sender must be asked. "condition" also covers hesitation and questions."""

    reason: Doubt
    candidates: tuple[str, ...] = ()
    action: str | None = None
    options: tuple[Ordered, ...] = field(default=(), compare=False)
    """The complete orders that it may have meant, as written. None after a negation or a condition."""


@dataclass(frozen=True)
class WantsStatus:
    """The sender asks for his role, his standing order or the deadline."""


@dataclass(frozen=True)
class VoteByMessage:
    """A vote, which belongs in the topic."""


@dataclass(frozen=True)
class Talk:
    for_master: bool


Reading = Ordered | Unclear | WantsStatus | VoteByMessage | Talk


def orders_in(reading: Reading) -> tuple[Ordered, ...]:
    """The order that it is, or those that it may be."""
    if isinstance(reading, Ordered):
        return (reading,)
    return reading.options if isinstance(reading, Unclear) else ()
