"""Small questions about plain text: what the author typed, whether it names something, how many words it has."""

import re
from collections.abc import Iterable
from itertools import accumulate

from conteur.oversize import TooLong
from conteur.reading.spans import spans_of
from conteur.reading.vocabulary import Vocabulary
from conteur.reading.words import LONGEST_POST, Token, folded_words, tokenize

_LONGEST_LABEL = 6
_NOT_SHOWN = "[…]"
_LINK = re.compile(r'<a\s[^<>]{0,200}?href="([^"<>]+)"[^<>]*>[^<]*</a>')
_BRACKETS = {"[": "]", "(": ")", "«": "»", '"': '"', "“": "”"}


def own_text(html: str) -> str:
    """What the author wrote himself, line by line: no quotes, and nothing that he struck out."""
    try:
        typed = "".join(span.text for span in spans_of(html) if not (span.look.struck or span.look.hidden))
    except TooLong:
        return _NOT_SHOWN
    lines = "\n".join(" ".join(line.split()) for line in typed.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def with_whole_links(html: str) -> str:
    """A board shortens the links that it shows. This puts each one's address in place of its text."""
    return _LINK.sub(r" \1 ", html)


def count_words(text: str) -> int:
    """Words glued together with any mark count apart, or a limit on words would be no limit."""
    return sum(token.is_word for token in tokenize(re.sub(r"(?<=\w)[\u200b\u2060\ufeff]+(?=\w)", " ", text)))


def mentions(text: str, name: str) -> bool:
    return _find(tokenize(text[:LONGEST_POST]), name) is not None


def without_mention(text: str, name: str, vocabulary: Vocabulary) -> str:
    """The text less its first mention of `name`, and less what only served to bring that in ("En la partida ...:")."""
    tokens = tokenize(text[:LONGEST_POST])
    found = _find(tokens, name)
    if found is None:
        return text
    first, last = found
    if first > 0 and last + 1 < len(tokens) and _BRACKETS.get(tokens[first - 1].written) == tokens[last + 1].written:
        first, last = first - 1, last + 1
    for start in range(max(0, first - _LONGEST_LABEL), first):
        label = vocabulary.game_labels.at(tokens, start)
        if label and all(token.written == ":" for token in tokens[start + label[0] : first]):
            first = start
            break
    before, after = text[: tokens[first].start].rstrip(" "), text[tokens[last].end :].lstrip(" ")
    # In mid-sentence a colon still has work to do: "susurro a Ana en titanic-2: hola".
    if not before[-1:].isalnum():
        after = after.lstrip(" :,;.-–—")
    return f"{before}{' ' if after[:1].isalnum() else ''}{after}".strip()


def without_code(text: str, code: str, vocabularies: Iterable[Vocabulary]) -> str:
    """The text less a confirmation code, and less what only served to bring that in ("The code is")."""
    before, found, after = text.partition(code)
    tokens = tokenize(before) if found and len(before) <= LONGEST_POST else []
    starts = [
        tokens[first].start
        for vocabulary in vocabularies
        for first in range(max(0, len(tokens) - 2 * _LONGEST_LABEL), len(tokens))
        if (label := vocabulary.code_labels.at(tokens, first))
        and not any(token.is_word for token in tokens[first + label[0] :])
    ]
    return before[: min(starts, default=None)] + after.replace(code, "")


def _find(tokens: list[Token], name: str) -> tuple[int, int] | None:
    """The first and last token of the first run of whole words that spells the name."""
    wanted = "".join(folded_words(name))
    word_ends = set(accumulate(folded_words(name)))
    words = [index for index, token in enumerate(tokens) if token.is_word]
    for position, first in enumerate(words):
        spelt = ""
        for last in words[position : position + len(wanted)]:
            if spelt[-1:].isdigit() and tokens[last].folded[:1].isdigit() and spelt not in word_ends:
                break  # "2 1" is not "21".
            spelt += tokens[last].folded
            if spelt == wanted:
                return first, last
            if not wanted.startswith(spelt):
                break
    return None
