"""A game that was begun by hand, as its rules are told of it."""

from dataclasses import dataclass

from conteur.game.commands import Command


@dataclass(frozen=True)
class TakeOver(Command):
    """Takes the place of `Begin`."""
