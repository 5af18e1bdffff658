"""Turns clues into odds, and odds into a decision."""

import math
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache

from conteur.reading.odds.case import ASK, TALK, Case
from conteur.reading.odds.clues import clues_of
from conteur.resources import shipped_folder

WEIGHTS = shipped_folder("config") / "odds.tsv"

_TO_CONFIRM = 0.7
"""For an order that the grammar found too."""
_TO_OVERRULE: dict[Hashable, float] = {ASK: 0.975, TALK: 0.99}
"""For an order that the grammar did not find, by what it found instead. Another order is never overruled."""
_TO_DISMISS = {True: 0.85, False: 0.97}
"""For talk, by whether the grammar agrees."""
_TO_OFFER = 0.1
_RETREATS = {"pass", "cancel"}
_HALF = 1 << 31


@dataclass(frozen=True)
class Judgement:
    meaning: Hashable
    likely: tuple[Hashable, ...]
    """The orders worth naming in a question, the likeliest first."""


def judge(case: Case) -> Judgement:
    weights = _weights()
    return decide(case, [sum(map(weights.of, clues)) / 100 for clues in clues_of(case)])


def decide(case: Case, scores: list[float]) -> Judgement:
    shares = [math.exp(score - max(scores)) for score in scores]
    odds: dict[Hashable, float] = defaultdict(float)
    for candidate, share in zip(case.candidates, shares, strict=True):
        odds[candidate.meaning] += share / sum(shares)
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)
    best = ranked[0]
    likely = tuple(meaning for meaning in ranked if meaning not in (ASK, TALK) and odds[meaning] >= _TO_OFFER)
    return Judgement(best if odds[best] >= _needed(case, best) else ASK, likely)


def _needed(case: Case, meaning: Hashable) -> float:
    if meaning == TALK:
        return _TO_DISMISS[case.parsed == TALK]
    if meaning == case.parsed:
        return _TO_CONFIRM
    action = next(candidate.action for candidate in case.candidates if candidate.meaning == meaning)
    # "I take back the order on Ana" has all the looks of an order on Ana.
    if case.is_vetoed or any(word.actions & (_RETREATS - {action}) for word in case.words):
        return math.inf
    return _TO_OVERRULE.get(case.parsed, math.inf)


class _Weights:
    """In hundredths. Integers add up to the same sum in any order.

    A clue is known by its hash alone, since a dictionary of them all would take ten times the memory.
    """

    def __init__(self) -> None:
        with WEIGHTS.open(encoding="utf-8", newline="\n") as file:
            rows = (line.rstrip("\r\n").partition("\t") for line in file)
            # One number for each, its weight in the last bits: sorting pairs would leave the heap larger for good.
            packed = sorted((hash(clue) << 32) + int(weight) + _HALF for weight, _, clue in rows if clue)
        self._hashes = array("q", (each >> 32 for each in packed))
        self._values = array("i", (each % (2 * _HALF) - _HALF for each in packed))

    def of(self, clue: str) -> int:
        at = bisect_left(self._hashes, wanted := hash(clue))
        return self._values[at] if at < len(self._hashes) and self._hashes[at] == wanted else 0


_weights = cache(_Weights)
