"""Looks for every sign that a vote's text stands for one name of the roster, and keeps the best."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from conteur.reading.names import evidence
from conteur.reading.names.evidence import Evidence
from conteur.reading.names.handles import Handle, single
from conteur.reading.names.lexicon import Lexicon
from conteur.reading.names.match import Fit
from conteur.reading.names.slips import slips

_PRONOUNCEABLE = re.compile("([^aeiouy]?[lrh]?|s[ckmnptw])[aeiouy]")
_CLUSTER = re.compile("[aeiouy][^aeiouy]{2,3}")


def weigh(text: Handle, name: Handle, lexicon: Lexicon) -> Evidence | None:
    if text.literal == name.literal:
        return evidence.EXACT
    if text.joined and text.joined == name.joined:
        return evidence.SPELLING
    if len(text.written) > 3 and text.shape == name.shape and text.letters not in name.cores:
        return evidence.LOOK_ALIKE
    if not text.letters or not name.letters:
        return evidence.WORD if len(text.number) > 2 and not text.letters and text.number == name.number else None
    best = max(_Comparison(text, name, lexicon).signs(), key=lambda sign: sign.weight, default=None)
    if best is None or _numbers_agree(text.number, name.number):
        return best
    is_distinctive = len(name.letters) > 5 and not set(name.parts) & (lexicon.numbered | lexicon.given_names)
    return evidence.OTHER_NUMBER if best.fit is Fit.WHOLE and name.number and is_distinctive else evidence.RESEMBLANCE


def _numbers_agree(written: str, number: str) -> bool:
    """Player3 is not Player1, but few remember a long number."""
    if not written or written == number or (len(written) > 1 and number.endswith(written)):
        return True
    return len(number) > 2 and OSA.distance(written, number) == 1


class _Comparison:
    def __init__(self, text: Handle, name: Handle, lexicon: Lexicon) -> None:
        self._text, self._name, self._lexicon = text, name, lexicon
        self._written = text.letters

    def signs(self) -> Iterator[Evidence]:
        if self._written in self._name.cores or self._text.joined in self._name.cores:
            yield evidence.UNDECORATED
        yield from self._initials()
        if len(self._written) > 2:
            yield from self._parts()
            yield from self._familiar_forms()
            yield from slips(self._text, self._name, self._lexicon)
        elif self._written in self._name.words and len(self._written) == 2:
            yield evidence.PREFIX if self._written == self._name.words[0] else evidence.LATER_PREFIX
        elif self._name.letters.startswith(self._written) and not self._text.written.isupper():
            yield evidence.RESEMBLANCE

    def _initials(self) -> Iterator[Evidence]:
        written, name = self._written, self._name
        if not 1 < len(written) <= 6:
            return
        is_shouted = self._text.written.isupper() or len(self._text.parts) == len(written)
        looks_like_initials = is_shouted or not _PRONOUNCEABLE.match(written) or bool(_CLUSTER.fullmatch(written))
        initials = "".join(part[0] for part in name.parts)
        capitals = "".join(filter(str.isupper, name.written)).lower()
        if written in (initials, capitals, "".join(word[0] for word in name.words)):
            # "Lu" and "Al" are more often the start of a name.
            is_a_syllable = len(written) == 2 and self._text.written.istitle()
            yield (
                evidence.INITIALS
                if looks_like_initials
                else evidence.RESEMBLANCE
                if is_a_syllable
                else evidence.LATER_PREFIX
            )
        elif looks_like_initials and not self._lexicon.is_a_name(written):
            is_shuffled = len(written) > 2 and sorted(written) == sorted(initials)
            if is_shuffled or written == initials[: len(written)] or (len(written) > 2 and written == initials[1:]):
                yield evidence.SOME_INITIALS
            elif self._hides_initials(written, name.parts):
                yield evidence.SOME_INITIALS if len(written) > 2 or self._text.number else evidence.HIDDEN_INITIALS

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
            for cut in range(1, len(first) - 2)
            if (cut > 2 or first[:cut] in self._lexicon.padding) and _PRONOUNCEABLE.match(first, cut)
        )

    def _parts(self) -> Iterator[Evidence]:
        written, name = self._written, self._name
        if written in name.pieces or (1 < len(self._text.words) < 4 and _is_subset(self._text.words, name.parts)):
            yield evidence.WORD
        for position, part in enumerate(name.parts):
            tail = "".join(name.parts[position:])
            if not tail.startswith(written):
                yield from self._buried_in(part)
            elif self._is_namesake(written, part):
                yield evidence.ANOTHER_NAME
            else:
                yield evidence.PREFIX if position == 0 or tail in name.cores else evidence.LATER_PREFIX
        if written == single(written) and not self._lexicon.is_a_name(written) and self._starts_a_word(written):
            yield evidence.PREFIX_SOUND
        if name.joined.startswith(written):
            yield evidence.LATER_PREFIX if len(written) > len(name.parts[0]) else evidence.RESEMBLANCE
        if len(written) > 3 and written not in self._lexicon.given_names and _contracts(written, name.parts):
            yield evidence.CONTRACTION

    def _is_namesake(self, beginning: str, word: str) -> bool:
        """Paul is not the beginning of Pauline, though Ana is that of Anabel."""
        lexicon = self._lexicon
        is_feminine = beginning in lexicon.given_names and word == beginning + "a"
        return is_feminine or lexicon.differ_in_gender(beginning, word)

    def _buried_in(self, part: str) -> Iterator[Evidence]:
        """A handle typed without spaces hides its words: "lobo" in "elloboferoz"."""
        written, given_names = self._written, self._lexicon.given_names
        place = part.find(written)
        if place < 0:
            return
        if part in given_names:
            is_its_end = len(written) > 3 and part.endswith(written) and written not in given_names
            yield evidence.BURIED if is_its_end and place > 1 else evidence.RESEMBLANCE
        elif len(written) > 3:
            yield evidence.BURIED
        elif len(part) > 8 and place > 2 and _PRONOUNCEABLE.match(written) and written[0] not in "aeiou":
            yield evidence.BURIED_SYLLABLE

    def _familiar_forms(self) -> Iterator[Evidence]:
        written, lexicon = self._written, self._lexicon
        plain = lexicon.without_diminutive(written)
        named = self._name.pieces.union(*map(lexicon.without_diminutive, self._name.pieces - lexicon.given_names))
        if lexicon.full_forms(written) & named:
            yield evidence.SHORT_FORM
        if written not in lexicon.given_names:
            if any(self._name.pieces & {form, *lexicon.full_forms(form)} for form in plain):
                yield evidence.DIMINUTIVE
            stems = [*self._pet_stems(), *(form for form in plain if len(form) > 3)]
            if any(map(self._starts_a_word, stems)):
                yield evidence.PET_NAME
        if written in named or any(written in lexicon.full_forms(form) for form in named):
            yield evidence.FULL_FORM
        # "Juan Manuel", for a player who goes by Juanma.
        if self._name.letters not in lexicon.given_names and _contracts(self._name.letters, self._text.parts):
            yield evidence.FULL_FORM

    def _pet_stems(self) -> Iterator[str]:
        """The "Sus" of "Susi", the "Ju" of "Juju"."""
        written = self._written
        half = written[: len(written) // 2]
        if written == half * 2:
            # Pepe is José, and so not Pedro; but Jojo may be anyone in Jo.
            full_forms = self._lexicon.full_forms(written)
            is_taken = full_forms and not any(full.startswith(half) for full in full_forms)
            if not is_taken and self._name.letters.startswith(half):
                yield half
        elif not self._lexicon.is_a_name(written) or written[:-1] in self._name.pieces:
            stems = (written.removesuffix(ending) for ending in self._lexicon.pet_endings if written.endswith(ending))
            # The stem is most of the word, or Carina would be anyone in Car.
            stems = (stem for stem in stems if len(stem) > max(2, len(written) / 2))
            yield from (stem for stem in stems if not self._swaps_gender(stem))

    def _starts_a_word(self, stem: str) -> bool:
        sound_of = self._lexicon.sound_of
        sound = sound_of(stem)
        return any(
            not self._is_namesake(stem, word)
            for word in self._name.words
            if word.startswith(stem) or (len(sound) > 2 and sound_of(word).startswith(sound))
        )

    def _swaps_gender(self, stem: str) -> bool:
        """Lobo is no pet name for Loba, nor Luisita for Luis."""
        if self._lexicon.ending_misfits(self._written, self._name.words[0]):
            return True
        if self._written.endswith("o") and stem + "a" in self._name.pieces:
            return True
        plain = self._lexicon.without_diminutive(self._written)
        return any(self._lexicon.differ_in_gender(form, word) for form in plain for word in self._name.words)


def _is_subset(words: tuple[str, ...], parts: tuple[str, ...]) -> bool:
    """The same words in another order, or with some left out."""
    return len(set(words)) == len(words) and set(words) <= set(parts)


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
