"""Picks among the ways to tell a scene, so that a table doesn't read the same one twice."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from conteur.game.lots import shuffled


@dataclass(frozen=True)
class Variant:
    key: str
    """Its file and its place there."""
    text: str
    is_added: bool


def variants_in(file: str, rendered: str, is_added: bool) -> list[Variant]:
    paragraphs = filter(None, re.split(r"\n\s*\n", rendered.strip()))
    return [Variant(f"{file}#{place}", text.strip(), is_added) for place, text in enumerate(paragraphs, 1)]


@dataclass
class Repertoire:
    """How often each variant was told. Only public posts count, so a choice of scene hints at no secret."""

    this_game: Counter[str] = field(default_factory=Counter)
    last_game: Counter[str] = field(default_factory=Counter)

    def pick(self, seed: str, name: str, variants: Sequence[Variant]) -> str:
        """The least told; among those, one that the game master added; and then by lot."""
        chosen = min(
            shuffled(seed, f"scene {name}", variants),
            key=lambda each: (self.this_game[each.key], self.last_game[each.key], not each.is_added),
        )
        self.this_game[chosen.key] += 1
        return chosen.text
