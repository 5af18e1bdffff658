"""Notices that a marked name is being trusted, thanked or cited, none of which is voting for it."""

from collections.abc import Sequence
from functools import cache

from conteur.reading.terms import Term
from conteur.reading.word_lists import ANY_KEY, read_lists, under
from conteur.reading.words import Phrases, tokenize
from conteur.resources import shipped_folder

_LISTS = ("trust", "mention", "denial", "suspicion")


def speaks_otherwise(text: str, terms: Sequence[Term]) -> bool:
    """Whether these terms of the text, which stand around a name, make it something other than a target."""
    tokens = tokenize(text[terms[0].start : terms[-1].end]) if terms else []
    found: list[str] = []
    index = 0
    while index < len(tokens):
        length, meaning = _phrases().at(tokens, index) or (1, "")
        found.append(meaning)
        index += length
    if "mention" in found:
        return True
    # "No me fío de Ana" accuses her, and "no sospecho de Ana" clears her.
    return ("suspicion" if "denial" in found else "trust") in found


@cache
def _phrases() -> Phrases[str]:
    path = shipped_folder("config") / "vocabulary" / "vote_talk.toml"
    return Phrases(under(read_lists(path, [(ANY_KEY, name) for name in _LISTS])))
