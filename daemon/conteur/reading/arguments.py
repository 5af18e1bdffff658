"""Finds in a voter's post one sentence that a chapter may quote. It costs nothing to quote none, so doubt refuses."""

import re
from collections.abc import Iterator, Sequence

from conteur.game.marker import Marker
from conteur.oversize import TooLong
from conteur.reading.claims import looks_like_claim, names_a_role
from conteur.reading.names import Roster
from conteur.reading.spans import Span, spans_of
from conteur.reading.terms import terms_of
from conteur.reading.vocabulary import Kind, Vocabulary
from conteur.reading.votes.paint import is_marked
from conteur.reading.votes.prefixes import prefixed_in
from conteur.reading.words import LONGEST_MESSAGE, tokenize, visible

FEWEST_WORDS, MOST_WORDS, LONGEST = 5, 25, 160
_MOST_DIGITS = 2
"""Enough for "day 12", and too few for a telephone number."""

_HOLE = "\ufffc"
"""Stands for what is left out, and spoils its sentence: less a struck "not", it would say the opposite."""
_NOT_HIS = re.compile(
    "|".join(
        (
            r"«[^»]*»?|“[^”]*”?|\"[^\"]*\"?",
            r"^ ?>.*",
            # A signature typed by hand, and a tag that the board left as text, reach to the end.
            r"(?:^ ?(?:--|__)|\[ ?(?:quote|spoil|hide|s\b))(?s:.*)",
        )
    ),
    re.IGNORECASE | re.MULTILINE,
)
_BREAK = re.compile(r"(?<![.!?…])(?P<stop>[.!?…]+)\s+|\n\s*")
_PLAIN = re.compile(r"[¿¡]?(?P<initial>[^\W\d_])(?:[^\W_]|[ ,'’¿¡-])*(?:[.!?…]{1,3})?")
_PLURAL = re.compile(r"s\b", re.IGNORECASE)


def argument_of(html: str, roster: Roster, vocabularies: Sequence[Vocabulary], marker: Marker) -> str:
    """The longest fit sentence that names a player, else the longest. Empty if there is none."""
    try:
        spans = spans_of(html, marker)
    except TooLong:
        return ""
    whole = "".join(span.text for span in spans)
    # Any line of a post that makes a claim may rest on it.
    if len(whole) > LONGEST_MESSAGE or any(looks_like_claim(whole, each, roster) for each in vocabularies):
        return ""
    text = _NOT_HIS.sub(_HOLE, "".join(_in_the_open(span, marker) for span in spans))
    fit = [
        sentence
        for sentence in _sentences(text, vocabularies)
        if _is_plain(sentence)
        and not _may_read_as_a_vote(sentence, vocabularies, marker)
        and not any(_may_hint(sentence, each) for each in vocabularies)
    ]
    return max(fit, key=lambda each: (_names_a_player(each, roster, vocabularies[0]), len(each)), default="")


def _in_the_open(span: Span, marker: Marker) -> str:
    look = span.look
    is_open = look.is_prose and not look.is_aside and not (marker.kind != "prefix" and is_marked(look, marker))
    return visible(span.text) if is_open or span.text.isspace() else _HOLE


def _sentences(text: str, vocabularies: Sequence[Vocabulary]) -> Iterator[str]:
    start = 0
    for found in _BREAK.finditer(text):
        before, after = text[start : found.start()].rstrip(), text[found.end() : found.end() + 1]
        is_abbreviated = found["stop"] == "." and _is_abbreviation(before.rpartition(" ")[2], vocabularies)
        if not (is_abbreviated or after.islower() or before.endswith((",", ":"))):
            yield " ".join(text[start : found.end()].split())
            start = found.end()
    yield " ".join(text[start:].split())


def _is_abbreviation(word: str, vocabularies: Sequence[Vocabulary]) -> bool:
    is_initial = len(word) == 1 and word.isupper()
    return is_initial or any(each.introduction.at(tokenize(word), 0) == (1, "abbreviation") for each in vocabularies)


def _is_plain(sentence: str) -> bool:
    """With so few signs it can hold no address, markup, smiley or second sentence."""
    found = _PLAIN.fullmatch(sentence) if len(sentence) <= LONGEST else None
    words = sum(any(map(str.isalpha, word)) for word in sentence.split())
    is_whole = found is not None and found["initial"].isupper() and not sentence.endswith((",", "-"))
    return is_whole and FEWEST_WORDS <= words <= MOST_WORDS and sum(map(str.isdigit, sentence)) <= _MOST_DIGITS


def _may_read_as_a_vote(sentence: str, vocabularies: Sequence[Vocabulary], marker: Marker) -> bool:
    """A game master who has a seat may post the chapter from her own account."""
    has_prefix = marker.kind == "prefix" and any(prefixed_in(sentence, marker.value))
    return has_prefix or any(each.voting.occurs_in(tokenize(sentence)) for each in vocabularies)


def _may_hint(sentence: str, vocabulary: Vocabulary) -> bool:
    return any(names_a_role(text, vocabulary) for text in (sentence, _PLURAL.sub("", sentence)))


def _names_a_player(sentence: str, roster: Roster, vocabulary: Vocabulary) -> bool:
    return any(term.kind is Kind.NAME for term in terms_of(sentence, roster, vocabulary))
