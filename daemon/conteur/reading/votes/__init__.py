"""Reads a post as a vote: a name in red, or marked as the game's custom has it."""

from conteur.oversize import TooLong
from conteur.reading.votes.ballots import Ballot, Flaw, Spoiled, Voted, Withdrawn
from conteur.reading.votes.reader import read_vote, read_vote_in_any_language

__all__ = ["Ballot", "Flaw", "Spoiled", "TooLong", "Voted", "Withdrawn", "read_vote", "read_vote_in_any_language"]
