"""Finds the one person named in a text that its writer has flagged as a vote, amid the talk around the name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from conteur.reading.names.comparison import weigh
from conteur.reading.names.evidence import (
    ENOUGH,
    EXACT,
    MARGIN,
    PET_NAME,
    PREFIX,
    SHORT_FORM,
    SPELLING,
    STRETCHED,
    TYPO,
    UNDECORATED,
    WORD,
    Evidence,
)
from conteur.reading.names.handles import handle_of
from conteur.reading.names.lexicon import Lexicon
from conteur.reading.names.match import Fit, Match
from conteur.reading.words import Token, folded_words, tokenize

LONGEST_VOTE = 300
_MOST_WORDS = 30
_MOST_WORDS_IN_A_NAME = 6
_LONGEST_NAME = 80
_MOST_WORDS_IN_A_PHRASE = 4
_TAG = re.compile(r"\[/\w*\]|\[(?:[biu]|color=[^\]]*)\]")
_LIST_MARK = re.compile(r"[,;/&+>\n]")
_ARROW = re.compile(r"[-=]>|[→➡]")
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
        # A text is tried in many overlapping runs of words, and in each language.
        self.best = lru_cache(maxsize=1024)(self._best)

    def match(self, written: str) -> Match:
        if len(written) > LONGEST_VOTE:
            return Match(why="too_long")
        weight, match = self.best(written)
        if weight >= (EXACT if _LIST_MARK.search(written) else SPELLING).weight:
            return match
        # "Ana --> Luis" changes a vote, and "Ana --> fuera" does not.
        if not self.lexicon.padding.issuperset(folded_words(last := _ARROW.split(written)[-1])):
            written = last
        return _Reading(_TAG.sub(" ", written), self).match()

    def _best(self, written: str) -> tuple[int, Match]:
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
        self._clause_of = list(accumulate(int(bool(_BREAK.search(self._gap(at)))) for at in range(len(self._words))))

    def match(self) -> Match:
        if len(self._words) > _MOST_WORDS:
            return Match(why="too_long")
        found = self._find_names()
        taken = {index for each in found for index in range(each.start, each.end)}
        reason = self._reason(found, taken)
        found = [each for each in found if each.start not in reason]
        sure = [each for each in found if self._stands_clear(each, taken | reason)]
        rivals = [each for each in found if each in sure or self._is_deliberate(each)]
        if obstacle := self._obstacle(rivals, taken, reason):
            return Match(_candidates(rivals), Fit.NEAR if rivals else Fit.NONE, obstacle)
        if sure and len(_candidates(rivals)) > 1 and len(rivals) > 1:
            return Match(_candidates(rivals), Fit.NEAR, "several_names")
        if sure:
            return sure[0].match
        near = _candidates(found) or self._names.best(self._text)[1].candidates
        return Match(near, Fit.NEAR, "resemblance") if near else Match(why="unknown")

    def _is_deliberate(self, found: _Found) -> bool:
        """Rather than a word of the talk that happens to begin a name."""
        is_plain = self._words[found.start].written.islower()
        return found.weight >= (WORD if is_plain else PET_NAME).weight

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
                if weight >= max(self._weight_needed(words, written), self._weight_as_noun(start, written)):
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
            if words[-1].folded in lexicon.titles and is_last:
                return SHORT_FORM.weight
            if is_everything and (written.isupper() or (written.istitle() and joined not in lexicon.articles)):
                return PREFIX.weight
            if is_everything and joined not in lexicon.padding:
                return WORD.weight
            return UNDECORATED.weight if is_last or is_everything or joined in lexicon.padding else _NEVER
        if any(word.folded in lexicon.negations | lexicon.choices for word in words):
            return PREFIX.weight
        return PET_NAME.weight if any(map(self._is_common, words)) else ENOUGH

    def _weight_as_noun(self, start: int, written: str) -> int:
        """After an article, a word in small letters is a noun before it is a slip: "le maire" is not Marie."""
        before = self._words[start - 1].folded if start else ""
        if not written.islower() or before in self._lexicon.leads:
            return ENOUGH
        if before in self._lexicon.indefinite:
            return UNDECORATED.weight
        return TYPO.weight + 1 if before in self._lexicon.articles and len(written) < 7 else ENOUGH

    def _reason(self, found: list[_Found], taken: set[int]) -> set[int]:
        """Whoever is named in the reason is not the target: "Ana porque defiende a Luis"."""
        reason: set[int] = set()
        for index in self._places_of(self._lexicon.reasons, taken):
            rest = [after for after in range(index, len(self._words)) if self._joins(index, after)]
            telling = (after for after in rest if after in taken or not self._is_common(self._words[after]))
            is_a_swap = self._words[index].folded in self._lexicon.leads and next(telling, None) in taken
            if found and index >= found[0].end and not is_a_swap:  # "cambio a Ana por Luis"
                reason.update(rest)
        return reason

    def _obstacle(self, found: list[_Found], taken: set[int], reason: set[int]) -> str:
        lexicon, aside = self._lexicon, taken | reason
        for index in self._places_of(lexicon.nobody, aside):
            # "unvote, vote Ana" is a vote, and "Ana, nadie más" too.
            is_alone = not found or (index < found[0].start and not self._is_led(found[0], index))
            if is_alone or (self._ends_a_clause(index, reason) and index >= found[-1].end):
                return "nobody"
        if not found:
            return ""
        negations = self._places_of(lexicon.negations, aside)
        if any(self._joins(index, found[0].start) or self._ends_a_clause(index, reason) for index in negations):
            return "negated"
        is_conditional = any(not self._ends_a_clause(at, reason) for at in self._places_of(lexicon.conditions, aside))
        if is_conditional or self._places_of(lexicon.doubts, aside):
            return "doubtful"
        return "several_names" if self._lists_a_stranger(taken, aside) else ""

    def _lists_a_stranger(self, taken: set[int], aside: set[int]) -> bool:
        """ "Ana o Pepe" is no vote for Ana, even if no Pepe plays."""
        words = self._words
        choices = self._places_of(self._lexicon.choices, aside)
        telling = [index for index, word in enumerate(words) if index in taken or not self._is_common(word)]
        for one, other in pairwise(telling):
            stranger = other if one in taken else one
            if stranger in aside or taken.isdisjoint((one, other)):
                continue
            is_named = self._lexicon.is_a_name(words[stranger].folded)
            if any(one < choice < other for choice in choices) and (is_named or self._may_be_a_name(stranger)):
                return True
            if is_named and _LIST_MARK.search(self._gap(other)):
                return True
        return False

    def _stands_clear(self, found: _Found, aside: set[int]) -> bool:
        """Whether the words around it leave it a name, and not a piece of another name or of a joke."""
        lexicon, words = self._lexicon, self._words
        clause = [index for index in range(len(words)) if index not in aside and self._joins(index, found.start)]
        padding = self._covered(lexicon.padding)
        strange = [index for index in clause if index not in padding and not self._is_noise(index)]
        if found.end in clause and words[found.end].folded in lexicon.owns and "'" in self._gap(found.end):
            return False  # "Ana's cat"
        if not strange:
            is_first = padding.issuperset(range(found.start))
            return is_first or found.weight >= PET_NAME.weight
        if any(index in strange and self._may_be_a_name(index) for index in (found.start - 1, found.end)):
            return False  # "Ana Belén"
        written = words[found.start].written
        before = words[found.start - 1].folded if found.start else ""
        if before in lexicon.articles - lexicon.leads and written.islower() and found.end - found.start == 1:
            return False  # "pido la luna"
        if strange[0] > found.start:
            is_shouted_or_plain = written.islower() or self._text.isupper()
            is_followed = found.end in strange
            return found.weight >= (STRETCHED.weight if is_followed and is_shouted_or_plain else PET_NAME.weight)
        if before in lexicon.of:
            return False  # "el gato de Ana"
        return found.weight >= (PREFIX.weight if written.istitle() else UNDECORATED.weight)

    def _may_be_a_name(self, index: int) -> bool:
        word = self._words[index]
        is_capitalised = word.written.istitle() and index > 0
        return is_capitalised or word.folded.isdigit() or word.folded in self._lexicon.given_names

    def _is_led(self, found: _Found, after: int) -> bool:
        """Whether the name makes a fresh start after that word."""
        between = self._words[after + 1 : found.start]
        return not self._joins(after, found.start) or any(word.folded in self._lexicon.leads for word in between)

    def _ends_a_clause(self, index: int, reason: set[int]) -> bool:
        return index + 1 == len(self._words) or index + 1 in reason or not self._joins(index, index + 1)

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
        return self._clause_of[one] == self._clause_of[other]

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
