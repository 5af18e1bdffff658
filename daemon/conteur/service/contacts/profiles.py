"""Reads in each player's profile where he wants his reminders."""

from conteur.boards.board import Board
from conteur.service.context import Context


def read_contacts(context: Context, name: str, board: Board) -> None:
    pass
