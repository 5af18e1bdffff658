"""Finds the votes that are written after a prefix, such as "##vote Ana"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_WORD = re.compile(r"[^\W_]+")
_UNDOING = "un"
"""Part of the notation, like the prefix itself: "##unvote" is typed in every language."""


@dataclass(frozen=True)
class Prefixed:
    start: int
    target_start: int
    end: int
    withdraws: bool


def prefixed_in(text: str, prefix: str) -> Iterator[Prefixed]:
    """Each reaches to the end of its line, or to the next one."""
    found = list(_pattern(prefix).finditer(text))
    for index, each in enumerate(found):
        limit = found[index + 1].start() if index + 1 < len(found) else len(text)
        line_end = text.find("\n", each.end(), limit)
        yield Prefixed(each.start(), each.end(), limit if line_end < 0 else line_end, each["undone"] is not None)


def _pattern(prefix: str) -> re.Pattern[str]:
    """Case and spaces are free: "VOTE:" is also typed "Vote :"."""
    word = _WORD.search(prefix)
    if word is None:
        return re.compile(rf"{_spaced(prefix)}(?P<undone>(?!))?")
    before, after = _spaced(prefix[: word.start()]), _spaced(prefix[word.end() :])
    # With nobody to name, "UNVOTE" has no use for its colon.
    tail = rf"(?(undone)(?: ?{after})?| ?{after})" if after else ""
    end = r"(?![^\W_])" if prefix[-1].isalnum() else ""
    return re.compile(
        rf"{before}{' ?' if before else ''}(?<![^\W_])(?P<undone>{_UNDOING})?{word[0]}(?![^\W_]){tail}{end}[ :]*",
        re.IGNORECASE,
    )


def _spaced(text: str) -> str:
    return " ?".join(map(re.escape, text.split()))
