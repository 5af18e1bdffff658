"""All that it takes to finish a game by hand."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def export(table: Table) -> Report:
    """Changes nothing. The report is the export, line by line."""
    raise NotImplementedError
