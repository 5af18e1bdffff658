"""Cuts a text into words and marks that compare without case or accents, and that remember where they stood."""

import re
import sys
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

LONGEST_MESSAGE = 10_000
LONGEST_POST = 60_000

_ZERO_WIDTH = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufe0f\ufeff"
_TOKEN = re.compile(rf"([^\W_](?:[^\W_]|[\u0300-\u036f{_ZERO_WIDTH}])*)|[-=]{{1,3}}>|\n|[^\s{_ZERO_WIDTH}]")
_INVISIBLE = re.compile(f"[{_ZERO_WIDTH}]")
_JOINER = re.compile(r"(?<=\w)['’-]")

T = TypeVar("T")


class Token(NamedTuple):
    written: str
    folded: str
    start: int
    end: int
    is_word: bool


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def tidy(text: str) -> str:
    """Without the spaces and invisible marks that come along when a name or a link is copied from a page."""
    return " ".join(re.sub(r"[\u200b\u200e\u200f\ufeff]", "", unicodedata.normalize("NFC", text)).split())


def lowered(text: str) -> str:
    """Without case, but with its accents."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", visible(text)).casefold()


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", visible(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()


def tokenize(text: str) -> list[Token]:
    return [
        Token(word, fold(word), *found.span(), True)
        if (word := found[1])
        else Token(found[0], _plain(found[0]), *found.span(), False)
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


def _openings(text: str) -> frozenset[str]:
    """The token that it starts with, in each of its spellings."""
    spellings = (tokenize(" ".join(spelling.split())) for spelling in (text, *_hasty_spellings(text)))
    return frozenset(tokens[0].folded for tokens in spellings if tokens)


class _Index(Generic[T]):
    """The phrases that start with one token."""

    def __init__(self, first: str, listed: list[tuple[str, T]]) -> None:
        self.folded: dict[tuple[str, ...], T] = {}
        exact: dict[tuple[str, ...], tuple[T, T]] = {}
        hasty = [(spelling, value) for phrase, value in listed for spelling in _hasty_spellings(phrase)]
        for phrase, value in (*listed, *hasty):
            folded, accented = zip(*[piece for word in phrase.split() for piece in _pieces(word)], strict=True)
            if folded[0] == first:
                exact.setdefault(accented, (value, self.folded.setdefault(folded, value)))
        # `at` falls back on the folded entry, so only those that differ from it are needed.
        self.accented = {key: value for key, (value, fallback) in exact.items() if value is not fallback}
        self.longest = max(map(len, self.folded), default=0)
        self.seconds = {phrase[1] for phrase in self.folded if len(phrase) > 1}


class Phrases(Generic[T]):
    """Looks up runs of tokens. Accents count only between entries that differ in nothing else ("mato", "mató").

    Of two entries that fit equally well, the first one given wins.
    """

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        # Few of the phrases are ever looked for, so each is cut into tokens only once its first word has been met.
        # Until then they are kept as compressed lines, each with the number of its value: a tenth of the memory.
        self._values: list[T] = []
        self._indexes: dict[str, _Index[T]] = {}
        numbers: dict[int, int] = {}
        listed: dict[str, bytearray] = defaultdict(bytearray)
        openings = cache(_openings)
        for phrase, value in entries:
            if (number := numbers.setdefault(id(value), len(numbers))) == len(self._values):
                self._values.append(value)
            line = b"%d %b\n" % (number, phrase.replace("\n", " ").encode(errors="surrogatepass"))
            for first in openings(phrase.partition(" ")[0]) or openings(phrase):
                listed[first] += line
        self._listed = {sys.intern(first): zlib.compress(lines, 1) for first, lines in listed.items()}

    def _starting_with(self, first: str) -> list[tuple[str, T]]:
        lines = zlib.decompress(self._listed[first]).decode(errors="surrogatepass").split("\n")[:-1]
        return [(phrase, self._values[int(number)]) for number, phrase in (line.split(" ", 1) for line in lines)]

    def at(self, tokens: Sequence[Token], index: int) -> tuple[int, T] | None:
        """The longest phrase that starts at `index`: how many tokens it takes, and its value."""
        if index >= len(tokens) or (first := tokens[index].folded) not in self._listed:
            return None
        if first not in self._indexes:
            self._indexes[first] = _Index(first, self._starting_with(first))
        known = self._indexes[first]
        goes_on = index + 1 < len(tokens) and tokens[index + 1].folded in known.seconds
        ahead = tokens[index : index + (known.longest if goes_on else 1)]
        folded = tuple([token.folded for token in ahead])
        for length in range(len(ahead), 0, -1):
            if folded[:length] in known.folded:
                accented = tuple(map(_accented, ahead[:length]))
                return length, known.accented.get(accented, known.folded[folded[:length]])
        return None

    def occurs_in(self, tokens: Sequence[Token]) -> bool:
        return any(self.at(tokens, index) for index, token in enumerate(tokens) if token.folded in self._listed)
