"""Her hand on the story."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def approve_chapter(table: Table, number: int | None = None) -> Report:
    """By default, the one draft that waits."""
    raise NotImplementedError


def rewrite_chapter(table: Table, text: str, number: int | None = None) -> Report:
    """Posts her story, followed by the plain facts."""
    raise NotImplementedError


def own_chapter(table: Table, link: str = "", number: int | None = None) -> Report:
    """She posts it from her own account, at that link or else as her next post."""
    raise NotImplementedError


def review_chapters(table: Table, on: bool = True) -> Report:
    """Whether chapters and verdicts wait for her."""
    raise NotImplementedError
