"""The names at a table, and the cautious way to find them in running text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from rapidfuzz.distance import OSA

from conteur.reading.names.flagged import FlaggedNames
from conteur.reading.names.handles import single, without_leet
from conteur.reading.names.lexicon import load_lexicon
from conteur.reading.names.match import Fit, Match
from conteur.reading.words import Token, fold, folded_words, lowered, tokenize

LONGEST_NAME = 80
_SHORTEST_PREFIX = 3
_SEPARATORS = set(",;:.!?\n/&+")
_DECORATION = re.compile(r"\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|\d+|^[xX]{2,3}(?=[_\WA-Z])|(?<=[_\Wa-z])[xX]{2,3}$")


@dataclass(frozen=True)
class _Name:
    key: str
    literal: str
    joined: str
    undecorated: str
    parts: tuple[str, ...]

    def has_part(self, written: str) -> bool:
        if len(written) < _SHORTEST_PREFIX or written.isdigit():
            return False
        return any("".join(self.parts[index:]).startswith(written) for index in range(len(self.parts)))

    def has_initials(self, written: str) -> bool:
        letters = "".join(part[0] for part in self.parts if not part.isdigit())
        with_number = "".join(part if part.isdigit() else part[0] for part in self.parts)
        return len(written) > 1 and written in (letters, with_number)

    @cached_property
    def spellings(self) -> set[str]:
        return {self.joined, self.undecorated, *(part for part in self.parts if len(part) > 3)}


class Roster:
    """Every name of everyone who could be meant. With the dead and the game master in it, their names never slide."""

    def __init__(self, names: Mapping[str, Sequence[str]], extra: Path | None = None) -> None:
        """`extra` is a community's folder of words, which may hold a `names.toml`."""
        self._known_as = {key: tuple(known_as) for key, known_as in names.items()}
        self._lexicon = load_lexicon(extra)
        self._names = [_describe(key, name) for key, known_as in names.items() for name in known_as if name.strip()]
        self._without_leet = [
            _describe(key, plain)
            for key, known_as in names.items()
            for name in known_as
            for plain in sorted(without_leet(name, self._lexicon))
        ]
        self._by_words: dict[tuple[str, ...], list[_Name]] = {}
        for name in self._names:
            words = folded_words(name.literal) or tuple(token.folded for token in tokenize(name.literal))
            for spelling in {words, (name.joined,), (name.undecorated,)}:
                self._by_words.setdefault(spelling, []).append(name)
        self._beginnings = {words[:length] for words in self._by_words for length in range(1, len(words) + 1)}
        self._remembered = lru_cache(maxsize=1024)(self._match)

    def match(self, written: str) -> Match:
        """Reads a text that is a name and nothing else."""
        return self._remembered(written)

    def _match(self, written: str) -> Match:
        if len(written) > LONGEST_NAME:
            return Match()
        literal, joined = lowered(written).strip(), "".join(folded_words(written))
        whole = (
            [name for name in self._names if name.literal == literal]
            or [name for name in self._names if joined and name.joined == joined]
            or [name for name in self._names if joined and name.undecorated == joined]
        )
        if whole:
            return Match(_keys(whole), Fit.WHOLE)
        spellings = {joined, *("".join(folded_words(plain)) for plain in without_leet(written, self._lexicon))}
        names = (*self._names, *self._without_leet)
        if whole := [name for name in names if joined and spellings & {name.joined, name.undecorated}]:
            return Match(_keys(whole), Fit.WHOLE)
        partial = [name for name in names if any(map(name.has_part, spellings))]
        if partial := partial + [name for name in self._names if name.has_initials(joined)]:
            return Match(_keys(partial), Fit.PART)
        if (misspelt := self._misspelt(joined)).candidates:
            return misspelt
        # A handle typed without spaces hides its words: "lobo" in "elloboferoz".
        holding = [name for name in self._names if len(joined) > _SHORTEST_PREFIX and joined in name.undecorated]
        return Match(_keys(holding), Fit.TYPO) if holding else Match()

    def is_nickname(self, written: str) -> bool:
        """A whole word of someone's name, or a name in its own right: more than a beginning by chance."""
        word = fold(written)
        return self._lexicon.is_a_name(word) or any(word in name.parts for name in (*self._names, *self._without_leet))

    def match_vote(self, written: str) -> Match:
        """Reads a text that its writer has flagged as the target of a vote, which can afford bolder evidence."""
        return self._flagged.match(written)

    @cached_property
    def _flagged(self) -> FlaggedNames:
        return FlaggedNames(self._known_as, self._lexicon)

    def spelt_out_at(self, tokens: Sequence[Token], index: int) -> tuple[int, Match] | None:
        """The longest name that is written in full from `index` on: how many tokens it takes, and whose it is."""
        if index >= len(tokens) or (tokens[index].folded,) not in self._beginnings:
            return None
        found = None
        words: tuple[str, ...] = ()
        marks: set[str] = set()
        for length, token in enumerate(tokens[index : index + LONGEST_NAME // 2], start=1):
            if words and not token.is_word and (*words, token.folded) not in self._beginnings:
                marks.add(token.written)
                continue
            words += (token.folded,)
            if words not in self._beginnings:
                break
            # "Ana, María" is two people even if Ana María plays.
            names = [name for name in self._by_words.get(words, ()) if marks & _SEPARATORS <= set(name.literal)]
            if names:
                found = length, names
        if found is None:
            return None
        length, names = found
        if len(_keys(names)) == 1:
            return length, Match(_keys(names), Fit.WHOLE)
        return length, self._tell_apart(names, tokens[index : index + length])

    def _tell_apart(self, names: list[_Name], tokens: Sequence[Token]) -> Match:
        match = self.match(" ".join(token.written for token in tokens))
        # In running text there is no telling whether marks around "Ana" are those of "*Ana*", who also plays.
        if len({name.joined for name in names}) == 1 and len({fold(name.literal) for name in names}) > 1:
            return Match(_keys(names), Fit.WHOLE)
        return match if match.fit is Fit.WHOLE else Match(_keys(names), Fit.WHOLE)

    def _misspelt(self, written: str) -> Match:
        if len(written) < 3:
            return Match()
        most_edits = 1 if len(written) < 8 else 2
        plain = single(written)
        close = [
            (edits, spelling, name)
            for name in self._names
            for spelling in name.spellings
            if (edits := OSA.distance(plain, single(spelling), score_cutoff=most_edits)) <= most_edits
        ]
        if not close:
            return Match()
        fewest = min(edits for edits, _, _ in close)
        best = [(spelling, name) for edits, spelling, name in close if edits == fewest]
        is_clear = any(_is_slip(written, spelling) for spelling, _ in best)
        return Match(_keys([name for _, name in best]), Fit.TYPO if is_clear else Fit.NEAR)


def _describe(key: str, name: str) -> _Name:
    joined = "".join(folded_words(name))
    undecorated = "".join(folded_words(_DECORATION.sub(" ", name)))
    humps = re.sub(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])|(?<=\D)(?=\d)|(?<=\d)(?=\D)", " ", name)
    return _Name(
        key, lowered(name).strip(), joined, undecorated if len(undecorated) > 2 else joined, folded_words(humps)
    )


def _keys(names: Sequence[_Name]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.key for name in names))


def _is_slip(written: str, name: str) -> bool:
    """Whether the difference looks like a slip of the finger rather than another name."""
    digits = re.sub(r"\D", "", written)
    if digits and digits != re.sub(r"\D", "", name):
        return False
    written, name = single(written), single(name)
    if written == name:
        return True
    # The last letter is what tells Mario from María, and Luis from Luisa.
    if (written[:-1] in (name, name[:-1]) and written[-1] in "aeo") or len(name) < 4:
        return False
    if sorted(written) == sorted(name):
        return True
    # Short names lie one letter apart all the time: Marta and María, Lola and Lela.
    shortest = 6 if len(written) == len(name) else 5
    return max(len(written), len(name)) >= shortest and (written[0] == name[0] or len(name) > 6)
