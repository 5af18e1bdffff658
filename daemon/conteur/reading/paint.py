"""A post's prose as one string, with the stretches of it that are in a given colour."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from conteur.reading.colours import Shade
from conteur.reading.spans import Span
from conteur.reading.words import LONGEST_POST, visible

_LONGEST_TAGGED = 200


@dataclass(frozen=True)
class Painted:
    text: str
    runs: tuple[tuple[int, int], ...]
    """The start and end of each coloured stretch, in order."""

    def run_at(self, offset: int) -> int | None:
        index = bisect_right(self.runs, (offset, len(self.text) + 1)) - 1
        return index if index >= 0 and offset < self.runs[index][1] else None

    def covers(self, offset: int) -> bool:
        return self.run_at(offset) is not None


def painted(spans: Iterable[Span], shade: Shade) -> Painted:
    pieces: list[str] = []
    runs: list[tuple[int, int]] = []
    length = 0
    for span in spans:
        piece = (visible(span.text) if span.look.is_prose else " ")[: LONGEST_POST - length]
        if piece and span.look.is_prose and span.look.shade is shade:
            start = runs.pop()[0] if runs and runs[-1][1] == length else length
            runs.append((start, length + len(piece)))
        pieces.append(piece)
        length += len(piece)
    return Painted("".join(pieces), tuple(runs))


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
