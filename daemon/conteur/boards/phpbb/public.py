"""Reading as a guest."""

from conteur.boards.web.base import PAUSE_SECONDS

__all__ = ["PAUSE_SECONDS"]
