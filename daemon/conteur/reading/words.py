"""Cuts a text into words and marks that compare without case or accents, and that remember where they stood."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

LONGEST_MESSAGE = 10_000
LONGEST_POST = 60_000

_ZERO_WIDTH = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufe0f\ufeff"
_TOKEN = re.compile(rf"([^\W_](?:[^\W_]|[\u0300-\u036f{_ZERO_WIDTH}])*)|[-=]{{1,3}}>|\n|[^\s{_ZERO_WIDTH}]")
_INVISIBLE = re.compile(f"[{_ZERO_WIDTH}]")
_JOINER = re.compile(r"(?<=\w)['’-]")

T = TypeVar("T")


@dataclass(frozen=True)
class Token:
    written: str
    folded: str
    start: int
    end: int
    is_word: bool


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def lowered(text: str) -> str:
    """Without case, but with its accents."""
    return unicodedata.normalize("NFC", visible(text)).casefold()


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", visible(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()


def tokenize(text: str) -> list[Token]:
    return [
        Token(found[0], fold(found[0]) if found[1] else _plain(found[0]), found.start(), found.end(), bool(found[1]))
        for found in _TOKEN.finditer(text)
    ]


def _plain(mark: str) -> str:
    return "'" if mark in "’´`" else mark


def folded_words(text: str) -> tuple[str, ...]:
    return tuple(token.folded for token in tokenize(text) if token.is_word)


def _accented(token: Token) -> str:
    return lowered(token.written) if token.is_word else token.folded


@cache
def _pieces(word: str) -> list[tuple[str, str]]:
    """A vocabulary has tens of thousands of phrases, made of far fewer words."""
    return [(token.folded, _accented(token)) for token in tokenize(word)]


def _hasty_spellings(phrase: str) -> list[str]:
    """People leave out apostrophes and hyphens, or type a space for them."""
    if not _JOINER.search(phrase):
        return []
    return [_JOINER.sub(" ", phrase), _JOINER.sub("", phrase)]


class Phrases(Generic[T]):
    """Looks up runs of tokens. Accents count only between entries that differ in nothing else ("mato", "mató").

    Of two entries that fit equally well, the first one given wins.
    """

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._folded: dict[tuple[str, ...], T] = {}
        self._accented: dict[tuple[str, ...], T] = {}
        self._longest_from: dict[str, int] = {}
        listed = list(entries)
        hasty = [(spelling, value) for phrase, value in listed for spelling in _hasty_spellings(phrase)]
        for phrase, value in (*listed, *hasty):
            if pieces := [piece for word in phrase.split() for piece in _pieces(word)]:
                folded, accented = zip(*pieces, strict=True)
                self._folded.setdefault(folded, value)
                self._accented.setdefault(accented, value)
                self._longest_from[folded[0]] = max(len(folded), self._longest_from.get(folded[0], 0))

    def at(self, tokens: Sequence[Token], index: int) -> tuple[int, T] | None:
        """The longest phrase that starts at `index`: how many tokens it takes, and its value."""
        if index >= len(tokens):
            return None
        ahead = tokens[index : index + self._longest_from.get(tokens[index].folded, 0)]
        folded = tuple(token.folded for token in ahead)
        for length in range(len(ahead), 0, -1):
            if folded[:length] in self._folded:
                accented = tuple(_accented(token) for token in ahead[:length])
                return length, self._accented.get(accented, self._folded[folded[:length]])
        return None

    def occurs_in(self, tokens: Sequence[Token]) -> bool:
        return any(self.at(tokens, index) for index in range(len(tokens)))
