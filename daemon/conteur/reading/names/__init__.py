"""Finds whom a written name stands for: one clear winner, or nobody."""

from conteur.reading.names.match import Fit, Match
from conteur.reading.names.roster import LONGEST_NAME, Roster

__all__ = ["LONGEST_NAME", "Fit", "Match", "Roster"]
