"""What the parts of a sheet are called, from `config/vocabulary/sheets.toml`."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from conteur.reading.word_lists import read_lists, under
from conteur.reading.words import folded_words
from conteur.resources import shipped_folder
from conteur.rules.challenges.sheets import NATURES, Gender

FILE = "sheets.toml"
LEVELS = (*NATURES, "celerity")
GENDERS: dict[str, Gender | None] = {"feminine": "f", "masculine": "m", "neutral": None}
_LISTS = ("character", "name", "player", *LEVELS, "abilities", "remarks", "storyteller", "gender", *GENDERS)


def key_of(written: str) -> str:
    """The same for two spellings that differ only in case, accents and punctuation."""
    return " ".join(folded_words(written))


def meaning(written: str, own_words: Path | None) -> str | None:
    """The name of the list that holds it."""
    return sheet_words(own_words).get(key_of(written))


@cache
def sheet_words(own_words: Path | None) -> Mapping[str, str]:
    paths = [shipped_folder("config") / "vocabulary" / FILE, *(own_words.glob(FILE) if own_words else [])]
    files = [read_lists(path, [(name,) for name in _LISTS]) for path in paths]
    return {key_of(phrase): name for lists in files for phrase, name in under(lists)}
