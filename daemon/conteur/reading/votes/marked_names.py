"""Hands each marked text that is just a name to the roster's matcher of votes, which is bolder than that of prose."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, takewhile
from typing import NamedTuple

from conteur.oversize import TooLong
from conteur.reading.names import Fit, Match, Roster
from conteur.reading.terms import Term
from conteur.reading.vocabulary import VOTE, Kind
from conteur.reading.votes.paint import Painted

MOST_TARGETS = 200
"""Different ones in one post. Each takes a millisecond or more to match."""

_MOST_WORDS = 5
_MOST_WORDS_OF_A_STRANGER = 2
_FREE = {Kind.NAME, Kind.UNKNOWN, Kind.ROLE}
_IN_A_NAME = _FREE | {Kind.ORDINARY, Kind.ARTICLE, Kind.OF, Kind.MARK}
_NEVER_A_NAME = {Kind.NOT, Kind.WITHDRAWAL, Kind.NOBODY, Kind.MYSELF}
_BEFORE_A_TARGET = {Kind.TO, Kind.NOW, Kind.ME, Kind.INTENT}
_ASIDES = set("([")
_PAUSES = set(",;.!?([…—–/&+")


class _Piece(NamedTuple):
    terms: Sequence[Term]
    """From its first word to its last."""
    written: str
    is_flagged: bool
    """It follows a word for voting."""
    is_apart: bool
    """It is flagged, or has a line to itself."""


def with_marked_names(terms: list[Term], paint: Painted, roster: Roster, *, in_prose: bool) -> list[Term]:
    """The terms, with those of each such name made one. Unless `in_prose`, only after a verb or on a line alone."""
    pieces = [piece for piece in _possible_names(terms, paint) if piece.is_apart or in_prose]
    if len({piece.written for piece in pieces}) > MOST_TARGETS:
        # So much marked text in mid-sentence is emphasis, and the matcher of prose will do for it.
        pieces = [piece for piece in pieces if piece.is_apart]
    if len({piece.written for piece in pieces}) > MOST_TARGETS:
        raise TooLong(f"The post marks more than {MOST_TARGETS} different names, so it is not read.")
    match = cache(roster.match_vote)
    return _replacing(terms, [term for piece in pieces if (term := _as_one(piece, match(piece.written)))])


def looks_like_a_handle(written: str) -> bool:
    """As opposed to a plain word, or a shouted one."""
    words = [word.strip("¡!¿?.,:;@\"'«»()") for word in written.split()]
    words = [word for word in words if any(map(str.isalpha, word))]
    return bool(words) and all(_stands_out(word) for word in (words[0], words[-1]))


def _stands_out(word: str) -> bool:
    return "_" in word or any(map(str.isdigit, word)) or not (word.islower() or word.isupper())


def _possible_names(terms: Sequence[Term], paint: Painted) -> Iterator[_Piece]:
    for first, stop in _stretches(terms, paint):
        words = [index for index in range(first, stop) if terms[index].kind is not Kind.MARK]
        if 0 < len(words) <= _MOST_WORDS:
            written = " ".join(paint.text[terms[first].start : terms[stop - 1].end].split())
            is_flagged = _follows_a_vote(terms, first)
            is_apart = is_flagged or _fills_its_line(terms, first, stop)
            piece = _Piece(terms[words[0] : words[-1] + 1], written, is_flagged, is_apart)
            if _may_be_one_name(piece):
                yield piece


def _stretches(terms: Sequence[Term], paint: Painted) -> Iterator[tuple[int, int]]:
    """Each marked line, or if it says whom its author votes for, only that."""

    def run_of(index: int) -> int | None:
        term = terms[index]
        return None if term.written == "\n" else paint.run_of(term.start, term.end)

    for run, group in groupby(range(len(terms)), run_of):
        indexes = list(group)
        first, stop = indexes[0], indexes[-1] + 1
        if run is None or terms[first].start < paint.runs[run][0] or terms[stop - 1].end > paint.runs[run][1]:
            continue  # Of a name that is only partly marked, the whole has been read already.
        starts = [index for index in indexes if not _leads_on(terms[index]) and _follows_a_vote(terms, index)]
        if not starts or (starts == [first] and all(terms[index].kind in _IN_A_NAME for index in indexes)):
            yield first, stop
            continue
        for start in starts:
            ahead = range(start + 1, min(stop, start + 3 * _MOST_WORDS))
            yield start, next((index for index in ahead if _ends_a_name(terms[index])), ahead.stop)


def _ends_a_name(term: Term) -> bool:
    return term.kind not in _IN_A_NAME or term.written in _PAUSES


def _leads_on(term: Term) -> bool:
    return term.kind in _BEFORE_A_TARGET or term.written == ":"


def _follows_a_vote(terms: Sequence[Term], index: int) -> bool:
    before = (term for term in reversed(terms[max(0, index - 4) : index]) if not _leads_on(term))
    return VOTE in next((term.actions for term in before), ())


def _fills_its_line(terms: Sequence[Term], first: int, stop: int) -> bool:
    return all(term.written == "\n" for term in (*terms[max(0, first - 1) : first], *terms[stop : stop + 1]))


def _may_be_one_name(piece: _Piece) -> bool:
    inner, _, is_flagged, is_apart = piece
    kinds = {term.kind for term in inner}
    is_about_voting = any(VOTE in term.actions for term in inner)
    if is_apart and not is_about_voting and not kinds & (_NEVER_A_NAME | {Kind.NAME}):
        # Initials and short forms may spell everyday words.
        return len(inner) > 1 or kinds <= _FREE or not inner[0].written.islower()
    if not kinds <= _IN_A_NAME or not kinds & _FREE:
        return False
    if is_flagged or not any(term.kind is Kind.NAME and term.who.fit is Fit.WHOLE for term in inner):
        return not is_flagged or inner[0].kind is not Kind.OF
    # "Ana Belén" and "Ana (otra vez)" are names, and "Ana miente" is a sentence.
    said = takewhile(lambda term: term.written not in _ASIDES, inner)
    return all(_stands_out(term.written) for term in said if term.kind in (Kind.UNKNOWN, Kind.ORDINARY, Kind.ROLE))


def _as_one(piece: _Piece, who: Match) -> Term | None:
    inner, written, is_flagged, _ = piece
    names = [term for term in inner if term.kind is Kind.NAME]
    if who.key is None and len({term.who.candidates for term in names}) > 1:
        return None
    words = [term for term in inner if term.kind is not Kind.MARK]
    is_short = len(words) <= _MOST_WORDS_OF_A_STRANGER
    is_sentence = not (is_short or is_flagged or looks_like_a_handle(written) or who.fit is Fit.WHOLE)
    if is_sentence and len(words) > 2 * len(names) + 1:
        return None
    if who.key is None and (is_sentence or not any(term.kind in _FREE for term in words)):
        return None
    is_known = bool(who.candidates) and (who.fit is not Fit.NEAR or bool(names))
    return Term(Kind.NAME if is_known else Kind.UNKNOWN, written, inner[0].start, inner[-1].end, who=who)


def _replacing(terms: Sequence[Term], merged: Sequence[Term]) -> list[Term]:
    starting_at = {term.start: term for term in merged}
    kept: list[Term] = []
    for term in terms:
        if not kept or term.start >= kept[-1].end:
            kept.append(starting_at.get(term.start, term))
    return kept
