"""The storyteller's keywords, from `config/vocabulary/LANGUAGE/storyteller.toml`."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from conteur.dialects.challenges.sheets.words import key_of
from conteur.reading.word_lists import read_lists, under
from conteur.reading.words import Phrases, Token, tokenize
from conteur.resources import shipped_folder
from conteur.rules.challenges.sheets import NATURES, SIGNS

FILE = "storyteller.toml"

Verb = Literal[
    "help",
    "status",
    "sheet",
    "drop_sheet",
    "remaining",
    "refill",
    "open_scene",
    "close_scene",
    "enter",
    "leave",
    "difficulty",
    "house_signs",
    "defender",
    "unopposed",
    "nature",
    "yes",
    "always",
    "no",
    "approve",
    "withdraw",
    "wound",
    "heal",
    "move_on",
    "give_time",
    "end_scenario",
    "open_scenario",
    "end_chronicle",
    "confirm",
]
_LISTS = {
    "commands": get_args(Verb),
    "natures": NATURES,
    "signs": SIGNS,
    "words": ("in", "for", "articles", "fillers", "manners"),
    "joints": ("with", "of", "and"),
}


@dataclass(frozen=True)
class Keywords:
    """Each phrase gives the name of its list."""

    commands: Phrases[str]
    natures: Phrases[str]
    signs: Phrases[str]
    words: Phrases[str]
    joints: dict[str, str]
    """A regular expression for each list, which takes the space after a word."""
    before_a_character: str


@cache
def keywords(language: str, own_words: Path | None) -> Keywords:
    """Of one language only: a keyword of one is an everyday word or a name in another."""
    own = own_words.glob(FILE) if own_words else []
    paths = [*own, shipped_folder("config") / "vocabulary" / language / FILE]
    files = [read_lists(path, [(heading, name) for heading in _LISTS for name in _LISTS[heading]]) for path in paths]

    def phrases(heading: str) -> Phrases[str]:
        listed = [(phrase, name) for lists in files for phrase, name in under(lists, heading) if key_of(phrase)]
        # People leave out apostrophes.
        return Phrases((key_of(form), name) for phrase, name in listed for form in (phrase, phrase.replace("'", "")))

    def joint(name: str) -> str:
        words = (word for lists in files for word in lists.get(("joints", name), ()) if word)
        return "|".join(re.escape(word) + (r"\s+" if word[-1].isalpha() else "") for word in words)

    return Keywords(
        phrases("commands"),
        phrases("natures"),
        phrases("signs"),
        phrases("words"),
        {name: joint(name) for name in _LISTS["joints"]},
        next(iter(files[-1]["words", "for"])),
    )


def words_of(text: str) -> list[Token]:
    """Punctuation is dropped, but for the mark that starts the name of a quick challenge."""
    return [token for token in tokenize(text) if token.is_word or token.written == "#"]
