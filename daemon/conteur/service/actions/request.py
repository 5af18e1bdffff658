"""What a door hands over, and what it gets back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from conteur.phrases import Phrase

Door = Literal["message", "mail", "command line", "console"]


@dataclass(frozen=True)
class Actor:
    name: str
    """Her name on the board; at the command line, the user's."""
    door: Door


@dataclass(frozen=True)
class Request:
    """An action of `verbs.VERBS`, with that function's arguments as she wrote them."""

    verb: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Report:
    """What an action returns."""

    done: Sequence[Phrase]
    warning: Sequence[Phrase] = ()
    """What it does that can't be taken back. If there is any, nothing is kept until she has agreed to it."""
    is_logged: bool = True
    """False if she only looked, and saw no secret of the deal."""


@dataclass(frozen=True)
class Outcome:
    lines: Sequence[Phrase]
    to_agree: str | None = None
    """If set, nothing was done, and `lines` are a warning. The same request with this token goes through."""


def done(text: str, /, **values: object) -> Report:
    return Report([Phrase(text, **values)])
