"""Stopping the clock, and starting it again."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def pause(table: Table) -> Report:
    """Deadlines, reminders and cards stop. Votes and orders are still taken."""
    raise NotImplementedError


def resume(table: Table, time: str = "") -> Report:
    """By default, the turn gets back the time that it had left."""
    raise NotImplementedError
