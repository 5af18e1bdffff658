"""What the headings and cells of her table may say, from `config/vocabulary/takeover.toml`."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from conteur.game.takeover import Item
from conteur.phrases import LANGUAGES, Phrase
from conteur.reading.word_lists import ANY_KEY, read_lists
from conteur.reading.words import fold
from conteur.resources import shipped_folder

FILE = "takeover.toml"
_SECTIONS = ("columns", "turns", "words", "other")


class Mistake(Exception):
    """In one cell or line. It holds a `Phrase`."""


def pieces(written: str) -> list[str]:
    """Its words and numbers, with no case or accents. "N2" has two."""
    return re.findall(r"[^\W\d_]+|[0-9]+", fold(written))


class Words:
    def __init__(self, own_words: Path | None) -> None:
        paths = [shipped_folder("config") / "vocabulary" / FILE, *(own_words.glob(FILE) if own_words else [])]
        self._lists: dict[tuple[str, ...], list[str]] = {}
        for path in paths:
            for key, phrases in read_lists(path, [(section, ANY_KEY) for section in _SECTIONS]).items():
                self._lists.setdefault(key, []).extend(phrases)
        self._meanings = {
            (section, *pieces(phrase)): name for (section, name), phrases in self._lists.items() for phrase in phrases
        }

    def meaning(self, section: str, *written: str) -> str | None:
        return self._meanings.get((section, *pieces(" ".join(written))))

    def shown(self, section: str, name: str) -> str:
        """In the three languages, any of which she may write."""
        return "/".join(dict.fromkeys(self._lists[section, name][: len(LANGUAGES)]))

    def nearest(self, section: str, written: str, among: Collection[str], cutoff: float = 0.6) -> list[str]:
        spellings = {fold(phrase): phrase for name in among for phrase in self._lists[section, name]}
        return [spellings[each] for each in get_close_matches(fold(written), spellings, 2, cutoff)]

    def items(self, written: str, allowed: Collection[str]) -> Iterator[Item]:
        """Of "1 vote, order" or "bullets: 2"."""
        for part in re.split(r"[,;+/&\n]", written):
            found, numbers, rest = list[str](), list[int](), pieces(part)
            while rest:
                sizes = (size for size in (3, 2, 1) if self.meaning("words", *rest[:size]) in allowed)
                if size := next(sizes, 0):
                    found.append(str(self.meaning("words", *rest[:size])))
                elif rest[0].isdigit():
                    numbers.append(int(rest[0][:9]))
                elif self.meaning("other", rest[0]) != "filler":
                    raise self._unknown(part, rest[0], allowed)
                del rest[: size or 1]
            if (numbers and len(numbers) != len(found)) or (pieces(part) and not found):
                raise self._unknown(part, "", allowed)
            counted = zip(found, numbers or [1] * len(found), strict=True)
            yield from (Item(word, count) for word, count in counted if count)

    def _unknown(self, written: str, word: str, allowed: Collection[str]) -> Mistake:
        choices = self.nearest("words", word, allowed) or [self.shown("words", name) for name in allowed]
        return not_understood(written, choices)


def not_understood(written: str, choices: object) -> Mistake:
    return Mistake(
        Phrase('"{written}" is not understood. Did you mean: {choices}?', written=written.strip()[:60], choices=choices)
    )


words_of = cache(Words)
