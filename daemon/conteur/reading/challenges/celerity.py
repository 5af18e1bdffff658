"""Finds the Celerity that a player uses, and parts his actions."""

import re
from collections.abc import Iterator

from conteur.reading.challenges.lexicon import Marker
from conteur.reading.challenges.markers import Words, between, without

# "2. Je frappe" on the next line numbers an action, and gives no level.
_LEVEL_AFTER = re.compile(r" *[:=x(]? *(\d{1,3})\b\)?")
_LEVEL_BEFORE = re.compile(r"\b(\d{1,3}) *$")
_LINE = re.compile(r"[\n;]|(?<!\S)\d[.)] ")


def take_celerity(text: str, words: Words, full: int) -> tuple[int | None, str]:
    """The level, which is `full` if he gives no number and None if he does not speak of it; and the rest."""
    if refusals := words.spans(text, Marker.NO_CELERITY):
        return 0, without(text, refusals)
    for start, end in words.stated(text, Marker.CELERITY):
        if after := _LEVEL_AFTER.match(text, end):
            return int(after[1]), without(text, [(start, after.end())])
        if before := _LEVEL_BEFORE.search(text, 0, start):
            return int(before[1]), without(text, [(before.start(), end)])
        return full, without(text, [(start, end)])
    return None, text


def stretches_of(text: str, words: Words) -> Iterator[tuple[str, bool]]:
    """Each may be an action. With it comes whether a word such as "puis" brings it in."""
    for number, part in enumerate(between(text, words.spans(text, Marker.NEXT_ACTION))):
        lines = [line.strip(" ,:-") for line in _LINE.split(part) if line.strip(" ,:.-")]
        yield from ((line, number > 0 and index == 0) for index, line in enumerate(lines))
