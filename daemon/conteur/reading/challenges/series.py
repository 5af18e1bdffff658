"""Finds several signs in a row, to be thrown one after the other."""

from collections.abc import Sequence
from dataclasses import dataclass

from conteur.reading.challenges.lexicon import SIGNS, Marker
from conteur.reading.challenges.markers import Words
from conteur.reading.challenges.terms import tokens_in_place
from conteur.reading.words import Token

_SEPARATORS = {*",;/+>-\n", "->", "=>"}


@dataclass(frozen=True)
class Series:
    signs: tuple[str, ...]
    with_first_only: str
    """The text as it would be with one sign. Only if that one is a throw are the others."""
    is_the_games_name: bool


def find_series(text: str, words: Words) -> Series | None:
    tokens = tokens_in_place(text)
    for first in range(len(tokens)):
        signs: list[str] = []
        ends: list[int] = []
        index = first
        while found := words.sign_at(tokens, index):
            signs.append(found[1])
            ends.append(index + found[0] - 1)
            index = _past_separators(tokens, index + found[0], words)
        if len(signs) > 1:
            is_listed = not any(words.marker_at(tokens, at, Marker.THEN) for at in range(first, ends[-1]))
            shortened = text[: tokens[ends[0]].end] + text[tokens[ends[-1]].end :]
            return Series(tuple(signs), shortened, is_listed and tuple(signs) == SIGNS)
    return None


def _past_separators(tokens: Sequence[Token], index: int, words: Words) -> int:
    while index < len(tokens):
        length = 1 if tokens[index].written in _SEPARATORS else words.marker_at(tokens, index, Marker.THEN)
        if not length:
            break
        index += length
    return index
