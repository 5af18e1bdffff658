"""The answer to "whose name is this?"."""

from dataclasses import dataclass, field
from enum import Enum, auto


class Fit(Enum):
    WHOLE = auto()
    PART = auto()
    """One of its words, a beginning or the initials."""
    TYPO = auto()
    NEAR = auto()
    """Worth naming in a question, but it may well be someone else's name."""
    NONE = auto()


@dataclass(frozen=True)
class Match:
    candidates: tuple[str, ...] = ()
    fit: Fit = Fit.NONE
    why: str = field(default="", compare=False)
    """The kind of evidence, such as "initials" or "typo", or what stood in its way, such as "negated"."""

    @property
    def key(self) -> str | None:
        return self.candidates[0] if len(self.candidates) == 1 and self.fit is not Fit.NEAR else None
