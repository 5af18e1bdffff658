"""Finds a member's words in other texts, whatever markup and escapes they were given there."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

ERASED = "(…)"
TELLING_WORDS = 6
"""A line this long is his wherever it is found. A shorter one could be anybody's, unless it is marked as quoted."""

_MARKUP = r"</?[a-z]+(?: [^<>]*)?/?>|&#?\w+;|\[/?(?:nobbc|quote|code|url|b|i)(?:=[^\]]*)?]"
_WORD = re.compile(rf"{_MARKUP}|([^\W_]+)")
_BLOCKS = (
    r"(?s)\[quote](.*?)\[/quote]",
    r"(?s)<blockquote[^<>]*>((?:(?!<blockquote).)*?)</blockquote>",
    r"(?m)^>[> ]*(.+(?:\n>.*)*)",
    r"(?m)^ {4,}(\S.*(?:\n+ {4}.*)*)",
)
_INLINE = (r"«([^«»]*)»", r"“([^“”]*)”")

Words = tuple[str, ...]


def _found(text: str) -> list[re.Match[str]]:
    return [found for found in _WORD.finditer(text) if found[1]]


def _words(text: str) -> Words:
    return tuple(found[1].casefold() for found in _found(text))


def _spaced(words: Words) -> str:
    return f" {' '.join(words)} "


def _bare(text: str) -> str:
    return "".join(re.sub(r"[\u200b\\]|\[/?nobbc]", "", html.unescape(text)).split())


class Quotations:
    def __init__(self, texts: Iterable[str], secrets: Iterable[str]) -> None:
        """`secrets` are addresses, tokens and the like, which go wherever they stand."""
        texts = set(texts)
        pieces = {piece for text in texts for piece in (text, *text.splitlines()) if piece.strip()}
        self._bare = set(map(_bare, pieces))
        # What he typed that looks like markup may have been escaped, and then reads as words.
        literal = (re.sub(r"[][<>]", " ", piece) for piece in pieces)
        lines = set(map(_words, (*pieces, *literal))) - {()}
        self._lines = "\n" + "".join(f"{_spaced(line)}\n" for line in lines)
        self._by_start: dict[Words, list[Words]] = defaultdict(list)
        for line in sorted(lines, key=len, reverse=True):
            if len(line) >= TELLING_WORDS:
                self._by_start[line[:TELLING_WORDS]].append(line)
        # A markup may have put an escape before or after any sign.
        escaped = [r"[\\\u200b]*".join(map(re.escape, each)) for each in sorted(secrets, key=len, reverse=True)]
        self._secret = re.compile(
            rf"(?<![\w.+-])(?:{'|'.join(escaped) or '(?!)'})(?![\w-]|\.\w+\b(?!@))", re.IGNORECASE
        )

    def holds_secret(self, text: str) -> bool:
        return self._secret.search(text) is not None

    def without_secrets(self, text: str) -> str:
        return self._secret.sub(ERASED, text)

    def is_his(self, quoted: str) -> bool:
        """A quotation may lack its start ("loups : ..."), or have been cut short."""
        if _bare(quoted) in self._bare:
            return True
        if not (words := _words(quoted)):
            return False
        is_cut = len(words) >= TELLING_WORDS and _spaced(words[:-1]) in self._lines
        return is_cut or f"{_spaced(words)}\n" in self._lines

    def erase(self, text: str, blocks_only: bool = False) -> str:
        """`blocks_only` spares the examples in a text that is still to be read, which he may have typed as shown."""
        for pattern in _BLOCKS if blocks_only else (*_BLOCKS, *_INLINE):
            text = re.sub(pattern, self._emptied, text)
        return self.without_secrets(text if blocks_only else self._without_lines(text))

    def erase_within(self, value: Any) -> Any:
        """In stored JSON, where free words are always under the key `text`."""
        if isinstance(value, str):
            return self.without_secrets(value)
        if isinstance(value, dict):
            is_his = isinstance(value.get("text"), str) and self.is_his(value["text"])
            return {key: ERASED if is_his and key == "text" else self.erase_within(each) for key, each in value.items()}
        return list(map(self.erase_within, value)) if isinstance(value, list) else value

    def _emptied(self, quote: re.Match[str]) -> str:
        if not self.is_his(quote[1]):
            return quote[0]
        return quote.string[quote.start() : quote.start(1)] + ERASED + quote.string[quote.end(1) : quote.end()]

    def _without_lines(self, text: str) -> str:
        found = _found(text)
        words, kept, at, end = tuple(each[1].casefold() for each in found), "", 0, 0
        while at < len(words):
            lines = self._by_start.get(words[at : at + TELLING_WORDS], [])
            length = next((len(line) for line in lines if words[at : at + len(line)] == line), 0)
            if length:
                kept, end = kept + text[end : found[at].start()] + ERASED, found[at + length - 1].end()
            at += length or 1
        return kept + text[end:]
