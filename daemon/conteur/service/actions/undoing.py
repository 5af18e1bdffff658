"""Taking back a step of the game."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def undo(table: Table, step: int | None = None) -> Report:
    """Goes back to before that step of the history; by default, the last one that can be undone."""
    raise NotImplementedError
