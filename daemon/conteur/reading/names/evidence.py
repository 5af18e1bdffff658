"""Weighs the signs that a vote's text stands for one given name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from rapidfuzz.distance import OSA

from conteur.reading.names.handles import Handle, single
from conteur.reading.names.lexicon import Lexicon
from conteur.reading.names.match import Fit

ENOUGH = 50
MARGIN = 10
"""The lead that a winner needs. Weights that lie closer than this are meant to tie."""

_VOWEL = re.compile("[aeiouy]")
_PRONOUNCEABLE = re.compile("([^aeiouy]?[lrh]?|s[ckmnptw])[aeiouy]")


@dataclass(frozen=True)
class Evidence:
    weight: int
    why: str
    fit: Fit


EXACT = Evidence(120, "exact", Fit.WHOLE)
SPELLING = Evidence(105, "accents_or_spacing", Fit.WHOLE)
UNDECORATED = Evidence(92, "decoration", Fit.WHOLE)
STRETCHED = Evidence(87, "doubled_letters", Fit.TYPO)
WORD = Evidence(84, "word", Fit.PART)
INITIALS = Evidence(80, "initials", Fit.PART)
SOUND = Evidence(78, "sound", Fit.TYPO)
PREFIX = Evidence(76, "prefix", Fit.PART)
SHORT_FORM = Evidence(75, "short_form", Fit.PART)
DIMINUTIVE = Evidence(74, "diminutive", Fit.PART)
TYPO = Evidence(70, "typo", Fit.TYPO)
LATER_PREFIX = Evidence(67, "prefix", Fit.PART)
CONTRACTION = Evidence(64, "contraction", Fit.PART)
WORD_TYPO = Evidence(64, "typo", Fit.TYPO)
PET_NAME = Evidence(63, "pet_name", Fit.PART)
FULL_FORM = Evidence(62, "full_form", Fit.PART)
SOME_INITIALS = Evidence(61, "initials", Fit.PART)
BURIED = Evidence(60, "inside", Fit.PART)
ROUGH_TYPO = Evidence(58, "typo", Fit.TYPO)
HIDDEN_INITIALS = Evidence(51, "hidden_initials", Fit.PART)
RESEMBLANCE = Evidence(45, "resemblance", Fit.NEAR)
"""Wins nothing, but is worth a question and keeps weak evidence for a rival from winning."""


def weigh(text: Handle, name: Handle, lexicon: Lexicon) -> Evidence | None:
    if text.literal == name.literal:
        return EXACT
    if text.joined and text.joined == name.joined:
        return SPELLING
    if not text.letters or not name.letters:
        return WORD if len(text.number) > 2 and not text.letters and text.number == name.number else None
    best = max(_Comparison(text, name, lexicon).signs(), key=lambda sign: sign.weight, default=None)
    return RESEMBLANCE if best and not _numbers_agree(text.number, name.number) else best


def _numbers_agree(written: str, number: str) -> bool:
    """Player3 is not Player1, but few remember a long number."""
    if not written or written == number or (len(written) > 1 and number.endswith(written)):
        return True
    return len(number) > 2 and OSA.distance(written, number) == 1


class _Comparison:
    def __init__(self, text: Handle, name: Handle, lexicon: Lexicon) -> None:
        self._text, self._name, self._lexicon = text, name, lexicon
        self._written = text.letters
        parts = name.parts
        self._tails = ["".join(parts[start:]) for start in range(len(parts))]
        runs = {"".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)}
        self._pieces = {run for run in runs if run not in lexicon.articles and run not in lexicon.of} | name.cores

    def signs(self) -> Iterator[Evidence]:
        if self._written in self._name.cores or self._text.joined in self._name.cores:
            yield UNDECORATED
        yield from self._initials()
        if len(self._written) > 2:
            yield from self._parts()
            yield from self._familiar_forms()
            yield from self._slips()
        elif self._written in self._name.words and len(self._written) == 2:
            yield LATER_PREFIX
        elif self._name.letters.startswith(self._written) and not self._text.written.isupper():
            yield RESEMBLANCE

    def _initials(self) -> Iterator[Evidence]:
        written, name = self._written, self._name
        if not 1 < len(written) <= 6:
            return
        is_shouted = self._text.written.isupper() or len(self._text.parts) == len(written)
        looks_like_initials = is_shouted or not _PRONOUNCEABLE.match(written)
        initials = "".join(part[0] for part in name.parts)
        capitals = "".join(filter(str.isupper, name.written)).lower()
        if written in (initials, capitals, "".join(word[0] for word in name.words)):
            # "Lu" and "Al" are more often the start of a name.
            is_a_syllable = len(written) == 2 and self._text.written.istitle()
            yield INITIALS if looks_like_initials else RESEMBLANCE if is_a_syllable else LATER_PREFIX
        elif looks_like_initials and not self._lexicon.is_a_name(written):
            if written in (initials[: len(written)], initials[1:]):
                yield SOME_INITIALS
            elif self._hides_initials(written, name.parts):
                yield SOME_INITIALS if len(written) > 2 or self._text.number else HIDDEN_INITIALS

    def _hides_initials(self, letters: str, parts: tuple[str, ...]) -> bool:
        """Whether cutting the parts further, as "gato|negro", gives these initials."""
        if not letters or not parts:
            return not letters and not parts
        first, rest = parts[0], parts[1:]
        if first[0] != letters[0]:
            return False
        if self._hides_initials(letters[1:], rest):
            return True
        return first not in self._lexicon.given_names and any(
            self._hides_initials(letters[1:], (first[cut:], *rest))
            for cut in range(2, len(first) - 2)
            if (cut > 2 or first[:cut] in self._lexicon.common) and _PRONOUNCEABLE.match(first, cut)
        )

    def _parts(self) -> Iterator[Evidence]:
        written, name = self._written, self._name
        if written in self._pieces:
            yield WORD
        for position, (tail, part) in enumerate(zip(self._tails, name.parts, strict=True)):
            if tail.startswith(written):
                is_first = position == 0 or tail in name.cores
                is_another = self._lexicon.differ_in_gender(written, part) or part in (written + "a", written + "e")
                is_another = is_another and self._lexicon.is_a_name(part) and written in self._lexicon.given_names
                yield RESEMBLANCE if is_another else PREFIX if is_first else LATER_PREFIX
            elif len(written) > 3 and written in part:
                is_another = part in self._lexicon.given_names and written in self._lexicon.given_names
                is_a_cut = (part.find(written) > 1 and not _VOWEL.match(written)) or part not in self._lexicon.given_names
                yield BURIED if is_a_cut and not is_another else RESEMBLANCE
        if name.joined.startswith(written):
            yield LATER_PREFIX if len(written) > len(name.parts[0]) else RESEMBLANCE
        if 1 < len(words := self._text.words) < 4 and _is_subset(words, name.parts):
            yield WORD
        if len(written) > 3 and written not in self._lexicon.given_names and _contracts(written, name.parts):
            yield CONTRACTION

    def _familiar_forms(self) -> Iterator[Evidence]:
        written, lexicon = self._written, self._lexicon
        plain = lexicon.without_diminutive(written)
        if lexicon.full_forms(written) & self._pieces:
            yield SHORT_FORM
        if written not in lexicon.given_names:
            if any(self._pieces & {form, *lexicon.full_forms(form)} for form in plain):
                yield DIMINUTIVE
            elif any(len(form) > 3 and self._starts_a_word(form) for form in plain):
                yield ROUGH_TYPO if self._name.words[0] in lexicon.given_names else PET_NAME
            if any(self._starts_a_word(stem) for stem in self._pet_stems()):
                yield PET_NAME
        for piece in self._pieces:
            if written in lexicon.full_forms(piece) or (written in lexicon.without_diminutive(piece) and piece not in lexicon.given_names):
                yield FULL_FORM

    def _pet_stems(self) -> Iterator[str]:
        """The "Sus" of "Susi", the "Ju" of "Juju"."""
        written = self._written
        half = written[: len(written) // 2]
        if written == half * 2:
            yield half
        elif not self._lexicon.is_a_name(written):
            stems = (written.removesuffix(ending) for ending in self._lexicon.pet_endings if written.endswith(ending))
            yield from (stem for stem in stems if len(stem) > 2 and not self._swaps_gender(written, stem))

    def _starts_a_word(self, stem: str) -> bool:
        return any(
            word.startswith(stem) and not self._lexicon.differ_in_gender(stem, word)
            for word in (self._name.letters, *self._name.words)
            if word not in (stem + "a", stem + "e") or stem not in self._lexicon.given_names
        )

    def _swaps_gender(self, written: str, stem: str) -> bool:
        return written == stem + "o" and stem + "a" in self._pieces

    def _slips(self) -> Iterator[Evidence]:
        written = self._written
        for piece in self._pieces:
            if sign := self._slip_for(piece):
                is_whole = piece in self._name.cores
                yield sign if is_whole or sign.weight < TYPO.weight else TYPO if sign is not TYPO else WORD_TYPO
        if len(written) > 5 and not self._lexicon.is_a_name(written):
            beginnings = {self._name.letters[: len(written) + more] for more in (-1, 0, 1)} - self._pieces
            if any(OSA.distance(written, each) == 1 and each[0] == written[0] for each in beginnings):
                yield ROUGH_TYPO

    def _slip_for(self, piece: str) -> Evidence | None:
        lexicon = self._lexicon
        written, meant = single(self._written), single(piece)
        sounds = single(lexicon.sound_of(written)), single(lexicon.sound_of(meant))
        edits = min(OSA.distance(self._written, piece), OSA.distance(written, meant), OSA.distance(*sounds) + 1)
        length = max(len(self._written), len(piece))
        if len(piece) < 3 or edits > 1 + length // 4:
            return None
        if lexicon.differ_in_gender(self._written, piece):
            return RESEMBLANCE
        if written == meant:
            return STRETCHED
        if sounds[0] == sounds[1]:
            return SOUND
        if self._is_another_name(written, meant, piece):
            return RESEMBLANCE
        if edits == 1:
            is_clear = length > 5 or sorted(written) == sorted(meant) or (length > 4 and written[0] == meant[0])
            # A known name with a letter wrong is rarely anything else.
            is_clear = is_clear or (length > 3 and piece in lexicon.given_names and written[0] == meant[0])
            return TYPO if is_clear else RESEMBLANCE
        is_anchored = written[0] == meant[0] and len(self._text.parts) <= max(2, len(self._name.parts))
        is_long_enough = length >= 4 * edits - 1 or (length > 5 and sorted(written) == sorted(meant))
        return ROUGH_TYPO if is_anchored and is_long_enough else RESEMBLANCE

    def _is_another_name(self, written: str, meant: str, piece: str) -> bool:
        lexicon = self._lexicon
        if self._written in lexicon.common:
            return True
        if lexicon.is_a_name(self._written) and (lexicon.is_a_name(piece) or len(piece) < 7):
            return True
        # "Jean-Marc" is not Jean-Marie.
        own = [part for part in self._text.parts if part in lexicon.given_names and part not in self._name.parts]
        other = [part for part in self._name.parts if part in lexicon.given_names and part not in self._text.parts]
        if own and other and len(self._text.parts) > 1:
            return True
        # The last letter is what tells Lobo from Loba, and Luis from Luisa.
        shorter, longer = sorted((written, meant), key=len)
        is_swapped = written[:-1] == meant[:-1] and {written[-1], meant[-1]} == {"a", "o"}
        return is_swapped or longer == shorter + "a" or (written == meant + "e" and piece in lexicon.given_names)


def _is_subset(words: tuple[str, ...], parts: tuple[str, ...]) -> bool:
    """The same words in another order, or with some left out."""
    return words in permutations(parts[:8], len(words))


def _contracts(written: str, parts: tuple[str, ...], pieces: int = 0) -> bool:
    """Whether it joins the beginnings of successive words, as "Majo" does for María José."""
    if not written:
        return pieces > 1
    if not parts or pieces > 3:
        return False
    first = parts[0]
    return any(
        _contracts(written[length:], parts[1:], pieces + 1)
        for length in range(1, min(len(written), len(first)) + 1)
        if written[:length] == first[:length] and (length > 1 or len(written) > 1)
    )
