"""Reads the sign-up topic."""

from conteur.service.table import Table
from conteur.store.tables import Incoming


def handle_signup(table: Table, item: Incoming) -> str:
    return "ignored"


def advance_signups(table: Table) -> None:
    pass
