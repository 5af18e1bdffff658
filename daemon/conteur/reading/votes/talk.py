"""Notices that a marked name is being trusted, thanked or cited, none of which is voting for it."""

from collections.abc import Sequence

from conteur.reading.terms import Term
from conteur.reading.words import Phrases, tokenize


def speaks_otherwise(text: str, terms: Sequence[Term], talk: Phrases[str]) -> bool:
    """Whether these terms of the text, which stand around a name, make it something other than a target."""
    tokens = tokenize(text[terms[0].start : terms[-1].end]) if terms else []
    found: list[str] = []
    index = 0
    while index < len(tokens):
        length, meaning = talk.at(tokens, index) or (1, "")
        found.append(meaning)
        index += length
    if "mention" in found:
        return True
    # "No me fío de Ana" accuses her, and "no sospecho de Ana" clears her.
    return ("suspicion" if "denial" in found else "trust") in found
