"""The few words that members write about their reminders."""

from functools import cache
from pathlib import Path

from conteur.reading.word_lists import read_lists
from conteur.reading.words import Phrases, tokenize
from conteur.resources import shipped_folder

FILE = "reminders.toml"
LONGEST = 120
_KINDS = ("stop", "by_message", "nowhere", "pads")


def says(kind: str, text: str, extra: Path | None) -> bool:
    """That and nothing more: "stop, je change de cible" is no stop."""
    if len(text) > LONGEST or "?" in text:
        return False
    tokens, words = tokenize(text), reminder_words(extra)
    said, index = False, 0
    while index < len(tokens):
        found = words[kind].at(tokens, index)
        said = said or found is not None
        found = found or words["pads"].at(tokens, index)
        if found is None and tokens[index].is_word:
            return False
        index += found[0] if found else 1
    return said


@cache
def reminder_words(extra: Path | None) -> dict[str, Phrases[str]]:
    paths = [shipped_folder("config") / "vocabulary" / FILE, *(extra.glob(FILE) if extra else [])]
    files = [read_lists(path, [(kind,) for kind in _KINDS]) for path in paths]
    return {kind: Phrases((phrase, kind) for lists in files for phrase in lists.get((kind,), [])) for kind in _KINDS}
