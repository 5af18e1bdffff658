"""Shadow mode and paste mode, and what could not be sent."""

from conteur.service.actions.request import Report
from conteur.service.table import Table


def set_mode(table: Table, mode: str) -> Report:
    """live, shadow or paste."""
    raise NotImplementedError


def mark_pasted(table: Table, number: int, link: str = "") -> Report:
    """She has copied that text to the board."""
    raise NotImplementedError


def paste_message(table: Table, player: str, text: str, sent: str = "") -> Report:
    """A message that he sent to her. It is read as any other of his, and answered."""
    raise NotImplementedError


def resend(table: Table, number: int, drop: bool = False) -> Report:
    """Tries again a text that failed, or gives it up."""
    raise NotImplementedError
