"""Notices that a marked name is being trusted, thanked or cited, none of which is voting for it."""

from collections.abc import Sequence

from conteur.reading.terms import Term
from conteur.reading.words import Phrases, tokenize


def speaks_otherwise(text: str, terms: Sequence[Term], talk: Phrases[str]) -> bool:
    """Whether these terms of the text, which stand around a name, make it something other than a target."""
    found = _lists_heard(text, terms, talk)
    # "No me fío de Ana" accuses her, and "no sospecho de Ana" clears her.
    return "mention" in found or ("suspicion" if "denial" in found else "trust") in found


def disclaims(text: str, terms: Sequence[Term], talk: Phrases[str]) -> bool:
    """As in "esto no es un voto"."""
    return "disclaimer" in _lists_heard(text, terms, talk)


def promises(text: str, terms: Sequence[Term], talk: Phrases[str]) -> bool:
    """As in "votaré"."""
    return "promise" in _lists_heard(text, terms, talk)


def _lists_heard(text: str, terms: Sequence[Term], talk: Phrases[str]) -> set[str]:
    tokens = tokenize(text[terms[0].start : terms[-1].end]) if terms else []
    found: set[str] = set()
    index = 0
    while index < len(tokens):
        length, name = talk.at(tokens, index) or (1, "")
        found.add(name)
        index += length
    return found
