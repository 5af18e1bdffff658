"""Finds what the author of a post wrote in red."""

import unicodedata

from conteur.reading.colours import Shade
from conteur.reading.spans import spans_of


def red_runs(html: str) -> list[str]:
    """Red pieces that touch make one run, across bold and line breaks. Anything not red, or a new block, ends it."""
    runs: list[list[str]] = [[]]
    for span in spans_of(html):
        if span.look.shade is Shade.RED and span.look.is_prose:
            runs[-1].append(span.text)
        elif runs[-1]:
            runs.append([])
    tidied = (" ".join(unicodedata.normalize("NFC", "".join(run)).split()) for run in runs)
    return [run for run in tidied if run]
