"""Lists what speaks for or against each candidate. A clue is a string, whose weight is looked up.

After any change here, or to the words that the grammar knows, fit the weights again: `python training/fit.py`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from conteur.reading.odds.case import ASK, TALK, Candidate, Case, Word
from conteur.reading.words import fold

_ENDS = set(".!?\n")
_PAUSES = _ENDS | set(',;:()…—–¿¡*«»"')
_LINKS = {"and", "or", "but", "so", "because", "instead_of"}
_IDLE = {"filler", "courtesy", "greeting", "article", "mark"}
_STEM = 5


def clues_of(case: Case) -> list[set[str]]:
    """One set for each candidate, in their order."""
    message = _Message(case)
    return [set(message.clues(candidate)) for candidate in case.candidates]


class _Message:
    def __init__(self, case: Case) -> None:
        self._case, self._words = case, case.words
        self._texts = [fold(word.text).replace("\n", "¶") or f"<{word.kind}>" for word in case.words]
        self._stems = [[piece[:_STEM] for piece in text.replace("'", " ").split()] for text in self._texts]
        self._clauses = _runs(case.words, _PAUSES, _LINKS)
        self._sentences = _runs(case.words, _ENDS, set())
        self._places = sorted({place for candidate in case.candidates for place in candidate.anchors})
        self._overall = set(self._whole())

    def clues(self, candidate: Candidate) -> Iterator[str]:
        outcome = candidate.meaning if candidate.meaning in (ASK, TALK) else "order"
        shape = outcome if candidate.anchors or not candidate.action else candidate.action
        yield from (f"{outcome}|{clue}" for clue in self._overall)
        yield from (f"{shape}|{note}|{self._case.notes[0]}" for note in candidate.notes)
        yield from (f"{shape}|{note}" for note in candidate.notes)
        if not candidate.action:
            return
        kinds = [_kind(word, candidate.action) for word in self._words]
        yield f"{candidate.action}|{len(candidate.anchors)}"
        yield from (f"{candidate.action}|has {stem}" for stems in self._stems for stem in stems)
        yield from (f"does|{kind}" for kind in kinds if ":" in kind)
        if not candidate.anchors:
            yield from (f"{candidate.action}|{clue}" for clue in self._overall)
            for place in (place for place, word in enumerate(self._words) if candidate.action in word.actions):
                yield from (f"verb|{clue}" for clue in self._around(place, kinds))
        for slot, place in enumerate(candidate.anchors):
            around = list(self._around(place, kinds))
            yield from (f"at|{clue}" for clue in around)
            yield from (f"{candidate.action}|near {stem}" for stem in self._stems_in(_holding(self._clauses, place)))
            if len(candidate.anchors) > 1:
                yield from (f"{candidate.action} {slot}|{clue}" for clue in self._beside(place, kinds))
        if len(candidate.anchors) > 1:
            yield from (f"{candidate.action}|{clue}" for clue in self._between(candidate.anchors, kinds))

    def _whole(self) -> Iterator[str]:
        kinds = [_kind(word, "") for word in self._words]
        telling = [kind for kind in kinds if kind not in _IDLE]
        yield from self._case.notes
        yield from (f"{self._case.notes[0]} {note}" for note in self._case.notes[1:])
        yield f"length {len(kinds).bit_length()}"
        yield from (f"stem {stem}" for stems in self._stems for stem in stems)
        yield from (f"word {word.text.lower()}" for word in self._words if word.text.isalpha())
        yield from (f"ending {ending}" for word in self._words for ending in _endings(word))
        yield from (f"words {first} {second}" for first, second in pairwise(["^", *self._texts, "$"]))
        yield from (f"kind {kind}" for kind in kinds)
        yield from (f"kind {kind} {self._case.notes[0]}" for kind in kinds)
        yield from (f"kinds {first} {second}" for first, second in pairwise(["^", *telling, "$"]))
        for clause in self._clauses:
            yield f"clause {_outline(kinds, clause)}"

    def _beside(self, place: int, kinds: Sequence[str]) -> Iterator[str]:
        for name, row in (("text", self._texts), ("kind", kinds)):
            before, after = ["^", *row[:place]], [*row[place + 1 :], "$"]
            for reach in (1, 2, 3):
                yield f"{name} before {' '.join(before[-reach:])}"
                yield f"{name} after {' '.join(after[:reach])}"
            yield f"{name} between {before[-1]} {after[0]}"

    def _around(self, place: int, kinds: Sequence[str]) -> Iterator[str]:
        clause, sentence = _holding(self._clauses, place), _holding(self._sentences, place)
        number = self._clauses.index(clause)
        yield from self._beside(place, kinds)
        left, right = _outline(kinds, range(clause.start, place)), _outline(kinds, range(place + 1, clause.stop))
        yield from (f"left {left}", f"right {right}", f"frame {left} _ {right}")
        yield f"closes with {self._texts[sentence[-1]] if self._words[sentence[-1]].kind == 'mark' else ''}"
        earlier, later = sum(at < place for at in self._places), sum(at > place for at in self._places)
        yield from (f"{min(earlier, 2)} earlier", f"{min(later, 2)} later", f"{min(earlier, 2)} and {min(later, 2)}")
        yield f"last sentence {sentence is self._sentences[-1]}, first {sentence is self._sentences[0]}"
        yield from (
            f"left ending {ending}" for at in range(clause.start, place) for ending in _endings(self._words[at])
        )
        yield from (f"right ending {end}" for at in range(place + 1, clause.stop) for end in _endings(self._words[at]))
        next_place = next((at for at in self._places if at > place), len(kinds))
        zones = {
            "left": range(clause.start, place),
            "right": range(place + 1, clause.stop),
            "previous": self._clauses[number - 1] if number else range(0),
            "next": self._clauses[number + 1] if clause is not self._clauses[-1] else range(0),
            "sentence before": range(sentence.start, clause.start),
            "sentence after": range(clause.stop, sentence.stop),
            "all before": range(clause.start),
            "all after": range(clause.stop, len(kinds)),
            "while in focus": range(place + 1, next_place),
        }
        for name, zone in zones.items():
            yield from (f"{name} kind {kinds[at]}" for at in zone)
            yield from (f"{name} stem {stem}" for stem in self._stems_in(zone))
        yield from (f"{name} is {_outline(kinds, zones[name])}" for name in ("previous", "next"))

    def _between(self, anchors: Sequence[int], kinds: Sequence[str]) -> Iterator[str]:
        first, last = min(anchors), max(anchors)
        way = "forward" if first == anchors[0] else "backward"
        yield from (way, f"{way} {_outline(kinds, range(first + 1, last))}", f"apart {(last - first).bit_length()}")
        yield from (f"{way} over {stem}" for stem in self._stems_in(range(first + 1, last)))
        yield f"one clause {_holding(self._clauses, first) is _holding(self._clauses, last)}"
        yield f"skips {any(first < at < last for at in self._places)}"

    def _stems_in(self, zone: range) -> list[str]:
        return [stem for at in zone for stem in self._stems[at]]


def _kind(word: Word, action: str) -> str:
    if word.kind == "mark":
        return word.text.replace("\n", "¶") if word.text in _PAUSES else "mark"
    if action and word.actions:
        return f"{word.kind}:{'this' if action in word.actions else 'any' if 'any' in word.actions else 'other'}"
    return word.kind


def _endings(word: Word) -> list[str]:
    """An unknown verb still shows its person and tense."""
    text = word.text.lower()
    return [text[-1:], text[-2:], text[-3:]] if word.kind in ("unknown", "ordinary") and len(text) > 3 else []


def _outline(kinds: Sequence[str], zone: range) -> str:
    return " ".join(kind for kind, _ in groupby(kinds[at] for at in zone if kinds[at] not in _IDLE))


def _runs(words: Sequence[Word], closers: set[str], openers: set[str]) -> list[range]:
    """Cuts after the last of a run of closing marks, and before an opening word."""
    cuts = [
        at
        for at, (before, word) in enumerate(pairwise(words), 1)
        if (before.text in closers and word.text not in closers) or word.kind in openers
    ]
    return [range(start, stop) for start, stop in pairwise([0, *cuts, len(words)])]


def _holding(runs: Sequence[range], place: int) -> range:
    return next(run for run in runs if place in run)
