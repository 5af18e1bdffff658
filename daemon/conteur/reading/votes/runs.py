"""Finds what the author of a post wrote in red, or marked as a vote in another way."""

import unicodedata

from conteur.game.marker import RED, Marker
from conteur.oversize import TooLong
from conteur.reading.spans import Span, spans_of
from conteur.reading.votes.paint import is_marked, marked
from conteur.reading.votes.prefixes import prefixed_in


def marked_runs(html: str, marker: Marker = RED) -> list[str]:
    """A post that is too long to read has none."""
    try:
        spans = spans_of(html, marker)
        runs = _after_prefix(spans, marker) if marker.kind == "prefix" else _touching(spans, marker)
    except TooLong:
        return []
    tidied = (" ".join(unicodedata.normalize("NFC", run).split()) for run in runs)
    return [run for run in tidied if run]


def _touching(spans: list[Span], marker: Marker) -> list[str]:
    """Pieces that touch make one run, across italics and line breaks. Anything unmarked, or a new block, ends it."""
    runs: list[list[str]] = [[]]
    for span in spans:
        if is_marked(span.look, marker):
            runs[-1].append(span.text)
        elif runs[-1]:
            runs.append([])
    return ["".join(run) for run in runs]


def _after_prefix(spans: list[Span], marker: Marker) -> list[str]:
    text = marked(spans, marker).text
    return [text[each.target_start : each.end] for each in prefixed_in(text, marker.value) if not each.withdraws]
