"""A post's prose as one string, with the stretches of it that are marked."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from conteur.game.marker import Marker
from conteur.oversize import TooLong
from conteur.reading.colours import Shade
from conteur.reading.spans import Look, Span
from conteur.reading.words import LONGEST_POST, visible

_LONGEST_TAGGED = 200


@dataclass(frozen=True)
class Painted:
    text: str
    runs: tuple[tuple[int, int], ...]
    """The start and end of each marked stretch, in order."""

    def run_at(self, offset: int) -> int | None:
        index = bisect_right(self.runs, (offset, len(self.text) + 1)) - 1
        return index if index >= 0 and offset < self.runs[index][1] else None

    def run_of(self, start: int, end: int) -> int | None:
        """A word of which only a part is marked counts as marked."""
        if not self.runs or end <= self.runs[0][0]:
            return None
        run = self.run_at(start)
        return self.run_at(end - 1) if run is None else run

    def covers(self, offset: int) -> bool:
        return self.run_at(offset) is not None


def marked(spans: Iterable[Span], marker: Marker) -> Painted:
    """For a colour or for bold."""
    return _painted(spans, lambda look: is_marked(look, marker))


def shaded(spans: Iterable[Span], shade: Shade) -> Painted:
    return _painted(spans, lambda look: look.shade is shade)


def is_marked(look: Look, marker: Marker) -> bool:
    return look.is_prose and (look.bold if marker.kind == "bold" else look.shade is Shade.MARKED)


def _painted(spans: Iterable[Span], is_painted: Callable[[Look], bool]) -> Painted:
    pieces: list[str] = []
    runs: list[tuple[int, int]] = []
    length = 0
    for span in spans:
        piece = visible(span.text) if span.look.is_prose else " "
        if piece and span.look.is_prose and is_painted(span.look):
            start = runs.pop()[0] if runs and runs[-1][1] == length else length
            runs.append((start, length + len(piece)))
        pieces.append(piece)
        length += len(piece)
    text = "".join(pieces)
    # A board adds white space of its own to what was typed.
    if len(" ".join(text.split())) > LONGEST_POST:
        raise TooLong(f"The post is longer than {LONGEST_POST:,} characters, so it is not read.")
    return Painted(text, tuple(runs))


def as_tags_meant(text: str, tag_names: Iterable[str]) -> Painted:
    """What colour tags that the board left as text would have coloured. The tags themselves are blanked out."""
    names = "|".join(map(re.escape, tag_names))
    tag = re.compile(rf"[\[<{{] ?(/?) ?(?:{names})\b(?: ?[=: ] ?[\"'#]{{0,2}}\w+[\"']?)? ?[\]>}}]?", re.IGNORECASE)
    tags = list(tag.finditer(text))
    runs = []
    for index, found in enumerate(tags):
        if not found[1]:
            following = tags[index + 1].start() if index + 1 < len(tags) else len(text)
            runs.append((found.end(), min(following, found.end() + _LONGEST_TAGGED)))
        elif index == 0 or tags[index - 1][1]:
            earliest = max(tags[index - 1].end() if index else 0, found.start() - _LONGEST_TAGGED)
            runs.append((max(earliest, text.rfind("\n", earliest, found.start())), found.start()))
    return Painted(tag.sub(lambda found: " " * len(found[0]), text), tuple(runs))
