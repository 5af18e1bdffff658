"""Reads a short answer to a question that the daemon asked."""

from conteur.reading.vocabulary import Vocabulary
from conteur.reading.words import tokenize

_LONGEST_YES = 120


def is_yes(text: str, vocabulary: Vocabulary) -> bool:
    """Only a yes and nothing more: "sí, pero..." and "si quieres" are not."""
    if len(text) > _LONGEST_YES or "?" in text:
        return False
    words = [token for token in tokenize(text) if token.is_word]
    index, agrees = 0, False
    while index < len(words):
        phrase = vocabulary.yes.at(words, index)
        if phrase is None:
            return False
        index += phrase[0]
        agrees |= phrase[1] == "agrees"
    return agrees
