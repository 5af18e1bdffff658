"""What would happen if the open turn closed now."""

from collections.abc import Sequence
from dataclasses import dataclass

from conteur.phrases import Phrase
from conteur.service.table import Table
from conteur.story.markup import Draft


@dataclass(frozen=True)
class Forecast:
    facts: Sequence[Phrase]
    """Deaths, cards, a tie, a winner."""
    posts: Sequence[Draft]
    messages: Sequence[tuple[str, Draft]]
    """By player or room."""


def forecast(table: Table) -> Forecast:
    """Secret, even by day: powers alter votes."""
    raise NotImplementedError
