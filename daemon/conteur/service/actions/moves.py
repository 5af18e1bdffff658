"""Votes and orders that she enters for a player."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def set_vote(table: Table, player: str, target: str) -> Report:
    """It stands in the place of whatever he has posted."""
    raise NotImplementedError


def void_vote(table: Table, player: str) -> Report:
    """He may vote again."""
    raise NotImplementedError


def enter_order(table: Table, player: str, text: str) -> Report:
    """In his own words, read as if he had sent them now."""
    raise NotImplementedError
