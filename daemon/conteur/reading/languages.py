"""Tells which language a message is written in, by how much of it each vocabulary knows."""

from collections.abc import Collection, Mapping

from conteur.reading.names import Roster
from conteur.reading.vocabulary import Kind, Vocabulary
from conteur.reading.words import LONGEST_MESSAGE, Token, tokenize

_MANNERS = (Kind.GREETING, Kind.COURTESY, Kind.FILLER)
_ORDERING = (Kind.FIRM, Kind.LOOSE, Kind.VAGUE, Kind.FATE, Kind.REFLEXIVE)
_MANNERS_WEIGHT, _WORD_WEIGHT, _OWN_VERB_WEIGHT = 1, 2, 3


def likeliest_languages(
    text: str, vocabularies: Mapping[str, Vocabulary], roster: Roster, own: Collection[str]
) -> list[str]:
    """Several if they are equally likely. `own` names the sender's actions, whose verbs count the most."""
    tokens = tokenize(text[:LONGEST_MESSAGE])
    scores = {language: _score(tokens, vocabulary, roster, own) for language, vocabulary in vocabularies.items()}
    return [language for language, score in scores.items() if score == max(scores.values())]


def _score(tokens: list[Token], vocabulary: Vocabulary, roster: Roster, own: Collection[str]) -> int:
    score = index = 0
    while index < len(tokens):
        name_length, _ = roster.spelt_out_at(tokens, index) or (0, None)
        length, meaning = vocabulary.meanings.at(tokens, index) or (0, None)
        if meaning and length > name_length:
            words = sum(token.is_word for token in tokens[index : index + length])
            score += words * (_MANNERS_WEIGHT if meaning.kind in _MANNERS else _WORD_WEIGHT)
            score += _OWN_VERB_WEIGHT * (meaning.kind in _ORDERING and not meaning.actions.isdisjoint(own))
        index += max(1, length, name_length)
    return score
