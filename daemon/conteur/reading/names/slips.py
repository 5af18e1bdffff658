"""Tells a misspelling of a name from another name."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA, Indel, Prefix

from conteur.reading.names import evidence
from conteur.reading.names.evidence import Evidence
from conteur.reading.names.handles import Handle, single
from conteur.reading.names.lexicon import Lexicon

_LEAST_LIKENESS = 0.75


def slips(text: Handle, name: Handle, lexicon: Lexicon) -> Iterator[Evidence]:
    if _swaps_a_given_name(text, name, lexicon):
        if set(text.parts) & set(name.parts):
            yield evidence.RESEMBLANCE
        return
    for piece in name.pieces:
        sign = _slip(text.letters, piece, lexicon)
        if sign is evidence.LIKENESS and len(text.parts) > 1 and not _word_for_word(text, name, lexicon):
            yield evidence.RESEMBLANCE
        elif sign and piece not in name.cores and sign.weight >= evidence.TYPO.weight:
            yield evidence.WORD_TYPO if sign is evidence.TYPO else evidence.TYPO
        elif sign:
            yield sign
    if not lexicon.is_a_name(text.letters) and text.letters not in lexicon.common:
        if _misspells_the_beginning(text.letters, name) and not lexicon.ending_misfits(text.letters, name.parts[0]):
            yield evidence.ROUGH_TYPO
        if _plays_on(text, name, lexicon):
            yield evidence.LIKENESS


def _swaps_a_given_name(text: Handle, name: Handle, lexicon: Lexicon) -> bool:
    """Jean-Marc is not Jean-Marie."""
    own, other = set(text.parts) - set(name.parts), set(name.parts) - set(text.parts)
    return len(text.parts) > 1 and any(
        lexicon.sound_of(one) != lexicon.sound_of(another)
        for one in own & lexicon.given_names
        for another in other & lexicon.given_names
    )


def _word_for_word(text: Handle, name: Handle, lexicon: Lexicon) -> bool:
    """Each word starts right. Caballero Rojo is not Caballero Negro, however many letters they share."""
    starts_right = [part[:2] for part in text.parts] == [part[:2] for part in name.parts]
    return starts_right and lexicon.given_names.isdisjoint(text.parts)


def _slip(written: str, piece: str, lexicon: Lexicon) -> Evidence | None:
    if len(piece) < 3 or Indel.normalized_similarity(single(written), single(piece)) < 0.4:
        return None
    sounds = lexicon.sound_of(written), lexicon.sound_of(piece)
    edits = min(OSA.distance(written, piece), OSA.distance(single(written), single(piece)), OSA.distance(*sounds) + 1)
    length = max(len(single(written)), len(piece), min(len(written), len(piece) + 1))
    is_alike = min(len(written), len(piece)) > 4 and (
        Indel.normalized_similarity(*sounds) >= _LEAST_LIKENESS or _share_consonants(*sounds)
    )
    if edits > 1 + length // 4 and not is_alike:
        return None
    if lexicon.differ_in_gender(written, piece):
        return evidence.RESEMBLANCE
    if single(written) == single(piece):
        return evidence.STRETCHED
    if sounds[0] == sounds[1]:
        return evidence.SOUND
    if _is_another_name(written, piece, lexicon):
        return evidence.RESEMBLANCE
    starts_alike = sounds[0][0] == sounds[1][0] or written[0] == piece[0]
    if sorted(single(written)) == sorted(single(piece)) and (edits == 1 or (starts_alike and length > 5)):
        return evidence.TYPO if edits == 1 else evidence.ROUGH_TYPO
    # No list holds every given name, so what merely looks like one may be another.
    if piece in lexicon.given_names:
        if lexicon.ending_misfits(written, piece):
            return evidence.RESEMBLANCE
        if edits == 1 and length > (4 if starts_alike else 7):
            return evidence.TYPO
        return evidence.ROUGH_TYPO if edits == 2 and starts_alike and length > 8 else evidence.RESEMBLANCE
    # Short words lie one letter apart all the time.
    if edits == 1 and length > (4 if starts_alike else 5):
        return evidence.TYPO
    if edits > 1 and starts_alike and length >= 4 * edits - 1:
        return evidence.ROUGH_TYPO
    is_alike = is_alike and (written[0] == piece[0] or Indel.normalized_similarity(written, piece) >= 0.8)
    return evidence.LIKENESS if is_alike else evidence.RESEMBLANCE


def _share_consonants(one: str, other: str) -> bool:
    first, second = (re.sub("[aeiou]", "", word) for word in (one, other))
    return len(first) > 3 and first == second


def _is_another_name(written: str, piece: str, lexicon: Lexicon) -> bool:
    if written in lexicon.common or (lexicon.is_a_name(written) and (lexicon.is_a_name(piece) or len(piece) < 7)):
        return True
    # The last letter is what tells Lobo from Loba, and Luis from Luisa.
    shorter, longer = sorted((single(written), single(piece)), key=len)
    is_swapped = shorter[:-1] == longer[:-1] and {shorter[-1], longer[-1]} == {"a", "o"}
    return is_swapped or longer == shorter + "a" or (written == piece + "e" and piece in lexicon.given_names)


def _misspells_the_beginning(written: str, name: Handle) -> bool:
    beginnings = {name.letters[: len(written) + more] for more in (-1, 0, 1)} - name.pieces
    return any(
        OSA.distance(written, beginning) == 1
        and beginning[0] == written[0]
        and (len(written) > 5 or (len(written) > 3 and sorted(written) == sorted(beginning)))
        for beginning in beginnings
    )


def _plays_on(text: Handle, name: Handle, lexicon: Lexicon) -> bool:
    """A handle with another tail, or one that keeps its beginning and its number."""
    shared = Prefix.similarity(text.letters, name.letters)
    if len(text.number) > 1 and text.number == name.number:
        return shared > 3 and not lexicon.given_names.intersection(text.parts)
    if len(text.parts) > 1 or name.parts[0] in lexicon.given_names:
        return False
    has_a_tail = 5 < shared == len(name.letters) < len(text.letters) - 1
    return has_a_tail or shared >= max(9, len(name.letters) * 3 / 4)
