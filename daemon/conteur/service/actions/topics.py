"""Pointing a game at another topic."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def move_topic(table: Table, link: str) -> Report:
    """The votes already counted stand, and none is counted twice."""
    raise NotImplementedError
