"""Gives each word of a message its meaning: a word of the game, an ability, a name, or none that is known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import OSA

from conteur.reading.challenges.lexicon import JOINERS, SUBJECT, Cue, Kind, Lexicon
from conteur.reading.names import Fit, Match, Roster
from conteur.reading.words import Token, folded_words, tokenize

_TAG = re.compile(r"\[/?(?:b|i|u|color|size|font|center|spoiler|hide)(?:=[^\]\n]{0,40})?\]", re.IGNORECASE)
_STRUCK = re.compile(r"\[s\][^\[]*\[/s\]|~~[^~]*~~", re.IGNORECASE)
_SMILEY = re.compile(r"(?<!\S)(?:[:;=]-?[()DPp/]|[xX]D|:\w+:)(?!\w)")
SHORTEST_TYPO = 5


@dataclass(frozen=True)
class Term:
    kind: Kind
    value: str
    written: str
    position: int
    words: int = 1
    name: Match | None = None
    """Whom it names, or would name if it were not the word it also is ("Pierre")."""
    cues: frozenset[Cue] = frozenset()

    @property
    def is_capitalised(self) -> bool:
        return self.written[0].isupper() and not self.written.isupper()


def tokens_of(text: str) -> Sequence[Token]:
    return tokens_in_place(_SMILEY.sub("!", without_styles(text)))


def without_styles(text: str) -> str:
    return _TAG.sub("", _STRUCK.sub(" ", text))


@lru_cache(maxsize=16)
def tokens_in_place(text: str) -> Sequence[Token]:
    """Their offsets are those of `text`. One message is searched for many things, hence the cache."""
    return tuple(token for token in tokenize(text) if not _is_joiner(token, text))


def _is_joiner(token: Token, text: str) -> bool:
    before, after = text[token.start - 1 : token.start], text[token.end : token.end + 1]
    return token.written in JOINERS and before.isalnum() and after.isalnum()


def _unglued(tokens: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """Parts a subject of one letter from the word that it is glued to: "jpasse"."""
    parted: list[Token] = []
    for index, token in enumerate(tokens):
        ahead = tokens[index : index + 8]
        head = token._replace(written=token.written[:1], folded=token.folded[:1])
        tail = token._replace(written=token.written[1:], folded=token.folded[1:])
        subject = lexicon.meanings.at([head], 0)
        may_be_name = index > 0 and token.written.istitle()
        may_part = subject and subject[1].value == SUBJECT and len(tail.written) > 1 and not may_be_name
        is_glued = may_part and not lexicon.meanings.at(ahead, 0) and lexicon.meanings.at([tail, *ahead[1:]], 0)
        parted += [head, tail] if is_glued else [token]
    return parted


def _cues(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[tuple[int, Cue]]:
    index = 0
    while index < len(tokens):
        length, cue = lexicon.cues.at(tokens, index) or (1, None)
        if cue:
            yield from ((at, cue) for at in range(index, index + length))
        index += length


class Tagger:
    def __init__(self, lexicon: Lexicon, roster: Roster, abilities: Sequence[str], sender: str) -> None:
        self._lexicon, self._roster, self._sender = lexicon, roster, sender
        self._abilities = {ability: words for ability in abilities if (words := folded_words(ability))}

    def terms(self, tokens: Sequence[Token]) -> list[Term]:
        terms: list[Term] = []
        tokens = _unglued(tokens, self._lexicon)
        cues = dict(_cues(tokens, self._lexicon))
        index = 0
        while index < len(tokens):
            term = self._term_at(tokens, index)
            terms.append(
                replace(term, cues=frozenset(cues[at] for at in range(index, index + term.words) if at in cues))
            )
            index += term.words
        return [replace(term, kind=Kind.NAME) if _is_subject(terms, at) else term for at, term in enumerate(terms)]

    def _term_at(self, tokens: Sequence[Token], index: int) -> Term:
        token = tokens[index]
        name_length, name = self._roster.spelt_out_at(tokens, index) or (0, None)
        readings: list[tuple[int, Kind, str]] = []
        if ability := self._ability_at(tokens, index):
            readings.append((ability[0], Kind.ABILITY, ability[1]))
        if listed := self._lexicon.meanings.at(tokens, index):
            readings.append((listed[0], listed[1].kind, listed[1].value))
        if name:
            readings.append((name_length, Kind.SENDER if name.key == self._sender else Kind.NAME, ""))
        length, kind, value = max(readings, key=lambda reading: reading[0]) if readings else self._guess(token)
        if name_length != length:
            name = None
        if kind is Kind.SIGN and not name and (part := self._roster.match(token.written)).fit is Fit.PART:
            name = part
        return Term(kind, value, token.written, index, length, name)

    def _ability_at(self, tokens: Sequence[Token], index: int) -> tuple[int, str] | None:
        ahead = [token.folded for token in tokens[index : index + 6]]
        fits = [
            (len(words), tuple(ahead[: len(words)]) == words, ability)
            for ability, words in self._abilities.items()
            if len(words) <= len(ahead) and (all(map(_is_same_word, ahead, words)) or _is_clipped(ahead, words))
        ]
        return (max(fits)[0], max(fits)[2]) if fits else None

    def _guess(self, token: Token) -> tuple[int, Kind, str]:
        word = token.folded
        if not token.is_word:
            return 1, Kind.MARK, ""
        if word.isdigit():
            return 1, Kind.NUMBER, ""
        if len(word) >= SHORTEST_TYPO:
            for known, meaning in self._lexicon.key_words.items():
                if is_slip(word, known):
                    return 1, meaning.kind, meaning.value
        shortened = [
            ability for ability, words in self._abilities.items() if any(each.startswith(word) for each in words)
        ]
        if len(word) >= 4 and len(shortened) == 1:
            return 1, Kind.UNKNOWN, shortened[0]  # "info" is an ability only where one is expected.
        if token.written[0].isupper() and (part := self._roster.match(word)).key == self._sender:
            return 1, Kind.SENDER if part.fit is Fit.PART else Kind.UNKNOWN, ""
        return 1, Kind.UNKNOWN, ""


def _is_subject(terms: Sequence[Term], index: int) -> bool:
    """In "Pierre joue papier" the first word is a player."""
    term = terms[index]
    if term.kind is not Kind.SIGN or not term.name or not term.is_capitalised:
        return False
    following = next((each.kind for each in terms[index + 1 : index + 4] if each.kind is not Kind.FILLER), None)
    return following in (Kind.THROW, Kind.TAKE, Kind.DEED, Kind.RETEST, Kind.GIVE_UP, Kind.SPEND)


def _is_clipped(ahead: Sequence[str], words: Sequence[str]) -> bool:
    """ "Arts mart" is enough for a name of several words."""
    pairs = zip(ahead, words, strict=False)
    return (
        len(words) > 1
        and len(ahead[0]) >= min(3, len(words[0]))
        and all(known.startswith(word) and len(word) >= min(2, len(known)) for word, known in pairs)
    )


def _is_same_word(written: str, known: str) -> bool:
    if written.rstrip("sx") == known.rstrip("sx"):
        return True
    return len(known) > SHORTEST_TYPO and (
        is_slip(written, known) or (len(known) > 7 and OSA.distance(written, known, score_cutoff=1) <= 1)
    )


def is_slip(written: str, known: str) -> bool:
    """Letters doubled, swapped or dropped. A changed letter makes another word too often: "panier", "papier"."""
    if written[0] != known[0]:
        return False
    if _single(written) == _single(known):
        return True
    if OSA.distance(written, known, score_cutoff=1) > 1:
        return False
    return sorted(written) == sorted(known) or (len(written) < len(known) and written[-1] == known[-1])


def _single(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
