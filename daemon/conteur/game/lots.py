"""Lots that come out the same after a crash, because each is keyed by what is being drawn."""

import hmac
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from conteur.game.values import RuleError, Seat
from conteur.phrases import Phrase

T = TypeVar("T")


def shuffled(seed: str, purpose: str, things: Iterable[T]) -> list[T]:
    def ticket(place: int) -> bytes:
        return hmac.digest(seed.encode(), f"{purpose}\0{place}".encode(), "sha256")

    listed = list(things)
    return [listed[place] for place in sorted(range(len(listed)), key=ticket)]


def deal(seed: str, seats: Sequence[Seat], cast: Sequence[str], given: Mapping[Seat, str]) -> dict[Seat, str]:
    """In the order of the seats. Those that are not `given` a role share the rest of the cast by lot."""
    left = list(cast)
    for role in given.values():
        if role not in left:
            raise RuleError(Phrase("The cast has no {role} left to give. Add one to the roles.", role=role))
        left.remove(role)
    drawn = iter(shuffled(seed, "deal", left))
    return {seat: given[seat] if seat in given else next(drawn) for seat in seats}


def draw(seed: str, purpose: str, things: Iterable[T]) -> T:
    return shuffled(seed, purpose, things)[0]
