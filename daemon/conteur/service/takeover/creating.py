"""Creates a game that is already under way."""

from collections.abc import Sequence
from dataclasses import dataclass

from conteur.service.actions.request import Outcome
from conteur.service.context import Context
from conteur.service.creation import NewGame


@dataclass(frozen=True)
class Situation:
    """Where the game stands, as she wrote it."""

    players: str
    """A table with a line for each player, typed or pasted from a spreadsheet. `example` shows one."""
    turn: str = ""
    """Such as "day 3", "nuit 2" or "día 3"."""
    from_post: str = ""
    """The link to the post that opened that turn."""
    deadline: str = ""


def take_over(context: Context, plan: NewGame, situation: Situation, agreed: str | None = None) -> Outcome:
    """The plan names no players. As with `perform`, it first returns a summary to agree to."""
    raise NotImplementedError


def example(rules: str, language: str) -> str:
    """A table of players to fill in."""
    raise NotImplementedError


def explanation(rules: str) -> Sequence[object]:
    """Phrases that say what each of its columns takes."""
    raise NotImplementedError
