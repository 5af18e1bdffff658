"""What a rule set with a dialect of its own takes from her."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def direct(table: Table, text: str) -> Report:
    """As the storyteller would write it by message."""
    raise NotImplementedError
