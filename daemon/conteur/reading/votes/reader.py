"""Picks a post's language, and looks in it for a vote, then for a failed try at one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from conteur.game.marker import RED, Marker
from conteur.reading.colours import Shade
from conteur.reading.names import Roster
from conteur.reading.spans import Span, spans_of
from conteur.reading.terms import ARROWS
from conteur.reading.vocabulary import LANGUAGES, VOTE, Kind, Meaning, Vocabulary, load_vocabulary
from conteur.reading.votes.ballots import Ballot, Flaw
from conteur.reading.votes.paint import Painted, as_tags_meant, marked, shaded
from conteur.reading.votes.post import PaintedPost
from conteur.reading.votes.prefix_votes import prefixed_vote
from conteur.reading.words import Token, tokenize

_BOLD_TAGS = ("b",)
_SAMPLE = 1_500
"""How many characters on either side of the last mark tell the language."""


def read_vote(html: str, roster: Roster, vocabulary: Vocabulary, marker: Marker = RED) -> Ballot | None:
    """None for talk. A post past the limits raises `TooLong`."""
    spans = spans_of(html, marker)
    return _read(spans, marked(spans, marker), roster, vocabulary, marker)


def read_vote_in_any_language(
    html: str,
    roster: Roster,
    rules: str | None,
    marker: Marker = RED,
    preferred: str | None = None,
    extra: Path | None = None,
) -> Ballot | None:
    """Reads it in one language, its likeliest: to try each in turn would let the one that misses a "not" win."""
    spans = spans_of(html, marker)
    paint = marked(spans, marker)
    languages = sorted(LANGUAGES, key=lambda language: language != preferred)
    vocabularies = [load_vocabulary(language, rules, extra) for language in languages]
    if _is_mere_talk(spans, paint, vocabularies, marker):
        return None
    return _read(spans, paint, roster, _likeliest(paint, vocabularies), marker)


def _is_mere_talk(spans: list[Span], paint: Painted, vocabularies: list[Vocabulary], marker: Marker) -> bool:
    """Most posts have no mark, no try at one, no word for voting and no arrow, and need no closer reading."""
    if paint.runs or marker.kind == "prefix" or any(arrow in paint.text for arrow in ARROWS):
        return False
    tokens = tokenize(paint.text)
    if any(vocabulary.voting.occurs_in(tokens) for vocabulary in vocabularies):
        return False
    tags = [tag for vocabulary in vocabularies for tag in vocabulary.colour_tags]
    return not any(attempt.runs for _, attempt in _attempts(spans, paint.text, tags, marker))


def _read(spans: list[Span], paint: Painted, roster: Roster, vocabulary: Vocabulary, marker: Marker) -> Ballot | None:
    if marker.kind == "prefix":
        ballot = prefixed_vote(paint.text, marker.value, roster, vocabulary)
        return ballot or PaintedPost(paint, roster, vocabulary).unmarked_vote()
    is_emphasis = marker.kind == "bold"
    post = PaintedPost(paint, roster, vocabulary, is_emphasis=is_emphasis)
    if ballot := post.marked_vote():
        return ballot
    for flaw, attempt in _attempts(spans, paint.text, vocabulary.colour_tags, marker):
        if attempt.runs and (
            spoiled := PaintedPost(attempt, roster, vocabulary, is_emphasis=is_emphasis).failed_as(flaw)
        ):
            return spoiled
    return post.unmarked_vote()


def _attempts(spans: list[Span], text: str, tags: Sequence[str], marker: Marker) -> Iterator[tuple[Flaw, Painted]]:
    """The ways in which the author may have tried to mark a vote and failed."""
    if marker.kind == "bold":
        yield "broken_tag", as_tags_meant(text, _BOLD_TAGS)
        return
    yield "broken_tag", as_tags_meant(text, (*tags, marker.value))
    shades = {span.look.shade for span in spans}
    if Shade.UNKNOWN in shades:
        yield "broken_tag", shaded(spans, Shade.UNKNOWN)
    if Shade.NEARLY in shades:
        yield "not_red", shaded(spans, Shade.NEARLY)


def _likeliest(paint: Painted, vocabularies: list[Vocabulary]) -> Vocabulary:
    start = paint.runs[-1][0] if paint.runs else 0
    marked_words = tokenize(paint.text[start : start + 100]) if paint.runs else []
    tokens = tokenize(paint.text[max(0, start - _SAMPLE) : start + _SAMPLE])
    return max(vocabularies, key=lambda each: _fluency(marked_words, tokens, each))


def _fluency(marked_words: list[Token], tokens: list[Token], vocabulary: Vocabulary) -> tuple[bool, int]:
    """Whether it knows the verb that opens the marked text, as in a Spanish post's "VOTE: Dan"; and how many words."""
    opening = vocabulary.meanings.at(marked_words, 0)
    known = index = 0
    while index < len(tokens):
        length, meaning = vocabulary.meanings.at(tokens, index) or (1, None)
        known += 0 if meaning is None else length + _telling(meaning)
        index += length
    return opening is not None and _is_voting(opening[1]), known


def _telling(meaning: Meaning) -> int:
    """A word for voting tells more than an "a" or an "on". A bare "vote" is English rather than a hasty "voté"."""
    return 2 if _is_voting(meaning) or meaning.kind is Kind.WITHDRAWAL else int(VOTE in meaning.actions)


def _is_voting(meaning: Meaning) -> bool:
    return VOTE in meaning.actions and meaning.kind in (Kind.FIRM, Kind.LOOSE)
