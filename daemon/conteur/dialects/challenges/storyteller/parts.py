"""Sorts what follows a keyword into characters, a scene, numbers, natures and signs, in whatever order they come."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar, cast

from conteur.dialects import Setting
from conteur.dialects.challenges.sheets.flaws import shown
from conteur.dialects.challenges.storyteller.events import BadLine
from conteur.dialects.challenges.storyteller.names import Names, character_names, scene_names
from conteur.dialects.challenges.storyteller.words import keywords, words_of
from conteur.game.ruleset import language_of
from conteur.reading.words import Token
from conteur.rules.challenges import Challenges
from conteur.rules.challenges.sheets import Nature, Sign
from conteur.rules.challenges.state import Chronicle

Kind = Literal["character", "scene", "number", "nature", "sign"]
T = TypeVar("T")


@dataclass
class Parts:
    characters: list[str] = field(default_factory=list)
    marked: list[str] = field(default_factory=list)
    """Those of `characters` that came after "pour"."""
    scenes: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    natures: list[Nature] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)

    @property
    def character(self) -> str | None:
        return one(self.characters) if self.characters else None

    @property
    def scene(self) -> str | None:
        return one(self.scenes) if self.scenes else None


def one(values: Sequence[T]) -> T:
    if len(values) != 1:
        raise BadLine("incomplete")
    return values[0]


def _is_a_last_letter(tokens: Sequence[Token], index: int) -> bool:
    """Whoever writes "Garde A" does not mean "Garde à"."""
    return index == len(tokens) - 1 and len(tokens[index].folded) == 1


class Reader:
    """Reads against the chronicle as it would stand after the lines above."""

    def __init__(self, state: Chronicle, setting: Setting) -> None:
        self.state, self.setting = state, setting
        self.known = keywords(language_of(Challenges(), state), setting.own_words)

    @cached_property
    def characters(self) -> Names:
        return character_names(self.state, self.setting, self.known, first_names=True)

    @cached_property
    def scenes(self) -> Names:
        return scene_names(self.state, self.known)

    def parts(self, text: str, *kinds: Kind) -> Parts:
        """Every word must be accounted for."""
        found, marker = Parts(), None
        # No name runs over a comma or a colon.
        for piece in re.split(r"[,;:]", text):
            tokens, index = words_of(piece), 0
            while index < len(tokens):
                if length := self._take(piece, tokens, index, kinds, marker, found):
                    marker = None
                elif (word := self.known.words.at(tokens, index)) and not _is_a_last_letter(tokens, index):
                    length, marker = word[0], word[1] if word[1] in ("in", "for") else marker
                else:
                    raise self._unknown(piece, tokens, index, kinds, marker)
                index += length
        return found

    def _take(
        self, text: str, tokens: list[Token], index: int, kinds: Collection[Kind], marker: str | None, found: Parts
    ) -> int:
        """Adds to `found` what starts there, and says how many tokens that took."""
        character = self.characters.length_at(tokens, index) if "character" in kinds and marker != "in" else 0
        scene = self.scenes.length_at(tokens, index) if "scene" in kinds else 0
        sign = self.known.signs.at(tokens, index) if "sign" in kinds and marker != "for" else None
        token = tokens[index]
        if sign and sign[0] == character:
            raise BadLine("name_or_sign", token.written)
        if scene > character:
            found.scenes.append(self.scenes.name_of(tokens[index : index + scene]))
            return scene
        if character:
            found.characters.append(self.characters.name_of(tokens[index : index + character]))
            found.marked += found.characters[-1:] if marker == "for" else []
            return character
        if sign:
            found.signs.append(cast(Sign, sign[1]))
            return sign[0]
        if "nature" in kinds and (nature := self.known.natures.at(tokens, index)):
            found.natures.append(cast(Nature, nature[1]))
            return nature[0]
        if "number" in kinds and re.fullmatch(r"[0-9]{1,9}", token.folded):
            found.numbers.append(int(token.folded) * (-1 if text[: token.start].endswith(("-", "−")) else 1))
            return 1
        return 0

    def _unknown(
        self, text: str, tokens: list[Token], index: int, kinds: Collection[Kind], marker: str | None
    ) -> BadLine:
        rest = shown(text[tokens[index].start : tokens[-1].end])
        characters, scenes = tuple(self.state.characters), tuple(self.state.scenes)
        if "scene" in kinds and (marker == "in" or len(kinds) == 1):
            return BadLine("unknown_scene", rest, scenes)
        if "character" in kinds and (marker == "for" or index == 0) and not {"number", "nature", "sign"} & set(kinds):
            return BadLine("unknown_character", rest, characters)
        choices = (characters if "character" in kinds else ()) + (scenes if "scene" in kinds else ())
        return BadLine("unknown_word", shown(tokens[index].written), choices)
