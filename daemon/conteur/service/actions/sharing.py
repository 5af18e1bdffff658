"""Sharing a game with other game masters, or handing it over."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def add_master(table: Table, name: str, lead: bool = False) -> Report:
    """The one who leads is named in the story, and plays the storyteller."""
    raise NotImplementedError


def remove_master(table: Table, name: str) -> Report:
    """Never the last one."""
    raise NotImplementedError
