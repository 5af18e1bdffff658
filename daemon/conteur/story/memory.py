"""What a chapter may remember of earlier days. It is all found in the votes as they were posted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Protocol

from conteur.game.ballot import Pile
from conteur.game.records import Death
from conteur.game.values import Seat


class Day(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def piles(self) -> tuple[Pile, ...]: ...
    @property
    def deaths(self) -> tuple[Death, ...]: ...


@dataclass(frozen=True)
class Grudge:
    by: Seat
    against: Seat
    days: tuple[int, ...]
    """Those on which `by` voted against him."""
    returned: tuple[int, ...]
    """Those on which he voted against `by`."""


@dataclass(frozen=True)
class CloseCall:
    seat: Seat
    day: int
    margin: int
    """Points short of the most voted: 0 or 1."""


def grudges(days: Sequence[Day], among: Collection[Seat]) -> list[Grudge]:
    """Pairs with two votes or more between them, each pair once. The freshest come first, then the bitterest."""
    cast = [(day.number, vote.by, pile.target) for day in days for pile in day.piles for vote in pile.votes]

    def voted(by: Seat, against: Seat) -> tuple[int, ...]:
        return tuple(number for number, *pair in cast if pair == [by, against])

    found: dict[frozenset[Seat], Grudge] = {}
    for by, against in permutations(among, 2):
        given, returned = voted(by, against), voted(against, by)
        if len(given) >= len(returned) and len(given) + len(returned) >= 2:
            found.setdefault(frozenset((by, against)), Grudge(by, against, given, returned))
    return sorted(found.values(), key=lambda each: (-max(each.days + each.returned), -len(each.days + each.returned)))


def close_calls(days: Sequence[Day], among: Collection[Seat]) -> list[CloseCall]:
    """Those who outlived a day on which they had several points, and at most one fewer than anybody. Latest first."""
    found = []
    for day in reversed(days):
        most, dead = max((pile.points for pile in day.piles), default=0), {death.seat for death in day.deaths}
        for pile in sorted(day.piles, key=lambda pile: -pile.points):
            if pile.target in among and pile.target not in dead and pile.points >= max(2, most - 1):
                found.append(CloseCall(pile.target, day.number, most - pile.points))
    return found
