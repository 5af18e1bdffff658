"""Finds characters and scenes by their names. A near miss is never taken for a name."""

from collections.abc import Iterable, Sequence

from conteur.dialects import Setting
from conteur.dialects.challenges.storyteller.events import BadLine
from conteur.dialects.challenges.storyteller.words import Keywords, words_of
from conteur.reading.words import Token
from conteur.rules.challenges.queries import character_of
from conteur.rules.challenges.state import Chronicle

Spelling = tuple[str, ...]


class Names:
    def __init__(self, *tiers: Iterable[tuple[str, str | None]]) -> None:
        """Each tier pairs spellings with what they stand for. A later one counts only where the earlier are silent."""
        self._meanings: dict[Spelling, set[str | None]] = {}
        for tier in tiers:
            own: dict[Spelling, set[str | None]] = {}
            for written, name in tier:
                own.setdefault(tuple(token.folded for token in words_of(written)), set()).add(name)
            self._meanings = own | self._meanings
        self._longest = max(map(len, self._meanings), default=0)

    def length_at(self, tokens: Sequence[Token], index: int) -> int:
        """How many tokens the longest name takes there, if any."""
        ahead = tuple(token.folded for token in tokens[index : index + self._longest])
        return next((length for length in range(len(ahead), 0, -1) if ahead[:length] in self._meanings), 0)

    def name_of(self, tokens: Sequence[Token]) -> str:
        meanings = self._meanings[tuple(token.folded for token in tokens)]
        names, written = sorted(filter(None, meanings)), " ".join(token.written for token in tokens)
        if not names:
            raise BadLine("no_sheet", written)
        if len(meanings) > 1:
            raise BadLine("several_names", written, tuple(names))
        return names[0]


def character_names(state: Chronicle, setting: Setting, known: Keywords, *, first_names: bool) -> Names:
    """A player's name stands for his character."""
    played = {seat: character.name for seat in state.seats if (character := character_of(state, seat))}
    players = ((name, played.get(seat)) for seat in state.seats for name in setting.names.get(seat, ()))
    other_names = (*players, *_without_articles(state.characters, known))
    return Names(_as_written(state.characters), other_names, _first_names(state, known) if first_names else ())


def scene_names(state: Chronicle, known: Keywords) -> Names:
    return Names(_as_written(state.scenes), _without_articles(state.scenes, known))


def _as_written(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def _first_names(state: Chronicle, known: Keywords) -> list[tuple[str, str]]:
    """Only those that can mean nothing else."""
    scenes = scene_names(state, known)
    split = ((name, words_of(name)[:1]) for name in state.characters)
    return [
        (first[0].written, name)
        for name, first in split
        if first and first[0].folded.isalpha() and not scenes.length_at(first, 0)
        if not any(phrases.at(first, 0) for phrases in (known.commands, known.words, known.signs, known.natures))
    ]


def _without_articles(names: Iterable[str], known: Keywords) -> list[tuple[str, str]]:
    split = ((name, words_of(name)) for name in names)
    return [
        (name[words[1].start :], name)
        for name, words in split
        if words[1:] and known.words.at(words, 0) == (1, "articles")
    ]
