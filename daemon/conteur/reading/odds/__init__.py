"""A second opinion on a message: how likely each of its readings is, by weights fitted on labelled messages.

The grammar knows why a sentence means what it does, and is lost where its lists end. The odds know no why, and degrade
gently. A message is acted on only where the odds are high, and they need not be as high where the grammar agrees.
"""

from conteur.reading.odds.case import ASK, LONGEST_TEXT, MOST_WORDS, TALK, Candidate, Case, Word
from conteur.reading.odds.judgement import Judgement, judge

__all__ = ["ASK", "LONGEST_TEXT", "MOST_WORDS", "TALK", "Candidate", "Case", "Judgement", "Word", "judge"]
