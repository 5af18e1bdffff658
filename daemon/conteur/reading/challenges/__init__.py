"""Reads the private messages of Challenges: declarations, signs, retests and counters."""

from conteur.reading.challenges.moves import Move, UnclearMove
from conteur.reading.challenges.reader import read_move

__all__ = ["Move", "UnclearMove", "read_move"]
