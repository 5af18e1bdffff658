"""Loads `master.toml`, and a community's own additions to it."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

from conteur.errors import UserError
from conteur.reading.master.intents import INTENTS, SLOTS
from conteur.reading.word_lists import read_lists
from conteur.reading.words import folded_words
from conteur.resources import shipped_folder

FILE = "master.toml"
Words = tuple[str, ...]

_LISTS = {
    "commands": tuple(INTENTS),
    "words": ("manners", "doubts", "not_names", "and", "units", "never_mind", "as_master", "as_player"),
    "values": ("inaction", "abstention", "live", "shadow", "paste"),
    "fields": ("rules", "topic", "name", "players", "roles", "size", "language", "mode", "turn", "post", "deadline"),
}
_ALLOWED = [(language, part, name) for language in ("es", "fr", "en") for part in _LISTS for name in _LISTS[part]]
_SHORTEST_KEYWORD = 4
_ALIKE = 0.75


@dataclass(frozen=True)
class Pattern:
    intent: str
    language: str
    parts: Words
    """Folded words, ":" and "{slots}"."""
    words: frozenset[str]


@dataclass
class Grammar:
    patterns: list[Pattern] = field(default_factory=list)
    words: dict[str, set[Words]] = field(default_factory=dict)
    values: dict[Words, str] = field(default_factory=dict)
    fields: dict[Words, str] = field(default_factory=dict)
    shown: dict[tuple[str, str], str] = field(default_factory=dict)
    """How a value or a field is written, by language."""

    def nearest(self, text: str) -> list[tuple[str, str]]:
        """The commands whose keywords are most like its words, each with its language. A rare keyword says more."""
        uses: dict[tuple[str, str], set[str]] = {}
        for pattern in self.patterns:
            for word in pattern.words:
                if len(word) >= _SHORTEST_KEYWORD:
                    uses.setdefault((word, pattern.language), set()).add(pattern.intent)
        scores: dict[tuple[str, str], float] = {}
        for typed in folded_words(text[:200]):
            best: dict[tuple[str, str], float] = {}
            for (word, language), intents in uses.items():
                alike = SequenceMatcher(None, typed, word)
                if alike.quick_ratio() >= _ALIKE and alike.ratio() >= _ALIKE:
                    for intent in sorted(intents):
                        score = alike.ratio() ** 4 / len(intents) ** 0.5
                        best[intent, language] = max(score, best.get((intent, language), 0))
            scores |= {key: scores.get(key, 0) + score for key, score in best.items()}
        ranked = sorted(scores, key=lambda key: (-scores[key], key))
        return [key for key in ranked if scores[key] >= scores[ranked[0]] / 2]


@cache
def load_grammar(extra: Path | None = None) -> Grammar:
    grammar = Grammar()
    for path in (shipped_folder("config") / "vocabulary" / FILE, *(extra.glob(FILE) if extra else [])):
        for (language, part, name), phrases in read_lists(path, _ALLOWED).items():
            if part == "commands":
                grammar.patterns += [_pattern(name, language, phrase, path) for phrase in dict.fromkeys(phrases)]
                continue
            spelt = set(filter(None, map(folded_words, phrases)))
            if part == "words":
                grammar.words.setdefault(name, set()).update(spelt)
            else:
                getattr(grammar, part).update(dict.fromkeys(spelt, name))
            if part != "words" and (first := next(iter(phrases), None)) is not None:
                grammar.shown.setdefault((language, name), first)
    return grammar


def _pattern(intent: str, language: str, phrase: str, path: Path) -> Pattern:
    parts: list[str] = []
    for piece in re.split(r"(\{[^{}]*\}|:)", phrase):
        if piece.startswith("{") and piece[1:-1] not in SLOTS:
            raise UserError(f"{path}: {language}.commands.{intent}: no such blank as {piece}. Use {', '.join(SLOTS)}.")
        parts += [piece] if piece.startswith(("{", ":")) else folded_words(piece)
    if all(part.startswith("{") for part in parts):
        raise UserError(f'{path}: {language}.commands.{intent}: "{phrase}" needs a word of its own.')
    return Pattern(intent, language, tuple(parts), frozenset(part for part in parts if part[0] not in "{:"))
