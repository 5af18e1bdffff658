"""The chapters that wait for the game master."""

from dataclasses import dataclass
from datetime import datetime

from conteur.phrases import Phrase
from conteur.service.table import Table
from conteur.story.markup import Draft


@dataclass(frozen=True)
class WaitingChapter:
    number: int
    title: Phrase
    story: str
    """As she edits it, and as `rewrite` takes it."""
    facts: Draft
    """They follow whatever she writes."""
    default_at: datetime | None
    """When it goes out as it is."""


def waiting_chapters(table: Table) -> list[WaitingChapter]:
    return []


def preview_chapter(table: Table, number: int, story: str) -> Draft:
    """The whole post, as `rewrite` would make it."""
    raise NotImplementedError
