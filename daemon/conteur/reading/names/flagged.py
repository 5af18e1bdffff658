"""Finds the one person named in a text that its writer has flagged as a vote, amid the talk around the name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from conteur.reading.names.comparison import weigh
from conteur.reading.names.evidence import (
    ENOUGH,
    EXACT,
    MARGIN,
    PET_NAME,
    PREFIX,
    SPELLING,
    STRETCHED,
    UNDECORATED,
    Evidence,
)
from conteur.reading.names.handles import handle_of
from conteur.reading.names.lexicon import Lexicon
from conteur.reading.names.match import Fit, Match
from conteur.reading.words import Token, tokenize

LONGEST_VOTE = 300
_MOST_WORDS = 40
_MOST_WORDS_IN_A_NAME = 6
_LONGEST_NAME = 80
_MOST_WORDS_IN_A_PHRASE = 4
_TAG = re.compile(r"\[/\w*\]|\[(?:[biu]|color=[^\]]*)\]")
_LIST_MARK = re.compile(r"[,;/&+>\n]")
_NEVER = EXACT.weight + 1
_BREAK = re.compile(r"[,;:.!?¡¿()\[\]{}\n/&+…—–>→]|\s-|-\s")


@dataclass(frozen=True)
class _Found:
    start: int
    end: int
    """The words that it takes."""
    weight: int
    match: Match


class FlaggedNames:
    def __init__(self, names: Mapping[str, Sequence[str]], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._handles = [
            (key, handle_of(name[:_LONGEST_NAME], lexicon))
            for key, known_as in names.items()
            for name in known_as
            if name.strip()
        ]

    def match(self, written: str) -> Match:
        if len(written) > LONGEST_VOTE:
            return Match(why="too_long")
        weight, match = self.best(written)
        if weight >= (EXACT if _LIST_MARK.search(written) else SPELLING).weight:
            return match
        return _Reading(_TAG.sub(" ", written), self).match()

    def best(self, written: str) -> tuple[int, Match]:
        """Takes the whole text for a name."""
        if len(written) > _LONGEST_NAME:
            return 0, Match()
        text = handle_of(written, self.lexicon)
        signs: dict[str, Evidence] = {}
        for key, name in self._handles:
            sign = weigh(text, name, self.lexicon)
            if sign and (key not in signs or sign.weight > signs[key].weight):
                signs[key] = sign
        if not signs:
            return 0, Match()
        top = max(signs.values(), key=lambda sign: sign.weight)
        close = tuple(key for key, sign in signs.items() if top.weight - sign.weight < MARGIN)
        return top.weight, Match(close, top.fit, top.why if len(close) == 1 else "ambiguous")


class _Reading:
    def __init__(self, text: str, names: FlaggedNames) -> None:
        self._text = text
        self._names = names
        self._lexicon = names.lexicon
        self._words: list[Token] = [token for token in tokenize(text) if token.is_word]

    def match(self) -> Match:
        if len(self._words) > _MOST_WORDS:
            return Match(why="too_long")
        found = self._find_names()
        taken = {index for each in found for index in range(each.start, each.end)}
        # Whoever is named in the reason is not the target: "Ana porque defiende a Luis".
        reasons = self._places_of(self._lexicon.reasons, taken)
        end = next((index for index in reasons if found and index >= found[0].end), len(self._words))
        found = [each for each in found if each.start < end]
        if obstacle := self._obstacle(found, taken, end):
            return Match(_candidates(found), Fit.NEAR if found else Fit.NONE, obstacle)
        sure = [each for each in found if self._stands_clear(each, taken)]
        rivals = [each for each in found if each in sure or each.weight >= PREFIX.weight]
        if sure and len(_candidates(rivals)) > 1 and len(rivals) > 1:
            return Match(_candidates(rivals), Fit.NEAR, "several_names")
        if sure:
            return sure[0].match
        near = _candidates(found) or self._names.best(self._text)[1].candidates
        return Match(near, Fit.NEAR, "resemblance") if near else Match(why="unknown")

    def _find_names(self) -> list[_Found]:
        """Runs of words that may be names. Where they overlap, the one that explains more of the text wins."""
        runs = sorted(self._runs(), key=lambda run: (-self._reach(run), -run.weight, run.start - run.end))
        kept: list[_Found] = []
        for run in runs:
            if all(run.end <= other.start or other.end <= run.start for other in kept):
                kept.append(run)
        return sorted(kept, key=lambda run: run.start)

    def _reach(self, run: _Found) -> int:
        """A loose fit earns nothing for swallowing the "a" of "a Marco"."""
        words = self._words[run.start : run.end]
        return len(words) if run.weight >= PREFIX.weight else sum(not self._is_common(word) for word in words)

    def _runs(self) -> Iterator[_Found]:
        for start, first in enumerate(self._words):
            for end in range(start + 1, min(start + _MOST_WORDS_IN_A_NAME, len(self._words)) + 1):
                words = self._words[start:end]
                written = self._text[first.start : words[-1].end]
                weight, match = self._names.best(written)
                if weight >= self._weight_needed(words, written):
                    yield _Found(start, end, weight, match)

    def _weight_needed(self, words: list[Token], written: str) -> int:
        lexicon = self._lexicon
        joined = "".join(word.folded for word in words)
        is_everything = len(words) == len(self._words)
        if joined in lexicon.nobody:
            return UNDECORATED.weight if is_everything else SPELLING.weight
        if _LIST_MARK.search(written):
            return EXACT.weight  # "Ana, María" is two people even if Ana María plays.
        if len(words) > 1 and words[-1].folded in lexicon.owns:
            return PREFIX.weight
        if joined in lexicon.common or all(map(self._is_common, words)):
            is_last = words[-1] is self._words[-1]
            if joined in lexicon.titles and is_last:
                return PREFIX.weight
            if is_everything and (written.isupper() or (written.istitle() and joined not in lexicon.articles)):
                return PREFIX.weight
            return UNDECORATED.weight if is_last or is_everything or joined in lexicon.padding else _NEVER
        if any(word.folded in lexicon.negations | lexicon.choices for word in words):
            return PREFIX.weight
        return ENOUGH

    def _obstacle(self, found: list[_Found], taken: set[int], end: int) -> str:
        lexicon = self._lexicon
        for index in self._places_of(lexicon.nobody, taken):
            # "unvote, vote Ana" is a vote, and "Ana, nadie más" too.
            is_alone = not found or (index < found[0].start and not self._is_led(found[0], index))
            if is_alone or (found[-1].end == index and self._is_last(index)):
                return "nobody"
        if not found:
            return ""
        for index in self._places_of(lexicon.negations, taken):
            if index < end and (self._joins(index, found[0].start) or self._is_last(index, end)):
                return "negated"
        if any(index < end for index in self._places_of(lexicon.doubts, taken)):
            return "doubtful"
        for index in self._places_of(lexicon.choices, taken):
            others = [at for at in (index - 1, index + 1) if 0 <= at < end and at not in taken]
            beside = {index - 1, index + 1} & taken
            if beside and any(not self._is_common(self._words[at]) and self._may_be_a_name(at) for at in others):
                return "several_names"
        return ""

    def _stands_clear(self, found: _Found, taken: set[int]) -> bool:
        """Whether the words around it leave it a name, and not a piece of another name or of a joke."""
        lexicon, words = self._lexicon, self._words
        clause = [index for index in range(len(words)) if index not in taken and self._joins(index, found.start)]
        padding = self._covered(lexicon.padding)
        cut = min((at for at in self._places_of(lexicon.reasons, taken) if at >= found.end), default=len(words))
        strange = [index for index in clause if index < cut and index not in padding and not self._is_noise(index)]
        if found.end in clause and words[found.end].folded in lexicon.owns and "'" in self._gap(found.end):
            return False  # "Ana's cat"
        if not strange:
            is_alone = len(clause) + found.end - found.start == len(words)
            return is_alone or found.start == 0 or found.weight >= PET_NAME.weight
        if any(index in strange and self._may_be_a_name(index) for index in (found.start - 1, found.end)):
            return False  # "Ana Belén"
        written = words[found.start].written
        if strange[0] > found.start:
            is_shouted_or_plain = written.islower() or self._text.isupper()
            is_followed = found.end in strange
            return found.weight >= (STRETCHED.weight if is_followed and is_shouted_or_plain else PET_NAME.weight)
        before = words[found.start - 1].folded
        if before in lexicon.of or (before in lexicon.articles - lexicon.leads and written.islower()):
            return False  # "el gato de Ana", "pido la luna"
        return found.weight >= (PREFIX.weight if written.istitle() else UNDECORATED.weight)

    def _may_be_a_name(self, index: int) -> bool:
        word = self._words[index]
        is_capitalised = word.written.istitle() and index > 0
        return is_capitalised or word.folded.isdigit() or word.folded in self._lexicon.given_names

    def _is_led(self, found: _Found, after: int) -> bool:
        """Whether the name makes a fresh start after that word."""
        between = self._words[after + 1 : found.start]
        return not self._joins(after, found.start) or any(word.folded in self._lexicon.leads for word in between)

    def _is_last(self, index: int, end: int | None = None) -> bool:
        return index + 1 == (end or len(self._words))

    def _is_common(self, word: Token) -> bool:
        return word.folded in self._lexicon.common

    def _is_noise(self, index: int) -> bool:
        word = self._words[index].folded
        return (len(word) == 1 and not word.isdigit()) or (word.isdigit() and self._gap(index) != " ")

    def _gap(self, index: int) -> str:
        """What stands between this word and the one before."""
        start = self._words[index - 1].end if index else 0
        return self._text[start : self._words[index].start].replace("’", "'")

    def _joins(self, one: int, other: int) -> bool:
        """Whether no punctuation parts these two words."""
        return not any(_BREAK.search(self._gap(index)) for index in range(min(one, other) + 1, max(one, other) + 1))

    def _phrases(self, entries: frozenset[str]) -> Iterator[range]:
        for start in range(len(self._words)):
            for end in range(start + 1, min(start + _MOST_WORDS_IN_A_PHRASE, len(self._words)) + 1):
                if "".join(word.folded for word in self._words[start:end]) in entries:
                    yield range(start, end)

    def _places_of(self, entries: frozenset[str], taken: set[int]) -> list[int]:
        return [phrase[0] for phrase in self._phrases(entries) if taken.isdisjoint(phrase)]

    def _covered(self, entries: frozenset[str]) -> set[int]:
        return {index for phrase in self._phrases(entries) for index in phrase}


def _candidates(found: Sequence[_Found]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for each in found for key in each.match.candidates))
