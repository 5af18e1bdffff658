"""Keeps the ranking post and the profiles in step with the ledger."""

from conteur.boards.board import Board
from conteur.service.context import Context


def publish_season(context: Context, name: str, board: Board) -> None:
    pass
