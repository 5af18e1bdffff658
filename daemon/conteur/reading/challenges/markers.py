"""Finds the set phrases that stand beside a move, in any language, and takes them out of the text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from conteur.reading.challenges.lexicon import Kind, Marker, load_lexicons
from conteur.reading.challenges.terms import tokens_in_place
from conteur.reading.words import Token

Span = tuple[int, int]
"""Offsets in a text."""

_MANNERS = {Kind.COURTESY, Kind.FILLER, Kind.PLEASE}
_REQUESTING = _MANNERS | {Kind.ME, Kind.MAY_I, Kind.TAKE, Kind.QUESTION, Kind.AND}
_HEDGES = {Kind.IF, Kind.ONLY_IF, Kind.DOUBT, Kind.REPORT, Kind.OTHER, Kind.QUESTION, Kind.MAY_I}
_SENTENCE_ENDS = set(".!?\n;…")
_MOST_MENTIONS = 5
_LOOSE_MARKS = " \n,;:.-–—+/"


@dataclass(frozen=True)
class Words:
    """The vocabulary of every language at once: a set phrase is too short to tell which one it is in."""

    extra: Path | None = None

    def marker_at(self, tokens: Sequence[Token], index: int, marker: Marker) -> int:
        """How many tokens it takes, or 0."""
        found = (lexicon.markers[marker].at(tokens, index) for lexicon in load_lexicons(self.extra))
        return max((each[0] for each in found if each), default=0)

    def sign_at(self, tokens: Sequence[Token], index: int) -> tuple[int, str] | None:
        return next(filter(None, (lexicon.signs.at(tokens, index) for lexicon in load_lexicons(self.extra))), None)

    def kind_at(self, tokens: Sequence[Token], index: int, kinds: set[Kind]) -> tuple[int, str] | None:
        """The length and the value of the longest phrase of these kinds."""
        found = (lexicon.meanings.at(tokens, index) for lexicon in load_lexicons(self.extra))
        return max(((each[0], each[1].value) for each in found if each and each[1].kind in kinds), default=None)

    def spans(self, text: str, marker: Marker) -> list[Span]:
        tokens, spans, free = tokens_in_place(text), [], 0
        lists = [lexicon.markers[marker] for lexicon in load_lexicons(self.extra)]
        for index in sorted({at for phrases in lists for at in range(len(tokens)) if phrases.at(tokens, at)}):
            # "Merci d'avance" leaves nothing in advance.
            courtesy = self.kind_at(tokens, index - 1, {Kind.COURTESY}) if index else None
            if index >= free and not (courtesy and courtesy[0] > 1):
                free = index + self.marker_at(tokens, index, marker)
                spans.append((tokens[index].start, tokens[free - 1].end))
        return spans

    def holds_only(self, text: str, kinds: set[Kind]) -> bool:
        tokens, index = tokens_in_place(text), 0
        while index < len(tokens):
            found = self.kind_at(tokens, index, kinds)
            if not found and (tokens[index].is_word or self.sign_at(tokens, index)):
                return False
            index += found[0] if found else 1
        return True

    def is_manners(self, text: str) -> bool:
        return self.holds_only(text, _MANNERS | {Kind.AND})

    def is_request(self, text: str, marker: Marker) -> bool:
        """The whole text asks for this."""
        spans = self.spans(text, marker)
        return bool(spans) and self.holds_only(without(text, spans), _REQUESTING)

    def stated(self, text: str, marker: Marker) -> list[Span]:
        """Where it is said outright: not in a question, not on a condition, and not of somebody else."""
        return [span for span in self.spans(text, marker)[:_MOST_MENTIONS] if self._is_outright(text, span)]

    def _is_outright(self, text: str, span: Span) -> bool:
        tokens = tokens_in_place(text)
        start = max((each.end for each in tokens if each.written in _SENTENCE_ENDS and each.end <= span[0]), default=0)
        end = next((each for each in tokens if each.written in _SENTENCE_ENDS and each.start >= span[1]), None)
        if end and end.written == "?":
            return False
        before = tokens_in_place(text[start : span[0]])
        after = tokens_in_place(text[span[1] : end.start if end else None])
        nearest = tokens_in_place(re.split("[,:(]", text[start : span[0]])[-1])
        return not (
            any(self._occurs(each, {Kind.IF, Kind.ONLY_IF}) for each in (before, after))
            or self._occurs(nearest[-3:], _HEDGES | {Kind.NOT})
        )

    def _occurs(self, tokens: Sequence[Token], kinds: set[Kind]) -> bool:
        index = 0
        while index < len(tokens):
            manners = self.kind_at(tokens, index, _MANNERS)  # "S'il te plaît" is no condition.
            if not manners and self.kind_at(tokens, index, kinds):
                return True
            index += manners[0] if manners else 1
        return False


def without(text: str, spans: Iterable[Span]) -> str:
    """With no stray comma or empty bracket where something was."""
    kept = list(between(text, spans))
    if len(kept) == 1:
        return text
    rest = re.sub(r"\(\s*\)|\[\s*\]|«\s*»", " ", " ".join(kept))
    rest = re.sub(r"[,:;] +(?=[,:;.\n])", "", re.sub(r"(?<=[.!\n]) +[,:;.]", "", rest))
    return re.sub(r" +(?=[,.])", "", re.sub(" +", " ", rest)).strip(_LOOSE_MARKS)


def between(text: str, spans: Iterable[Span]) -> Iterator[str]:
    position = 0
    for start, end in sorted(spans):
        yield text[position:start]
        position = max(position, end)
    yield text[position:]
