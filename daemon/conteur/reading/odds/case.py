"""A message and its possible readings, in a form that knows no rule set."""

from collections.abc import Hashable
from dataclasses import dataclass

ASK, TALK = "ask", "talk"
MOST_WORDS, LONGEST_TEXT = 160, 1500
"""The weights were fitted on nothing longer, so a longer message is left to the grammar."""


@dataclass(frozen=True)
class Word:
    text: str
    """Empty for a name, which says nothing by its spelling."""
    kind: str
    actions: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Candidate:
    meaning: Hashable
    """An order, ASK or TALK. Several candidates may come to the same one by different words."""
    action: str = ""
    anchors: tuple[int, ...] = ()
    """Where its targets, its sign or its ability stand."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Case:
    words: tuple[Word, ...]
    candidates: tuple[Candidate, ...]
    parsed: Hashable
    """What the grammar made of it: an order, ASK or TALK."""
    notes: tuple[str, ...]
    """The first says how the grammar ended."""
    is_vetoed: bool
    """The grammar is not lost: it has a reason to ask, such as a negation or a stranger's name."""
