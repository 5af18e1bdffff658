"""Lots that come out the same after a crash, because each is keyed by what is being drawn."""

import hmac
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def shuffled(seed: str, purpose: str, things: Iterable[T]) -> list[T]:
    def ticket(place: int) -> bytes:
        return hmac.digest(seed.encode(), f"{purpose}\0{place}".encode(), "sha256")

    listed = list(things)
    return [listed[place] for place in sorted(range(len(listed)), key=ticket)]


def draw(seed: str, purpose: str, things: Iterable[T]) -> T:
    return shuffled(seed, purpose, things)[0]
