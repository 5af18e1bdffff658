"""The storyteller's commands, one a line. docs/running/storyteller.md lists them."""

from conteur.dialects.challenges.storyteller.dialogue import understand
from conteur.dialects.challenges.storyteller.events import StorytellerHelp
from conteur.game.events import Event
from conteur.game.values import MASTER

__all__ = ["help", "understand"]


def help() -> Event:
    return StorytellerHelp(MASTER)
